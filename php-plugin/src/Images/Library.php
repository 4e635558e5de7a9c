<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Images;

use RuntimeException;
use Supplyline\Plugin\TempFolder;
use WP_Error;
use WP_Http;

/**
 * Puts a picture in the media library.
 *
 * Its attachment's slug and its file's path both come from the job's id, so a second try after a crash finishes
 * the first try's work and adds nothing.
 */
final class Library
{
    private const EXTENSIONS = [
        'image/jpeg' => 'jpg',
        'image/png' => 'png',
        'image/gif' => 'gif',
        'image/webp' => 'webp',
    ];
    private const LONGEST_DOWNLOAD = 30;

    /** Returns the attachment's id. */
    public static function add(Job $job, float $seconds): int
    {
        require_once ABSPATH . 'wp-admin/includes/file.php';
        require_once ABSPATH . 'wp-admin/includes/image.php';
        if ($job->file !== null) {
            return self::store($job, $job->file);
        }
        return TempFolder::with(static function (string $folder) use ($job, $seconds): int {
            $file = "{$folder}/picture";
            self::download($job, $file, min($seconds, self::LONGEST_DOWNLOAD));
            return self::store($job, $file);
        });
    }

    private static function download(Job $job, string $file, float $seconds): void
    {
        $url = (string) $job->url;
        // WordPress would look the host up before it refused, and then not say why.
        if ((new WP_Http())->block_request($url)) {
            throw new RuntimeException(__('This site blocks other hosts; see WP_ACCESSIBLE_HOSTS.', 'supplyline'));
        }
        $reply = wp_safe_remote_get($url, [
            'timeout' => $seconds,
            'stream' => true,
            'filename' => $file,
            'limit_response_size' => $job->max_bytes + 1,
        ]);
        if ($reply instanceof WP_Error) {
            throw new RuntimeException($reply->get_error_message());
        }
        $status = (int) wp_remote_retrieve_response_code($reply);
        if ($status !== 200) {
            /* translators: 1: a file's name, 2: an HTTP status code */
            throw new RuntimeException(sprintf(__('%1$s: HTTP error %2$d.', 'supplyline'), $job->name, $status));
        }
    }

    private static function store(Job $job, string $file): int
    {
        $type = self::check($job, $file);
        /** @var array{basedir: string, baseurl: string} $uploads */
        $uploads = wp_get_upload_dir();
        $place = self::place($job, $type);
        $path = "{$uploads['basedir']}/{$place}";
        if (!wp_mkdir_p(dirname($path)) || !copy($file, $path)) {
            throw new RuntimeException(__('The uploads folder cannot be written to.', 'supplyline'));
        }
        $attachment = self::find($job) ?? wp_insert_attachment([
            'post_name' => self::slug($job),
            'post_title' => wp_slash(get_the_title($job->products[0])),
            'post_mime_type' => $type,
            'guid' => "{$uploads['baseurl']}/{$place}",
        ], $path, $job->products[0], true);
        if ($attachment instanceof WP_Error) {
            throw new RuntimeException($attachment->get_error_message());
        }
        update_attached_file($attachment, $path);
        wp_update_attachment_metadata($attachment, wp_generate_attachment_metadata($attachment, $path));
        return $attachment;
    }

    /** Returns the type that its bytes say it is, whatever its name. */
    private static function check(Job $job, string $file): string
    {
        clearstatcache(true, $file);
        $size = wp_getimagesize($file);
        $type = $size['mime'] ?? '';
        if ((int) filesize($file) > $job->max_bytes) {
            /* translators: 1: a file's name, 2: a number */
            $fault = sprintf(__('%1$s is larger than %2$d MB.', 'supplyline'), $job->name, $job->max_bytes >> 20);
        } elseif ($size === false || !isset(self::EXTENSIONS[$type])) {
            /* translators: %s: a file's name */
            $fault = sprintf(__('%s is not a JPEG, PNG, GIF or WebP picture.', 'supplyline'), $job->name);
        } elseif ((int) $size[0] * (int) $size[1] > $job->max_pixels) {
            /* translators: 1: a file's name, 2: a number */
            $fault = sprintf(__('%1$s has more than %2$d pixels.', 'supplyline'), $job->name, $job->max_pixels);
        } else {
            return $type;
        }
        throw new Refusal($fault);
    }

    /** Its path in the uploads folder. */
    private static function place(Job $job, string $type): string
    {
        $stem = (string) preg_replace('/[^a-z0-9]+/', '-', strtolower(pathinfo($job->name, PATHINFO_FILENAME)));
        $name = ltrim(substr($stem, 0, 80) . '-' . substr($job->id, 2, 12), '-');
        return 'supplyline/' . substr($job->id, 0, 2) . "/{$name}." . self::EXTENSIONS[$type];
    }

    private static function find(Job $job): ?int
    {
        /** @var list<int> $found */
        $found = get_posts([
            'name' => self::slug($job),
            'post_type' => 'attachment',
            'post_status' => 'inherit',
            'fields' => 'ids',
            'cache_results' => false,
        ]);
        return $found[0] ?? null;
    }

    private static function slug(Job $job): string
    {
        return "supplyline-{$job->id}";
    }
}
