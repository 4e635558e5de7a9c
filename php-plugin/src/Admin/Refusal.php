<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use RuntimeException;

/** Why an action was not done, in words for the owner. */
final class Refusal extends RuntimeException
{
}
