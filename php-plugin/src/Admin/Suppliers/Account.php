<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Refusal;

/**
 * A supplier account as the engine shows it, or one that is about to be added.
 *
 * @phpstan-type Kind array{
 *     name: string, is_own_stock: bool, is_crawled: bool, feeds: list<string>,
 *     fields: list<array{name: string, secret: bool}>
 * }
 */
final class Account
{
    /**
     * @param Kind $kind
     * @param array<string, mixed> $settings
     */
    private function __construct(
        public readonly ?string $name,
        public readonly array $kind,
        private readonly array $settings = [],
    ) {
    }

    /** @return array<string, Kind> By name. */
    public static function kinds(Engine $engine): array
    {
        /** @var list<Kind> $kinds */
        $kinds = $engine->supplierKinds();
        return array_combine(array_column($kinds, 'name'), $kinds);
    }

    /** @return list<self> */
    public static function all(Engine $engine): array
    {
        $kinds = self::kinds($engine);
        /** @var list<array{name: string, kind: string}> $rows */
        $rows = $engine->suppliers();
        return array_map(static fn (array $row): self => new self($row['name'], $kinds[$row['kind']], $row), $rows);
    }

    public static function named(Engine $engine, string $name): self
    {
        foreach (self::all($engine) as $account) {
            if ($account->name === $name) {
                return $account;
            }
        }
        /* translators: %s: a supplier's name */
        throw new Refusal(sprintf(__('There is no supplier called “%s”.', 'supplyline'), $name));
    }

    public static function blank(Engine $engine, string $kind): self
    {
        $unknown = new Refusal(__('There is no such kind of supplier.', 'supplyline'));
        return new self(null, self::kinds($engine)[$kind] ?? throw $unknown);
    }

    /** @return array<string, string> For a list to choose from, after the choice of any. */
    public static function choices(Engine $engine): array
    {
        /** @var list<array{name: string}> $rows */
        $rows = $engine->suppliers();
        return ['' => __('Any', 'supplyline')] + array_column($rows, 'name', 'name');
    }

    public function text(string $setting): ?string
    {
        $text = (string) ($this->settings[$setting] ?? '');
        return $text === '' ? null : $text;
    }

    public function whole(string $setting): ?int
    {
        return isset($this->settings[$setting]) ? (int) $this->settings[$setting] : null;
    }

    public function flag(string $setting): bool
    {
        return ($this->settings[$setting] ?? false) === true;
    }

    /** @return list<string> */
    public function texts(string $setting): array
    {
        /** @var list<string> */
        return $this->settings[$setting] ?? [];
    }

    public function hasSecret(string $field): bool
    {
        return in_array($field, $this->texts('secrets'), true);
    }

    public function asks(string $field): bool
    {
        return in_array($field, array_column($this->kind['fields'], 'name'), true);
    }

    public function takesFiles(): bool
    {
        return $this->asks('columns');
    }

    /** False where the owner uploads each file. */
    public function fetches(): bool
    {
        return !$this->takesFiles() || $this->hasSecret('source');
    }

    public function url(string $screen = AccountScreen::SLUG): string
    {
        return Menu::url($screen, ['supplier' => $this->name]);
    }
}
