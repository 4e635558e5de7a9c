<?php

declare(strict_types=1);

// Supplyline\Tests\Sandbox\Rsr is tests/sandbox/Rsr.php, and so on for each folder here.
spl_autoload_register(static function (string $class): void {
    if (preg_match('/^Supplyline\\\\Tests\\\\(\w+)\\\\(.+)$/', $class, $name) !== 1) {
        return;
    }
    $file = sprintf('%s/%s/%s.php', __DIR__, strtolower($name[1]), strtr($name[2], '\\', '/'));
    if (is_file($file)) {
        require $file;
    }
});
