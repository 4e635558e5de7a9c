<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Orders\Transfer;
use WC_Order;
use WC_Session;

/** What the buyer has said, which the engine has yet to judge. */
final class Choice
{
    private const SESSION = 'supplyline_choice';
    private const MAX_DEALER_CHARS = 40;
    private const MAX_AGE = 120;

    /**
     * @param string $dealer A licence number, `store`, or empty.
     * @param int $age The age that they attest to having reached, or 0.
     */
    public function __construct(public readonly string $dealer = '', public readonly int $age = 0)
    {
    }

    public static function register(): void
    {
        // WooCommerce keeps a package's rates until something in the package changes.
        add_filter('woocommerce_cart_shipping_packages', self::addToPackages(...), PHP_INT_MAX);
        add_action('woocommerce_cart_emptied', static fn () => (new self())->remember());
    }

    public static function inSession(): self
    {
        return (new self())->with(self::session()?->get(self::SESSION));
    }

    public static function onOrder(WC_Order $order): self
    {
        return new self((string) $order->get_meta(Transfer::DEALER), (int) $order->get_meta(Transfer::AGE));
    }

    /** @param mixed $given Outside input, with `dealer` and `age`. Whichever it leaves out stays as it is. */
    public function with(mixed $given): self
    {
        $given = is_array($given) ? $given : [];
        $dealer = sanitize_text_field((string) filter_var($given['dealer'] ?? $this->dealer));
        $ages = ['options' => ['min_range' => 0, 'max_range' => self::MAX_AGE]];
        $age = (int) filter_var($given['age'] ?? $this->age, FILTER_VALIDATE_INT, $ages);
        return new self(mb_substr($dealer, 0, self::MAX_DEALER_CHARS), $age);
    }

    /** With the picker's fields in the form that was posted. */
    public function withPosted(): self
    {
        return $this->with(wp_unslash($_POST['supplyline'] ?? []));
    }

    public function remember(): void
    {
        $isEmpty = $this->dealer === '' && $this->age === 0;
        self::session()?->set(self::SESSION, $isEmpty ? null : ['dealer' => $this->dealer, 'age' => $this->age]);
    }

    private static function addToPackages(mixed $packages): mixed
    {
        $dealer = ['supplyline_dealer' => self::inSession()->dealer];
        $add = static fn (mixed $package) => is_array($package) && $package !== [] ? $dealer + $package : $package;
        return is_array($packages) ? array_map($add, $packages) : $packages;
    }

    private static function session(): ?WC_Session
    {
        /** @var ?WC_Session */
        return WC()->session;
    }
}
