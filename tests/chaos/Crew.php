<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use RuntimeException;
use Supplyline\Tests\Sandbox\Records;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;

/** Eight workers that sell and dispatch, and a ninth that syncs alongside. */
final class Crew
{
    public const SELLERS = 8;
    public const SYNCER = self::SELLERS;

    /** @var list<Worker> */
    private array $workers = [];
    /** @var list<Process> */
    private array $processes = [];
    private Records $news;

    public function __construct(Till $till)
    {
        $folder = Folder::scratch('crew');
        $this->news = new Records(Folder::make("{$folder}/news"));
        foreach (range(0, self::SYNCER) as $index) {
            $this->workers[] = new Worker($till, "{$folder}/job-{$index}", $this->news);
            $this->start($index);
        }
    }

    /** @param array<int, Job> $jobs By worker. */
    public function assign(array $jobs): void
    {
        foreach ($jobs as $index => $job) {
            $file = $this->workers[$index]->jobFile;
            file_put_contents("{$file}.draft", serialize($job));
            rename("{$file}.draft", $file);
        }
    }

    public function isBusy(int $index): bool
    {
        clearstatcache();

        return is_file($this->workers[$index]->jobFile);
    }

    /** @param list<int> $indexes */
    public function await(array $indexes, bool $mayDie = false): void
    {
        foreach ($indexes as $index) {
            $process = $this->processes[$index];
            Wait::until(fn () => !$this->isBusy($index) || !$process->isRunning(), "worker {$index}", 300);
            if (!$process->isRunning()) {
                $last = $process->wait();
                $mayDie ? $this->kill($index) : throw new RuntimeException("A worker died: {$last->stderr}");
            }
        }
    }

    /** Replaces the worker, and returns whether it was in the middle of a job. */
    public function kill(int $index): bool
    {
        $this->processes[$index]->kill();
        $wasBusy = $this->isBusy($index) && unlink($this->workers[$index]->jobFile);
        $this->start($index);

        return $wasBusy;
    }

    public function signal(int $index, int $signal): void
    {
        $this->processes[$index]->signal($signal);
    }

    /** @return list<array{string, mixed}> What the workers have told since the last call. None may be at work. */
    public function news(): array
    {
        $news = $this->news->list('all');
        $this->news->clear();

        return $news;
    }

    private function start(int $index): void
    {
        // WordPress would send a fatal error to its own log.
        $serve = 'try { $input->serve(); } catch (Throwable $error) { fwrite(STDERR, (string) $error); }';
        $this->processes[$index] = Php::start("ini_set('memory_limit', '-1'); {$serve}", $this->workers[$index]);
    }
}
