<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Exception;
use Supplyline\Plugin\Connection;

final class Notices
{
    /** Other screens do not pay for a call to the engine. */
    private const STATUS_SCREENS = ['dashboard', 'edit-product'];

    public static function register(): void
    {
        add_action('admin_notices', static function (): void {
            // Supplyline's own screens say all this in their place.
            if (get_current_screen()?->id === Menu::SCREEN_ID) {
                return;
            }
            echo (string) Flash::take();
            foreach (current_user_can(Menu::CAPABILITY) ? self::problems() : [] as $problem) {
                wp_admin_notice('<strong>Supplyline:</strong> ' . esc_html($problem), ['type' => 'error']);
            }
        });
    }

    /** @return list<string> */
    private static function problems(): array
    {
        $fault = Connection::fault();
        if ($fault !== null) {
            return [$fault . ' ' . __('Until then, prices and stock are not being updated.', 'supplyline')];
        }
        if (!in_array(get_current_screen()?->id, self::STATUS_SCREENS, true)) {
            return [];
        }
        try {
            /** @var list<string> */
            return Connection::engine()->status()['problems'];
        } catch (Exception $failure) {
            return [$failure->getMessage()];
        }
    }
}
