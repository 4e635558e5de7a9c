<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** One HTTPS connection to the API. */
final class LipseysSession
{
    /** These strike any endpoint, login included, before it has done anything. */
    public const FAULTS = [
        Fault::Forbidden,
        Fault::HtmlPage,
        Fault::ServerError,
        Fault::Throttled,
        Fault::Redirect,
        Fault::Unsuccessful,
    ];

    public function __construct(private readonly Wire $wire, private readonly State $state)
    {
    }

    public function run(): void
    {
        $this->wire->startTls();
        do {
            $exchange = new HttpExchange($this->wire);
            $this->state->record("{$exchange->method} {$exchange->path}");
            clearstatcache();
            $this->answer($exchange);
        } while (strtolower($exchange->header('Connection')) !== 'close');
    }

    /** @return array<string, array{string, callable(HttpExchange, string): void}> A name for faults, and a handler. */
    private function routes(): array
    {
        return [
            'post authentication/login' => [Lipseys::LOGIN, $this->logIn(...)],
            'get items/catalogfeed' => [Lipseys::CATALOG, $this->sendFeed(...)],
            'get items/pricingquantityfeed' => [Lipseys::PRICING, $this->sendFeed(...)],
        ];
    }

    private function answer(HttpExchange $exchange): void
    {
        $route = str_replace(' ' . Lipseys::BASE_PATH, ' ', strtolower("{$exchange->method} {$exchange->path}"));
        [$name, $handler] = $this->routes()[$route] ?? [null, null];
        if ($handler === null) {
            $exchange->respond(404);
        } elseif ($fault = $this->state->takeFault($name, ...self::FAULTS)) {
            self::fail($exchange, $fault);
        } elseif ($exchange->method === 'POST' && !$exchange->carriesJson()) {
            $exchange->respond(415);
        } elseif ($name !== Lipseys::LOGIN && !isset($this->state->get('tokens')[$exchange->header('Token')])) {
            $exchange->respondWithJson(self::refusal('Not Authorized', authorized: false));
        } else {
            $handler($exchange, $name);
        }
    }

    private function logIn(HttpExchange $exchange): void
    {
        $this->state->record('login');
        $given = array_change_key_case((array) json_decode($exchange->body, true)) + ['email' => '', 'password' => ''];
        $fault = $this->state->takeFault(Lipseys::LOGIN, Fault::LoginRefused, Fault::LoginEchoesPassword);
        if ($fault !== null || [$given['email'], $given['password']] !== [Lipseys::USERNAME, Lipseys::PASSWORD]) {
            $error = 'Invalid email or password' . ($fault === Fault::LoginEchoesPassword ? ": {$exchange->body}" : '');
            $exchange->respondWithJson(['token' => null, 'econtact' => self::refusal($error, authorized: false)]);

            return;
        }
        $token = 'token-' . bin2hex(random_bytes(16));
        $this->state->change(static fn (array &$settings) => $settings['tokens'][$token] = true);
        $contact = ['name' => 'Sam Dealer', 'email' => Lipseys::USERNAME, 'cusNo' => '654321', 'shipTo' => '1'];
        $exchange->respondWithJson([
            'token' => $token,
            'econtact' => ['success' => true, 'authorized' => true, 'errors' => [], 'data' => $contact],
        ]);
    }

    private function sendFeed(HttpExchange $exchange, string $feed): void
    {
        if (is_file($this->state->feed($feed))) {
            $exchange->respondWithFeed(new Transfer($this->state, $feed), (bool) $this->state->get('chunked'));
        } else {
            $exchange->respondWithJson(self::refusal("{$feed} has not been published"));
        }
    }

    private static function fail(HttpExchange $exchange, Fault $fault): void
    {
        match ($fault) {
            Fault::Forbidden => $exchange->respondWithPage(403, 'Sorry, you have been blocked'),
            Fault::HtmlPage => $exchange->respondWithPage(200, 'Down for maintenance'),
            Fault::ServerError => $exchange->respondWithPage(500, 'Internal Server Error'),
            Fault::Redirect => $exchange->respond(302, headers: ['Location' => Lipseys::ELSEWHERE]),
            Fault::Unsuccessful => $exchange->respondWithJson(self::refusal('The feed is being rebuilt')),
            Fault::Throttled => $exchange->respond(
                429,
                'API calls quota exceeded! maximum admitted 10 per 2m.',
                ['Content-Type' => 'text/plain', 'Retry-After' => 120],
            ),
        };
    }

    private static function refusal(string $error, bool $authorized = true): array
    {
        return ['success' => false, 'authorized' => $authorized, 'errors' => [$error], 'data' => null];
    }
}
