<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Plugin\Admin\Input;

/** One page of a list that the engine gives by `after` and `next`. */
final class Pager
{
    public const ROWS = 50;

    /** How long to go on following pages that come back short. */
    public const SECONDS = 0.1;

    /** The same, once the owner has been shown that the search goes on. */
    private const PATIENT_SECONDS = 5;

    /**
     * @param list<array<string, mixed>> $rows
     */
    private function __construct(
        public readonly array $rows,
        public readonly string|int|null $next,
        public readonly bool $isFirst,
    ) {
    }

    /**
     * @param callable(array<string, mixed>): array<array-key, mixed> $list Such as `$engine->offers(...)`.
     * @param array<string, mixed> $filter
     * @param string|int|null $after The query's `after`, in the type that this list takes.
     */
    public static function read(callable $list, array $filter, string|int|null $after, int $limit = self::ROWS): self
    {
        $seconds = Input::fromRequest()->flag('searching') ? self::PATIENT_SECONDS : self::SECONDS;
        [$rows, $next, $end] = [[], $after, microtime(true) + $seconds];
        do {
            /** @var array{rows: list<array<string, mixed>>, next: string|int|null} $page */
            $page = $list(['after' => $next, 'limit' => $limit - count($rows)] + $filter);
            [$rows, $next] = [[...$rows, ...$page['rows']], $page['next']];
        } while ($next !== null && count($rows) < $limit && microtime(true) < $end);
        return new self($rows, $next, $after === null);
    }

    /** An empty page is not the end of the list while there is a next. */
    public function whenEmpty(string $message): string
    {
        return $this->next === null ? $message : __('Nothing so far. Still looking…', 'supplyline');
    }

    public function links(): ?Html
    {
        if ($this->isFirst && $this->next === null) {
            return null;
        }
        $link = static fn (?string $url, string $label): Html => $url === null
            ? Html::tag('span', ['class' => 'button disabled'], $label)
            : Text::link($url, $label, 'button');
        $first = remove_query_arg(['after', 'searching']);
        $next = $this->next === null ? null : add_query_arg('after', rawurlencode("{$this->next}"), $first);
        $onward = $this->rows === [] && $next !== null ? add_query_arg('searching', 1, $next) : null;
        return Html::tag(
            'p',
            ['class' => 'supplyline-bar supplyline-pages', 'data-supplyline-onward' => $onward],
            $link($this->isFirst ? null : $first, __('« First page', 'supplyline')),
            $link($next, __('Next page ›', 'supplyline')),
        );
    }
}
