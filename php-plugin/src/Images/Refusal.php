<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Images;

use RuntimeException;

/** A file that arrived and is no usable picture. Fetching it again would not help. */
final class Refusal extends RuntimeException
{
}
