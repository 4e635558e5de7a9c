<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Plugin\Admin\Actions;

/** Runs an action, sending the fields of the form or group that it stands in. */
final class Button
{
    public const MAIN = 'button button-primary';
    public const DESTRUCTIVE = 'button-link button-link-delete';

    /**
     * @param array<string, string|int> $arguments
     * @param ?string $confirm A question to ask first.
     */
    public static function of(
        string $label,
        string $action,
        array $arguments = [],
        string $class = 'button',
        ?string $confirm = null,
    ): Html {
        return Html::tag('button', [
            'type' => 'button',
            'class' => $class,
            // Firefox would otherwise keep it disabled across the reload that follows.
            'autocomplete' => 'off',
            'data-supplyline-action' => Actions::url($action, $arguments),
            'data-confirm' => $confirm,
        ], $label);
    }

    /** Runs its form's own action. */
    public static function submit(string $label, string $class = self::MAIN): Html
    {
        return Html::tag('button', ['type' => 'submit', 'class' => $class, 'autocomplete' => 'off'], $label);
    }
}
