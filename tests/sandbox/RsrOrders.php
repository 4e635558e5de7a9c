<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** `check-catalog` and `place-order`, which have the same rules about where goods may go. */
final class RsrOrders
{
    private const SHIP_TO = [
        'Storename' => '.{1,25}',
        'ContactNum' => '.{1,20}',
        'ShipAddress' => '.{1,35}',
        'ShipAddress2' => '.{1,35}',
        'ShipCity' => '.{1,25}',
        'ShipState' => '[A-Z]{2}',
        'ShipZip' => '\d{5}(-\d{4})?',
        'ShipFFL' => '\d-?\d\d-?\d{3}-?\d\d-?\d[A-Z]-?\d{5}',
    ];
    private const ADDRESS = ['ShipAddress', 'ShipCity', 'ShipState', 'ShipZip'];
    private const SHIPPING_DOLLARS = 10;

    private readonly Warehouse $warehouse;
    private readonly array $items;

    public function __construct(
        private readonly State $state,
        private readonly string $account,
        private readonly Form $form,
    ) {
        $this->warehouse = new Warehouse($state);
        $this->items = array_values((array) ($form->fields['Items'] ?? []));
    }

    public static function fatalError(): Refusal
    {
        return new Refusal('The system is unavailable. Please try again later.', 87);
    }

    public static function money(float|string $dollars): string
    {
        return '$' . number_format((float) $dollars, 2);
    }

    public function checkCatalog(): array
    {
        $this->form->require('LookupBy');
        $this->form->check(['LookupBy' => 'S']);
        $skus = array_filter(array_map(static fn ($item) => $item['PartNum'] ?? $item, $this->items), is_string(...));
        if ($skus === [] || count($skus) > 100) {
            throw new Refusal('Items must hold 1 to 100 stock numbers', Form::INVALID);
        }
        $this->checkShipTo($this->firearmsAmong($skus) > 0, self::ADDRESS);

        return ['Status' => 'OK', 'Items' => array_map($this->availability(...), array_values($skus))];
    }

    public function place(): array
    {
        $order = $this->readOrder();
        $maintenanceEnd = $this->maintenanceEnd();
        if ($maintenanceEnd !== null) {
            $order['visible_at'] = $this->form->text('Queue') === 'Y' ? $maintenanceEnd : throw self::fatalError();
        }
        $order = $this->state->exclusively(function () use ($order): array {
            $books = new Books($this->state);
            if ($this->state->get('refuse_duplicates') && $books->ordersOf($this->account, $order['po']) !== []) {
                throw new Refusal('Duplicate PO Num', 81);
            }

            return $books->place($order, allOrNothing: $this->form->text('FillOrKill') === 'Y');
        });
        if ($order['number'] === null) {
            throw self::noValidItems();
        }
        $fault = $this->state->takeFault($order['call'], Fault::Queued, Fault::FatalAfterAcceptance);

        return match (true) {
            $fault === Fault::FatalAfterAcceptance => throw self::fatalError(),
            $fault === Fault::Queued,
            $maintenanceEnd !== null => ['StatusCode' => '60', 'StatusMssg' => 'Order queued'],
            default => self::confirmation($order),
        };
    }

    private function readOrder(): array
    {
        $po = $this->form->require('PONum');
        $this->form->require('Email', 88);
        $this->form->check(['PONum' => '[A-Za-z0-9 -]{1,22}', 'Email' => '\S+@\S+']);
        $this->form->check(['FillOrKill' => 'Y', 'Queue' => 'Y']);
        $lines = Form::lines($this->items, 'PartNum', 'WishQty') ?: throw self::noValidItems();
        if (count($lines) > 400) {
            throw new Refusal('Items must hold at most 400 lines', Form::INVALID);
        }
        $firearms = $this->firearmsAmong(array_column($lines, 'sku'));
        $isDropship = $this->account === Books::DROPSHIP;
        if ($firearms === 0 && $this->form->text('ShipFFL') !== '') {
            throw new Refusal('FFL provided with an accessories only order', 84);
        }
        $this->checkShipTo($firearms > 0, $firearms > 0 ? ['ContactNum'] : self::ADDRESS);
        if ($isDropship && $firearms > 0 && $firearms < count($lines)) {
            throw new Refusal('Firearms and accessories must be ordered separately', Form::INVALID);
        }

        return compact('po', 'lines') + [
            'account' => $this->account,
            'call' => RsrDirectConnect::PLACE_ORDER,
            'destination' => $isDropship ? array_intersect_key($this->form->fields, self::SHIP_TO) : [],
            'may_be_held' => $isDropship && $firearms > 0,
        ];
    }

    private function checkShipTo(bool $hasFirearms, array $required): void
    {
        if ($this->account === Books::DROPSHIP) {
            foreach (['Storename', ...$required] as $key) {
                $this->form->require($key, 97);
            }
            if ($hasFirearms) {
                $this->form->require('ShipFFL', 84);
            }
        }
        $this->form->check(self::SHIP_TO);
    }

    private function firearmsAmong(array $skus): int
    {
        return count(array_filter($skus, fn (string $sku) => $this->warehouse->item($sku)['firearm'] ?? false));
    }

    /** Only by a clock that was set, or tests would fail for two hours each night. */
    private function maintenanceEnd(): ?int
    {
        $clock = new Clock($this->state);
        $now = Clock::local($clock->now(), RsrDirectConnect::ZONE);

        return $clock->isSet() && in_array($now->format('G'), ['3', '4']) ? $now->setTime(5, 0)->getTimestamp() : null;
    }

    private function availability(string $sku): array
    {
        $item = $this->warehouse->item($sku);
        [$code, $text] = self::itemStatus(Problem::of($item, $this->account, 1, $item['quantity'] ?? 0)?->value);
        $terms = in_array($code, ['00', '01'], true)
            ? ['OnHand' => (string) $item['quantity'], 'Price' => self::money($item['cost']), 'CCost' => $item['cost']]
            : [];

        return ['PartNum' => $sku, ...$terms, 'StatusCode' => $code, 'StatusMssg' => $text, 'RestrictedReason' => ''];
    }

    private static function itemStatus(?string $problem): array
    {
        return match (Problem::tryFrom($problem ?? '')) {
            null => ['00', ''],
            Problem::Stock => ['01', 'Item is out of stock.'],
            Problem::Unknown => ['02', 'Item not carried by RSR'],
            Problem::Blocked => ['03', 'Item is blocked.'],
        };
    }

    private static function noValidItems(): Refusal
    {
        return new Refusal('No valid items submitted', 93);
    }

    private static function confirmation(array $order): array
    {
        $subtotal = array_sum(array_map(static fn (array $line) => $line['cost'] * $line['filled'], $order['lines']));

        return [
            'Status' => 'OK',
            'FieldWarnings' => [],
            'Items' => array_map(static fn (array $line) => [
                'UPCcode' => $line['upc'],
                'PartNum' => $line['sku'],
                'Cost' => self::money($line['cost']),
                'PartShippedHow' => 'FedEx Ground',
                'AckQty' => $line['filled'],
                'FullyFilled' => $line['problem'] === null ? 'Y' : 'N',
                'ItemStatus' => self::itemStatus($line['problem'])[1] ?: 'Item was fulfilled.',
            ], $order['lines']),
            'Shipping' => self::money(self::SHIPPING_DOLLARS),
            'Subtotal' => self::money($subtotal),
            'Total' => self::money($subtotal + self::SHIPPING_DOLLARS),
            'StatusCode' => '00',
            'StatusMssg' => '',
            'ConfirmResp' => $order['number'],
            ...RsrStatus::heading($order),
        ];
    }
}
