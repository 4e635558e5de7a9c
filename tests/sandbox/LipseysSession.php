<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use ArrayIterator;
use InfiniteIterator;

/** One HTTPS connection to the API. */
final class LipseysSession extends HttpSession
{
    private const ROUTES = [
        'post authentication/login' => Lipseys::LOGIN,
        'get items/catalogfeed' => Lipseys::CATALOG,
        'get items/pricingquantityfeed' => Lipseys::PRICING,
        'post items/validateitem' => Lipseys::VALIDATE_ITEM,
        'post order/apiorder' => Lipseys::API_ORDER,
        'post order/dropship' => Lipseys::DROPSHIP,
        'post order/dropshipfirearm' => Lipseys::DROPSHIP_FIREARM,
        'post shipping/oneday' => Lipseys::ONE_DAY,
    ];

    protected function route(HttpExchange $exchange): ?string
    {
        $request = strtolower("{$exchange->method} {$exchange->path}");

        return self::ROUTES[str_replace(' ' . Lipseys::BASE_PATH, ' ', $request)] ?? null;
    }

    protected function answer(HttpExchange $exchange, string $call): void
    {
        $account = $this->state->records('tokens')->get($exchange->header('Token'));
        try {
            match (true) {
                $this->state->takeFault($call, Fault::Unsuccessful) !== null
                    => throw new Refusal('The feed is being rebuilt'),
                $exchange->method === 'POST' && !$exchange->carriesJson() => $exchange->respond(415),
                $call === Lipseys::LOGIN => $this->logIn($exchange),
                $account === null => $exchange->respondWithJson(self::envelope(null, 'Not Authorized', false)),
                $exchange->method === 'GET' => $this->sendFeed($exchange, $call),
                isset(LipseysOrders::CALLS[$call]) => $this->order($exchange, $account, $call),
                default => $this->lookUp($exchange, $account, $call),
            };
        } catch (Refusal $refusal) {
            $exchange->respondWithJson(self::envelope(null, $refusal->getMessage()));
        }
    }

    private function logIn(HttpExchange $exchange): void
    {
        $this->state->record('login');
        if ($this->state->takeFault(Lipseys::LOGIN, Fault::Endless)) {
            $exchange->respondInChunks(new InfiniteIterator(new ArrayIterator([str_repeat('["more",', 9000)])), []);
        }
        $given = new Form(array_change_key_case($exchange->fields()));
        $fault = $this->state->takeFault(Lipseys::LOGIN, Fault::LoginRefused, Fault::LoginEchoesPassword);
        [$account, $customer] = match ($fault ?? [$given->text('email'), $given->text('password')]) {
            [Lipseys::USERNAME, Lipseys::PASSWORD] => [Books::DEALER, '654321'],
            [Lipseys::DROPSHIP_USERNAME, Lipseys::DROPSHIP_PASSWORD] => [Books::DROPSHIP, '654322'],
            default => [null, null],
        };
        if ($account === null) {
            $error = 'Invalid email or password' . ($fault === Fault::LoginEchoesPassword ? ": {$exchange->body}" : '');
            $exchange->respondWithJson(['token' => null, 'econtact' => self::envelope(null, $error, false)]);

            return;
        }
        $token = 'token-' . bin2hex(random_bytes(16));
        $this->state->records('tokens')->put($token, $account);
        $contact = ['name' => Lipseys::DEALER_NAME, 'email' => $given->text('email'), 'cusNo' => $customer];
        $exchange->respondWithJson(['token' => $token, 'econtact' => self::envelope($contact + ['shipTo' => '1'])]);
    }

    private function sendFeed(HttpExchange $exchange, string $feed): void
    {
        if (!is_file($this->state->feed($feed))) {
            throw new Refusal("{$feed} has not been published");
        }
        $exchange->respondWithFeed(new Transfer($this->state, $feed), (bool) $this->state->get('chunked'));
    }

    private function order(HttpExchange $exchange, string $account, string $call): void
    {
        $order = LipseysOrders::place($this->state, $account, $call, $exchange->fields());
        $isAccepted = $order['number'] !== null;
        $reply = self::envelope(LipseysOrders::data($order), $isAccepted ? null : 'No items could be ordered');
        $this->replyToOrder($exchange, $call, $reply, $isAccepted ? $order['po'] : null);
    }

    private function lookUp(HttpExchange $exchange, string $account, string $call): void
    {
        $text = json_decode($exchange->body);
        if (!is_string($text)) {
            throw new Refusal('The body must be one JSON string');
        }
        if ($call === Lipseys::VALIDATE_ITEM) {
            $this->delayIfSlow($call);
            $data = LipseysLookups::validateItem($this->state, $text);
        } else {
            $data = LipseysLookups::oneDay($this->state, $account, $text);
        }
        $this->replyToLookup($exchange, $call, self::envelope($data));
    }

    private static function envelope(?array $data, ?string $error = null, bool $authorized = true): array
    {
        return ['success' => $error === null, 'authorized' => $authorized, 'errors' => (array) $error, 'data' => $data];
    }
}
