<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

/**
 * Writes nested arrays as SOAP. A key is an element, in the shared namespace if it begins `s:`. A list repeats its
 * element, and null leaves it out.
 */
final class Xml
{
    public const NIL = "\0nil";
    public const HEADERS = ['Content-Type' => 'text/xml; charset=utf-8'];
    public const ENVELOPE = 'http://schemas.xmlsoap.org/soap/envelope/';

    public static function message(string $namespace, string $root, array $children): string
    {
        $namespaces = "xmlns=\"{$namespace}\" xmlns:s=\"{$namespace}SharedObjects/\"";

        return self::envelope("<{$root} {$namespaces}>" . self::elements($children) . "</{$root}>");
    }

    public static function fault(string $code, string $text): string
    {
        $fault = ['faultcode' => "soap:{$code}", 'faultstring' => $text];

        return self::envelope(self::elements(['soap:Fault' => $fault]));
    }

    /** The children of a wrapper such as `PartArray`, which is left out when it would be empty. */
    public static function rows(string $name, array $rows): ?array
    {
        return $rows === [] ? null : [$name => array_values($rows)];
    }

    /** The same, with every element in the shared namespace. */
    public static function shared(array $children): array
    {
        $shared = [];
        foreach ($children as $name => $value) {
            $name = is_int($name) || str_starts_with($name, 's:') ? $name : "s:{$name}";
            $shared[$name] = is_array($value) ? self::shared($value) : $value;
        }

        return $shared;
    }

    public static function time(?int $time): string
    {
        return $time === null ? self::NIL : gmdate('Y-m-d\TH:i:s\Z', $time);
    }

    /** Two decimals, or up to four where they are needed. */
    public static function money(float|string $amount): string
    {
        return preg_replace('/0{1,2}$/', '', sprintf('%.4f', $amount));
    }

    private static function envelope(string $body): string
    {
        return '<?xml version="1.0" encoding="UTF-8"?>' . "\n" . '<soap:Envelope xmlns:soap="' . self::ENVELOPE . '"'
            . " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"><soap:Body>{$body}</soap:Body></soap:Envelope>";
    }

    private static function elements(array $children): string
    {
        $xml = '';
        foreach ($children as $name => $values) {
            foreach (is_array($values) && array_is_list($values) ? $values : [$values] as $value) {
                $xml .= match (true) {
                    $value === null => '',
                    $value === self::NIL => "<{$name} xsi:nil=\"true\"/>",
                    is_array($value) => "<{$name}>" . self::elements($value) . "</{$name}>",
                    is_bool($value) => "<{$name}>" . json_encode($value) . "</{$name}>",
                    default => "<{$name}>" . htmlspecialchars((string) $value, ENT_XML1) . "</{$name}>",
                };
            }
        }

        return $xml;
    }
}
