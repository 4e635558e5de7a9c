<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** The fields of a request. A field that breaks a rule is a Refusal. */
final class Form
{
    public const INVALID = 96;

    public function __construct(public readonly array $fields)
    {
    }

    /** Empty if it is absent. */
    public function text(string $key): string
    {
        return is_scalar($this->fields[$key] ?? null) ? (string) $this->fields[$key] : '';
    }

    public function require(string $key, int $code = self::INVALID): string
    {
        return trim($this->text($key)) !== '' ? $this->text($key) : throw new Refusal("{$key} is required", $code);
    }

    /** @param array<string, string> $patterns By key; absent fields pass. */
    public function check(array $patterns): void
    {
        foreach ($patterns as $key => $pattern) {
            if ($this->text($key) !== '' && preg_match("/^(?:{$pattern})$/Du", $this->text($key)) !== 1) {
                throw new Refusal("{$key} is invalid", self::INVALID);
            }
        }
    }

    /** @return list<array{sku: string, wanted: int}> Empty unless every item is well formed. */
    public static function lines(array $items, string $skuKey, string $quantityKey): array
    {
        $lines = [];
        foreach ($items as $item) {
            [$sku, $wanted] = [$item[$skuKey] ?? null, $item[$quantityKey] ?? null];
            if (!is_string($sku) || !is_numeric($wanted) || !ctype_digit("{$wanted}") || $wanted < 1) {
                return [];
            }
            $lines[] = ['sku' => $sku, 'wanted' => (int) $wanted];
        }

        return $lines;
    }
}
