<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

/** What the browser sent. A field that is missing or blank is null. */
final class Input
{
    /** @var array<string, string> */
    private array $uploads = [];

    /** @param array<array-key, mixed> $fields */
    public function __construct(private readonly array $fields)
    {
    }

    public static function fromRequest(): self
    {
        return new self((array) wp_unslash($_GET + $_POST));
    }

    public function has(string $name): bool
    {
        return isset($this->fields[$name]);
    }

    public function text(string $name): ?string
    {
        $text = trim($this->verbatim($name) ?? '');
        return $text === '' ? null : $text;
    }

    /** With its spaces, as a password or a key needs. */
    public function verbatim(string $name): ?string
    {
        return is_scalar($this->fields[$name] ?? null) && $this->fields[$name] !== ''
            ? (string) $this->fields[$name]
            : null;
    }

    public function required(string $name): string
    {
        /* translators: %s: the name of a form field */
        return $this->text($name) ?? throw new Refusal(sprintf(__('Fill in “%s”.', 'supplyline'), $name));
    }

    public function whole(string $name): ?int
    {
        $text = $this->text($name);
        return $text === null ? null : self::toWhole($text);
    }

    public function requiredWhole(string $name): int
    {
        return self::toWhole($this->required($name));
    }

    public function flag(string $name): bool
    {
        return $this->text($name) === '1';
    }

    /** @return list<string> */
    public function texts(string $name): array
    {
        return array_values(array_filter($this->group($name)->fields, is_string(...)));
    }

    /** @return list<int> */
    public function wholes(string $name): array
    {
        return array_map(self::toWhole(...), $this->texts($name));
    }

    /**
     * Those of these fields that were filled in, as options for the engine.
     *
     * @param list<string> $texts
     * @param list<string> $wholes
     * @param list<string> $flags
     * @return array<string, string|int|true>
     */
    public function options(array $texts, array $wholes = [], array $flags = []): array
    {
        $options = array_combine($texts, array_map($this->text(...), $texts))
            + array_combine($wholes, array_map($this->whole(...), $wholes))
            + array_combine($flags, array_map($this->flag(...), $flags));
        /** @var array<string, string|int|true> */
        return array_filter($options, static fn (mixed $value): bool => !in_array($value, [null, false], true));
    }

    /** An address on this site. Any other is ignored. */
    public function address(string $name): ?string
    {
        return wp_validate_redirect($this->text($name) ?? '') ?: null;
    }

    /** The fields named `$name[…]`. */
    public function group(string $name): self
    {
        return self::of($this->fields[$name] ?? null);
    }

    /** What the last slice of this work passed to `Reply::progress()`. Empty for the first. */
    public function carried(): self
    {
        return self::of(json_decode($this->text('carry') ?? '[]', true));
    }

    public function hasUpload(string $name): bool
    {
        return $this->group($name)->has('id');
    }

    /** The path of an uploaded file, which lasts until the request ends. Only the first slice of any work has it. */
    public function upload(string $name): string
    {
        return $this->uploads[$name] ??= $this->hasUpload($name)
            ? Pieces::join($this->group($name))
            : throw new Refusal(__('Choose a file first.', 'supplyline'));
    }

    private static function of(mixed $fields): self
    {
        return new self(is_array($fields) ? $fields : []);
    }

    private static function toWhole(string $text): int
    {
        return ctype_digit($text) && strlen($text) < 19
            ? (int) $text
            /* translators: %s: what was typed */
            : throw new Refusal(sprintf(__('“%s” is not a whole number.', 'supplyline'), $text));
    }
}
