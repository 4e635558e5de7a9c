<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Overview\OverviewScreen;
use Supplyline\Plugin\Admin\Overview\Syncing;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

use function Supplyline\preview;

/**
 * Previews or imports a feed that was downloaded by hand, for when this server cannot reach the supplier.
 *
 * @phpstan-import-type Preview from Mapping
 */
final class SavedFeedScreen extends Screen
{
    public const SLUG = 'saved-feed';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function tab(): string
    {
        return SuppliersScreen::SLUG;
    }

    public function title(): string
    {
        return __('Load a saved feed', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        $account = Account::named($engine, $query->text('supplier') ?? '');
        [$which, $feeds] = [['supplier' => (string) $account->name], $account->kind['feeds']];
        $import = $which + ['then' => Menu::url(OverviewScreen::SLUG)];
        return Form::of(
            'feed-preview',
            $which,
            /* translators: %s: a supplier's name */
            Text::heading(sprintf(__('A feed saved from %s', 'supplyline'), $which['supplier'])),
            Form::rows(
                Field::select('feed', __('Feed', 'supplyline'), array_combine($feeds, array_map(
                    Words::service(...),
                    $feeds,
                ))),
                Field::file('file', __('File', 'supplyline')),
            ),
            Upload::advanced(),
            Form::bar(
                Button::submit(__('Preview', 'supplyline'), 'button'),
                Button::of(__('Import', 'supplyline'), 'feed-import', $import, Button::MAIN),
            ),
        );
    }

    public function actions(): array
    {
        $import = static fn (Engine $engine, Input $input) => Syncing::slice($engine, $input, Upload::read($input));
        return ['feed-preview' => self::preview(...), 'feed-import' => $import];
    }

    private static function preview(Engine $engine, Input $input): Reply
    {
        $kind = Account::named($engine, $input->required('supplier'))->kind['name'];
        /** @var Preview $preview */
        $preview = preview("{$kind}-{$input->required('feed')}", $input->upload('file'), ['limit' => Mapping::ROWS]);
        return Reply::show(Mapping::result($preview));
    }
}
