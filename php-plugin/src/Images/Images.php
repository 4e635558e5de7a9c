<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Images;

use Supplyline\Engine;
use Supplyline\Plugin\Outbox\Attributes;
use Supplyline\Plugin\TempFolder;
use Throwable;
use WC_Product;

/** Gives listed products their suppliers' pictures. The engine decides which, and when. */
final class Images
{
    /** Seconds. With less, a download would only run out of time. */
    private const SHORTEST_SPELL = 4;

    /** The rest is for storing and resizing what the engine fetches. */
    private const FETCHING_SHARE = 0.5;

    public static function copy(Engine $engine, float $seconds): void
    {
        // Made even if there is nothing to copy, so that each tick clears what killed ones have left.
        TempFolder::with(static fn (string $folder) => self::copyThrough($folder, $engine, $seconds));
    }

    private static function copyThrough(string $folder, Engine $engine, float $seconds): void
    {
        if (!apply_filters('supplyline_copy_images', true)) {
            return;
        }
        $end = microtime(true) + $seconds;
        while (($left = $end - microtime(true)) >= self::SHORTEST_SPELL) {
            /** @var list<array{id: string, name: string, products: list<int>, attachment_id: ?int, file: ?string, url: ?string, max_bytes: int, max_pixels: int}> $jobs */
            $jobs = $engine->claimImages(['budget' => $left * self::FETCHING_SHARE, 'folder' => $folder]);
            if ($jobs === []) {
                return;
            }
            foreach ($jobs as $job) {
                $engine->finishImages([['id' => $job['id']] + self::attempt(new Job(...$job), $end)]);
            }
        }
    }

    /** @return array{attachment_id?: int, products?: list<int>, error?: string, refused?: bool} */
    private static function attempt(Job $job, float $end): array
    {
        try {
            if ($end - microtime(true) < self::SHORTEST_SPELL / 2) {
                return [];
            }
            $attachment = $job->attachment_id ?? Library::add($job, $end - microtime(true));
            return ['attachment_id' => $attachment, 'products' => self::show($attachment, $job->products, $end)];
        } catch (Throwable $failure) {
            return ['error' => wp_check_invalid_utf8($failure->getMessage()), 'refused' => $failure instanceof Refusal];
        } finally {
            if ($job->file !== null) {
                wp_delete_file($job->file);
            }
        }
    }

    /**
     * @param list<int> $products
     * @return list<int> Those that there was time for: at least one.
     */
    private static function show(int $attachment, array $products, float $end): array
    {
        Attributes::register();
        $done = [];
        foreach ($products as $id) {
            // The owner may have chosen a picture since this process last read the product.
            clean_post_cache($id);
            $product = wc_get_product($id);
            if ($product instanceof WC_Product && !$product->get_image_id('edit')) {
                $product->set_image_id($attachment);
                $product->save();
            }
            $done[] = $id;
            if (microtime(true) >= $end) {
                break;
            }
        }
        return $done;
    }
}
