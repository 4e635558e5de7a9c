<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Images\Images;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards\MediaDesk;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;
use Supplyline\Tests\Support\Folder;

final class ImagesTest extends SuppliedShopTestCase
{
    use Styles;
    use Uploads;

    protected function setUp(): void
    {
        parent::setUp();
        Folder::remove(self::$shop->content('uploads/supplyline'));
    }

    public function testCronCopiesAListedProductsPictureOnce(): void
    {
        $this->rsrHasPictures('A', '7B', 'UNLISTED');
        $this->supply(['UNLISTED' => []]);
        array_map($this->listed(...), ['A', '7B']);

        $this->runCron();
        $this->runCron();

        $served = self::$shop->get(wp_make_link_relative(self::$shop->product('A')['images'][0]['src']));
        self::assertSame(self::png(), $served->body);
        self::assertStringEndsWith('.png', get_attached_file($this->picture('7B')));
        self::assertSame([1, 1, 0], array_map(self::downloads(...), ['A', '7B', 'UNLISTED']));
        $this->assertBacklog(0, 0);
        $this->assertSells('A', '25.00', 10);
    }

    public function testALargePictureGetsTheShopsSmallerSizes(): void
    {
        ob_start();
        imagejpeg(imagecreatetruecolor(1200, 800));
        self::rsr()->publish('A_1.jpg', ob_get_clean(), $this->now);
        $this->listed('A');

        $this->runCron();

        $served = self::$shop->get(wp_make_link_relative(self::$shop->product('A')['images'][0]['thumbnail']));
        self::assertSame([300, 300], array_slice(getimagesizefromstring($served->body), 0, 2));
        self::assertArrayHasKey('woocommerce_single', wp_get_attachment_metadata($this->picture('A'))['sizes']);
    }

    public function testTheOwnersPictureAndTheOwnersRemovalStay(): void
    {
        $this->rsrHasPictures('OWN', 'REMOVED', 'DELETED');
        array_map($this->listed(...), ['OWN', 'REMOVED', 'DELETED']);
        $this->edit('OWN', ['image_id' => $own = self::ownAttachment()]);
        $this->copy();

        $this->edit('REMOVED', ['image_id' => '']);
        wp_delete_attachment($this->picture('DELETED'), true);
        $this->copyAfter(48 * 60);

        self::assertSame([$own, 0, 0], array_map($this->picture(...), ['OWN', 'REMOVED', 'DELETED']));
        self::assertSame([0, 1, 1], array_map(self::downloads(...), ['OWN', 'REMOVED', 'DELETED']));
    }

    public function testAStyleSharesOneAttachmentForEachAddress(): void
    {
        $this->listedStyle();
        $this->allowThePromoSimulator();
        $this->copy();

        $skus = ['TEE', 'TEE-NAVY-M', 'TEE-NAVY-L', 'TEE-RED-M'];
        [$parent, $navyM, $navyL, $red] = array_map($this->picture(...), $skus);
        self::assertNotContains(0, [$parent, $navyM, $red]);
        self::assertSame([$navyM, $navyM], [$parent, $navyL]);
        self::assertEqualsCanonicalizing([$navyM, $red], self::attachments());
    }

    public function testVariationsLeaveTheOwnersPictureOfTheirParentShowing(): void
    {
        $this->listedStyle();
        $this->edit('TEE', ['image_id' => $own = self::ownAttachment()]);
        $this->allowThePromoSimulator();
        $this->copy();

        self::assertSame([$own], self::attachments());
    }

    public function testAnAddressThatWordPressThinksUnsafeIsNotFetched(): void
    {
        $this->listedStyle();
        $this->copy();

        self::assertSame([], self::attachments());
        $this->assertBacklog(5, 0, 'valid URL');
    }

    public function testLipseysPicturesAreInItsFolder(): void
    {
        $this->lipseysPublishes(['sku' => 'L #1']);
        $this->sync();
        $this->list();

        $url = $this->engine()->claimImages()[0]['url'];
        self::assertStringStartsWith('https://www.lipseyscloud.com/images/l%20%231.', $url);
    }

    public function testAFileGivesEachPictureByItsAddress(): void
    {
        $this->upload('acme', <<<'CSV'
            SKU,Name,Cost,Qty,Image URL,Image Link
            ONE,One,20.00,5,https://acme.test/one 1.jpg,https://acme.test/other.jpg
            MANY,Many,20.00,5,"https://acme.test/w_1,h_2/a.jpg, https://acme.test/b.jpg",
            BARE,Bare,20.00,5,bare.jpg,
            CSV);
        $this->list();

        self::assertCount(3, $this->skus());
        self::assertEqualsCanonicalizing(
            ['https://acme.test/one%201.jpg', 'https://acme.test/w_1,h_2/a.jpg'],
            array_column($this->engine()->claimImages(), 'url'),
        );
    }

    public static function unusableFiles(): array
    {
        return [
            'a page' => [static fn () => '<html><?php echo 1;', 'not a JPEG'],
            'too many bytes' => [static fn () => str_pad(self::png(), (10 << 20) + 1), 'larger than 10 MB'],
            'too many pixels' => [static fn () => substr_replace(self::png(), pack('NN', 6000, 5000), 16, 8), 'pixels'],
        ];
    }

