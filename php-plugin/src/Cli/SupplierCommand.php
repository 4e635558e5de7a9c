<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

/**
 * Connects supplier accounts.
 */
final class SupplierCommand extends Command
{
    /**
     * Adds a supplier account.
     *
     * ## OPTIONS
     *
     * <name>
     * : A short name of your choice, such as rsr or lipseys.
     *
     * [--kind=<kind>]
     * : rsr, lipseys, promostandards, file, or stores for your own stock report. The name unless given.
     *
     * [--username=<username>]
     * : RSR's account number, or the email address of the Lipsey's login.
     *
     * [--password=<password>]
     * : For RSR, the FTP password. Give - to read it from standard input.
     *
     * [--may-buy=<goods>]
     * : Any of firearms, nfa and approval, with commas between. None unless given.
     *
     * [--lanes=<lanes>]
     * : Where the supplier ships for you: any of store, buyer and dealer. Only store unless given.
     *
     * [--freight=<amount>]
     * : Added to the cost of each unit.
     *
     * [--firearm-freight=<amount>]
     * : The same, for what goes to a licensed dealer.
     *
     * [--stale-after=<minutes>]
     * : How long quantities may go without an update before the supplier's stock comes off sale.
     *
     * [--catalog-stale-after=<minutes>]
     * : The same, for the catalog.
     *
     * [--source=<address>]
     * : Where a file is fetched from: https://, ftps:// or ftp://. Without it, give each file to sync.
     *
     * [--columns=<pairs>]
     * : A file's headers that are not usual ones, such as "sku=Item,cost=Net".
     *
     * [--decimal=<mark>]
     * : point or comma, where a file's numbers do not show it.
     *
     * [--encoding=<name>]
     * : A file's encoding, such as windows-1252, where it is not UTF-8 or UTF-16.
     *
     * [--ffl-required=<answer>]
     * : yes or no, for a file's rows that do not say whether they need a licensed dealer.
     *
     * [--order-email=<address>]
     * : Where a file supplier's purchase orders go.
     *
     * [--ordering=<mode>]
     * : off, approval or automatic. On approval unless given.
     *
     * [--order-delay=<minutes>]
     * : How long an automatic order waits. 30 unless given.
     *
     * [--approve-above=<amount>]
     * : An automatic order that costs more waits for approval. 500 unless given.
     *
     * [--api-password=<password>]
     * : RSR's website password, for orders and live stock checks.
     *
     * [--email=<address>]
     * : Your email address, which goes on each order to RSR or a PromoStandards supplier.
     *
     * [--dropship-username=<username>]
     * : The login for the buyer and dealer lanes.
     *
     * [--dropship-password=<password>]
     * : Its password.
     *
     * [--resend]
     * : With --no-resend, an order that the supplier's lookup does not find is never sent again unasked.
     *
     * [--lookup-wait=<minutes>]
     * : How long it must stay unfound first. 60 for RSR and 2880 for PromoStandards, unless given.
     *
     * [--api-endpoint=<address>]
     * : The address of RSR's order API, if it is not the usual one.
     *
     * [--endpoint=<address>]
     * : The supplier's address, if it is not the usual one.
     *
     * [--ca-file=<path>]
     * : A certificate authority to trust for that address.
     *
     * [--<field>=<value>]
     * : For PromoStandards: --SERVICE-endpoint and --SERVICE-version for each of product, media, pricing, inventory,
     * order, status, shipment and invoice; --styles, --pace, --daily-limits, --stock-every, --price-type, --fob-id,
     * --carrier and --shipping-service.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function add(array $args, array $flags): void
    {
        self::ask(static fn (Engine $engine) => $engine->addSupplier($args[0], self::settings($flags)));
        WP_CLI::success("Added {$args[0]}. To fetch its feeds now: wp supplyline sync {$args[0]}");
    }

    /**
     * Changes a supplier account.
     *
     * ## OPTIONS
     *
     * <name>
     * : The supplier.
     *
     * [--enabled]
     * : With --no-enabled, its feeds are not fetched and its stock is not sold.
     *
     * [--username=<username>]
     * : RSR's account number, or the email address of the Lipsey's login.
     *
     * [--password=<password>]
     * : For RSR, the FTP password. Give - to read it from standard input.
     *
     * [--may-buy=<goods>]
     * : Any of firearms, nfa and approval, with commas between. None unless given.
     *
     * [--lanes=<lanes>]
     * : Where the supplier ships for you: any of store, buyer and dealer. Only store unless given.
     *
     * [--freight=<amount>]
     * : Added to the cost of each unit.
     *
     * [--firearm-freight=<amount>]
     * : The same, for what goes to a licensed dealer.
     *
     * [--stale-after=<minutes>]
     * : How long quantities may go without an update before the supplier's stock comes off sale.
     *
     * [--catalog-stale-after=<minutes>]
     * : The same, for the catalog.
     *
     * [--source=<address>]
     * : Where a file is fetched from: https://, ftps:// or ftp://. Without it, give each file to sync.
     *
     * [--columns=<pairs>]
     * : A file's headers that are not usual ones, such as "sku=Item,cost=Net".
     *
     * [--decimal=<mark>]
     * : point or comma, where a file's numbers do not show it.
     *
     * [--encoding=<name>]
     * : A file's encoding, such as windows-1252, where it is not UTF-8 or UTF-16.
     *
     * [--ffl-required=<answer>]
     * : yes or no, for a file's rows that do not say whether they need a licensed dealer.
     *
     * [--order-email=<address>]
     * : Where a file supplier's purchase orders go.
     *
     * [--ordering=<mode>]
     * : off, approval or automatic. On approval unless given.
     *
     * [--order-delay=<minutes>]
     * : How long an automatic order waits. 30 unless given.
     *
     * [--approve-above=<amount>]
     * : An automatic order that costs more waits for approval. 500 unless given.
     *
     * [--api-password=<password>]
     * : RSR's website password, for orders and live stock checks.
     *
     * [--email=<address>]
     * : Your email address, which goes on each order to RSR or a PromoStandards supplier.
     *
     * [--dropship-username=<username>]
     * : The login for the buyer and dealer lanes.
     *
     * [--dropship-password=<password>]
     * : Its password.
     *
     * [--resend]
     * : With --no-resend, an order that the supplier's lookup does not find is never sent again unasked.
     *
     * [--lookup-wait=<minutes>]
     * : How long it must stay unfound first. 60 for RSR and 2880 for PromoStandards, unless given.
     *
     * [--api-endpoint=<address>]
     * : The address of RSR's order API, if it is not the usual one.
     *
     * [--endpoint=<address>]
     * : The supplier's address, if it is not the usual one.
     *
     * [--ca-file=<path>]
     * : A certificate authority to trust for that address.
     *
     * [--<field>=<value>]
     * : For PromoStandards: --SERVICE-endpoint and --SERVICE-version for each of product, media, pricing, inventory,
     * order, status, shipment and invoice; --styles, --pace, --daily-limits, --stock-every, --price-type, --fob-id,
     * --carrier and --shipping-service.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function update(array $args, array $flags): void
    {
        self::ask(static fn (Engine $engine) => $engine->updateSupplier($args[0], self::settings($flags)));
        self::publish();
        WP_CLI::success("Updated {$args[0]}.");
    }

    /**
     * Removes a supplier and its offers. Products stay, without that supplier's stock.
     *
     * ## OPTIONS
     *
     * <name>
     * : The supplier.
     *
     * [--yes]
     * : Do not ask first.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function remove(array $args, array $flags): void
    {
        WP_CLI::confirm("Remove {$args[0]} and all of its offers?", $flags);
        self::ask(static fn (Engine $engine) => $engine->removeSupplier($args[0]));
        self::publish();
        WP_CLI::success("Removed {$args[0]}.");
    }

    /**
     * Shows the supplier accounts.
     *
     * ## OPTIONS
     *
     * [--fields=<fields>]
     * : Columns to show, with commas between.
     *
     * [--format=<format>]
     * : table, csv, json, yaml or count.
     *
     * @subcommand list
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function index(array $args, array $flags): void
    {
        $suppliers = self::ask(static fn (Engine $engine) => $engine->suppliers());
        self::show($suppliers, $flags, 'name,kind,enabled,may_buy,lanes,ordering,freight,firearm_freight');
    }

    /**
     * @param array<string, string|bool> $flags
     * @return array<string, scalar>
     */
    private static function settings(array $flags): array
    {
        // Other users of the machine can see a command line.
        $read = static fn (string|bool $value) => $value === '-' ? rtrim((string) fgets(STDIN), "\r\n") : $value;
        return self::options(array_map($read, $flags));
    }
}
