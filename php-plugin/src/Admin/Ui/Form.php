<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Plugin\Admin\Actions;
use Supplyline\Plugin\Admin\Menu;

/** Forms are sent by assets/admin.js, so an error leaves all that was typed in place. */
final class Form
{
    /** @param array<string, string|int> $arguments */
    public static function of(string $action, array $arguments, Html|string|null ...$content): Html
    {
        $attributes = ['class' => 'supplyline-form', 'autocomplete' => 'off'] + self::posting($action, $arguments);
        return Html::tag('form', $attributes, ...$content);
    }

    /**
     * For an action that replies with a file.
     *
     * @param array<string, string|int> $arguments
     */
    public static function download(string $action, array $arguments, Html|string|null ...$content): Html
    {
        return Html::tag('form', self::posting($action, $arguments), ...$content);
    }

    /** Fields and buttons that act together with no form of their own, as inside the order form. */
    public static function group(Html|string|null ...$content): Html
    {
        return Html::tag('div', ['class' => 'supplyline-form'], ...$content);
    }

    /**
     * Reloads a screen with these fields in its query.
     *
     * @param array<string, string|int> $arguments
     */
    public static function filter(string $screen, array $arguments, Field ...$fields): Html
    {
        $query = ['page' => Menu::PAGE, 'tab' => $screen] + $arguments;
        return Html::tag(
            'form',
            ['method' => 'get', 'action' => admin_url('admin.php')],
            Html::join(...array_map(Field::hidden(...), array_keys($query), $query)),
            self::bar(...[...$fields, Button::submit(__('Filter', 'supplyline'), 'button')]),
        );
    }

    /** Fields one under another, as in WooCommerce's settings. */
    public static function rows(?Field ...$fields): Html
    {
        $rows = array_map(static fn (?Field $field): ?Html => $field?->row(), $fields);
        return Html::tag('table', ['class' => 'form-table', 'role' => 'presentation'], ...$rows);
    }

    /** Fields and buttons side by side. */
    public static function bar(Field|Html|string|null ...$parts): Html
    {
        $inline = static fn (Field|Html|string|null $part) => $part instanceof Field ? $part->inline() : $part;
        return Html::tag('div', ['class' => 'supplyline-bar'], ...array_map($inline, $parts));
    }

    /** What few owners need, folded away. */
    public static function folded(string $summary, Html|string|null ...$content): Html
    {
        return Html::tag('details', ['class' => 'supplyline-folded'], Html::tag('summary', [], $summary), ...$content);
    }

    /**
     * @param array<string, string|int> $arguments
     * @return array<string, string>
     */
    private static function posting(string $action, array $arguments): array
    {
        return ['method' => 'post', 'enctype' => 'multipart/form-data', 'action' => Actions::url($action, $arguments)];
    }
}
