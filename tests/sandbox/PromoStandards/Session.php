<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Books;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Hangup;
use Supplyline\Tests\Sandbox\HttpExchange;
use Supplyline\Tests\Sandbox\HttpSession;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\Refusal;
use Supplyline\Tests\Sandbox\Stall;

/** One HTTPS connection to any of the services. */
final class Session extends HttpSession
{
    public const FAULTS = [
        ...parent::FAULTS,
        ...self::IN_TRANSIT,
        ...self::INSTEAD,
        Fault::SoapFault,
        Fault::PartialList,
        Fault::Queued,
        Fault::FatalAfterAcceptance,
        Fault::AcceptedWithError,
    ];

    /** These spoil any reply but that to an order, and that too if they are aimed at it. */
    private const IN_TRANSIT = [Fault::Dropped, Fault::CutShort, Fault::Stall, Fault::Endless];
    private const INSTEAD = [Fault::Fatal, Fault::EmptyReply, Fault::LoginRefused, Fault::LoginEchoesPassword];
    private const DESKS = [
        'product' => ProductDesk::class,
        'media' => MediaDesk::class,
        'pricing' => PricingDesk::class,
        'inventory' => InventoryDesk::class,
        'order' => OrderDesk::class,
        'status' => StatusDesk::class,
        'shipment' => ShipmentDesk::class,
        'invoice' => InvoiceDesk::class,
    ];

    // Of the request in hand.
    private Service $service;
    private string $version;
    private ?Element $request;
    /** @var list<string> What a fault may be restricted to. */
    private array $names;
    private string $id;
    private bool $isEnded;
    /** When the client was last known to be waiting. */
    private float $lastSeen;

    protected function route(HttpExchange $exchange): ?string
    {
        [$service, $version] = Service::at($exchange->path);
        $isQuoted = preg_match('/^"(.*)"$/', $exchange->header('SOAPAction'), $action) === 1;

        return $isQuoted ? $service?->operations($version)[$action[1]] ?? null : null;
    }

    protected function serve(HttpExchange $exchange, ?string $call): void
    {
        if ($exchange->method === 'GET' && str_starts_with($exchange->path, MediaDesk::FOLDER)) {
            $exchange->respond(200, base64_decode(MediaDesk::PNG), ['Content-Type' => 'image/png']);

            return;
        }
        $this->begin($exchange, $call);
        try {
            match (true) {
                $exchange->method !== 'POST', Service::at($exchange->path) === null => $exchange->respond(404),
                !str_starts_with($exchange->header('Content-Type'), 'text/xml') => $exchange->respond(415),
                $call === null => $exchange->respond(500, Xml::fault('Client', 'Unknown SOAPAction'), Xml::HEADERS),
                default => $this->answer($exchange, $call),
            };
        } finally {
            $this->end($this->lastSeen);
        }
    }

    protected function answer(HttpExchange $exchange, string $call): void
    {
        if ($this->take(Fault::Slow)) {
            for ($until = microtime(true) + $this->state->slowSeconds(); microtime(true) < $until;) {
                $this->wait();
            }
        }
        $expected = [$this->service->namespace($this->version), $this->service->roots($this->version, $call)[0]];
        $scripted = Script::take($this->state, [...$this->names, null]);
        if (isset($scripted['body'])) {
            $exchange->respond($scripted['status'], $scripted['body'], $scripted['headers'] + Xml::HEADERS);
        } elseif ($fault = $this->take(...self::BEFORE)) {
            $this->fail($exchange, $fault);
        } elseif ($this->take(Fault::SoapFault)) {
            $exchange->respond(500, Xml::fault('Server', 'Object reference not set'), Xml::HEADERS);
        } elseif ([$this->request?->node->namespaceURI, $this->request?->node->localName] !== $expected) {
            $exchange->respond(500, Xml::fault('Client', 'Expected ' . implode(' ', $expected)), Xml::HEADERS);
        } else {
            $this->perform($exchange, $call, $scripted);
        }
    }

    private function perform(HttpExchange $exchange, string $call, ?array $refusal): void
    {
        $class = self::DESKS[$this->service->value];
        $desk = new $class($this->state, $this->service, $this->version, $this->request, $exchange->header('Host'));
        try {
            $fault = $refusal === null
                ? $this->take(...self::INSTEAD)
                : throw new Refusal($refusal['description'], $refusal['code']);
            $this->admit($fault);
            $children = $fault === Fault::EmptyReply ? [] : $desk->$call();
        } catch (Refusal $refusal) {
            $children = $this->version === '1.2.1' ? ['productID' => $this->request->text('productID')] : [];
            $children += $this->service->error($this->version, $refusal->getCode(), $refusal->getMessage());
        }
        $root = $this->service->roots($this->version, $call)[1];
        $reply = Xml::message($this->service->namespace($this->version), $root, $children);
        $this->send($exchange, $reply, $this->spoiler($call, $desk->booked ?? null));
    }

