<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

/**
 * Puts the engine's messages into the reader's language. They are stored in English, and built from clauses such as
 * `there is no supplier called "{name}"`. Each clause is recognised here, and one without a translation is left alone.
 *
 * @phpstan-type Clause array{english: string, translation: string, pattern: string, length: int}
 */
final class Messages
{
    public const CONTEXT = 'engine';

    /** What parts two clauses, outside quotation marks and brackets. */
    public const BREAK = '/(?:"[^"\n]*"|\((?:[^()]++|\([^()]*\))*\))(*SKIP)(*FAIL)|([.;:]?\n+|[.;:] |\.$)/';

    public const PLACEHOLDER = '/\{\w+\}/';

    /** @var array<string, list<Clause>> By locale, the most wordy first. */
    private static array $known = [];

    public static function translate(string $message): string
    {
        $known = self::$known[determine_locale()] ??= self::load();
        $parts = preg_split(self::BREAK, $message, flags: PREG_SPLIT_DELIM_CAPTURE) ?: [$message];
        return implode(array_map(static fn (string $part): string => self::clause($part, $known), $parts));
    }

    /** @param list<Clause> $known */
    private static function clause(string $clause, array $known): string
    {
        [$found, $names, $values] = [[], [], []];
        $candidates = str_contains(trim($clause), ' ') ? $known : [];
        foreach ($candidates as ['english' => $english, 'translation' => $translation, 'pattern' => $pattern]) {
            if (preg_match($pattern, $clause, $found) === 1) {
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
     *
     * @param list<string> $words What stands between the placeholders.
     */
    private static function pattern(array $words): string
    {
        [$subject, $value] = str_word_count(implode(' ', $words)) > 1 ? ['(|\S+ )', '(.*?)'] : ['()', '(\S+)'];
        $words = array_map(static fn (string $it): string => preg_quote($it, '/'), $words);
        return "/^{$subject}" . implode($value, $words) . '$/';
    }

    /** @return list<Clause> */
    private static function load(): array
    {
        $known = [];
        foreach (get_translations_for_domain('supplyline')->entries as $entry) {
            /** @var list<string> $forms */
            $forms = $entry->translations;
            [$english, $translation] = [(string) $entry->singular, $forms[0] ?? ''];
            if ($entry->context === self::CONTEXT && $translation !== '') {
                $words = preg_split(self::PLACEHOLDER, $english) ?: [];
                $known[] = [
                    'english' => $english,
                    'translation' => $translation,
                    'pattern' => self::pattern($words),
                    'length' => strlen(implode($words)),
                ];
            }
        }
        usort($known, static fn (array $one, array $other): int => $other['length'] <=> $one['length']);
        return $known;
    }
}
