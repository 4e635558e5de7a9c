<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Supplyline\Tests\Support\Folder;

/** RSR's order API: JSON over HTTPS. */
final class RsrDirectConnect extends OrderSimulator
{
    public const PASSWORD = 'rsr-api-sandbox-secret';
    public const DROPSHIP_USERNAME = '54322';
    public const DROPSHIP_PASSWORD = 'rsr-dropship-sandbox-secret';
    public const EMAIL = 'orders@example.com';

    public const BASE_PATH = '/api/rsrbridge/1.0/pos/';
    public const CHECK_CATALOG = 'check-catalog';
    public const PLACE_ORDER = 'place-order';
    public const CHECK_ORDER = 'check-order';
    public const CHECK_COMBINED_ORDER = 'check-combined-order';
    public const ACCEPTS_TRANSFERS = 'dealer-accept-transfers';
    public const ZONE = 'America/New_York';

    protected const KIND = 'rsr-direct-connect';
    protected const SESSION = RsrApiSession::class;
    protected const FAULTS = [
        ...HttpSession::FAULTS,
        Fault::Queued,
        Fault::Fatal,
        Fault::FatalAfterAcceptance,
        Fault::Merged,
    ];

    /** With that feed server's certificate, since a supplier has one `ca_file`. */
    public static function beside(Rsr $rsr): self
    {
        $folder = Folder::make("{$rsr->folder}/" . self::KIND);
        Certificates::share($rsr->folder, $folder);

        return new self($folder);
    }

    public function endpoint(): string
    {
        return "https://127.0.0.1:{$this->port}" . self::BASE_PATH;
    }

    /** What is added to `Rsr::settings()`. */
    public function settings(array $overrides = []): array
    {
        return $overrides + [
            'api_endpoint' => $this->endpoint(),
            'api_password' => self::PASSWORD,
            'dropship_username' => self::DROPSHIP_USERNAME,
            'dropship_password' => self::DROPSHIP_PASSWORD,
            'email' => self::EMAIL,
        ];
    }

    /** With code 81, which is documented but has never been seen. */
    public function refuseDuplicates(bool $refuse = true): void
    {
        $this->state->set('refuse_duplicates', $refuse);
    }

    /** @param ?string $answer `N`, or null for a dealer who is not on file. Every dealer otherwise gets `Y`. */
    public function answerForDealers(?string $answer): void
    {
        $this->state->set('transfers', $answer ?? 'none');
    }

    /** An unknown PO then gets 96 "WebRef is required" in place of 98. */
    public function askForWebRef(bool $ask = true): void
    {
        $this->state->set('ask_for_web_ref', $ask);
    }

    /** From now on only `check-combined-order` finds it. */
    public function merge(string $po): void
    {
        $this->state->exclusively(function () use ($po): void {
            foreach ($this->books()->orders($po) as $order) {
                $this->books()->save(['merged' => true] + $order);
            }
        });
    }
}