    private function admit(?Fault $fault): void
    {
        $given = [$this->request->text('id'), $this->request->text('password')];
        $login = $this->state->get('login') ?? [PromoStandards::USERNAME, PromoStandards::PASSWORD];
        $refusal = match (true) {
            $fault === Fault::Fatal => ['General Error - Contact the System Service Provider', 999],
            $fault === Fault::LoginEchoesPassword => ["Authentication Credentials failed: {$given[1]}", 105],
            in_array(null, $given, true) => ['Authentication Credentials required', 110],
            $given[0] !== $login[0] => ['ID (customerID) not found', 100],
            $fault === Fault::LoginRefused, $given !== $login => ['Authentication Credentials failed', 105],
            $this->request->text('wsVersion') !== $this->version => ['wsVersion not found', 115],
            default => null,
        };
        if ($refusal !== null) {
            throw new Refusal(...$refusal);
        }
    }

    private function spoiler(string $call, ?string $booked): ?Fault
    {
        $aimed = fn (Fault ...$faults) => $this->state->takeFaultAmong($this->names, ...$faults);
        if ($call !== PromoStandards::SEND_PO) {
            return $aimed(...self::AFTER) ?? $this->take(...self::IN_TRANSIT);
        }
        $fault = $booked === null ? null : $this->take(...self::AFTER) ?? $aimed(...self::IN_TRANSIT);
        if ($fault !== null) {
            (new Books($this->state))->noteSpoiltReply($booked);
        }

        return $fault;
    }

    private function send(HttpExchange $exchange, string $reply, ?Fault $fault): void
    {
        if ($fault === Fault::StallAfterAcceptance) {
            Stall::hold($this->state, $this->wait(...));
        }
        match ($fault) {
            null, Fault::StallAfterAcceptance => $exchange->respond(200, $reply, Xml::HEADERS),
            Fault::UnreadableAfterAcceptance => $exchange->respond(200, substr($reply, 0, 200), Xml::HEADERS),
            Fault::CutShort => $exchange->respond(200, substr($reply, 0, intdiv(strlen($reply) * 9, 10)), Xml::HEADERS),
            Fault::Dropped,
            Fault::Stall => $exchange->respondInChunks($this->interrupted($reply, $fault), Xml::HEADERS),
            Fault::Endless => $exchange->respondInChunks($this->endless($reply), Xml::HEADERS),
            default => $this->fail($exchange, $fault),
        };
    }

    /** @return iterable<string> */
    private function interrupted(string $reply, Fault $fault): iterable
    {
        $half = intdiv(strlen($reply), 2);
        yield substr($reply, 0, $half);
        $fault === Fault::Stall ? Stall::hold($this->state, $this->wait(...)) : throw new Hangup();
        $this->end(microtime(true), 200, $reply);
        yield substr($reply, $half);
    }

    /** @return iterable<string> */
    private function endless(string $reply): iterable
    {
        $this->end(microtime(true));
        yield preg_replace('~</\w+></soap:Body></soap:Envelope>$~', '', $reply);
        while (true) {
            yield str_repeat('<s:note>And there is more.</s:note>', 2000);
        }
    }

    private function begin(HttpExchange $exchange, ?string $call): void
    {
        $place = Service::at($exchange->path);
        if ($place !== null) {
            [$this->service, $this->version] = $place;
        }
        $this->request = Element::inEnvelope($exchange->body);
        $style = $this->request?->text('productId') ?? $this->request?->text('productID');
        $call ??= $exchange->path;
        $service = $place[0]->value ?? '';
        $this->names = [$call, $service, ...($style === null ? [] : [$style, PromoStandards::about($call, $style)])];
        $this->lastSeen = $exchange->start;
        $this->isEnded = false;
        $this->id = (new Calls($this->state))->begin(compact('call', 'service', 'style') + [
            'version' => $place[1] ?? null,
            'body' => $exchange->body,
            'start' => $exchange->start,
        ]);
        $exchange->beforeResponse(fn (...$response) => $this->end(microtime(true), ...$response));
    }

    private function end(float $time, mixed ...$response): void
    {
        if (!$this->isEnded) {
            $this->isEnded = true;
            (new Calls($this->state))->end($this->id, $time, ...$response);
        }
    }

    private function wait(): void
    {
        $now = microtime(true);
        $this->wire->pause(0.005);
        $this->lastSeen = $now;
    }

    private function take(Fault ...$faults): ?Fault
    {
        return $this->state->takeFaultAmong([...$this->names, null], ...$faults);
    }
}
