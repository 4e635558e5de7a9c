<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Listings;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\Tally;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/** @phpstan-type Link array{product_id: int, sku: string, shelf: int, skipped: ?string} */
final class LinkScreen extends Section
{
    private const SHOWN = 200;

    public function slug(): string
    {
        return 'link';
    }

    public function tab(): string
    {
        return ListingsScreen::SLUG;
    }

    public function title(): string
    {
        return __('Link your own products', 'supplyline');
    }

    protected function body(Engine $engine, Input $query): Html
    {
        return Html::join(
            Text::heading(
                $this->title(),
                __('Products that you already have are matched to suppliers’ offers by UPC or SKU.', 'supplyline') . ' '
                    . __('Each keeps its price, locked, and its stock counts as your own shelf.', 'supplyline'),
            ),
            Form::bar(Button::of(__('Find matches', 'supplyline'), 'link-find', class: Button::MAIN)),
        );
    }

    public function actions(): array
    {
        return ['link-find' => self::find(...), 'link' => self::link(...)];
    }

    private static function find(Engine $engine): Reply
    {
        /** @var list<Link> $links */
        $links = $engine->linkProducts(['dry_run' => true]);
        if ($links === []) {
            return Reply::show(Text::notice('info', __('None of your own products matches an offer.', 'supplyline')));
        }
        $shown = array_slice($links, 0, self::SHOWN);
        _prime_post_caches(array_column($shown, 'product_id'), false, false);
        /* translators: 1 and 2: numbers of products */
        $count = __('Matches: %1$s. Shown here: %2$s.', 'supplyline');
        return Reply::show(Form::group(
            Html::tag('p', [], sprintf($count, Text::number(count($links)), Text::number(count($shown)))),
            Form::bar(
                Button::of(__('Link all', 'supplyline'), 'link', class: Button::MAIN),
                Button::of(__('Link ticked', 'supplyline'), 'link', ['ticked' => 1]),
            ),
            Table::of([
                Table::CHECKBOXES => '',
                'product' => __('Product', 'supplyline'),
                'sku' => __('SKU', 'supplyline'),
                'shelf' => __('On your shelf', 'supplyline'),
            ], array_map(self::row(...), $shown), figures: ['shelf']),
        ));
    }

    /**
     * @param Link $link
     * @return array<string, Html|string|int>
     */
    private static function row(array $link): array
    {
        $id = $link['product_id'];
        return [
            Table::CHECKBOXES => Table::checkbox('products', $id, Text::productName($id)),
            'product' => Html::join(Links::product($id, Text::productName($id)), Text::fault($link['skipped'])),
            'sku' => $link['sku'],
            'shelf' => $link['shelf'],
        ];
    }

    private static function link(Engine $engine, Input $input): Reply
    {
        $products = $input->flag('ticked')
            ? ($input->wholes('products') ?: throw new Refusal(__('Tick some products first.', 'supplyline')))
            : [];
        /** @var list<Link> $links */
        $links = $engine->linkProducts(['products' => $products]);
        $reasons = array_filter(array_column($links, 'skipped'));
        $tally = new Tally(count($links), count($links) - count($reasons), array_count_values($reasons));
        /* translators: %s: a number */
        $summary = sprintf(__('Products linked: %s.', 'supplyline'), Text::number($tally->done));
        return Publishing::then($engine, implode(' ', [$summary, ...$tally->passedOver()]));
    }
}
