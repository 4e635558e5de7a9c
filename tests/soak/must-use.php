<?php

/** The soak's must-use plugin. */

declare(strict_types=1);

// The workshop's mailbox.
add_filter('pre_wp_mail', static function (?bool $sent, array $mail): ?bool {
    foreach ($mail['attachments'] as $file) {
        $line = json_encode(file_get_contents($file)) . "\n";
        file_put_contents(WP_CONTENT_DIR . '/mailbox.jsonl', $line, FILE_APPEND | LOCK_EX);
        do_action('soak_order_emailed');
    }

    return $sent;
}, accepted_args: 2);

// The tick stands still at this hook until the file is taken away.
if (isset($_GET['pause_at'])) {
    add_filter($_GET['pause_at'], static function (mixed $value = null): mixed {
        static $hasPaused = false;
        $hasPaused = $hasPaused || touch(WP_CONTENT_DIR . '/paused');
        while (is_file(WP_CONTENT_DIR . '/paused')) {
            usleep(5_000);
            clearstatcache();
        }

        return $value;
    });
}

// Leaks a little of everything that the soak watches, from outside PHP's heap as a faulty extension would.
if (isset($_GET['leak'])) {
    $libc = FFI::cdef(<<<'C'
        char *strdup(const char *);
        int dup(int);
        void *dlsym(void *, const char *);
        int pthread_create(unsigned long *, void *, void *, void *);
        C);
    $libc->strdup(str_repeat('x', 64 << 10));
    if (random_int(1, 5) === 1) {
        $libc->dup(0);
        $libc->pthread_create($libc->new('unsigned long[1]'), null, $libc->dlsym(null, 'pause'), null);
        tempnam(sys_get_temp_dir(), 'leak');
        new mysqli('p:localhost', DB_USER, DB_PASSWORD, socket: explode(':', DB_HOST)[1]);
    }
}
