<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** A throwaway authority and the loopback certificate that it signed. The authority's key is never saved. */
final class Certificates
{
    public const AUTHORITY = 'ca.pem';
    /** The certificate followed by its key. */
    public const SERVER = 'server.pem';

    private const OPTIONS = [
        'config' => __DIR__ . '/openssl.cnf',
        'private_key_type' => OPENSSL_KEYTYPE_EC,
        'curve_name' => 'prime256v1',
        'digest_alg' => 'sha256',
    ];

    /** @var array<string, string>|null */
    private static ?array $files = null;

    /** Every folder of one run gets the same pair; a folder from an earlier run keeps its own. */
    public static function provide(string $folder): void
    {
        if (is_file("{$folder}/" . self::SERVER)) {
            return;
        }
        foreach (self::$files ??= self::issue() as $name => $pem) {
            file_put_contents("{$folder}/{$name}", $pem);
        }
    }

    public static function share(string $from, string $to): void
    {
        foreach ([self::AUTHORITY, self::SERVER] as $name) {
            // Left alone when it is the same, since a running server may be reading it.
            if (@file_get_contents("{$to}/{$name}") !== file_get_contents("{$from}/{$name}")) {
                copy("{$from}/{$name}", "{$to}/{$name}");
            }
        }
    }

    /** @return array<string, string> */
    private static function issue(): array
    {
        [$authority, $authorityKey] = self::sign('Supplyline sandbox authority', 'authority');
        [$server, $serverKey] = self::sign('localhost', 'server', $authority, $authorityKey);

        return [self::AUTHORITY => $authority, self::SERVER => $server . $serverKey];
    }

    /** @return array{string, string} A certificate and its key; self-signed when there is no CA. */
    private static function sign(string $name, string $profile, ?string $ca = null, ?string $caKey = null): array
    {
        $options = self::OPTIONS + ['x509_extensions' => $profile];
        $key = openssl_pkey_new($options);
        $request = openssl_csr_new(['commonName' => $name], $key, $options);
        $certificate = openssl_csr_sign($request, $ca, $caKey ?? $key, 365, $options, random_int(1, PHP_INT_MAX));
        openssl_x509_export($certificate, $certificatePem);
        openssl_pkey_export($key, $keyPem, options: $options);

        return [$certificatePem, $keyPem];
    }
}
