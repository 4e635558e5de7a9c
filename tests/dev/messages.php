<?php

// Prints the clauses of the engine's messages as gettext calls, which translation tools then find in the plugin's zip.

declare(strict_types=1);

use Supplyline\Plugin\Messages;

require __DIR__ . '/../../php-plugin/src/Messages.php';

const TEST_FILE = '/(tests|properties|fixtures|fuzz)\.rs$/';

// A comment, a character, a raw string and a lint's reason are passed over.
const LITERAL = '~(?://[^\n]*|\'\\\\?.\'|r#".*?"#|#\[expect\(.*?\)\])(*SKIP)(*FAIL)|"((?:[^"\\\\]|\\\\.)*)"~s';
const CODE = '/\b(SELECT|INSERT|UPDATE|DELETE|FROM|WHERE|JOIN|AND|OR|SET|TABLE|IS|AS|IN|ORDER|ON)\b|[A-Z]\(| >?= |</';

// Unlike a name in title case, or a list of columns.
const WORDS = '/(^|\s)[a-z]{2,} \S|[^,] [a-z]{2}|[a-z] \{/';

$clausesOf = static function (string $literal): array {
    $text = stripcslashes(preg_replace('/\\\\\n\s*/', '', $literal));
    // How a value is formatted does not matter, and one that follows a full stop begins another clause.
    $text = preg_replace(['/\{(\w*):[^}]*\}/', '/\.(?=\{)/'], ['{$1}', '. '], $text);
    return array_map(static function (string $clause): string {
        // These values are clauses of their own, or nothing.
        $clause = preg_replace('/^(\{\w*\} ?)+(?=[A-Z][a-z])|(?<=[a-z]{2})(\{\w*\})+$/', '', trim($clause));
        $place = 0;
        return preg_replace_callback('/\{\}/', static function () use (&$place): string {
            return '{value' . ++$place . '}';
        }, $clause);
    }, preg_split(Messages::BREAK, $text));
};

$clauses = [];
$files = iterator_to_array(new RecursiveIteratorIterator(new RecursiveDirectoryIterator(__DIR__ . '/../../src')));
ksort($files);
foreach (preg_grep(TEST_FILE, preg_grep('/\.rs$/', array_keys($files)), PREG_GREP_INVERT) as $path) {
    preg_match_all(LITERAL, explode("#[cfg(test)]\nmod tests {", file_get_contents($path))[0], $literals);
    foreach (preg_grep(CODE, $literals[1], PREG_GREP_INVERT) as $literal) {
        $clauses = [...$clauses, ...preg_grep(WORDS, $clausesOf($literal))];
    }
}

echo "<?php\n\n// For translation tools. Keep each {placeholder} as it is.\n\nreturn;\n\n";
foreach (array_unique($clauses) as $clause) {
    printf("_x(%s, '%s', 'supplyline');\n", var_export($clause, true), Messages::CONTEXT);
}
