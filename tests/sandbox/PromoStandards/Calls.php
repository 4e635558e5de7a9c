<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Clock;
use Supplyline\Tests\Sandbox\State;

/**
 * When each request began and ended. It is noted as beginning after its client began, and as ending before its client
 * could know, so a well-behaved client is never blamed for this machine's delays.
 */
final class Calls
{
    private const UNFINISHED = ['end' => null, 'status' => null, 'reply' => null, 'retry_at' => null];

    public function __construct(private readonly State $state)
    {
    }

    /**
     * @param array<string, int> $dailyLimits
     * @return list<string>
     */
    public static function violations(array $requests, float $gap, array $dailyLimits): array
    {
        usort($requests, static fn (array $a, array $b) => $a['start'] <=> $b['start']);
        $violations = $counts = [];
        $lastEnd = $retryAt = -INF;
        foreach ($requests as $index => $request) {
            $name = trim('Request ' . ($index + 1) . ", {$request['call']} {$request['style']}") . ',';
            $rest = $request['start'] - $lastEnd;
            if ($rest < $gap) {
                $violations[] = $rest < 0
                    ? "{$name} overlapped another."
                    : sprintf('%s came %.3f s after another ended.', $name, $rest);
            }
            if ($request['start'] < $retryAt) {
                $violations[] = sprintf('%s came %.3f s inside a Retry-After.', $name, $retryAt - $request['start']);
            }
            foreach (['total', $request['service']] as $scope) {
                $count = $counts[$request['day']][$scope] = ($counts[$request['day']][$scope] ?? 0) + 1;
                if ($count > ($dailyLimits[$scope] ?? INF)) {
                    $violations[] = "{$name} passed the daily limit {$scope}={$dailyLimits[$scope]}.";
                }
            }
            $lastEnd = max($lastEnd, $request['end'] ?? INF);
            $retryAt = max($retryAt, $request['retry_at'] ?? -INF);
        }

        return $violations;
    }

    /** @return string Its id. */
    public function begin(array $request): string
    {
        $request += ['id' => bin2hex(random_bytes(8)), 'day' => gmdate('Y-m-d', (new Clock($this->state))->now())];
        $this->state->records('requests')->append('all', $request);

        return $request['id'];
    }

    public function end(string $id, float $end, ?int $status = null, ?string $reply = null, array $headers = []): void
    {
        $wait = $headers['Retry-After'] ?? null;
        $retryAt = is_numeric($wait) ? $end + $wait : (strtotime((string) $wait) ?: null);
        $this->state->records('ends')->put($id, compact('end', 'status', 'reply') + ['retry_at' => $retryAt]);
    }

    public function withEnds(array $requests): array
    {
        $ends = $this->state->records('ends');

        return array_map(static fn (array $it) => $it + ($ends->get($it['id']) ?? self::UNFINISHED), $requests);
    }
}
