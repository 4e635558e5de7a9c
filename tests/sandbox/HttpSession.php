<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** One HTTPS connection, with the faults that any supplier's API can have. */
abstract class HttpSession
{
    public const FAULTS = [
        ...self::BEFORE,
        ...self::AFTER,
        Fault::Slow,
        Fault::LateVisibility,
        Fault::Held,
    ];
    public const ELSEWHERE = '/elsewhere';

    /** These strike any call, login included, before it has done anything. */
    protected const BEFORE = [
        Fault::Forbidden,
        Fault::HtmlPage,
        Fault::ServerError,
        Fault::Throttled,
        Fault::Redirect,
        Fault::DroppedBeforeAcceptance,
    ];
    /** These wait for an order that is accepted, unless they are aimed at a call that places none. */
    protected const AFTER = [
        Fault::ReplyLost,
        Fault::StallAfterAcceptance,
        Fault::ServerErrorAfterAcceptance,
        Fault::UnreadableAfterAcceptance,
    ];

    public function __construct(protected readonly Wire $wire, protected readonly State $state)
    {
    }

    /** The name of the call, or null if there is no such thing. */
    abstract protected function route(HttpExchange $exchange): ?string;

    abstract protected function answer(HttpExchange $exchange, string $call): void;

    public function run(): void
    {
        $this->holdHandshakeIfDue();
        $this->wire->startTls();
        do {
            $exchange = new HttpExchange($this->wire);
            $this->state->record("{$exchange->method} {$exchange->path}");
            clearstatcache();
            $this->serve($exchange, $this->route($exchange));
        } while (strtolower($exchange->header('Connection')) !== 'close');
    }

    protected function serve(HttpExchange $exchange, ?string $call): void
    {
        $request = ['call' => $call ?? $exchange->path, 'body' => $exchange->body];
        $this->state->records('requests')->append('all', $request);
        if ($call === null) {
            $exchange->respond(404);
        } elseif ($fault = $this->state->takeFault($call, ...self::BEFORE)) {
            $this->fail($exchange, $fault);
        } else {
            $this->answer($exchange, $call);
        }
    }

    /** @param ?string $po Null if the order was refused. */
    protected function replyToOrder(HttpExchange $exchange, string $call, array $reply, ?string $po): void
    {
        $fault = $po === null ? null : $this->state->takeFault($call, ...self::AFTER);
        if ($fault !== null) {
            (new Books($this->state))->noteSpoiltReply($po);
        }
        $this->deliver($exchange, $reply, $fault);
    }

    protected function replyToLookup(HttpExchange $exchange, string $call, array $reply): void
    {
        $this->deliver($exchange, $reply, $this->state->takeFaultAimedAt($call, ...self::AFTER));
    }

    protected function delayIfSlow(string $call): void
    {
        if ($this->state->takeFault($call, Fault::Slow)) {
            $this->wire->pause($this->state->slowSeconds());
        }
    }

    private function holdHandshakeIfDue(): void
    {
        $countDown = static fn (array &$settings) => ($settings['connections_until_hold'] ?? 0) > 0
            && --$settings['connections_until_hold'] === 0;
        if ($this->state->change($countDown)) {
            // Not `Wire::pause()`, which would take the client's hello for a goodbye.
            Stall::hold($this->state, static fn () => usleep(10_000));
        }
    }

    private function deliver(HttpExchange $exchange, array $reply, ?Fault $fault): void
    {
        if ($fault === Fault::StallAfterAcceptance) {
            Stall::whileClientWaits($this->state, $this->wire);
        }
        match ($fault) {
            null, Fault::StallAfterAcceptance => $exchange->respondWithJson($reply),
            Fault::UnreadableAfterAcceptance => $exchange->respond(200, substr(json_encode($reply), 0, 12)),
            default => $this->fail($exchange, $fault),
        };
    }

    protected function fail(HttpExchange $exchange, Fault $fault): void
    {
        match ($fault) {
            Fault::DroppedBeforeAcceptance, Fault::ReplyLost => throw new Hangup(),
            Fault::Forbidden => $exchange->respondWithPage(403, 'Sorry, you have been blocked'),
            Fault::HtmlPage => $exchange->respondWithPage(200, 'Down for maintenance'),
            Fault::ServerError,
            Fault::ServerErrorAfterAcceptance => $exchange->respondWithPage(500, 'Internal Server Error'),
            Fault::Redirect => $exchange->respond(302, headers: ['Location' => self::ELSEWHERE]),
            Fault::Throttled => $exchange->respond(
                429,
                'API calls quota exceeded! maximum admitted 10 per 2m.',
                ['Content-Type' => 'text/plain', 'Retry-After' => 120],
            ),
        };
    }
}
