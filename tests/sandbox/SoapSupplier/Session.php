<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\SoapSupplier;

use DOMDocument;
use DOMXPath;
use SoapFault;
use SoapServer;
use Supplyline\Tests\Sandbox\HttpExchange;
use Supplyline\Tests\Sandbox\PromoStandards\Xml;
use Supplyline\Tests\Sandbox\SoapSupplier;
use Supplyline\Tests\Sandbox\State;
use Supplyline\Tests\Sandbox\Wire;

/** One request, handed to `SoapServer`. */
final class Session
{
    private ?HttpExchange $exchange = null;
    private string $wsdl;

    public function __construct(private readonly Wire $wire, private readonly State $state)
    {
    }

    public function run(): void
    {
        $this->wire->startTls();
        $this->exchange = new HttpExchange($this->wire);
        $this->wsdl = $this->state->get('wsdls')[$this->exchange->path];
        $server = new SoapServer($this->wsdl, [
            'cache_wsdl' => WSDL_CACHE_NONE,
            'features' => SOAP_SINGLE_ELEMENT_ARRAYS,
        ]);
        $server->setObject($this);
        // A message that it cannot read or write ends the process, after it has printed a Fault.
        register_shutdown_function($this->respond(...));
        ob_start();
        $server->handle($this->exchange->body);
        $this->respond();
    }

    /** `SoapServer` calls the operation that it has recognised. */
    public function __call(string $operation, array $arguments): array
    {
        $request = json_decode(json_encode($arguments[0]), true);
        $expected = [$this->action($operation), basename($this->exchange->path)];
        if ([$this->exchange->header('SOAPAction'), $request['wsVersion']] !== $expected) {
            throw new SoapFault('Client', "{$operation} needs SOAPAction and wsVersion " . implode(', ', $expected));
        }
        if ([$request['id'], $request['password']] !== [SoapSupplier::USERNAME, SoapSupplier::PASSWORD]) {
            throw new SoapFault('Client', "{$operation} has the wrong login");
        }
        $this->state->records('requests')->append('all', compact('operation', 'request'));

        $answer = (new Answers($this->state, $this->exchange->header('Host')))->$operation($request);

        // An array that is used twice would be written as `id` and `href`, which the schemas do not allow.
        return json_decode(json_encode($answer), true);
    }

    private function action(string $operation): string
    {
        $wsdl = new DOMDocument();
        $wsdl->load($this->wsdl);

        return '"' . (new DOMXPath($wsdl))->evaluate("string(//*[@name = '{$operation}']/*/@soapAction)") . '"';
    }

    private function respond(): void
    {
        $reply = (string) ob_get_clean();
        $isFault = str_contains($reply, ':Fault>');
        if ($isFault) {
            $this->state->records('faults')->append('all', "{$this->exchange->path}: {$reply}");
        }
        $this->exchange->respond($isFault ? 500 : 200, $reply, Xml::HEADERS + ['Connection' => 'close']);
    }
}
