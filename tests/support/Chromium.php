<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

/** A headless browser with a new profile, at one shop. It waits for whatever it is asked to use, as a person would. */
final class Chromium
{
    public const TAB = "\u{E004}";
    public const ENTER = "\u{E007}";
    public const DOWN = "\u{E015}";

    private const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
    private const FLAGS = [
        '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
        '--disable-component-update', '--disable-sync', '--disable-dev-shm-usage', '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--window-size=1280,1000',
    ];

    private string $session;

    public function __construct(private readonly Shop $shop)
    {
        // As root it will not start with its sandbox.
        $flags = [...self::FLAGS, ...(posix_geteuid() === 0 ? ['--no-sandbox'] : [])];
        $wanted = ['goog:chromeOptions' => ['args' => $flags], 'goog:loggingPrefs' => ['browser' => 'SEVERE']];
        $started = WebDriver::shared()->call('POST', '/session', ['capabilities' => ['alwaysMatch' => $wanted]]);
        $this->session = "/session/{$started['sessionId']}";
    }

    public function quit(): void
    {
        WebDriver::shared()->call('DELETE', $this->session);
    }

    public function usePhone(): void
    {
        $screen = ['width' => 375, 'height' => 740, 'deviceScaleFactor' => 2, 'mobile' => true];
        $this->post('goog/cdp/execute', ['cmd' => 'Emulation.setDeviceMetricsOverride', 'params' => $screen]);
    }

    /** @param string $address A path, or a whole address at the shop. */
    public function visit(string $address): void
    {
        $this->post('url', ['url' => $this->shop->url . wp_make_link_relative($address)]);
    }

    public function logInAsOwner(): void
    {
        $this->visit('/wp-login.php');
        // The page takes the focus for itself a moment after it loads, which would cut typing short.
        $this->run(
            '[user_login.value, user_pass.value] = arguments; loginform.submit()',
            Shop::ADMIN,
            Shop::ADMIN_PASSWORD,
        );
        $this->find('#wpadminbar');
    }

    public function click(string $selector): void
    {
        $this->retry(function () use ($selector): void {
            $element = $this->find($selector);
            $this->run('arguments[0].scrollIntoView({block: "center"})', [self::ELEMENT => $element]);
            $this->post("element/{$element}/click");
        });
    }

    /** Types over what the field holds. */
    public function fill(string $selector, string $text): void
    {
        $selectAll = "\u{E009}a\u{E000}";
        $this->retry(fn () => $this->post("element/{$this->find($selector)}/value", ['text' => $selectAll . $text]));
    }

    /** Also where a script has hidden the list behind one of its own. */
    public function select(string $selector, string $value): void
    {
        $this->waitUntil('document.querySelector(arguments[0])', "{$selector} [value='{$value}']");
        $this->run(
            'const list = document.querySelector(arguments[0]);
            list.value = arguments[1];
            list.dispatchEvent(new Event("change", {bubbles: true}))',
            $selector,
            $value,
        );
    }

    /** Keys go to whatever has the focus. */
    public function press(string $keys): void
    {
        $strokes = [];
        foreach (mb_str_split($keys) as $key) {
            array_push($strokes, ['type' => 'keyDown', 'value' => $key], ['type' => 'keyUp', 'value' => $key]);
        }
        $this->post('actions', ['actions' => [['type' => 'key', 'id' => 'keyboard', 'actions' => $strokes]]]);
    }

    /** Fails if the keyboard cannot get there. */
    public function tabTo(string $selector): void
    {
        $this->find($selector);
        for ($presses = 0; !$this->run('return document.activeElement.matches(arguments[0])', $selector); $presses++) {
            $presses < 100 ? $this->press(self::TAB) : throw new RuntimeException("Tab never reaches {$selector}.");
        }
    }

    /** As it is shown. */
    public function text(string $selector): string
    {
        return $this->retry(fn () => $this->get("element/{$this->find($selector)}/text"));
    }

    /** @return array{string, string} The role and the name that a screen reader is given. */
    public function announced(string $selector): array
    {
        $element = $this->find($selector);

        return [$this->get("element/{$element}/computedrole"), $this->get("element/{$element}/computedlabel")];
    }

    public function shows(string $selector): bool
    {
        return $this->visible($selector) !== null;
    }

    public function waitForText(string $selector, string $text): void
    {
        $this->waitUntil(
            '[...document.querySelectorAll(arguments[0])]
                .some((node) => node.checkVisibility() && node.innerText.includes(arguments[1]))',
            $selector,
            $text,
        );
    }

    /** @param string $condition A JavaScript expression. */
    public function waitUntil(string $condition, mixed ...$arguments): void
    {
        $holds = fn () => $this->retry(fn () => $this->run("return Boolean({$condition})", ...$arguments));
        Wait::until($holds, "{$condition} with " . json_encode($arguments));
    }

    public function run(string $script, mixed ...$arguments): mixed
    {
        return $this->post('execute/sync', ['script' => $script, 'args' => $arguments]);
    }

    /** @return list<string> What scripts have thrown or logged as errors since the last call. */
    public function takeErrors(): array
    {
        $isScripts = static fn (array $entry) => $entry['source'] !== 'network';

        return array_column(array_filter($this->post('se/log', ['type' => 'browser']), $isScripts), 'message');
    }

    /** Saves what is in view, around this element, if `SUPPLYLINE_SCREENSHOTS` names a folder. */
    public function screenshot(string $name, string $around = 'body'): void
    {
        $folder = getenv('SUPPLYLINE_SCREENSHOTS');
        if ($folder) {
            $scroll = 'document.querySelector(arguments[0])?.scrollIntoView({block: "center", behavior: "instant"})';
            $this->run($scroll, $around);
            file_put_contents(Folder::make($folder) . "/{$name}.png", base64_decode($this->get('screenshot')));
        }
    }

    private function find(string $selector): string
    {
        Wait::until(function () use ($selector, &$element): bool {
            return ($element = $this->visible($selector)) !== null;
        }, "{$selector} to show");

        return $element;
    }

    private function visible(string $selector): ?string
    {
        $script = 'return [...document.querySelectorAll(arguments[0])].find((node) => node.checkVisibility())';

        return $this->retry(fn () => $this->run($script, $selector))[self::ELEMENT] ?? null;
    }

    /** A page that is loading or redrawing covers and replaces its elements for a moment. */
    private function retry(callable $action): mixed
    {
        $passing = '/stale element|click intercepted|not interactable|navigat|context|unloaded/i';
        for ($deadline = microtime(true) + 30;; usleep(50_000)) {
            try {
                return $action();
            } catch (RuntimeException $failure) {
                if (!preg_match($passing, $failure->getMessage()) || microtime(true) > $deadline) {
                    throw $failure;
                }
            }
        }
    }

    private function get(string $command): mixed
    {
        return WebDriver::shared()->call('GET', "{$this->session}/{$command}");
    }

    private function post(string $command, array $body = []): mixed
    {
        return WebDriver::shared()->call('POST', "{$this->session}/{$command}", $body);
    }
}
