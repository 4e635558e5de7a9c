<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use Supplyline\Tests\Bench\Gaps;
use Supplyline\Tests\Support\Shop;

final class FindGaps extends PluginWork
{
    private array $answer;

    public function __construct(Shop $shop, private readonly string $resultFile)
    {
        parent::__construct($shop);
    }

    public function run(): void
    {
        $this->answer = $this->engine->stockGaps(Gaps::STORE, ['limit' => Gaps::ROWS]);
    }

    public function conclude(array $figures): array
    {
        Gaps::record($this->resultFile, $this->answer['menu'], $this->answer['gaps']);

        return $figures;
    }
}
