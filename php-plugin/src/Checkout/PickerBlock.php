<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Automattic\WooCommerce\Blocks\Integrations\IntegrationInterface;

/** Has the checkout block load the picker before it draws itself. */
final class PickerBlock implements IntegrationInterface
{
    private const HANDLE = 'supplyline-picker-block';

    public function get_name(): string
    {
        return 'supplyline';
    }

    public function initialize(): void
    {
        Picker::registerScript(self::HANDLE, ['wc-blocks-checkout', 'wc-blocks-data-store', 'wp-data', 'wp-element']);
    }

    /** @return list<string> */
    public function get_script_handles(): array
    {
        return [self::HANDLE];
    }

    /** @return list<string> */
    public function get_editor_script_handles(): array
    {
        return [];
    }

    /** @return array<string, mixed> */
    public function get_script_data(): array
    {
        return [];
    }
}
