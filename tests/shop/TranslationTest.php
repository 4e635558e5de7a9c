<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Process;

/** The engine's messages, in a language that is English in capitals. */
final class TranslationTest extends OrderingTestCase
{
    use Desk;

    public function testScreensNotesAndAlertsAreInTheOwnersLanguageAndValuesAreNot(): void
    {
        $this->translate();
        $this->engine()->updateSupplier('rsr', ['ordering' => 'approval']);
        $order = $this->paidOrder(['A' => 2]);
        $this->pass(1);
        self::rsr()->publish(Rsr::QUANTITIES, "<html>Sorry</html>\n", $this->now - 10);
        $this->engine()->sync(['force' => true]);
        $this->runCron();

        $failure = 'THE quantity FEED OF rsr COULD NOT BE USED: THE FEED IS AN HTML PAGE';
        self::assertStringContainsString($failure, implode(array_column($this->alerts(), 'message')));
        self::assertStringContainsString('PURCHASE ORDERS THAT NEED YOU: 1.', self::words($this->screen('overview')));
        $list = $this->screen('purchases');
        self::assertStringContainsString('APPROVE IT TO BUY FROM rsr FOR $40.00,', self::words($list));
        $this->press($list, 'Approve')->json();
        self::assertSame(1, $this->countNotes($order, 'YOU APPROVED IT.'));
        $screen = $this->screen('purchase', ['number' => $this->number()]);
        self::assertStringContainsString('YOU APPROVED IT.', self::words($screen));
        self::assertTurnedDown('IT IS BLANK', $this->press($screen, 'Mark as shipped'));
        self::assertContains('you approved it.', array_column($this->purchase()['history'], 1));
    }

    public function testATranslationMayReorderValuesAndLeaveClausesOutAndIsStillEscaped(): void
    {
        $this->translate(['there is no supplier called "{name}"' => '<b>„{name}“</b> gibt es nicht']);
        $url = self::target($this->screen('overview'), 'Sync now');

        $reply = $this->owner()->post(preg_replace('/supplier=\w+/', 'supplier=no.+one', $url), []);

        self::assertTurnedDown('&lt;b&gt;„no. one“&lt;/b&gt; gibt es nicht', $reply);
    }

    public function testWhatIsQuotedAndTheOwnersOwnWordsStayAsTheyAre(): void
    {
        $this->translate();
        $text = 'there is no supplier called "dealer price". Order online from us. Order 7';
        $code = 'echo Supplyline\Plugin\Messages::translate(' . var_export($text, true) . ');';

        self::assertSame(
            'THERE IS NO SUPPLIER CALLED "dealer price". Order online from us. ORDER 7',
            self::$shop->wp('eval', $code)->orFail(),
        );
    }

    private function translate(?array $translations = null): void
    {
        $calls = Process::run([PHP_BINARY, Folder::checkout() . '/tests/dev/messages.php'])->orFail();
        preg_match_all("/^_x\\('(.+)', 'engine'/m", $calls, $found);
        $messages = [];
        foreach (array_map(stripslashes(...), $found[1]) as $clause) {
            $capitals = preg_replace_callback('/\{\w+\}(*SKIP)(*FAIL)|\w/', fn ($it) => strtoupper($it[0]), $clause);
            $messages["engine\4{$clause}"] = $translations === null ? $capitals : $translations[$clause] ?? '';
        }
        wp_mkdir_p($folder = self::$shop->content('languages/plugins'));
        $name = 'xx_' . uniqid();
        $file = '<?php return ' . var_export(['messages' => $messages], true) . ';';
        file_put_contents("{$folder}/supplyline-{$name}.l10n.php", $file);
        $this->addPlugin("add_filter('locale', fn () => '{$name}');");
    }
}
