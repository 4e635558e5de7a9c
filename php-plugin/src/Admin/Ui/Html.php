<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Stringable;

/**
 * Markup. A plain string that is put into it is escaped, so a supplier's text cannot become markup by oversight.
 *
 * @phpstan-type Content Html|string|int|null
 * @phpstan-type Attributes array<string, string|int|bool|null>
 */
final class Html implements Stringable
{
    private const VOID_TAGS = ['br', 'hr', 'img', 'input'];
    private const URL_ATTRIBUTES = ['href', 'src', 'action', 'formaction'];

    private function __construct(private readonly string $markup)
    {
    }

    /** @param Attributes $attributes One that is null or false is left out. */
    public static function tag(string $name, array $attributes = [], self|string|int|null ...$content): self
    {
        $open = $name;
        foreach ($attributes as $attribute => $value) {
            $open .= match (true) {
                $value === null, $value === false => '',
                $value === true => " {$attribute}",
                in_array($attribute, self::URL_ATTRIBUTES, true) => " {$attribute}=\"" . esc_url("{$value}") . '"',
                default => " {$attribute}=\"" . self::escape("{$value}") . '"',
            };
        }
        $inner = self::join(...$content);
        return new self(in_array($name, self::VOID_TAGS, true) ? "<{$open}>" : "<{$open}>{$inner}</{$name}>");
    }

    public static function join(self|string|int|null ...$content): self
    {
        $markup = '';
        foreach ($content as $part) {
            $markup .= $part instanceof self ? $part->markup : self::escape((string) $part);
        }
        return new self($markup);
    }

    /** The parts that are not empty, with `$glue` between them. */
    public static function between(self|string $glue, self|string|int|null ...$content): self
    {
        $parts = array_map(static fn (self|string|int|null $part): string => self::join($part)->markup, $content);
        return new self(implode(self::join($glue)->markup, array_diff($parts, [''])));
    }

    /** Only for what WordPress or WooCommerce has already escaped. */
    public static function trusted(string $markup): self
    {
        return new self($markup);
    }

    public function __toString(): string
    {
        return $this->markup;
    }

    /** esc_html() leaves entities as they are, which would change a SKU such as "A&amp;B" on its way through a form. */
    private static function escape(string $text): string
    {
        return htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8');
    }
}
