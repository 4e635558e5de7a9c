<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Ui\Html;

/** One of several screens that share a tab, with a row of links between them. */
abstract class Section extends Screen
{
    /** Its name in that row. The tab has the `title()` of the first. */
    public function label(): string
    {
        return $this->title();
    }

    final public function render(Engine $engine, Input $query): Html
    {
        $links = [];
        foreach (Menu::screens() as $screen) {
            if ($screen instanceof self && $screen->tab() === $this->tab()) {
                $links[Menu::url($screen->slug())] = $screen->label();
            }
        }
        $body = Menu::attempt(fn (): Html => $this->body($engine, $query));
        return Html::join(self::links($links, Menu::url($this->slug())), $body);
    }

    /** @param array<string, string> $labels By address. */
    public static function links(array $labels, string $current): Html
    {
        $items = [];
        foreach ($labels as $url => $label) {
            $marks = $url === $current ? ['class' => 'current', 'aria-current' => 'page'] : [];
            $items[] = Html::tag('li', [], Html::tag('a', ['href' => $url] + $marks, $label));
        }
        return Html::tag('ul', ['class' => 'subsubsub supplyline-sections'], ...$items);
    }

    abstract protected function body(Engine $engine, Input $query): Html;
}
