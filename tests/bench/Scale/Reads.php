<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Scale;

use RuntimeException;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Bench\HookTimer;

/** What an owner, a shopper or a program asks for and waits on. */
final class Reads
{
    /** The searches that find nothing are the slowest, since they look at every offer. */
    private const SCREENS = [
        'overview', 'setup', 'catalog', 'catalog&search=holster', 'catalog&search=no+such+thing',
        'catalog&brand=Nobody', 'catalog&listed=0', 'catalog&min_price=90000', 'listings', 'listings&show=locked',
        'link', 'standing', 'prices', 'purchases', 'gaps&location=' . Feed::SUPPLIER, 'gaps&location=Main+St',
        'gaps&location=' . Feed::SUPPLIER . '&search=no+such+thing', 'listings&search=no+such+thing', 'try-cart',
        'reorders', 'full-list', 'dealers&state=TX&search=arms', 'atf-list', 'store', 'shipping', 'shipping-rules',
        'audit', 'audit-report', 'suppliers', 'supplier&supplier=' . Feed::SUPPLIER, 'settings',
    ];

    public function __construct(private readonly Site $site)
    {
    }

    /** @return iterable<string, array> */
    public function measure(): iterable
    {
        foreach ($this->calls() as $name => $call) {
            yield "PHP: {$name}" => Stopwatch::medianOfThree(fn () => $this->site->call(...$call));
        }
        foreach (self::commands() as $command) {
            $run = fn () => $this->site->shop->wp('supplyline', ...explode(' ', $command));
            yield "WP-CLI: {$command}" => Stopwatch::time($run);
        }
        $tabs = array_map(static fn (string $tab) => "admin.php?page=supplyline&tab={$tab}", self::SCREENS);
        foreach (array_combine(self::SCREENS, $tabs) + ['dashboard' => 'index.php'] as $name => $path) {
            yield "Screen, own time: {$name}" => Stopwatch::medianOfThree(fn () => $this->ownTime($path));
        }
    }

    private function calls(): array
    {
        $products = $this->site->shop->database->column('SELECT product_id FROM wp_supplyline_listings LIMIT 10');
        $lines = array_map(static fn (string $id) => ['product_id' => (int) $id, 'quantity' => 1], $products);
        $address = ['state' => 'TX', 'zip' => '78701'];

        return [
            'publish with nothing due' => ['publish'],
            'dispatch with nothing due' => ['dispatch'],
            'the next pictures' => ['claimImages'],
            'status' => ['status'],
            'status, counted afresh' => ['status', ['max_age' => 0]],
            'offers, first 1,000' => ['offers'],
            'listings, first 1,000' => ['listings'],
            'brands and categories' => ['labels'],
            'count items' => ['countItems'],
            'explain a product' => ['explainProduct', (int) $products[0]],
            'preview a rule' => ['previewRule', ['markup' => '30']],
            'gaps' => ['stockGaps', Site::STORE],
            'sweep, first 1,000' => ['sweep'],
            'search dealers' => ['searchDealers', ['state' => 'TX', 'search' => 'arms']],
            'check a cart of 10' => ['checkCart', ['lines' => $lines, 'address' => $address]],
        ];
    }

    /** @return list<string> */
    private static function commands(): array
    {
        return ['settings', 'status', 'offers --search=holster', 'gaps stores --limit=100', 'sweep --format=csv']
            + [5 => 'listing list --format=csv', 'listing link --dry-run'];
    }

    private function ownTime(string $path): array
    {
        $error = $this->site->owner->open("/wp-admin/{$path}")
            ->evaluate('string(//*[@class = "wrap supplyline"]/*[contains(@class, "notice-error")])');
        if ($error !== '') {
            throw new RuntimeException("{$path} shows an error: {$error}");
        }

        return ['ms' => array_sum(HookTimer::collect($this->site->shop)['by_hook'])];
    }
}
