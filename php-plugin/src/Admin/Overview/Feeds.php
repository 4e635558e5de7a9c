<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Plugin\Admin\Suppliers\Account;
use Supplyline\Plugin\Admin\Suppliers\FileScreen;
use Supplyline\Plugin\Admin\Suppliers\Mapping;
use Supplyline\Plugin\Admin\Suppliers\Words;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * How each feed stands.
 *
 * @phpstan-import-type Run from Chart
 * @phpstan-type Feed array{
 *     supplier: string, feed: string, state: string, published_at: ?int, next_check_at: int, rows: int, changed: int,
 *     rejected: int, first_rejections: list<array{line: int, reason: string}>, left: ?int, error: ?string,
 *     runs: list<Run>
 * }
 */
final class Feeds
{
    /** In the engine's reason for refusing a feed that has shrunk. */
    private const SHRUNK = 'accept the smaller feed';

    /**
     * @param list<Account> $accounts
     * @param list<Feed> $feeds
     */
    public static function table(array $accounts, array $feeds, int $now): Html
    {
        $rows = [];
        foreach ($accounts as $account) {
            foreach ($feeds as $feed) {
                if ($feed['supplier'] === $account->name) {
                    $rows[] = self::row($account, $feed, $now);
                }
            }
        }
        return Table::of([
            'feed' => __('Feed', 'supplyline'),
            'state' => __('Status', 'supplyline'),
            'age' => __('Updated', 'supplyline'),
            'next' => __('Next fetch', 'supplyline'),
            'rows' => __('Rows', 'supplyline'),
            'changed' => __('Changed', 'supplyline'),
            'runs' => __('Recent runs', 'supplyline'),
            'actions' => __('Actions', 'supplyline'),
        ], $rows, figures: ['rows', 'changed']);
    }

    /**
     * @param Feed $feed
     * @return array<string, Html|string>
     */
    private static function row(Account $account, array $feed, int $now): array
    {
        /* translators: %s: a number */
        $leftOut = sprintf(__('Rows left out: %s', 'supplyline'), Text::number($feed['rejected']));
        return [
            'feed' => Html::join(
                Text::link($account->url(), $feed['supplier'], 'row-title'),
                Text::detail(Words::service($feed['feed'])),
            ),
            'state' => Html::join(
                self::badge($feed),
                Text::detail(Text::sentence($feed['error'])),
                $feed['rejected'] === 0
                    ? null
                    : Form::folded($leftOut, Text::detail(Mapping::rejections($feed['first_rejections']))),
            ),
            'age' => Text::time($feed['published_at'], $now),
            'next' => match (true) {
                $feed['state'] === 'off', !$account->fetches() => Text::NOTHING,
                $feed['next_check_at'] <= $now => __('due now', 'supplyline'),
                default => Text::time($feed['next_check_at'], $now),
            },
            'rows' => Text::number($feed['rows']),
            'changed' => Text::number($feed['changed']),
            'runs' => Chart::of($feed['runs']),
            'actions' => $feed['state'] === 'off' ? '' : self::actions($account, $feed),
        ];
    }

    /** @param Feed $feed */
    private static function badge(array $feed): Html
    {
        return match ($feed['state']) {
            'ok' => Text::badge(__('Up to date', 'supplyline'), 'good'),
            'new' => Text::badge(__('Nothing yet', 'supplyline'), 'waiting'),
            'merging' => Text::badge(__('Loading', 'supplyline'), 'waiting'),
            /* translators: %s: a number of styles */
            'crawling' => Text::badge(sprintf(__('%s to read', 'supplyline'), Text::number($feed['left'])), 'waiting'),
            'failing' => Text::badge(__('Failing', 'supplyline'), 'bad'),
            'stale' => Text::badge(__('Too old to sell from', 'supplyline'), 'bad'),
            default => Text::badge(__('Off', 'supplyline')),
        };
    }

    /** @param Feed $feed */
    private static function actions(Account $account, array $feed): Html
    {
        if (!$account->fetches()) {
            return Text::link($account->url(FileScreen::SLUG), __('Upload', 'supplyline'), 'button');
        }
        $which = ['supplier' => $feed['supplier'], 'feed' => $feed['feed']];
        $accept = Button::of(
            __('Accept', 'supplyline'),
            Syncing::ACTION,
            $which + ['accept_smaller' => 1],
            confirm: __('Take the smaller feed? Every item that it lacks comes off sale.', 'supplyline'),
        );
        return Form::bar(Syncing::button($which), str_contains($feed['error'] ?? '', self::SHRUNK) ? $accept : null);
    }
}
