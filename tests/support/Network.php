<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** A WordPress network of two shops, with WooCommerce and the plugin active for all its sites. */
final class Network
{
    private const PATHS = [1 => '/', 2 => '/second/'];

    public readonly Database $database;
    private Shop $main;

    public function __construct()
    {
        $this->main = Shop::scratch(withPlugin: false);
        $this->database = $this->main->database;
        self::convert($this->main, ['second']);
        $this->main->wp('plugin', 'activate', 'woocommerce', 'supplyline', '--network')->orFail();
    }

    /** @param list<string> $slugs Of its other sites. */
    public static function convert(Shop $shop, array $slugs): void
    {
        $shop->wp('core', 'multisite-convert', '--skip-config')->orFail();
        $config = file_get_contents("{$shop->root}/wp-config.php");
        $network = "<?php define('MULTISITE', true); define('SUBDOMAIN_INSTALL', false);
            define('DOMAIN_CURRENT_SITE', '" . substr($shop->url, strlen('http://')) . "');
            define('PATH_CURRENT_SITE', '/');";
        file_put_contents("{$shop->root}/wp-config.php", str_replace('<?php', $network, $config));
        foreach ($slugs as $slug) {
            $shop->wp('site', 'create', "--slug={$slug}", '--skip-plugins')->orFail();
        }
    }

    /** @return list<string> WP-CLI on one site. */
    public function command(int $site, string ...$arguments): array
    {
        return $this->main->wpCommand('--url=' . $this->main->url . self::PATHS[$site], ...$arguments);
    }

    /** Runs code in a request to one site, and gives back what it returns. `$engine()` is the current site's. */
    public function run(int $site, string $code): mixed
    {
        $script = sprintf(<<<'PHP'
            $engine = Supplyline\Plugin\Connection::engine(...);
            $product = fn () => wc_get_product(wc_get_product_id_by_sku('A'));
            echo json_encode(eval(%s));
            PHP, var_export($code, true));

        return json_decode(Process::run($this->command($site, 'eval', $script))->orFail(), true);
    }
}
