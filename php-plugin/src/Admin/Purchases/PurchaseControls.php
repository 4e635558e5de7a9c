<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Purchases;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** The buttons for what a purchase order allows. They need no form of their own, so the order screen has them too. */
final class PurchaseControls
{
    /** Their fields are named `supplyline[…]`, to stay clear of the order form's. */
    public const FIELDS = 'supplyline';

    public function __construct(private readonly Purchase $purchase)
    {
    }

    public function all(Engine $engine): Html
    {
        ['needs' => $needs, 'state' => $state, 'due_at' => $due] = $this->purchase->row;
        $isTimed = $state === 'queued' && $due !== null && $due > time();
        return Html::tag(
            'div',
            ['class' => 'supplyline-controls'],
            $needs === null ? null : Text::notice('warning', $needs),
            /* translators: %s: a date and time */
            $isTimed ? Html::tag('p', [], sprintf(__('It will be sent on %s.', 'supplyline'), Text::date($due))) : null,
            Form::bar(
                $this->approve(),
                $this->retry(),
                $this->button('collected', __('The buyer collected it', 'supplyline'), __(
                    'Has the buyer collected it? This cannot be undone.',
                    'supplyline',
                )),
                $this->button('dismiss', __('I have seen to this', 'supplyline')),
                $this->button('cancel', __('Cancel purchase order', 'supplyline'), __(
                    'Its goods will not be ordered, and the buyer is not refunded. Cancel it?',
                    'supplyline',
                )),
            ),
            $this->receive(),
            $this->ship(),
            $this->withFields('mark_placed', __('Mark as placed', 'supplyline'), [
                Field::text(self::name('reference'), __('Supplier’s order number', 'supplyline')),
            ], __('You ordered it yourself, or the supplier has told you that they have it.', 'supplyline')),
            $this->purchase->allows('reroute') ? $this->reroute($engine) : null,
        );
    }

    public function approve(): ?Html
    {
        $isHeld = $this->purchase->row['state'] === 'in_store';
        return $this->button('approve', $isHeld ? __('Release', 'supplyline') : __('Approve', 'supplyline'));
    }

    private function retry(): ?Html
    {
        $label = $this->purchase->row['supplier'] === null
            ? __('Ask all suppliers again', 'supplyline')
            : __('Send again', 'supplyline');
        return $this->button('retry', $label, $this->doubt());
    }

    private function reroute(Engine $engine): ?Html
    {
        $choices = ['' => __('The next best', 'supplyline')] + Choices::suppliers($engine);
        $field = Field::select(self::name('supplier'), __('Supplier', 'supplyline'), $choices);
        $help = __('A supplier that you name is asked whatever their figures say.', 'supplyline');
        return $this->withFields('reroute', __('Buy elsewhere', 'supplyline'), [$field], $help, $this->doubt());
    }

    private function receive(): ?Html
    {
        $items = [];
        foreach ($this->purchase->lines() as $line) {
            if ($line['received'] < $line['units']) {
                $items[$line['sku'] === '' ? $line['product_id'] : $line['sku']] = $line['name'];
            }
        }
        $choices = (count($items) > 1 ? ['' => __('Everything', 'supplyline')] : []) + $items;
        return $items === [] ? null : $this->withFields('receive', __('Record goods received', 'supplyline'), [
            Field::select(self::name('sku'), __('Item', 'supplyline'), $choices),
            Field::whole(self::name('quantity'), __('Quantity', 'supplyline'), null, [
                'placeholder' => __('All', 'supplyline'),
            ]),
            Field::text(self::name('serials'), __('Serial numbers', 'supplyline')),
        ], __('Give one serial number for each unit, with commas between, or none.', 'supplyline'));
    }

    private function ship(): ?Html
    {
        return $this->withFields('ship', __('Mark as shipped', 'supplyline'), [
            Field::text(self::name('tracking'), __('Tracking number', 'supplyline')),
            Field::text(self::name('carrier'), __('Carrier', 'supplyline')),
        ], __('The buyer is sent the tracking number.', 'supplyline'));
    }

    /** The question to ask before buying again what a supplier may already have. */
    private function doubt(): ?string
    {
        return in_array($this->purchase->row['state'], ['undecided', 'placed'], true)
            ? __('You could pay twice. Has the supplier told you that they will not ship this order?', 'supplyline')
            : null;
    }

    /** @param list<Field> $fields */
    private function withFields(string $action, string $label, array $fields, string $help, ?string $ask = null): ?Html
    {
        $button = $this->button($action, $label, $ask);
        return $button === null
            ? null
            : Form::folded($label, Form::group(Text::detail($help), Form::bar(...[...$fields, $button])));
    }

    private function button(string $action, string $label, ?string $confirm = null): ?Html
    {
        $arguments = ['number' => $this->purchase->row['number'], 'shown' => $this->purchase->fingerprint()];
        $class = ($action === 'approve' ? Button::MAIN : 'button') . " supplyline-do-{$action}";
        return $this->purchase->allows($action)
            ? Button::of($label, 'purchase', ['step' => $action] + $arguments, $class, $confirm)
            : null;
    }

    private static function name(string $field): string
    {
        return self::FIELDS . "[{$field}]";
    }
}
