<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Audit;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** One call's request and response, and asking it again. */
final class CallScreen extends Screen
{
    public const SLUG = 'call';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function tab(): string
    {
        return AuditScreen::SLUG;
    }

    public function title(): string
    {
        return __('Call to a supplier', 'supplyline');
    }

    public function actions(): array
    {
        return ['replay_call' => static fn (Engine $engine, Input $input): Reply => Reply::show(Html::join(
            Text::heading(__('The new answer', 'supplyline')),
            ...array_map(self::call(...), array_values($engine->replayCall($input->requiredWhole('call')))),
        ))];
    }

    public function render(Engine $engine, Input $query): Html
    {
        $id = $query->requiredWhole('call');
        $help = __('Only checks and lookups can be asked again. Nothing is ordered or changed.', 'supplyline');
        return Html::join(
            Text::heading($this->title(), __('Passwords were removed before it was kept.', 'supplyline')),
            self::call($engine->auditCall($id)),
            Form::bar(Button::of(__('Ask again', 'supplyline'), 'replay_call', ['call' => $id]), Text::detail($help)),
        );
    }

    private static function call(mixed $call): Html
    {
        /**
         * @var array{
         *     id: int, at: int, supplier: string, operation: string, outcome: string, duration_ms: int,
         *     order_id: ?int, request: string, response: string
         * } $call
         */
        $text = static fn (string $title, string $text): Html => Html::join(
            Html::tag('h3', [], $title),
            Html::tag('pre', ['class' => 'supplyline-wire', 'tabindex' => 0], $text === '' ? Text::NOTHING : $text),
        );
        return Html::join(
            AuditScreen::table([$call]),
            $text(__('Sent', 'supplyline'), $call['request']),
            $text(__('Received', 'supplyline'), $call['response']),
        );
    }
}
