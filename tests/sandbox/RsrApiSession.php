<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** One connection to Direct Connect. */
final class RsrApiSession extends HttpSession
{
    private const CALLS = [
        RsrDirectConnect::CHECK_CATALOG,
        RsrDirectConnect::ACCEPTS_TRANSFERS,
        RsrDirectConnect::PLACE_ORDER,
        RsrDirectConnect::CHECK_ORDER,
        RsrDirectConnect::CHECK_COMBINED_ORDER,
    ];

    protected function route(HttpExchange $exchange): ?string
    {
        $call = basename($exchange->path);
        $isApi = $exchange->method === 'POST' && $exchange->path === RsrDirectConnect::BASE_PATH . $call;

        return $isApi && in_array($call, self::CALLS, true) ? $call : null;
    }

    protected function answer(HttpExchange $exchange, string $call): void
    {
        $form = new Form($exchange->fields());
        $po = null;
        try {
            $reply = $this->perform($call, $form);
            $po = $form->text('PONum');
        } catch (Refusal $refusal) {
            $reply = ['StatusCode' => (string) $refusal->getCode(), 'StatusMssg' => $refusal->getMessage()];
        }
        if ($call === RsrDirectConnect::PLACE_ORDER) {
            $this->replyToOrder($exchange, $call, $reply, $po);
        } else {
            $this->replyToLookup($exchange, $call, $reply);
        }
    }

    private function perform(string $call, Form $form): array
    {
        $account = $this->logIn($call, $form);
        $form->require('POS');
        $form->check(['POS' => 'I']);
        if ($this->state->takeFault($call, Fault::Fatal)) {
            throw RsrOrders::fatalError();
        }
        if ($call === RsrDirectConnect::CHECK_CATALOG) {
            $this->delayIfSlow($call);
        }
        $orders = new RsrOrders($this->state, $account, $form);

        return match ($call) {
            RsrDirectConnect::CHECK_CATALOG => $orders->checkCatalog(),
            RsrDirectConnect::ACCEPTS_TRANSFERS => $this->vouch($form),
            RsrDirectConnect::PLACE_ORDER => $orders->place(),
            RsrDirectConnect::CHECK_ORDER => RsrStatus::find($this->state, $account, $form, merged: false),
            RsrDirectConnect::CHECK_COMBINED_ORDER => RsrStatus::find($this->state, $account, $form, merged: true),
        };
    }

    private function vouch(Form $form): array
    {
        $form->require('FFL');
        $answer = $this->state->get('transfers') ?? 'Y';

        return $answer === 'none'
            ? throw new Refusal('FFL does not exist', 96)
            : ['FFL' => $form->text('FFL'), 'AcceptTransfers' => $answer];
    }

    private function logIn(string $call, Form $form): string
    {
        $fault = $this->state->takeFault($call, Fault::LoginRefused, Fault::LoginEchoesPassword);
        $echo = $fault === Fault::LoginEchoesPassword ? ": {$form->text('Password')}" : '';

        return match ($fault ?? [$form->text('Username'), $form->text('Password')]) {
            [Rsr::USERNAME, RsrDirectConnect::PASSWORD] => Books::DEALER,
            [RsrDirectConnect::DROPSHIP_USERNAME, RsrDirectConnect::DROPSHIP_PASSWORD] => Books::DROPSHIP,
            default => throw new Refusal("Invalid username or password{$echo}", 99),
        };
    }
}
