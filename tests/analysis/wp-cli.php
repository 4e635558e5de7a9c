<?php

// The parts of WP-CLI that the plugin calls, declared for the analyser.
// phpcs:disable PSR1.Classes.ClassDeclaration, PSR1.Methods.CamelCapsMethodName, Squiz.Classes.ValidClassName

namespace {
    final class WP_CLI
    {
        public static function add_command(string $name, string $class): bool
        {
        }

        /** @param array<string, string|bool> $flags */
        public static function confirm(string $question, array $flags): void
        {
        }

        public static function log(string $message): void
        {
        }

        public static function success(string $message): void
        {
        }

        public static function warning(string $message): void
        {
        }

        public static function error(string $message): never
        {
        }
    }
}

namespace WP_CLI\Utils {
    interface ProgressBar
    {
        public function tick(int $steps): void;

        public function finish(): void;
    }

    function make_progress_bar(string $message, int $count): ProgressBar
    {
    }

    /** @param array<array-key, mixed> $items */
    function format_items(string $format, array $items, string $fields): void
    {
    }
}
