<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Ui\Html;

/** A page under WooCommerce > Supplyline. */
abstract class Screen
{
    /** Its name in `Menu::url()`. */
    abstract public function slug(): string;

    abstract public function title(): string;

    /** It may throw a `Refusal`, or let the engine's errors pass: they are shown in its place. */
    abstract public function render(Engine $engine, Input $query): Html;

    /** The slug of the tab that it belongs under. A screen that names another's has no tab of its own. */
    public function tab(): string
    {
        return $this->slug();
    }

    /** @return array<string, callable(Engine, Input): Reply> By a name that no other screen uses. */
    public function actions(): array
    {
        return [];
    }
}
