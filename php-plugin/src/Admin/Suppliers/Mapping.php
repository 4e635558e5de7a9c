<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Messages;

use function Supplyline\preview;

/**
 * A file's first rows, the choice of its columns, and what comes of that choice.
 *
 * @phpstan-type Preview array{
 *     headers: list<string>, columns: array<string, string>, sample: list<list<string>>, error: ?string,
 *     rows: list<array<string, string|int|bool|null>>, rejected: list<array{line: int, reason: string}>
 * }
 */
final class Mapping
{
    public const ROWS = 5;

    private const SHOWN = ['sku', 'gtin', 'name', 'cost', 'quantity', 'map', 'brand', 'category'];

    /**
     * @param array<string, string> $dialect
     * @return Preview
     */
    public static function read(Account $account, string $path, array $dialect): array
    {
        $options = array_filter($dialect) + ['lenient' => true, 'limit' => self::ROWS];
        /** @var Preview $preview */
        $preview = preview($account->kind['name'], $path, $options);
        // The engine's hint is for the command line.
        $error = (string) preg_replace('/ \(columns=.*/s', '.', $preview['error'] ?? '');
        $preview['error'] = Messages::translate($error) ?: null;
        // A preview does without these columns, and a sync does not.
        $preview['error'] ??= match (true) {
            !isset($preview['columns']['quantity']) => __('Preview the file, and choose its quantity.', 'supplyline'),
            isset($preview['columns']['cost']), $account->kind['is_own_stock'] => null,
            default => __('Preview the file, and choose its cost.', 'supplyline'),
        };
        return $preview;
    }

    /**
     * @param Preview $preview
     * @param array<string, string> $chosen Headers by column.
     */
    public static function of(array $preview, array $chosen): Html
    {
        $headers = $preview['headers'];
        $choices = array_combine($headers, $headers) + [Dialect::IGNORED => __('Do not use', 'supplyline')];
        $selects = [];
        foreach (Dialect::columns() as $column => $label) {
            $header = $chosen[$column] ?? $preview['columns'][$column] ?? null;
            // A later file may have it, and it is then found by its usual header.
            $absent = $header === null ? ['' => __('Not in this file', 'supplyline')] : [];
            $selects[] = Field::select("column[{$column}]", $label, $absent + $choices, $header);
        }
        return Html::join(
            Text::heading(__('The file’s first rows', 'supplyline')),
            Table::of(self::keyed($headers), array_map(self::keyed(...), $preview['sample'])),
            Text::heading(
                __('Which column is which', 'supplyline'),
                __('A SKU or UPC, a cost and a quantity are needed. Preview again to see a change.', 'supplyline'),
            ),
            Form::bar(...$selects),
            Text::heading(__('How it will be read', 'supplyline')),
            $preview['error'] === null ? self::result($preview) : Text::notice('warning', $preview['error']),
        );
    }

    /** @param list<array{line: int, reason: string}> $rejected */
    public static function rejections(array $rejected): Html
    {
        $lines = array_map(Text::rejection(...), array_slice($rejected, 0, self::ROWS));
        return Html::between(Html::tag('br'), ...$lines);
    }

    /** @param Preview $preview */
    public static function result(array $preview): Html
    {
        $text = static fn (string|int|bool|null $value): string => (string) ($value ?? Text::NOTHING);
        $rows = array_map(static fn (array $row): array => array_map($text, $row), $preview['rows']);
        $leftOut = Html::between(
            Html::tag('br'),
            __('Rows like these will be left out:', 'supplyline'),
            self::rejections($preview['rejected']),
        );
        return Html::join(
            Table::of(array_intersect_key(Dialect::columns(), array_flip(self::SHOWN)), $rows),
            $preview['rejected'] === [] ? null : Text::notice('warning', $leftOut),
        );
    }

    /**
     * @param list<string> $cells
     * @return array<string, string>
     */
    private static function keyed(array $cells): array
    {
        return array_combine(array_map(static fn (int $place) => "cell{$place}", array_keys($cells)), $cells);
    }
}
