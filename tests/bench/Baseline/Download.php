<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use RuntimeException;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Sandbox\Rsr;

/** Fetches a feed into a file that LOAD DATA can read. */
final class Download
{
    private string $token = '';

    public function __construct(private readonly array $account)
    {
    }

    /** Lipsey's token would be kept from an earlier run, so getting it is not timed. */
    public function prepare(Feed $feed): void
    {
        if ($feed === Feed::LipseysCatalog) {
            $login = json_encode(['Email' => $this->account['username'], 'Password' => $this->account['password']]);
            $this->token = $this->request('authentication/login', [CURLOPT_POSTFIELDS => $login])['token'];
        }
    }

    public function save(Feed $feed, string $path): void
    {
        match ($feed) {
            Feed::RsrCatalog => $this->saveOverFtps(Rsr::CATALOG, $path),
            Feed::RsrQuantity => $this->saveOverFtps(Rsr::QUANTITIES, $path),
            Feed::LipseysCatalog => $this->saveAsTsv($this->request('items/CatalogFeed')['data'], $path),
        };
    }

    /** With PHP's own client: curl idles for 200 ms on each FTP download. */
    private function saveOverFtps(string $file, string $path): void
    {
        ['host' => $host, 'port' => $port] = parse_url($this->account['endpoint']);
        $ftp = ftp_ssl_connect($host, $port);
        ftp_login($ftp, $this->account['username'], $this->account['password']);
        ftp_pasv($ftp, true);
        if (!ftp_get($ftp, $path, "/ftpdownloads/{$file}")) {
            throw new RuntimeException("The baseline could not download {$file}.");
        }
        ftp_close($ftp);
    }

    private function request(string $path, array $options = []): array
    {
        $request = curl_init($this->account['endpoint'] . $path);
        curl_setopt_array($request, $options + [
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_BUFFERSIZE => 512 * 1024,
            CURLOPT_CAINFO => $this->account['ca_file'],
            CURLOPT_PROXY => '',
            CURLOPT_HTTPHEADER => ['Content-Type: application/json', "Token: {$this->token}"],
        ]);

        return json_decode(curl_exec($request), true, flags: JSON_THROW_ON_ERROR);
    }

    private function saveAsTsv(array $items, string $path): void
    {
        $text = '';
        foreach ($items as $item) {
            $text .= implode("\t", [
                $item['itemNo'],
                $item['upc'],
                $item['description1'],
                $item['description2'],
                $item['type'],
                $item['manufacturer'],
                $item['model'],
                $item['manufacturerModelNo'],
                $item['currentPrice'],
                $item['retailMap'],
                $item['msrp'],
                $item['quantity'],
                $item['allocated'] ? 'Allocated' : '',
                $item['imageName'],
                $item['shippingWeight'] * 16,
                $item['packageLength'],
                $item['packageWidth'],
                $item['packageHeight'],
                (int) $item['fflRequired'] . (int) $item['sotRequired'] . (int) $item['canDropship'],
            ]) . "\n";
        }
        file_put_contents($path, $text);
    }
}
