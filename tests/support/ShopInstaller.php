<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** Installs WordPress, WooCommerce and the plugin as an owner would, with WP-CLI. */
final class ShopInstaller
{
    private const OPTIONS = [
        'woocommerce_default_country' => 'US:TX',
        'woocommerce_currency' => 'USD',
        'woocommerce_weight_unit' => 'lbs',
        'woocommerce_dimension_unit' => 'in',
        'woocommerce_coming_soon' => 'no',
        'woocommerce_onboarding_profile' => ['skipped' => true],
    ];

    public function __construct(private readonly Shop $shop)
    {
    }

    public function install(bool $withPlugin = true): void
    {
        $this->layOutFiles();
        $this->writeConfig();
        $this->shop->wp(
            'core',
            'install',
            "--url={$this->shop->url}",
            '--title=Supplyline Outfitters',
            '--admin_user=' . Shop::ADMIN,
            '--admin_password=' . Shop::ADMIN_PASSWORD,
            '--admin_email=owner@example.com',
            '--skip-email',
        )->orFail();
        $this->shop->wp('plugin', 'activate', 'woocommerce')->orFail();
        $this->configure();
        if ($withPlugin) {
            $this->shop->wp('plugin', 'activate', 'supplyline')->orFail();
        }
        $this->shop->clearLogs();
    }

    private function layOutFiles(): void
    {
        // A copy, because WordPress looks for wp-config.php beside its real files.
        Process::run(['cp', '-RH', '--no-preserve=mode', Releases::path('wordpress'), $this->shop->root])->orFail();
        Folder::make($this->shop->content('mu-plugins'));
        Folder::make($this->shop->content('cron-runs'));
        symlink(Releases::path('woocommerce'), $this->shop->content('plugins/woocommerce'));
        symlink(Folder::checkout() . '/php-plugin', $this->shop->content('plugins/supplyline'));
        symlink(__DIR__ . '/wordpress/must-use.php', $this->shop->content('mu-plugins/must-use.php'));
    }

    private function writeConfig(): void
    {
        $constants = [
            'DB_HOST' => $this->shop->database->host(),
            'DB_NAME' => $this->shop->database->name,
            'DB_USER' => MariaDb::USER,
            'DB_PASSWORD' => MariaDb::PASSWORD,
            'DB_CHARSET' => 'utf8mb4',
            'DISABLE_WP_CRON' => true,
            'DISALLOW_FILE_MODS' => true,
            'WP_HTTP_BLOCK_EXTERNAL' => true,
            'WP_DEBUG' => true,
            'WP_DEBUG_LOG' => true,
            'WP_DEBUG_DISPLAY' => false,
            'WP_DISABLE_FATAL_ERROR_HANDLER' => true,
        ];
        foreach (['AUTH', 'SECURE_AUTH', 'LOGGED_IN', 'NONCE'] as $scheme) {
            $constants["{$scheme}_KEY"] = bin2hex(random_bytes(32));
            $constants["{$scheme}_SALT"] = bin2hex(random_bytes(32));
        }
        $lines = ['<?php'];
        foreach ($constants as $name => $value) {
            $lines[] = sprintf("define('%s', %s);", $name, var_export($value, true));
        }
        $lines[] = sprintf("\$table_prefix = '%s';", Database::prefix());
        $lines[] = "require_once ABSPATH . 'wp-settings.php';\n";
        file_put_contents("{$this->shop->root}/wp-config.php", implode("\n", $lines));
    }

    private function configure(): void
    {
        $options = var_export(self::OPTIONS, true);
        $this->shop->wp('eval', <<<PHP
            foreach ({$options} as \$name => \$value) {
                update_option(\$name, \$value);
            }
            \$GLOBALS['wp_rewrite']->set_permalink_structure('/%postname%/');
            delete_option('rewrite_rules');
            PHP)->orFail();
    }
}
