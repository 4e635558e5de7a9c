<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Catalog;

use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Messages;

/** How far a walk over the items has come. The browser carries it from one slice to the next. */
final class Tally
{
    /** @param array<string, int> $skipped How many items were passed over, by reason. */
    public function __construct(
        public readonly int $examined = 0,
        public readonly int $done = 0,
        private readonly array $skipped = [],
        private readonly ?int $total = null,
    ) {
    }

    public static function carriedBy(Input $input): self
    {
        $carried = $input->carried();
        $skipped = [];
        foreach ($carried->texts('reasons') as $reason) {
            $skipped[$reason] = $carried->group('skipped')->whole($reason) ?? 0;
        }
        [$examined, $done] = [$carried->whole('examined') ?? 0, $carried->whole('done') ?? 0];
        return new self($examined, $done, $skipped, $carried->whole('total'));
    }

    /** @param array<string, int> $skipped */
    public function plus(int $examined, int $done, array $skipped = []): self
    {
        foreach ($this->skipped as $reason => $count) {
            $skipped[$reason] = ($skipped[$reason] ?? 0) + $count;
        }
        return new self($this->examined + $examined, $this->done + $done, $skipped, $this->total);
    }

    /** @param callable(): int $count How many items there are to examine. It is asked once. */
    public function progress(string $message, string $next, callable $count): Reply
    {
        $total = $this->total ?? $count();
        return Reply::progress($message, min(1, $this->examined / max(1, $total)), [
            'after' => $next,
            'examined' => $this->examined,
            'done' => $this->done,
            'reasons' => array_keys($this->skipped),
            'skipped' => $this->skipped,
            'total' => $total,
        ]);
    }

    /** @return list<string> */
    public function passedOver(): array
    {
        $lines = [];
        foreach ($this->skipped as $reason => $count) {
            /* translators: 1: a number of items, 2: the reason */
            $pattern = __('Passed over %1$s: %2$s.', 'supplyline');
            $lines[] = sprintf($pattern, Text::number($count), Messages::translate($reason));
        }
        return $lines;
    }
}
