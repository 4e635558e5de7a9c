<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Exception;
use Supplyline\Plugin\Admin\Overview\OverviewScreen;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Messages;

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
            $problems = current_user_can(Menu::CAPABILITY) ? self::problems() : [];
            if ($problems !== []) {
                wp_admin_notice((string) self::summary($problems), ['type' => 'error']);
            }
        });
    }

    /** @param non-empty-list<string> $problems */
    private static function summary(array $problems): Html
    {
        $others = count($problems) - 1;
        /* translators: %s: a number of problems */
        $more = sprintf(_n('See %s more problem', 'See %s more problems', $others, 'supplyline'), $others);
        $label = $others > 0 ? $more : __('Go to the overview', 'supplyline');
        $link = Text::link(Menu::url(OverviewScreen::SLUG), $label);
        return Html::between(' ', Html::tag('strong', [], 'Supplyline:'), Messages::translate($problems[0]), $link);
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
