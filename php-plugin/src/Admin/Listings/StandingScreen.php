<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Listings;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\CatalogScreen;
use Supplyline\Plugin\Admin\Catalog\Filter;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/** The standing rules, which list items as they arrive. */
final class StandingScreen extends Section
{
    public function slug(): string
    {
        return 'standing';
    }

    public function tab(): string
    {
        return ListingsScreen::SLUG;
    }

    public function title(): string
    {
        return __('Automatic listing', 'supplyline');
    }

    protected function body(Engine $engine, Input $query): Html
    {
        /** @var list<array{id: int, draft: bool}> $rules */
        $rules = $engine->standingRules();
        $rows = [];
        foreach ($rules as $rule) {
            $rows[] = [
                'items' => Filter::describe($rule),
                'as' => $rule['draft'] ? __('Drafts', 'supplyline') : __('Published products', 'supplyline'),
                'actions' => Button::of(__('Stop', 'supplyline'), 'standing-remove', ['id' => $rule['id']]),
            ];
        }
        return $rows === [] ? Text::blank(
            __('To have new items listed as they arrive, tick “Keep listing new items that match”.', 'supplyline'),
            Text::link(Menu::url(CatalogScreen::SLUG), __('Open the catalog', 'supplyline'), Button::MAIN),
        ) : Table::of([
            'items' => __('New items that match', 'supplyline'),
            'as' => __('Are listed as', 'supplyline'),
            'actions' => __('Actions', 'supplyline'),
        ], $rows);
    }

    public function actions(): array
    {
        return ['standing-remove' => static function (Engine $engine, Input $input): Reply {
            $engine->removeStandingRule($input->requiredWhole('id'));
            return Reply::done(__('Stopped. What is already listed stays.', 'supplyline'));
        }];
    }
}
