<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Overview\OverviewScreen;
use Supplyline\Plugin\Admin\Overview\Syncing;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\TempFolder;

/**
 * Maps a file's columns over a preview, and imports it. The browser sends the file each time, so no server keeps it.
 *
 * @phpstan-import-type Preview from Mapping
 */
final class FileScreen extends Screen
{
    public const SLUG = 'file';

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
        return __('File and columns', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        return self::form(Account::named($engine, $query->text('supplier') ?? ''), Menu::url(OverviewScreen::SLUG));
    }

    public function actions(): array
    {
        return ['file-preview' => self::preview(...), 'file-import' => self::import(...)];
    }

    /** @param string $then Where to go once the file is in. */
    public static function form(Account $account, string $then): Html
    {
        if (!$account->takesFiles()) {
            throw new Refusal(__('This supplier’s figures do not come from a file of yours.', 'supplyline'));
        }
        $which = ['supplier' => (string) $account->name];
        $import = $which + ['then' => $then];
        $file = Field::text('file', __('File', 'supplyline'), null, ['type' => 'file', 'class' => null]);
        return Form::of(
            'file-preview',
            $which,
            /* translators: %s: a supplier's name */
            Text::heading(sprintf(__('The file from %s', 'supplyline'), $which['supplier'])),
            Form::rows($file->help($account->fetches()
                ? __('Leave empty to use the file at the supplier’s link.', 'supplyline')
                : __('CSV or Excel (xlsx). It may be zipped.', 'supplyline')), ...Dialect::fields($account)),
            Upload::advanced(),
            Form::bar(Button::submit(__('Preview', 'supplyline'), 'button')),
            Form::bar(Button::of(__('Save and import', 'supplyline'), 'file-import', $import, Button::MAIN)),
        );
    }

    private static function preview(Engine $engine, Input $input): Reply
    {
        $account = Account::named($engine, $input->required('supplier'));
        $preview = self::read($engine, $account, $input);
        return Reply::show(Mapping::of($preview, Dialect::chosen($account, $input)));
    }

    private static function import(Engine $engine, Input $input): Reply
    {
        $account = Account::named($engine, $input->required('supplier'));
        // The columns of a file that is not taken must not replace those that work.
        $fault = self::read($engine, $account, $input)['error'];
        if ($fault !== null) {
            throw new Refusal($fault);
        }
        $upload = self::isUpload($account, $input) ? Upload::read($input) : [];
        $engine->updateSupplier((string) $account->name, Dialect::read($account, $input));
        try {
            return Syncing::slice($engine, $input, $upload);
        } catch (Refusal $refusal) {
            $saved = array_map(static fn (string $name): string => (string) $account->text($name), Dialect::SETTINGS);
            $engine->updateSupplier((string) $account->name, array_combine(Dialect::SETTINGS, $saved));
            throw $refusal;
        }
    }

    /** @return Preview */
    private static function read(Engine $engine, Account $account, Input $input): array
    {
        $dialect = Dialect::read($account, $input);
        if (self::isUpload($account, $input)) {
            return Mapping::read($account, $input->upload('file'), $dialect);
        }
        $path = TempFolder::untilShutdown() . '/sample';
        $engine->fetchSample((string) $account->name, $path);
        return Mapping::read($account, $path, $dialect);
    }

    private static function isUpload(Account $account, Input $input): bool
    {
        return $input->hasUpload('file') || !$account->fetches();
    }
}
