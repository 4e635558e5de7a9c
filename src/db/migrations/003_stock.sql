-- Stock by location, from the feeds that name one. An offer's own figure is the sum.
CREATE TABLE IF NOT EXISTS {stock} (
    supplier_id   INT UNSIGNED NOT NULL,
    sku           VARBINARY(64) NOT NULL,
    location      VARBINARY(400) NOT NULL,
    row_hash      BIGINT UNSIGNED NOT NULL,
    present       BOOL NOT NULL,
    quantity      INT UNSIGNED NULL,
    -- Recent sales and the reorder point, where the report gives them.
    sold          INT UNSIGNED NULL,
    reorder_point INT UNSIGNED NULL,
    -- How far the quantity has fallen since fell_since, which stands in for sales where it does not.
    fell          INT UNSIGNED NOT NULL DEFAULT 0,
    fell_since    BIGINT NOT NULL DEFAULT 0,
    changed_at    BIGINT NOT NULL,
    PRIMARY KEY (supplier_id, sku, location)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {locations} (
    supplier_id INT UNSIGNED NOT NULL,
    name        VARBINARY(400) NOT NULL,
    PRIMARY KEY (supplier_id, name)
) ENGINE = InnoDB;

-- The line for a full list. A ticket is live while a connection holds the lock of that name.
CREATE TABLE IF NOT EXISTS {queue} (
    id     BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    ticket VARBINARY(32) NOT NULL
) ENGINE = InnoDB;
