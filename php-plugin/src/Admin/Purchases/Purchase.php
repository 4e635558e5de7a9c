<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Purchases;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Messages;

/**
 * A purchase order as the engine gives it, and how its parts are worded.
 *
 * @phpstan-type Line array{
 *     product_id: int, sku: string, name: string, units: int, cost: string, received: int, serials: list<string>
 * }
 * @phpstan-type Invoice array{
 *     number: string, date: string, due_date: string, is_credit: bool,
 *     goods: string, shipping: string, tax: string, total: string
 * }
 * @phpstan-type Row array{
 *     number: string, order_id: int, supplier: ?string, lane: string, state: string, contents: string, cost: string,
 *     reference: string, needs: ?string, actions: list<string>, created_at: int, due_at: ?int,
 *     lines: list<Line>, parcels: list<array{tracking: string, carrier: string, serials: list<string>}>,
 *     invoices: list<Invoice>, invoice_differences: list<string>, history: list<array{int, string}>
 * }
 */
final class Purchase
{
    /** @param Row $row */
    private function __construct(public readonly array $row)
    {
    }

    /** @return list<self> */
    public static function all(mixed $rows): array
    {
        /** @var list<Row> $rows */
        return array_map(static function (array $row): self {
            $row['needs'] = $row['needs'] === null ? null : Messages::translate($row['needs']);
            return new self($row);
        }, $rows);
    }

    public static function numbered(Engine $engine, string $number): self
    {
        return self::all($engine->purchaseOrders(['number' => $number])['rows'])[0]
            /* translators: %s: a purchase order's number */
            ?? throw new Refusal(sprintf(__('There is no purchase order %s.', 'supplyline'), $number));
    }

    /** @return array<string, string> */
    public static function states(): array
    {
        return [
            'waiting' => __('Not sent yet', 'supplyline'),
            'queued' => __('About to be sent', 'supplyline'),
            'sending' => __('Being sent', 'supplyline'),
            'unknown' => __('Checking with the supplier', 'supplyline'),
            'undecided' => __('May have been placed', 'supplyline'),
            'placed' => __('Placed', 'supplyline'),
            'in_store' => __('In your store', 'supplyline'),
            'done' => __('Done', 'supplyline'),
            'refused' => __('Refused', 'supplyline'),
            'dropped' => __('No longer needed', 'supplyline'),
            'cancelled' => __('Cancelled', 'supplyline'),
        ];
    }

    public static function destination(string $lane): string
    {
        return match ($lane) {
            'buyer' => __('To the buyer', 'supplyline'),
            'dealer' => __('To a licensed dealer', 'supplyline'),
            default => __('To your store', 'supplyline'),
        };
    }

    public function allows(string $action): bool
    {
        return in_array($action, $this->row['actions'], true);
    }

    /** Changes with anything that the owner would weigh before acting. */
    public function fingerprint(): string
    {
        ['state' => $state, 'cost' => $cost, 'needs' => $needs, 'lines' => $lines] = $this->row;
        return md5(serialize([$state, $cost, $needs, $this->row['contents'], array_column($lines, 'received')]));
    }

    public function url(): string
    {
        return Menu::url(PurchaseScreen::SLUG, ['number' => $this->row['number']]);
    }

    public function link(): Html
    {
        return Text::link($this->url(), Html::tag('strong', [], $this->row['number']));
    }

    public function source(): string
    {
        return match ($this->row['supplier']) {
            null => __('No supplier', 'supplyline'),
            'shelf' => __('Your own stock', 'supplyline'),
            default => $this->row['supplier'],
        };
    }

    /** The cost of the owner's own stock is not known. */
    public function cost(): string
    {
        return Text::money(in_array($this->row['supplier'], [null, 'shelf'], true) ? null : $this->row['cost']);
    }

    public function badge(): Html
    {
        $state = $this->row['state'];
        return Text::badge(self::states()[$state] ?? $state, match (true) {
            in_array($state, ['undecided', 'refused'], true) => 'bad',
            $this->row['needs'] !== null => 'waiting',
            in_array($state, ['placed', 'in_store', 'done'], true) => 'good',
            default => 'plain',
        });
    }

    /** @return list<Line> Without those that were refunded or routed elsewhere. */
    public function lines(): array
    {
        $lines = [];
        foreach ($this->row['lines'] as $line) {
            if ($line['units'] > 0) {
                // It is the order line's name, which WooCommerce keeps as HTML.
                $line['name'] = wp_specialchars_decode($line['name'], ENT_QUOTES);
                $lines[] = $line;
            }
        }
        return $lines;
    }

    public function tracking(): Html
    {
        $parcels = [];
        foreach ($this->row['parcels'] as ['carrier' => $carrier, 'tracking' => $tracking, 'serials' => $serials]) {
            $parcels[] = Html::tag('div', [], trim("{$carrier} {$tracking}"), self::serials($serials));
        }
        return Html::join(...$parcels);
    }

    /** @param list<string> $serials */
    public static function serials(array $serials): ?Html
    {
        /* translators: %s: serial numbers, with commas between */
        $label = __('Serial numbers: %s', 'supplyline');
        return $serials === [] ? null : Text::detail(sprintf($label, implode(', ', $serials)));
    }
}
