<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Html;

/** The fields that a kind of supplier declares, each in its part of the form. */
final class ConnectionFields
{
    private const FOR_ORDERS = ['dropship_username', 'dropship_password', 'order_email'];

    /** @return list<Field> */
    public static function login(Account $account): array
    {
        $services = [];
        foreach (array_column($account->kind['fields'], 'name') as $name) {
            if (str_ends_with($name, '_version')) {
                $services[] = self::service($account, explode('_', $name)[0]);
            }
        }
        return [...self::inPart($account, 'login'), ...$services];
    }

    /** @return list<Field> */
    public static function orders(Account $account): array
    {
        return self::inPart($account, 'orders');
    }

    /** @return list<Field> */
    public static function advanced(Account $account): array
    {
        $saved = [];
        foreach ($account->texts('secrets') as $name) {
            $saved[$name] = Words::field($account->kind['name'], $name)[0];
        }
        $forget = Field::checkboxes('forget', __('Forget what is saved for', 'supplyline'), $saved, []);
        return [...self::inPart($account, 'advanced'), ...($saved === [] ? [] : [$forget])];
    }

    /** @return array<string, string> Only what differs, since any change has the supplier's feeds read afresh. */
    public static function changes(Account $account, Input $input): array
    {
        $changes = [];
        foreach ($account->kind['fields'] as ['name' => $name, 'secret' => $isSecret]) {
            if ($isSecret && ($input->verbatim($name) !== null || in_array($name, $input->texts('forget'), true))) {
                $changes[$name] = $input->verbatim($name) ?? '';
            } elseif (!$isSecret && $input->has($name) && $input->text($name) !== $account->text($name)) {
                $changes[$name] = $input->text($name) ?? '';
            }
        }
        return $changes;
    }

    /** @return list<Field> */
    private static function inPart(Account $account, string $part): array
    {
        $fields = [];
        foreach ($account->kind['fields'] as ['name' => $name, 'secret' => $isSecret]) {
            if (self::partOf($account, $name) === $part) {
                $words = Words::field($account->kind['name'], $name);
                $fields[] = ($isSecret
                    ? Field::secret($name, $words[0], $account->hasSecret($name), isMasked: $name !== 'source')
                    : Field::text($name, $words[0], $account->text($name), ['autocomplete' => 'off'])
                )->help($words[1] ?? null);
            }
        }
        return $fields;
    }

    private static function partOf(Account $account, string $name): string
    {
        $version = str_replace('_endpoint', '_version', $name);
        return match (true) {
            in_array($name, Dialect::SETTINGS, true) => 'file',
            in_array($name, self::FOR_ORDERS, true) => 'orders',
            str_ends_with($version, '_version') && $account->asks($version) => 'services',
            default => Words::everyday($name) === null ? 'advanced' : 'login',
        };
    }

    private static function service(Account $account, string $service): Field
    {
        /* translators: %s: a service, such as Pricing */
        $label = sprintf(__('%s address', 'supplyline'), Words::service($service));
        $address = Field::text("{$service}_endpoint", $label, $account->text("{$service}_endpoint"), [
            'aria-label' => $label,
            'placeholder' => __('Leave empty if they have none', 'supplyline'),
        ]);
        $version = Field::text("{$service}_version", '', $account->text("{$service}_version"), [
            /* translators: %s: a service, such as Pricing */
            'aria-label' => sprintf(__('%s version', 'supplyline'), Words::service($service)),
            'placeholder' => __('Newest version', 'supplyline'),
            'size' => 14,
            'class' => null,
        ]);
        return Field::fact($label, Html::between(' ', $address->control, $version->control));
    }
}
