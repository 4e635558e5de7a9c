<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Styles;

use Supplyline\Engine;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandards\NotFound;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;

final class OrderingTest extends StyleTestCase
{
    private const TIERS = ['minimum' => 6, 'breaks' => [12 => '4.00']];

    public function testEachLineIsBoughtAtItsOwnBreak(): void
    {
        $this->openPromo(PromoStandardsCatalog::style('TEE', fields: self::TIERS), ['freight' => '0.25']);
        $this->order(['TEE-RED-M' => 11, 'TEE-RED-L' => 12]);
        $terms = self::$promo->books()->orders()[0]['terms'];
        self::assertEquals([5, 4], [$terms['TEE-RED-M']['quoted'], $terms['TEE-RED-L']['quoted']]);
        self::assertFields(['state' => 'placed', 'lane' => 'buyer', 'cost' => '108.75'], $this->purchase());
    }

    public function testARefundMovesTheBreakAndCannotGoUnderTheMinimum(): void
    {
        $this->openPromo(PromoStandardsCatalog::style('TEE', fields: self::TIERS), ['order_delay' => 30]);
        $this->order(['TEE-RED-M' => 12]);
        $this->order(['TEE-RED-M' => 10]);
        self::assertSame('50.00', $this->purchase()['cost']);
        $this->order(['TEE-RED-M' => 5]);
        $this->wait(40);
        $this->assertNeedsOwner('no fewer than 6 of TEE-RED-M');
        self::assertBooked([], self::$promo);
    }

    public function testWhatTheSupplierHasRunOutOfIsNotSent(): void
    {
        $this->openPromo(PromoStandardsCatalog::style('TEE')->withStyle('CAP'));
        self::$promo->warehouse()->set('TEE-RED-M', 2);
        self::$promo->warehouse()->set('CAP-RED-M', 0);
        $this->order(['TEE-RED-M' => 3, 'TEE-RED-L' => 1, 'CAP-RED-M' => 1]);
        self::assertSame([], self::$promo->books()->shortages());
        $contents = array_column($this->purchases(), 'contents', 'state');
        self::assertSame('2 × TEE-RED-M, 1 × TEE-RED-L', $contents['placed']);
        self::assertSame('1 × TEE-RED-M, 1 × CAP-RED-M', $contents['waiting']);
        $this->assertNeedsOwner('promo has only');
    }

    public function testACountThatFailsOrIsUnknownStopsNoOrder(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE')->withStyle('CAP');
        $this->openPromo($catalog);
        self::$promo->publish($catalog->restyled('TEE', ['counted' => false]));
        self::$promo->refuse(600, 'Product not found', only: PromoStandards::about(PromoStandards::INVENTORY, 'CAP'));
        $this->order(['TEE-RED-M' => 3, 'CAP-RED-M' => 1]);
        $this->assertStates('placed');
    }

    public function testAPickupShipsToTheOwnersAddress(): void
    {
        $this->openPromo();
        $this->order(['TEE-RED-M' => 1], ['pickup' => true]);
        $this->assertNeedsOwner('cannot be sent');

        $store = ['company' => 'Alder Outfitters', 'name' => '', 'line1' => '9 Main Street'] + self::ADDRESS;
        $this->engine = new Engine(self::$database->settings() + ['site' => compact('store')]);
        $this->wait(20);
        self::assertSame('9 Main Street', self::destination(self::$promo)['address1']);
    }

    /**
     * @testWith ["ReplyLost", false]
     *           ["ReplyLost", true]
     *           ["ServerErrorAfterAcceptance", false]
     *           ["FatalAfterAcceptance", true]
     *           ["Queued", false]
     */
    public function testAnUnclearOrderThatIsFoundIsDone(string $fault, bool $isOld): void
    {
        $this->openPromo(null, $isOld ? PromoStandards::OLD_VERSIONS : []);
        self::$promo->inject(constant(Fault::class . "::{$fault}"), 1, PromoStandards::SEND_PO);
        $this->order(['TEE-RED-M' => 2]);
        $this->wait(2, 1);
        $this->assertStates('placed');
        self::$promo->dock()->ship($this->number());
        $this->wait(61);
        self::assertFields(['state' => 'done', 'needs' => null], $this->purchase());
        self::assertCount(1, self::$promo->books()->orders());
    }

    public function testAnUnclearOrderIsToldAtOnceAndResentOnlyAfterTwoDaysUnfound(): void
    {
        $this->loseSecondOrder();
        $this->assertAlertedOnce('up to 48 hours');
        $this->wait(47 * 60 + 30);
        self::assertSame('unknown', $this->purchase()['state']);
        $this->wait(150);
        self::assertSame('placed', $this->purchase()['state']);
        self::assertCount(1, self::$promo->books()->orders($this->number()));
    }

    public function notFoundForms(): iterable
    {
        foreach (NotFound::cases() as $form) {
            foreach ($form === NotFound::Code220 ? ['2.0.0'] : ['1.0.0', '2.0.0'] as $version) {
                yield "{$form->name} in {$version}" => [$form, $version];
            }
        }
    }

    /** @dataProvider notFoundForms */
    public function testEachFormOfNotFoundCounts(NotFound $form, string $version): void
    {
        self::$promo->sayNotFound($form);
        $this->loseSecondOrder(['lookup_wait' => 20, 'status_version' => $version]);
        $this->wait(30, 15);
        self::assertCount(1, self::$promo->books()->orders($this->number()));
    }

    /**
     * @testWith [105, "Authentication Credentials failed"]
     *           [210, "queryType not supported"]
     */
    public function testAnyOtherAnswerProvesNothing(int $code, string $text): void
    {
        $this->loseSecondOrder(['lookup_wait' => 20]);
        self::$promo->refuse($code, $text, only: PromoStandards::STATUS);
        $this->wait(45, 45);
        self::assertSame('undecided', $this->purchase()['state']);
        self::assertSame([], self::$promo->books()->orders($this->number()));
    }

    public function testWithoutAStatusServiceTheOwnerDecidesAtOnce(): void
    {
        $this->openPromo(null, PromoStandards::lacking('status'));
        self::$promo->inject(Fault::DroppedBeforeAcceptance, 1, PromoStandards::SEND_PO);
        $this->order(['TEE-RED-M' => 1]);
        $this->wait(1);
        $this->assertStates('undecided');
    }

    /** The first proves that the lookup works. */
    private function loseSecondOrder(array $settings = []): void
    {
        $this->openPromo(null, $settings);
        $this->order(['TEE-RED-M' => 1]);
        $this->wait(61);
        self::$promo->inject(Fault::DroppedBeforeAcceptance, 1, PromoStandards::SEND_PO);
        $this->order(['TEE-RED-L' => 1], ['id' => 2]);
        $this->wait(1);
        $this->assertStates('placed', 'unknown');
    }
}
