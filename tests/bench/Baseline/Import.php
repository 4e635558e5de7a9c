<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use mysqli;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Bench\Work;
use Supplyline\Tests\Support\Database;

/** A feed into one table by LOAD DATA, with only the columns that a shop needs and no index but the key. */
final class Import extends Work
{
    private const TABLE = <<<'SQL'
        CREATE TABLE IF NOT EXISTS offers (
            sku VARCHAR(40) COLLATE utf8mb4_bin PRIMARY KEY,
            upc VARCHAR(14), name VARCHAR(255), description TEXT, category VARCHAR(60), brand VARCHAR(100),
            model VARCHAR(100), part VARCHAR(60), cost DECIMAL(10, 2), map DECIMAL(10, 2), msrp DECIMAL(10, 2),
            quantity INT, status VARCHAR(12), image VARCHAR(100), ounces DECIMAL(8, 2),
            length DECIMAL(8, 2), width DECIMAL(8, 2), height DECIMAL(8, 2), flags VARCHAR(120)
        )
        SQL;

    private mysqli $connection;
    private Download $download;

    /** @param bool $merges Whether a catalog is merged into the table, rather than swapped in for it. */
    public function __construct(
        private readonly Database $database,
        array $account,
        private readonly Feed $feed,
        private readonly bool $merges = false,
    ) {
        $this->download = new Download($account);
    }

    /** @return array<string, string> Cost and quantity by SKU. */
    public static function contents(Database $database): array
    {
        $rows = $database->query("SELECT sku, CONCAT(cost, ' x ', quantity) AS terms FROM offers");

        return array_column($rows, 'terms', 'sku');
    }

    public function prepare(): void
    {
        $this->connection = $this->database->connect();
        $this->connection->query(self::TABLE);
        $this->download->prepare($this->feed);
    }

    public function run(): void
    {
        $this->stage();
        $this->apply();
    }

    /** Downloads the feed into the table `incoming`. */
    public function stage(): void
    {
        $file = tmpfile();
        $path = stream_get_meta_data($file)['uri'];
        $this->download->save($this->feed, $path);
        $this->connection->query(match (true) {
            $this->feed === Feed::RsrQuantity => 'CREATE TEMPORARY TABLE incoming
                (sku VARCHAR(40) COLLATE utf8mb4_bin, quantity INT) ENGINE = MEMORY',
            $this->merges => 'CREATE TEMPORARY TABLE incoming LIKE offers',
            default => 'CREATE TABLE incoming LIKE offers',
        });
        $this->connection->query("LOAD DATA LOCAL INFILE '{$path}' INTO TABLE incoming {$this->layout()}");
    }

    /** @return array<string, array> By SKU, the staged rows that differ in what a shopper sees. */
    public function changes(): array
    {
        $differs = $this->feed === Feed::RsrQuantity
            ? 'incoming.quantity <> offers.quantity'
            : 'NOT (incoming.quantity, incoming.cost, incoming.map) <=> (offers.quantity, offers.cost, offers.map)';
        $rows = $this->connection->query(
            "SELECT incoming.* FROM incoming STRAIGHT_JOIN offers FORCE INDEX (PRIMARY) USING (sku)
            WHERE {$differs}",
        );

        return array_column($rows->fetch_all(MYSQLI_ASSOC), null, 'sku');
    }

    /** The plan is forced, because a table that was just swapped in has no statistics yet. */
    public function apply(): void
    {
        $statements = match (true) {
            $this->feed === Feed::RsrQuantity => [
                'UPDATE incoming STRAIGHT_JOIN offers FORCE INDEX (PRIMARY) USING (sku)
                SET offers.quantity = incoming.quantity
                WHERE offers.quantity <> incoming.quantity',
            ],
            $this->merges => [
                'INSERT INTO offers SELECT * FROM incoming
                ON DUPLICATE KEY UPDATE cost = incoming.cost, map = incoming.map, quantity = incoming.quantity',
            ],
            default => ['RENAME TABLE offers TO outgoing, incoming TO offers', 'DROP TABLE outgoing'],
        };
        array_map($this->connection->query(...), $statements);
    }

    private function layout(): string
    {
        // RSR's 51 states and three shipping flags.
        $flags = implode(', ', array_map(static fn (int $column) => "@column{$column}", range(16, 69)));

        return match ($this->feed) {
            Feed::RsrQuantity => "FIELDS TERMINATED BY ','",
            Feed::LipseysCatalog => "FIELDS ESCAPED BY ''",
            Feed::RsrCatalog => "FIELDS TERMINATED BY ';' ESCAPED BY '' (
                    sku, upc, name, category, @unused, msrp, cost, ounces, quantity, model, brand, part, status,
                    description, image, {$flags}, @unused, @map, @unused, length, width, height, @prop65, @approval,
                    @unused
                )
                SET map = NULLIF(@map, ''), flags = CONCAT_WS(';', {$flags}, @prop65, @approval)",
        };
    }
}
