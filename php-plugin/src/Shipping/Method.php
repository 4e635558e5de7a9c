<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Shipping;

use InvalidArgumentException;
use Supplyline\InputException;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Log;
use Supplyline\Plugin\Messages;
use WC_Product;
use WC_Shipping_Method;

/**
 * A zone's shipping method, priced by the engine from the purchase orders that the cart would become.
 *
 * @phpstan-type Content array{data: WC_Product, quantity: int|float, line_total?: float}
 * @phpstan-type Package array{
 *     contents: array<Content>, destination: array<string, ?string>, supplyline_dealer?: ?string
 * }
 */
final class Method extends WC_Shipping_Method
{
    public const ID = 'supplyline';

    /** @var ?array<string, list<string>> */
    private ?array $suppliers = null;

    public static function register(): void
    {
        add_filter('woocommerce_shipping_methods', static fn (array $all): array => $all + [self::ID => self::class]);
    }

    public function __construct(mixed $instance_id = 0)
    {
        parent::__construct(absint($instance_id));
        $this->id = self::ID;
        $this->method_title = __('Supplyline', 'supplyline');
        $this->method_description = __('Charges for each shipment that the cart will become.', 'supplyline');
        $this->supports = ['shipping-zones', 'instance-settings'];
        $this->instance_form_fields = Tariff::fields([]);
        $this->init_instance_settings();
        // Not get_option(), which would build the whole form, and so call the engine.
        $this->title = (string) ($this->instance_settings['title'] ?? '') ?: __('Shipping', 'supplyline');
        $this->tax_status = (string) ($this->instance_settings['tax_status'] ?? 'taxable');
    }

    /** @return array<string, mixed> With a row for each supplier, which only the owner's form needs. */
    public function get_instance_form_fields(): array
    {
        if ($this->instance_settings !== [] && current_user_can('manage_woocommerce') && is_admin()) {
            $this->suppliers ??= Log::failuresOf('Shipping settings', Tariff::suppliers(...)) ?? [];
            $this->instance_form_fields = Tariff::fields($this->suppliers);
        }
        /** @var array<string, mixed> */
        return parent::get_instance_form_fields();
    }

    /** The engine refuses an amount that it cannot read, and the owner keeps the one that they had. */
    public function validate_text_field(mixed $key, mixed $value): string
    {
        $text = trim(parent::validate_text_field((string) $key, is_string($value) ? $value : ''));
        $tariff = Tariff::from([(string) $key => $text]);
        try {
            if ($tariff !== [] && $text !== ($this->instance_settings[$key] ?? null)) {
                Connection::engine()->shippingRate([], $tariff);
            }
            return $text;
        } catch (InputException $refusal) {
            /** @var array{title: string} $field */
            $field = $this->instance_form_fields[$key];
            // The engine starts with its own name for the field.
            $reason = (string) preg_replace('/^\S+: /', '', Messages::translate($refusal->getMessage()));
            /* translators: 1: a field's label, 2: the reason */
            $message = sprintf(__('“%1$s” was left as it was: %2$s.', 'supplyline'), $field['title'], $reason);
            throw new InvalidArgumentException(esc_html($message));
        }
    }

    public function calculate_shipping(mixed $package = []): void
    {
        /** @var Package $package */
        /** @var array<string, string> $settings */
        $settings = $this->instance_settings;
        $ask = static fn () => Connection::engine()->shippingRate(self::cart($package), Tariff::from($settings));
        /** @var ?array{cost: string} $rate */
        $rate = Connection::fault() === null ? Log::failuresOf('Shipping rate', $ask) : null;
        $cost = $rate['cost'] ?? Tariff::flat($settings);
        $this->add_rate(['label' => $this->title, 'cost' => $cost, 'package' => $package]);
    }

    /**
     * @param Package $package
     * @return array<string, mixed>
     */
    private static function cart(array $package): array
    {
        $lines = [];
        foreach ($package['contents'] as $content) {
            $units = max(1, (int) ceil($content['quantity']));
            $lines[] = [
                'id' => count($lines) + 1,
                'product_id' => $content['data']->get_id(),
                'quantity' => $units,
                'price' => sprintf('%.6F', max(0, $content['line_total'] ?? 0) / $units),
                'weight' => sprintf('%.4F', floatval($content['data']->get_weight())),
            ];
        }
        $part = static fn (string $name): string => $package['destination'][$name] ?? '';
        $parts = ['city' => 'city', 'state' => 'state', 'zip' => 'postcode', 'country' => 'country'];
        $address = array_map($part, $parts);
        return ['lines' => $lines, 'address' => $address, 'dealer' => $package['supplyline_dealer'] ?? ''];
    }
}
