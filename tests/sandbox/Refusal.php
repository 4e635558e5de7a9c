<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use RuntimeException;

/** A request that the supplier turns down, with RSR's status code where there is one. */
final class Refusal extends RuntimeException
{
}