    /** @dataProvider unusableFiles */
    public function testWhatIsNoUsablePictureIsRefusedForGood(callable $contents, string $cause): void
    {
        array_map($this->listed(...), ['FTP', 'WEB']);
        self::rsr()->publish('FTP_1.jpg', $contents(), $this->now);
        file_put_contents(Folder::make(self::$shop->content('uploads/supplyline')) . '/web.png', $contents());
        $this->engine()->claimImages(['budget' => 0]);
        $source = json_encode(['url' => content_url('uploads/supplyline/web.png')]);
        self::$shop->database->query("
            UPDATE wp_supplyline_images SET source = '{$source}' WHERE source LIKE '%WEB_1%'");
        $this->copy();

        self::assertSame([], self::attachments());
        $this->assertBacklog(0, 2);
        foreach (self::$shop->database->column('SELECT error FROM wp_supplyline_images') as $error) {
            self::assertStringContainsString($cause, $error);
        }
    }

    public function testFailuresBackOffAndEnd(): void
    {
        $this->listed('A');
        $tries = [];
        foreach ([0, 9, 1, 59, 1, 6 * 60, 36 * 60, 30 * 24 * 60] as $minutes) {
            $this->copyAfter($minutes);
            $tries[] = count(preg_grep('/^SIZE .*A_1.jpg/', self::rsr()->log()));
        }

        self::assertSame([1, 1, 2, 2, 3, 4, 5, 5], $tries);
        $this->assertBacklog(0, 1, 'no file');
    }

    public function testARefusedLoginIsTriedOnceAndCostsNoPicture(): void
    {
        $this->rsrHasPictures('A', 'B');
        array_map($this->listed(...), ['A', 'B']);
        self::rsr()->inject(Fault::LoginRefused);
        self::rsr()->clearLog();
        array_map($this->copyAfter(...), [0, 30]);
        self::assertSame(1, self::rsr()->logins());

        self::rsr()->clearFaults();
        $this->copyAfter(30);
        self::assertCount(2, self::attachments());
    }

    public function testSixtyAreFetchedInAMinute(): void
    {
        $this->supply(RsrCatalog::generate(65, 1, ['status' => '']));
        $this->rsrHasPictures(...array_keys($this->catalog->items));
        $this->list();

        $this->copy();
        $this->assertBacklog(5, 0);
        $this->copyAfter(1);
        self::assertCount(65, self::attachments());
    }

    /**
     * @testWith ["wp_insert_attachment_data"]
     *           ["update_attached_file"]
     *           ["wp_generate_attachment_metadata"]
     *           ["woocommerce_update_product"]
     */
    public function testACrashNeitherLosesNorDoublesOne(string $hook): void
    {
        $this->rsrHasPictures('A');
        $this->listed('A');
        $this->addPlugin("add_filter('{$hook}', static fn (\$it) => posix_kill(getmypid(), 9));");
        $this->runCron();
        $this->assertBacklog(1, 0);

        $this->copyAfter(10);
        self::assertSame([$this->picture('A')], self::attachments());
        $files = glob(self::$shop->content('uploads/supplyline/*/*'));
        self::assertSame([get_attached_file($this->picture('A'))], $files);
        $this->assertBacklog(0, 0);
    }

    private function copy(): void
    {
        $this->startNewRequest();
        Images::copy($this->engine(), 300);
        $this->endRequest();
    }

    private function copyAfter(int $minutes): void
    {
        $this->pass($minutes);
        $this->copy();
    }

    private function rsrHasPictures(string ...$skus): void
    {
        foreach ($skus as $sku) {
            self::rsr()->publish("{$sku}_1.jpg", self::png(), $this->now);
        }
    }

    /** Its host is the shop's own, so only its port and certificate stand in the way. */
    private function allowThePromoSimulator(): void
    {
        add_filter('http_allowed_safe_ports', static fn () => [parse_url(self::promo()->endpoint(), PHP_URL_PORT)]);
        $trust = ['sslcertificates' => self::promo()->caFile()];
        add_filter('http_request_args', static fn (array $arguments) => $trust + $arguments);
    }

    private function picture(string $sku): int
    {
        return (int) $this->product($sku)->get_image_id('edit');
    }

    private function assertBacklog(int $waiting, int $givenUp, string $cause = ''): void
    {
        $backlog = $this->engine()->status()['images'];
        self::assertSame([$waiting, $givenUp], [$backlog['waiting'], $backlog['given_up']], (string) $backlog['error']);
        self::assertStringContainsString($cause, (string) $backlog['error']);
    }

    private static function downloads(string $sku): int
    {
        return self::rsr()->downloads("{$sku}_1.jpg");
    }

    private static function ownAttachment(): int
    {
        return wp_insert_attachment(['post_title' => 'Ours', 'post_mime_type' => 'image/png'], 'ours.png');
    }

    /** @return list<int> Without WooCommerce's placeholder. */
    private static function attachments(): array
    {
        return array_map(intval(...), self::$shop->database->column("
            SELECT ID FROM wp_posts WHERE post_type = 'attachment' AND post_title NOT LIKE '%placeholder%'"));
    }

    private static function png(): string
    {
        return base64_decode(MediaDesk::PNG);
    }
}
