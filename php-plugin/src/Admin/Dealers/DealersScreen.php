<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Dealers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Problems;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Pager;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * Searches ATF's list, and keeps the owner's records of dealers.
 *
 * @phpstan-type Dealer array{
 *     choice: string, licence: string, expires: string, name: string, street: string, city: string, state: string,
 *     zip: string, phone: string, preferred: bool, copy: ?string, copy_on_file: bool
 * }
 */
final class DealersScreen extends Section
{
    public const SLUG = 'dealers';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Dealers and shipping', 'supplyline');
    }

    public function label(): string
    {
        return __('Dealers', 'supplyline');
    }

    public function actions(): array
    {
        return ['record_dealer' => static function (Engine $engine, Input $input): Reply {
            $fact = $input->text('fact') === 'preferred' ? 'preferred' : 'copy_on_file';
            $engine->recordDealer($input->required('licence'), [$fact => $input->flag('is_so')]);
            return Reply::done(__('Your record of the dealer is saved.', 'supplyline'));
        }];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $problem = Problems::about($engine, Problems::ATF_LIST);
        $upload = Text::link(Menu::url(AtfListScreen::SLUG), __('Upload the list', 'supplyline'));
        $state = $query->text('state');
        $copy = Field::text('licence', __('Licence number on the copy', 'supplyline'), '', ['required' => true]);
        return Html::join(
            $problem === null ? null : Text::notice('warning', $problem, $upload),
            Text::heading(
                __('Find a dealer', 'supplyline'),
                __('These are the dealers that a buyer could choose. The list is not verification.', 'supplyline'),
            ),
            Form::filter(
                self::SLUG,
                [],
                Choices::state('state', $state ?? WC()->countries->get_base_state()),
                Field::text('search', __('ZIP, city, name or licence', 'supplyline'), $query->text('search')),
            ),
            $state === null ? null : Menu::attempt(static fn (): Html => self::matches($engine, $query)),
            Text::heading(
                __('Your dealers', 'supplyline'),
                __('Buyers see the preferred first. Your store ships only to those with a copy on file.', 'supplyline'),
            ),
            self::table($engine->recordedDealers(), __('None yet. Find a dealer above.', 'supplyline')),
            Form::of('record_dealer', ['fact' => 'copy', 'is_so' => 1], Form::bar(
                $copy,
                Button::submit(__('Record a copy on file', 'supplyline'), 'button'),
            )),
        );
    }

    private static function matches(Engine $engine, Input $query): Html
    {
        $dealers = $engine->searchDealers($query->options(['state', 'search']) + ['limit' => Pager::ROWS]);
        $search = $query->text('search') ?? '';
        if ($dealers === [] && preg_match('/^\d[\d-]{8,12}[a-z]/i', $search) === 1) {
            // It is a whole licence number, and the engine's refusal says why a buyer could not choose it.
            $dealers = [$engine->dealer($search, $query->text('state'))];
        }
        return Html::join(
            self::table($dealers, __('No dealer matches. Try fewer words, or upload a newer list.', 'supplyline')),
            count($dealers) < Pager::ROWS ? null : Text::detail(__('Narrow the search to see others.', 'supplyline')),
        );
    }

    private static function table(mixed $dealers, string $empty): Html
    {
        /** @var list<Dealer> $dealers */
        return Table::of([
            'name' => __('Dealer', 'supplyline'),
            'licence' => __('Licence', 'supplyline'),
            'preferred' => __('Preferred', 'supplyline'),
            'copy' => __('Your copy', 'supplyline'),
        ], array_map(self::row(...), $dealers), $empty);
    }

    /**
     * @param Dealer $dealer
     * @return array<string, Html>
     */
    private static function row(array $dealer): array
    {
        $address = "{$dealer['street']}, {$dealer['city']}, {$dealer['state']} {$dealer['zip']}";
        /* translators: %s: a date */
        $term = sprintf(__('Ends %s', 'supplyline'), (string) mysql2date(wc_date_format(), $dealer['expires']));
        $row = [
            'name' => Html::join(Html::tag('strong', [], $dealer['name']), Text::detail($address, $dealer['phone'])),
            'licence' => Html::join($dealer['licence'], Text::detail($term)),
        ];
        if ($dealer['choice'] === 'store') {
            return $row + ['preferred' => Text::badge(__('Your store', 'supplyline'), 'good')];
        }
        $record = static fn (string $label, string $fact, bool $isSo, ?string $confirm = null): Html => Button::of(
            $label,
            'record_dealer',
            ['licence' => $dealer['licence'], 'fact' => $fact, 'is_so' => (int) $isSo],
            $isSo ? 'button' : 'button-link',
            $confirm,
        );
        /* translators: %s: a licence number */
        $question = sprintf(__('Do you hold a copy of licence %s?', 'supplyline'), $dealer['licence']);
        return $row + [
            'preferred' => $dealer['preferred']
                ? Form::bar(
                    Text::badge(__('Preferred', 'supplyline'), 'good'),
                    $record(__('Undo', 'supplyline'), 'preferred', false),
                )
                : $record(__('Prefer', 'supplyline'), 'preferred', true),
            'copy' => $dealer['copy_on_file']
                ? Form::bar(
                    Text::badge(__('On file', 'supplyline'), 'good'),
                    $record(__('Forget', 'supplyline'), 'copy', false),
                )
                : Form::bar(
                    $dealer['copy'] === null ? null : Text::badge(__('Lapsed', 'supplyline'), 'bad'),
                    $record(__('I have a copy', 'supplyline'), 'copy', true, $question),
                ),
        ];
    }
}
