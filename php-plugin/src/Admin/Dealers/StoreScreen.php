<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Dealers;

use Supplyline\Engine;
use Supplyline\InputException;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Messages;

/** The owner's own licence and premises, which let a buyer choose the store as their dealer. */
final class StoreScreen extends Section
{
    public function slug(): string
    {
        return 'store';
    }

    public function tab(): string
    {
        return DealersScreen::SLUG;
    }

    public function title(): string
    {
        return __('Your store', 'supplyline');
    }

    public function actions(): array
    {
        return ['save_store' => self::save(...)];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        [$saved, $fields] = [new Input($engine->shippingSettings()), []];
        foreach (self::labels() as $name => $label) {
            $fields[] = match ($name) {
                'store_licence' => Field::text($name, $label, $saved->text($name))
                    ->help(__('Leave it empty if buyers may not choose your store as their dealer.', 'supplyline')),
                'store_state' => Choices::state($name, $saved->text($name)),
                'list_days' => Field::whole($name, $label, $saved->whole($name), ['min' => 1])
                    ->help(__('When it is this many days old.', 'supplyline')),
                default => Field::text($name, $label, $saved->text($name)),
            };
        }
        return Form::of(
            'save_store',
            [],
            Text::heading($this->title(), __('Buyers in your state can then collect firearms from you.', 'supplyline')),
            Form::rows(...$fields),
            Form::bar(Button::submit(__('Save changes', 'supplyline'))),
        );
    }

    /** @return array<string, string> By the engine's name for each setting. */
    private static function labels(): array
    {
        return [
            'store_licence' => __('Licence number', 'supplyline'),
            'store_name' => __('Name', 'supplyline'),
            'store_street' => __('Street', 'supplyline'),
            'store_city' => __('City', 'supplyline'),
            'store_state' => __('State', 'supplyline'),
            'store_zip' => __('ZIP code', 'supplyline'),
            'store_phone' => __('Phone', 'supplyline'),
            'list_days' => __('Remind me of ATF’s list', 'supplyline'),
        ];
    }

    private static function save(Engine $engine, Input $input): Reply
    {
        $names = array_keys(self::labels());
        // A null restores the default, so a field that was emptied is forgotten.
        $texts = array_combine($names, array_map($input->text(...), $names));
        try {
            $engine->updateShippingSettings(['list_days' => $input->whole('list_days')] + $texts);
        } catch (InputException $refusal) {
            throw new Refusal(ucfirst(strtr(Messages::translate($refusal->getMessage()), self::labels())));
        }
        return Reply::done(__('Your store’s details are saved.', 'supplyline'));
    }
}
