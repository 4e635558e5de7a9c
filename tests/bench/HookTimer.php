<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Closure;
use ReflectionFunction;
use Supplyline\Tests\Support\Resident;
use Supplyline\Tests\Support\Shop;

/**
 * Times the plugin from inside a checkout or a screen: its loading, and each of its callbacks. Whole checkouts vary by
 * far more than it adds, so the difference of two percentiles would be noise.
 */
final class HookTimer
{
    private const FIGURES = 'hook-timer.json';

    /** @var array<string, float> Milliseconds by hook. */
    private array $spent = [];
    private int $depth = 0;

    public static function install(Shop $shop): void
    {
        $code = sprintf("<?php require '%s/bootstrap.php'; (new %s())->watch();", dirname(__DIR__), self::class);
        file_put_contents($shop->content('mu-plugins/hook-timer.php'), $code);
    }

    /** @return array{peak_mb: float, by_hook: array<string, float>} Of the last checkout. */
    public static function collect(Shop $shop): array
    {
        $figures = json_decode(file_get_contents($shop->content(self::FIGURES)), true, flags: JSON_THROW_ON_ERROR);
        unlink($shop->content(self::FIGURES));

        return $figures;
    }

    public function watch(): void
    {
        if (!is_admin() && !preg_match('~[/=]checkout$~', $_SERVER['REQUEST_URI'] ?? '')) {
            return;
        }
        $resident = new Resident();
        $previous = hrtime(true);
        $loaded = function (string $file = '') use (&$previous): void {
            if (basename($file) === 'supplyline.php') {
                $this->spent['loading'] = (hrtime(true) - $previous) / 1e6;
            }
            $previous = hrtime(true);
        };
        add_action('muplugins_loaded', $loaded, PHP_INT_MAX);
        add_action('plugin_loaded', $loaded);
        // The plugin adds most of its callbacks from one of its callbacks.
        add_action('plugins_loaded', $this->wrapAll(...), PHP_INT_MIN);
        add_action('plugins_loaded', $this->wrapAll(...), PHP_INT_MAX);
        add_action('admin_init', $this->wrapAll(...));
        add_action('shutdown', fn () => file_put_contents(
            WP_CONTENT_DIR . '/' . self::FIGURES,
            json_encode(['peak_mb' => $resident->peakGrowth(), 'by_hook' => $this->spent]),
        ), PHP_INT_MAX);
    }

    private function wrapAll(): void
    {
        foreach ($GLOBALS['wp_filter'] as $name => $hook) {
            foreach ($hook->callbacks as $priority => $callbacks) {
                foreach ($callbacks as $id => ['function' => $callback]) {
                    if (self::isOurs($callback)) {
                        $hook->callbacks[$priority][$id]['function'] = $this->timed($name, $callback);
                    }
                }
            }
        }
    }

    private static function isOurs(mixed $callback): bool
    {
        $class = match (true) {
            $callback instanceof Closure => (new ReflectionFunction($callback))->getClosureScopeClass()?->name,
            is_array($callback) => is_object($callback[0]) ? $callback[0]::class : $callback[0],
            default => null,
        };

        return str_starts_with($class ?? '', 'Supplyline\\Plugin\\');
    }

    private function timed(string $hook, callable $callback): Closure
    {
        return function (mixed ...$arguments) use ($hook, $callback): mixed {
            $start = hrtime(true);
            $this->depth++;
            try {
                return $callback(...$arguments);
            } finally {
                // One that runs inside another is already being counted.
                if (--$this->depth === 0) {
                    $this->spent[$hook] = ($this->spent[$hook] ?? 0) + (hrtime(true) - $start) / 1e6;
                }
            }
        };
    }
}
