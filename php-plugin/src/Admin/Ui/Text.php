<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Plugin\Messages;
use WP_Post;

/** Values and small pieces of a page, shown the same way on every screen. */
final class Text
{
    public const NOTHING = '–';

    public static function money(?string $amount): string
    {
        return $amount === null ? self::NOTHING : html_entity_decode(wp_strip_all_tags(
            wc_price(floatval($amount), ['currency' => 'USD', 'decimals' => 2]),
        ));
    }

    /** An amount as it is, and as it would become. */
    public static function change(?string $from, ?string $to): Html
    {
        $new = self::money($to);
        return Html::join(self::money($from), $from === $to ? null : Html::tag('strong', [], " → {$new}"));
    }

    public static function number(?int $number): string
    {
        return $number === null ? self::NOTHING : number_format_i18n($number);
    }

    /** "5 mins ago" or "in 2 hours", with the date in a tooltip. */
    public static function time(?int $time, ?int $now = null): Html
    {
        if ($time === null) {
            return Html::join(self::NOTHING);
        }
        $now ??= time();
        /* translators: %s: a length of time, such as 5 minutes */
        $pattern = $time <= $now ? __('%s ago', 'supplyline') : __('in %s', 'supplyline');
        $attributes = ['datetime' => gmdate('c', $time), 'title' => self::date($time)];
        return Html::tag('time', $attributes, sprintf($pattern, human_time_diff($time, $now)));
    }

    public static function date(int $time): string
    {
        return (string) wp_date(wc_date_format() . ' ' . wc_time_format(), $time);
    }

    public static function link(string $url, Html|string $label, ?string $class = null): Html
    {
        return Html::tag('a', ['href' => $url, 'class' => $class], $label);
    }

    public static function heading(string $title, ?string $explanation = null): Html
    {
        return Html::join(Html::tag('h2', [], $title), $explanation === null ? null : Html::tag('p', [], $explanation));
    }

    /** A lesser line, under the main one. */
    public static function detail(Html|string|null ...$parts): Html
    {
        return Html::tag('span', ['class' => 'supplyline-detail'], Html::between(' · ', ...$parts));
    }

    /** A lesser line that says what is wrong, if anything is. */
    public static function fault(?string $fault): ?Html
    {
        $attributes = ['class' => 'supplyline-detail is-bad'];
        return $fault === null ? null : Html::tag('span', $attributes, self::sentence($fault));
    }

    /** One of the engine's messages, which begin in lower case. A file's name or a field's in front stays as it is. */
    public static function sentence(?string $message): ?string
    {
        $message = $message === null ? null : Messages::translate($message);
        return $message !== null && preg_match('/^[a-z]+ /', $message) === 1 ? ucfirst($message) : $message;
    }

    /** @param array{line: int, reason: string} $rejection Why a row was left out. A crawl's rows have no line. */
    public static function rejection(array $rejection): string
    {
        [$line, $reason] = [$rejection['line'], Messages::translate($rejection['reason'])];
        /* translators: 1: a line's number, 2: what is wrong with it */
        return $line === 0 ? $reason : sprintf(__('Line %1$d: %2$s', 'supplyline'), $line, $reason);
    }

    public static function productName(int $id): string
    {
        $post = get_post($id);
        return $post instanceof WP_Post ? wp_specialchars_decode($post->post_title, ENT_QUOTES) : "#{$id}";
    }

    /** @param array<string, array{string, string}> $cards Each one's title and explanation, by where it leads. */
    public static function cards(array $cards): Html
    {
        $links = [];
        foreach ($cards as $url => [$title, $explanation]) {
            $links[] = self::link($url, Html::between(' ', Html::tag('strong', [], $title), $explanation));
        }
        return Html::tag('div', ['class' => 'supplyline-cards'], ...$links);
    }

    /** @param 'good'|'waiting'|'bad'|'plain' $tone */
    public static function badge(string $label, string $tone = 'plain'): Html
    {
        return Html::tag('mark', ['class' => "supplyline-badge is-{$tone}"], $label);
    }

    /** @param 'success'|'info'|'warning'|'error' $type */
    public static function notice(string $type, Html|string|null ...$content): Html
    {
        $paragraph = Html::tag('p', [], Html::between(' ', ...$content));
        return Html::tag('div', ['class' => "notice notice-{$type} inline"], $paragraph);
    }

    /** What a screen shows while it has nothing: why, and what to do next. */
    public static function blank(string $message, ?Html $next = null): Html
    {
        return Html::tag('div', ['class' => 'supplyline-blank'], Html::tag('p', [], $message), $next);
    }
}
