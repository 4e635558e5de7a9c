<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Listings;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Desk\Section;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Html;

/** A screen under the Listed products tab. */
abstract class ListingsSection extends Screen
{
    public function tab(): string
    {
        return ListingsScreen::SLUG;
    }

    public function render(Engine $engine, Input $query): Html
    {
        $links = [];
        foreach ([new ListingsScreen(), new LinkScreen(), new StandingScreen()] as $screen) {
            $links[Menu::url($screen->slug())] = $screen->title();
        }
        return Html::join(Section::links($links, Menu::url($this->slug())), $this->body($engine, $query));
    }

    abstract protected function body(Engine $engine, Input $query): Html;
}
