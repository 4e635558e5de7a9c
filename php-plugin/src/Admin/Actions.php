<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Exception;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Messages;

/**
 * The one route by which a browser changes anything. It checks the capability and the nonce for every action.
 *
 * @phpstan-type Handler callable(Engine, Input): Reply
 */
final class Actions
{
    /** Seconds of work between two updates of a progress bar. */
    public const SLICE = 2;

    private const ROUTE = 'supplyline';

    /** @var array<string, Handler> */
    private static array $handlers = [];

    public static function register(): void
    {
        add_action('admin_post_' . self::ROUTE, self::serve(...));
    }

    /** @param array<string, Handler> $handlers By name. One may throw a `Refusal`, or let the engine's errors pass. */
    public static function add(array $handlers): void
    {
        self::$handlers += $handlers;
    }

    /** @param array<string, string|int> $arguments */
    public static function url(string $name, array $arguments = []): string
    {
        $query = ['action' => self::ROUTE, 'do' => $name, '_wpnonce' => wp_create_nonce(self::ROUTE . "-{$name}")];
        return admin_url('admin-post.php?' . http_build_query($query + $arguments, '', '&', PHP_QUERY_RFC3986));
    }

    private static function serve(): void
    {
        $input = Input::fromRequest();
        $name = $input->text('do') ?? '';
        if (!current_user_can(Menu::CAPABILITY)) {
            self::refuse(__('You are not allowed to manage this shop.', 'supplyline'), 403);
        }
        $isGenuine = wp_verify_nonce($input->text('_wpnonce') ?? '', self::ROUTE . "-{$name}") !== false;
        if (!$isGenuine || ($_SERVER['REQUEST_METHOD'] ?? '') !== 'POST') {
            self::refuse(__('This page has expired. Reload it and try again.', 'supplyline'), 403);
        }
        foreach (Menu::screens() as $screen) {
            self::add($screen->actions());
        }
        try {
            $handler = self::$handlers[$name] ?? throw new Refusal(__('There is no such action.', 'supplyline'));
            $fault = Connection::fault();
            self::send($fault === null ? $handler(Connection::engine(), $input) : throw new Refusal($fault));
        } catch (Refusal | Exception $failure) {
            self::refuse($failure->getMessage(), 400);
        }
    }

    private static function send(Reply $reply): never
    {
        if ($reply->file !== null) {
            header("Content-Type: {$reply->file['type']}");
            header('Content-Disposition: attachment; filename="' . sanitize_file_name($reply->file['name']) . '"');
            readfile($reply->file['path']);
            wp_delete_file($reply->file['path']);
            exit;
        }
        if ($reply->notice !== null) {
            Flash::keep($reply->notice);
        }
        wp_send_json($reply->data);
        exit;
    }

    private static function refuse(string $reason, int $status): never
    {
        if (wp_is_json_request()) {
            wp_send_json(['html' => (string) Text::notice('error', Text::sentence($reason))], $status);
        }
        wp_die(esc_html(Messages::translate($reason)), '', ['response' => $status, 'back_link' => true]);
    }
}
