<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use CurlHandle;
use DOMDocument;
use DOMXPath;
use RuntimeException;

/** The owner, logged in to wp-admin. It keeps cookies and runs no scripts. */
final class Browser
{
    private CurlHandle $session;

    public function __construct(private readonly Shop $shop)
    {
        $this->session = curl_init();
        curl_setopt_array($this->session, [
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_COOKIEFILE => '',
            CURLOPT_PROXY => '',
            CURLOPT_TIMEOUT => 120,
        ]);
        if ($this->post('/wp-login.php', ['log' => Shop::ADMIN, 'pwd' => Shop::ADMIN_PASSWORD])->status !== 302) {
            throw new RuntimeException('The owner could not log in.');
        }
    }

    public function get(string $path): Response
    {
        return $this->request($path, [CURLOPT_HTTPGET => true, CURLOPT_FOLLOWLOCATION => true]);
    }

    /** Does not follow a redirect. */
    public function post(string $path, array $fields): Response
    {
        $body = http_build_query($fields);

        return $this->request($path, [CURLOPT_POSTFIELDS => $body, CURLOPT_FOLLOWLOCATION => false]);
    }

    public function open(string $path): DOMXPath
    {
        $response = $this->get($path);
        if ($response->status !== 200) {
            throw new RuntimeException("{$path} answered {$response->status}: {$this->shop->errorLog()}");
        }
        $page = new DOMDocument();
        $page->loadHTML($response->body, LIBXML_NOERROR | LIBXML_NOWARNING);

        return new DOMXPath($page);
    }

    /** What a browser would submit for the controls inside the element with this id. */
    public static function fields(DOMXPath $page, string $id): array
    {
        $pairs = [];
        $controls = '(self::input or self::select or self::textarea) and @name and not(@disabled)';
        foreach ($page->query("//*[@id='{$id}']//*[{$controls}]") as $control) {
            $type = $control->nodeName === 'input' ? $control->getAttribute('type') : $control->nodeName;
            $value = match ($type) {
                'submit', 'button', 'file' => null,
                'checkbox', 'radio' => $control->hasAttribute('checked')
                    ? ($control->attributes->getNamedItem('value')->nodeValue ?? 'on')
                    : null,
                'textarea' => $control->textContent,
                'select' => ($page->query('.//option[@selected]', $control)[0]
                    ?? $page->query('self::*[not(@multiple)]//option', $control)[0])?->getAttribute('value'),
                default => $control->getAttribute('value'),
            };
            if ($value !== null) {
                $pairs[] = urlencode($control->getAttribute('name')) . '=' . urlencode($value);
            }
        }
        parse_str(implode('&', $pairs), $fields);

        return $fields;
    }

    private function request(string $path, array $options): Response
    {
        curl_setopt_array($this->session, [CURLOPT_URL => $this->shop->url . $path] + $options);
        $body = curl_exec($this->session);
        if ($body === false) {
            throw new RuntimeException("{$path} failed: " . curl_error($this->session));
        }

        return new Response(curl_getinfo($this->session, CURLINFO_RESPONSE_CODE), $body);
    }
}
