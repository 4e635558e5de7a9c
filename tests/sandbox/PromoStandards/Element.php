<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use DateTimeImmutable;
use DateTimeZone;
use DOMDocument;
use DOMElement;
use Supplyline\Tests\Sandbox\Refusal;

/** Part of a SOAP message, read by paths of local names such as `PO/orderNumber`. */
final class Element
{
    private function __construct(public readonly DOMElement $node)
    {
    }

    /** What is in the Body, or null if this is no SOAP 1.1 message. */
    public static function inEnvelope(string $xml): ?self
    {
        $document = new DOMDocument();
        if ($xml === '' || !@$document->loadXML($xml, LIBXML_NONET)) {
            return null;
        }
        $node = $document->getElementsByTagNameNS(Xml::ENVELOPE, 'Body')->item(0)?->firstElementChild;

        return $node === null ? null : new self($node);
    }

    /** @return list<self> */
    public function all(string $path): array
    {
        [$name, $rest] = explode('/', $path, 2) + [1 => null];
        $found = [];
        foreach ($this->node->childNodes as $child) {
            if ($child instanceof DOMElement && $child->localName === $name) {
                array_push($found, ...($rest === null ? [new self($child)] : (new self($child))->all($rest)));
            }
        }

        return $found;
    }

    /** @return list<string> */
    public function texts(string $path): array
    {
        return array_map(static fn (self $element) => $element->node->textContent, $this->all($path));
    }

    /** Null if it is absent or empty. */
    public function text(string $path): ?string
    {
        $text = $this->texts($path)[0] ?? '';

        return $text === '' ? null : $text;
    }

    public function require(string $path): string
    {
        return $this->text($path) ?? throw new Refusal("The following field(s) are required: {$path}", 120);
    }

    /** A Unix time, or a refusal with this code. */
    public function time(string $path, int $code): int
    {
        $text = $this->require($path);
        if (preg_match('/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/', $text) !== 1) {
            throw new Refusal("{$path} is not a valid date", $code);
        }

        return (new DateTimeImmutable($text, new DateTimeZone('UTC')))->getTimestamp();
    }

    /** @return array<string, string> The text of each child. */
    public function fields(): array
    {
        $children = array_filter([...$this->node->childNodes], static fn ($child) => $child instanceof DOMElement);

        return array_column($children, 'textContent', 'localName');
    }
}
