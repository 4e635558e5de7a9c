<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

/**
 * A control with its label. It can be set as a row of a settings table, or in a line with others.
 *
 * @phpstan-import-type Attributes from Html
 */
final class Field
{
    private function __construct(
        private readonly string $label,
        public readonly Html $control,
        private readonly ?string $id = null,
        private readonly ?string $help = null,
    ) {
    }

    /** @param Attributes $attributes Such as another `type`, `required` or `placeholder`. */
    public static function text(string $name, string $label, string|int|null $value = '', array $attributes = []): self
    {
        $id = self::newId();
        $attributes += ['type' => 'text', 'id' => $id, 'name' => $name, 'value' => $value, 'class' => 'regular-text'];
        return new self($label, Html::tag('input', $attributes), $id);
    }

    /** @param Attributes $attributes */
    public static function whole(string $name, string $label, ?int $value = null, array $attributes = []): self
    {
        $attributes += ['type' => 'number', 'min' => 0, 'class' => 'supplyline-short'];
        return self::text($name, $label, $value, $attributes);
    }

    /** @param Attributes $attributes */
    public static function decimal(string $name, string $label, ?string $value = null, array $attributes = []): self
    {
        $attributes += ['inputmode' => 'decimal', 'class' => 'supplyline-short'];
        return self::text($name, $label, $value, $attributes);
    }

    /** It takes no value, so a secret cannot be sent back to the browser. */
    public static function secret(string $name, string $label, bool $isSet, bool $isMasked = true): self
    {
        return self::text($name, $label, null, [
            'type' => $isMasked ? 'password' : 'text',
            'autocomplete' => $isMasked ? 'new-password' : 'off',
            'placeholder' => $isSet ? __('Saved. Leave empty to keep it.', 'supplyline') : null,
        ]);
    }

    public static function file(string $name, string $label): self
    {
        return self::text($name, $label, null, ['type' => 'file', 'class' => null, 'required' => true]);
    }

    /** @param array<array-key, string> $choices Labels by value. */
    public static function select(string $name, string $label, array $choices, ?string $chosen = null): self
    {
        $options = [];
        foreach ($choices as $value => $text) {
            $options[] = Html::tag('option', ['value' => $value, 'selected' => "{$value}" === $chosen], $text);
        }
        $id = self::newId();
        return new self($label, Html::tag('select', ['id' => $id, 'name' => $name], ...$options), $id);
    }

    /** Read it with `Input::flag()`. */
    public static function checkbox(string $name, string $label, string $statement, bool $isTicked = false): self
    {
        return new self($label, self::box($name, '1', $statement, $isTicked));
    }

    /**
     * Read them with `Input::texts()`.
     *
     * @param array<string, string> $choices Labels by value.
     * @param list<string> $ticked
     */
    public static function checkboxes(string $name, string $label, array $choices, array $ticked): self
    {
        $boxes = [Html::tag('legend', ['class' => 'screen-reader-text'], $label)];
        foreach ($choices as $value => $text) {
            array_push($boxes, self::box("{$name}[]", $value, $text, in_array($value, $ticked, true)), Html::tag('br'));
        }
        return new self($label, Html::tag('fieldset', [], ...$boxes));
    }

    /** A row that only shows something. */
    public static function fact(string $label, Html|string|int|null $content): self
    {
        return new self($label, Html::join($content));
    }

    public static function hidden(string $name, string|int $value): Html
    {
        return Html::tag('input', ['type' => 'hidden', 'name' => $name, 'value' => $value]);
    }

    public function help(?string $help): self
    {
        return new self($this->label, $this->control, $this->id, $help);
    }

    public function row(): Html
    {
        $help = $this->help === null ? null : Html::tag('p', ['class' => 'description'], $this->help);
        $heading = Html::tag('th', ['scope' => 'row'], $this->caption());
        return Html::tag('tr', [], $heading, Html::tag('td', [], $this->control, $help));
    }

    public function inline(): Html
    {
        return Html::tag('span', ['class' => 'supplyline-field'], $this->caption(), $this->control);
    }

    private function caption(): Html|string
    {
        return $this->id === null ? $this->label : Html::tag('label', ['for' => $this->id], $this->label);
    }

    private static function box(string $name, string $value, string $text, bool $isTicked): Html
    {
        $box = Html::tag('input', ['type' => 'checkbox', 'name' => $name, 'value' => $value, 'checked' => $isTicked]);
        return Html::tag('label', [], $box, ' ', $text);
    }

    private static function newId(): string
    {
        return wp_unique_id('supplyline-field-');
    }
}
