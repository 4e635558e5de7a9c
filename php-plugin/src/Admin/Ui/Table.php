<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

/** A table in the markup of WordPress's own lists. */
final class Table
{
    /** The key of a column of checkboxes, which gets one in its head that ticks them all. */
    public const CHECKBOXES = 'cb';

    /**
     * @param array<string, string> $columns Headings by key. The first, after any checkboxes, names the row.
     * @param list<array<string, Html|string|int|null>> $rows Cells by key.
     * @param string $empty What to say when there are no rows.
     * @param list<string> $figures The keys of the columns that are set flush right.
     */
    public static function of(array $columns, array $rows, string $empty = '', array $figures = []): Html
    {
        $primary = array_key_first(array_diff_key($columns, [self::CHECKBOXES => '']));
        $class = static fn (string $key): string => match (true) {
            $key === self::CHECKBOXES => 'check-column',
            $key === $primary => "column-primary supplyline-{$key}",
            in_array($key, $figures, true) => "supplyline-figure supplyline-{$key}",
            default => "supplyline-{$key}",
        };
        [$head, $body] = [[], []];
        foreach ($columns as $key => $heading) {
            $head[] = $key === self::CHECKBOXES
                ? Html::tag('td', ['class' => $class($key)], self::checkbox(null, null, __('Select all', 'supplyline')))
                : Html::tag('th', ['scope' => 'col', 'class' => $class($key)], $heading);
        }
        foreach ($rows as $row) {
            $cells = [];
            foreach ($columns as $key => $heading) {
                $attributes = ['class' => $class($key), 'data-colname' => $heading];
                $cells[] = Html::tag($key === self::CHECKBOXES ? 'th' : 'td', $attributes, $row[$key] ?? null);
            }
            // On a phone, WordPress shows only the first cell of a row that is not expanded.
            $body[] = Html::tag('tr', ['class' => 'is-expanded'], ...$cells);
        }
        $none = Html::tag('tr', ['class' => 'no-items'], Html::tag('td', ['colspan' => count($columns)], $empty));
        return Html::tag('div', ['class' => 'supplyline-scroll'], Html::tag(
            'table',
            ['class' => 'wp-list-table widefat striped supplyline-table'],
            Html::tag('thead', [], Html::tag('tr', [], ...$head)),
            Html::tag('tbody', [], ...($body ?: [$none])),
        ));
    }

    /** A row's checkbox. Read the ticked ones with `Input::texts($name)`. */
    public static function checkbox(?string $name, string|int|null $value, string $label): Html
    {
        $name = $name === null ? null : "{$name}[]";
        return Html::tag('input', ['type' => 'checkbox', 'name' => $name, 'value' => $value, 'aria-label' => $label]);
    }
}
