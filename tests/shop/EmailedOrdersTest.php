<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\TempFolder;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;

/** A supplier that has only a file and a mailbox, and ten of F. */
final class EmailedOrdersTest extends OrderingTestCase
{
    use Commands;
    use Uploads;

    private const MAILBOX = 'orders@alder.test';

    protected function setUp(): void
    {
        parent::setUp();
        $terms = ['order_email' => self::MAILBOX, 'ordering' => 'automatic', 'lanes' => 'store,buyer'];
        $this->upload('alder', Spreadsheet::priceList(['F' => 10]), $terms);
        $this->list(['supplier' => 'alder']);
    }

    public function testAPurchaseOrderGoesOutOnceWithItsCsv(): void
    {
        $copy = self::$shop->content('attachment.csv');
        $this->whenMailing("copy(\$mail['attachments'][0], '{$copy}'); return \$sent;");
        $this->placedOrder(['F' => 2]);

        $this->succeeds('order dispatch');
        $this->wait(40);
        $this->succeeds('order dispatch');

        $this->assertStates('placed');
        self::assertCount(1, $emails = $this->emails());
        self::assertStringContainsString($this->number(), $emails[0]['subject']);
        $line = array_combine(...array_map(str_getcsv(...), file($copy, FILE_IGNORE_NEW_LINES)));
        self::assertSame(
            [$this->number(), 'F', '2', 'our customer', 'TX'],
            [$line['PO Number'], $line['SKU'], $line['Quantity'], $line['Ship To'], $line['State']],
        );
        self::assertFileDoesNotExist($emails[0]['attachments'][0]);
    }

    public static function mishaps(): array
    {
        return ['a crash' => ['posix_kill(getmypid(), 9);'], 'a mailer that reports failure' => ['return false;']];
    }

    /** @dataProvider mishaps */
    public function testAnEmailThatMayHaveLeftIsNotSentAgainUnasked(string $mishap): void
    {
        $this->whenMailing($mishap);
        $this->placedOrder(['F' => 2]);

        $this->command('order dispatch');
        $this->wait(100);
        $this->succeeds('order dispatch');

        self::assertCount(1, $this->emails());
        $this->assertStates('undecided');
    }

    public function testTheCsvThatAKilledProcessLeftIsClearedByTheNextTick(): void
    {
        $this->whenMailing('posix_kill(getmypid(), 9);');
        $this->placedOrder(['F' => 2]);
        $this->command('order dispatch');
        self::assertFileExists($csv = $this->emails()[0]['attachments'][0]);

        TempFolder::with(function (string $inUse) use ($csv): void {
            array_map(static fn (string $folder) => touch($folder, time() - 60), [$inUse, dirname($csv)]);
            $this->runCron();
            self::assertDirectoryExists($inUse);
        });

        self::assertDirectoryDoesNotExist(dirname($csv));
    }

    public function testTheSweepBecomesAPurchaseOrderToTheStore(): void
    {
        $this->storesReport(['Main', 'F', 0, 0, 3]);

        $this->succeeds('sweep --order --yes');

        self::assertCount(1, $this->emails());
        $this->assertStates('placed');
        self::assertSame(['store', 4], [$this->purchase()['lane'], $this->purchase()['lines'][0]['units']]);
        self::assertSame([], $this->rows('sweep'));
    }

    /** Runs the code, with `$mail` and `$sent`, just after an email to the supplier has left. */
    private function whenMailing(string $code): void
    {
        $mailbox = self::MAILBOX;
        $this->addPlugin(<<<PHP
            add_filter('pre_wp_mail', function (\$sent, \$mail) {
                if (\$mail['to'] !== '{$mailbox}') {
                    return \$sent;
                }
                {$code}
            }, 20, 2);
            PHP);
    }

    private function emails(): array
    {
        $isToSupplier = static fn (array $mail) => $mail['to'] === self::MAILBOX;

        return array_values(array_filter(self::$shop->mail(), $isToSupplier));
    }
}
