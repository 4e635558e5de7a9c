<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Gaps;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Text;

/** A supplier's whole catalog, fresh, as a spreadsheet. */
final class FullListScreen extends Section
{
    public function slug(): string
    {
        return 'full-list';
    }

    public function tab(): string
    {
        return GapsScreen::SLUG;
    }

    public function title(): string
    {
        return __('Full list', 'supplyline');
    }

    public function actions(): array
    {
        return ['full_list' => static function (Engine $engine, Input $input): Reply {
            $supplier = $input->required('supplier');
            $write = static fn (string $path) => $engine->fullList($supplier, $path, ['budget' => Download::BUDGET]);
            return Download::of("{$supplier}.csv", $write);
        }];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $suppliers = Choices::suppliers($engine);
        if ($suppliers === []) {
            return Text::blank(__('Connect a supplier to download their catalog.', 'supplyline'), Links::suppliers());
        }
        return Form::download(
            'full_list',
            [],
            Html::tag('p', [], __('Fetches a supplier’s whole catalog now, as a spreadsheet.', 'supplyline')),
            Form::bar(
                Field::select('supplier', __('Supplier', 'supplyline'), $suppliers),
                Button::submit(__('Download', 'supplyline')),
            ),
            Text::detail(__('It can take a minute or two. Nothing in your shop is changed.', 'supplyline')),
        );
    }
}
