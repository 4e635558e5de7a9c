<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * Tries each of a supplier's services, and says what to do about any that fails.
 *
 * @phpstan-type Check array{service: string, ok: bool, cause: ?string, message: ?string}
 */
final class ConnectionTest
{
    /** @var list<Check> */
    private readonly array $checks;

    public function __construct(Engine $engine, Account $account)
    {
        /** @var list<Check> $checks */
        $checks = $account->fetches() ? $engine->testSupplier((string) $account->name) : [];
        $this->checks = $checks;
    }

    public function hasPassed(): bool
    {
        return !in_array(false, array_column($this->checks, 'ok'), true);
    }

    public function reply(?string $url = null): Reply
    {
        $lines = array_map(self::line(...), $this->checks);
        $verdict = $this->hasPassed()
            ? __('The connection works.', 'supplyline')
            : __('The connection test failed.', 'supplyline');
        $report = Html::between(Html::tag('br'), Html::tag('strong', [], $verdict), ...$lines);
        $message = $lines === [] ? __('Saved.', 'supplyline') : $report;
        return Reply::done($message, $url, $this->hasPassed() ? 'success' : 'error');
    }

    /** @param Check $check */
    private static function line(array $check): Html|string
    {
        $service = Words::service($check['service']);
        return $check['ok']
            ? "✓ {$service}"
            : Html::between(Html::tag('br'), "✗ {$service}: " . self::advice($check['cause']), self::reason($check));
    }

    /** @param Check $check */
    private static function reason(array $check): Html
    {
        return Html::tag('small', [], Text::sentence($check['message']));
    }

    private static function advice(?string $cause): string
    {
        return match ($cause) {
            'login' => __('The login was refused. Check it, and type the password again.', 'supplyline'),
            'allowlist' => __('Ask the supplier to add this server’s IP address to their allowlist.', 'supplyline'),
            'port' => __('Nothing answered. Ask your hosting company to open the port.', 'supplyline'),
            'host' => __('There is no server of that name. Check the address.', 'supplyline'),
            'certificate' => __('The server could not prove who it is. Check the address.', 'supplyline'),
            'setting' => __('A setting is missing or wrong.', 'supplyline'),
            default => __('The supplier gave an error. Try again later, or ask them about it.', 'supplyline'),
        };
    }
}
