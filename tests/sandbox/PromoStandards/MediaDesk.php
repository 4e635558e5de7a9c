<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Refusal;

/** Media Content 1.1.0. Its images are on the simulator itself. */
final class MediaDesk extends Desk
{
    public const FOLDER = '/images/';
    /** One grey pixel. */
    public const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==';

    public static function url(string $host, array $part): ?string
    {
        $file = $part['image'] ?? strtolower(strtr(trim("{$part['style']} {$part['color']}"), ' ', '-')) . '.png';

        return $file === false ? null : "https://{$host}" . self::FOLDER . rawurlencode($file);
    }

    public function getMediaContent(): array
    {
        $style = $this->styles->require($this->request->require('productId'), 130);
        $rows = [];
        foreach ($this->request->require('mediaType') === 'Image' ? $style['parts'] : [] as $part) {
            if ($part['image'] !== false) {
                // First, to catch a client that takes whatever comes first.
                $rows[] = $this->row(['image' => "swatch-{$part['color']}.png"] + $part, 1004, 'Swatch');
                $rows[] = $this->row($part, 1006, 'Primary');
            }
        }

        return ['MediaContentArray' => ['MediaContent' => $rows ?: throw new Refusal('No Result Found', 160)]];
    }

    public function getMediaDateModified(): array
    {
        $since = $this->since('changeTimeStamp', 125, 155);
        $rows = [];
        foreach ($this->styles->summaries() as $style) {
            foreach ($style['media_modified'] >= $since ? array_keys($style['parts']) : [] as $sku) {
                $rows[] = ['s:productId' => $style['style'], 's:partId' => $sku];
            }
        }

        return ['MediaDateModifiedArray' => [
            'MediaDateModified' => $rows ?: throw new Refusal('No Result Found', 160),
        ]];
    }

    private function row(array $part, int $class, string $className): array
    {
        return [
            's:productId' => $part['style'],
            's:partId' => $part['sku'],
            'url' => self::url($this->host, $part),
            's:mediaType' => 'Image',
            'ClassTypeArray' => ['ClassType' => ['classTypeId' => $class, 'classTypeName' => $className]],
            'color' => $part['color'],
            'singlePart' => true,
        ];
    }
}
