<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

/**
 * Puts the engine's messages into the reader's language. They are stored in English, and built from clauses such as
 * `there is no supplier called "{name}"`. Each clause is recognised here, and one without a translation is left alone.
 */
final class Messages
{
    public const CONTEXT = 'engine';

    /** What parts two clauses, outside quotation marks and brackets. */
    public const BREAK = '/(?:"[^"\n]*"|\((?:[^()]++|\([^()]*\))*\))(*SKIP)(*FAIL)|([.;:]?\n+|[.;:] |\.$)/';

    public const PLACEHOLDER = '/\{\w+\}/';

    /** @var array<string, array<string, string>> By locale: each clause's translation, the most wordy first. */
    private static array $known = [];

    public static function translate(string $message): string
    {
        $translations = self::$known[determine_locale()] ??= self::load();
        $parts = preg_split(self::BREAK, $message, flags: PREG_SPLIT_DELIM_CAPTURE) ?: [$message];
        return implode(array_map(static fn (string $part): string => self::clause($part, $translations), $parts));
    }

    /** @param array<string, string> $translations */
    private static function clause(string $clause, array $translations): string
    {
        foreach (str_contains(trim($clause), ' ') ? $translations : [] as $english => $translation) {
            [$found, $names, $values] = [[], [], []];
            if (preg_match(self::pattern($english), $clause, $found) === 1) {
                preg_match_all(self::PLACEHOLDER, $english, $names);
                foreach (array_combine($names[0], array_slice($found, 2)) as $name => $value) {
                    $values[$name] = str_contains($english, "\"{$name}\"") ? $value : self::translate($value);
                }
                return $found[1] . strtr($translation, $values);
            }
        }
        return $clause;
    }

    /**
     * A clause may follow the name of the supplier or file that it is about. One of a single word, such as
     * `Order {id}`, is held to less, or it would fit the owner's own sentences.
     */
    private static function pattern(string $english): string
    {
        $words = self::words($english);
        [$subject, $value] = str_word_count(implode(' ', $words)) > 1 ? ['(|\S+ )', '(.*?)'] : ['()', '(\S+)'];
        $words = array_map(static fn (string $it): string => preg_quote($it, '/'), $words);
        return "/^{$subject}" . implode($value, $words) . '$/';
    }

    /** @return list<string> */
    private static function words(string $english): array
    {
        return preg_split(self::PLACEHOLDER, $english) ?: [];
    }

    /** @return array<string, string> */
    private static function load(): array
    {
        [$translations, $lengths] = [[], []];
        foreach (get_translations_for_domain('supplyline')->entries as $entry) {
            /** @var list<string> $forms */
            $forms = $entry->translations;
            [$english, $translation] = [(string) $entry->singular, $forms[0] ?? ''];
            if ($entry->context === self::CONTEXT && $translation !== '') {
                $translations[$english] = $translation;
                $lengths[$english] = strlen(implode(self::words($english)));
            }
        }
        arsort($lengths);
        return array_replace(array_fill_keys(array_keys($lengths), ''), $translations);
    }
}
