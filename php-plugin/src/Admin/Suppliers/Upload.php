<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;

/** A feed that comes from the owner's computer. */
final class Upload
{
    public static function advanced(): Html
    {
        return Form::folded(__('Advanced', 'supplyline'), Form::rows(
            Field::text('as_of', __('When it was made', 'supplyline'), null, ['type' => 'datetime-local'])
                ->help(__('Leave empty to go by the file’s own date.', 'supplyline')),
            Field::checkbox(
                'accept_smaller',
                __('A shorter file', 'supplyline'),
                __('Take it even if it is much shorter than the last. What it lacks comes off sale', 'supplyline'),
            ),
        ));
    }

    /** @return array{file: string, as_of: ?int} */
    public static function read(Input $input): array
    {
        return ['file' => $input->upload('file'), 'as_of' => self::madeAt($input)];
    }

    /** The upload's own time is now, which would pass an old file's stock off as fresh. */
    private static function madeAt(Input $input): ?int
    {
        $typed = $input->text('as_of');
        if ($typed === null) {
            return $input->group('file')->whole('modified');
        }
        $time = date_create_immutable($typed, wp_timezone());
        return $time === false
            ? throw new Refusal(__('Give a date and time for when the file was made.', 'supplyline'))
            : $time->getTimestamp();
    }
}
