<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use RuntimeException;

/** Ends a session: the client has gone, or a fault says to drop it. */
final class Hangup extends RuntimeException
{
}
