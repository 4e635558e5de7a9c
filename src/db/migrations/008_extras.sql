-- One SKU's restrictions can pass 64 KB.
ALTER TABLE {staging} MODIFY details MEDIUMTEXT NULL;

-- Details that come in a feed of their own. A SKU may have several rows in each.
CREATE TABLE IF NOT EXISTS {supplements} (
    supplier_id INT UNSIGNED NOT NULL,
    sku         VARBINARY(64) NOT NULL,
    feed_id     INT UNSIGNED NOT NULL,
    row_hash    BIGINT UNSIGNED NOT NULL,
    details     MEDIUMTEXT NOT NULL,
    PRIMARY KEY (supplier_id, sku, feed_id, row_hash)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- The pictures that listed products want, each once, however many want it.
CREATE TABLE IF NOT EXISTS {images} (
    -- A digest of its source.
    id            VARBINARY(32) NOT NULL PRIMARY KEY,
    supplier_id   INT UNSIGNED NOT NULL,
    source        TEXT NOT NULL,
    attachment_id BIGINT UNSIGNED NULL,
    -- Counted when it is handed out, so that a picture which kills PHP is given up too.
    attempts      INT UNSIGNED NOT NULL DEFAULT 0,
    fetched_at    BIGINT NOT NULL DEFAULT 0,
    due_at        BIGINT NOT NULL DEFAULT 0,
    error         VARCHAR(255) NULL,
    KEY (attachment_id),
    KEY (fetched_at)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- The products that have been looked at for a picture. Once settled, a product's picture is the owner's affair.
CREATE TABLE IF NOT EXISTS {pictured} (
    product_id BIGINT UNSIGNED NOT NULL PRIMARY KEY,
    -- The listed product that it is wanted for: itself, or one of its variations.
    listed_id  BIGINT UNSIGNED NOT NULL,
    image_id   VARBINARY(32) NULL,
    settled    BOOL NOT NULL,
    seen_at    BIGINT NOT NULL,
    KEY (settled, image_id)
) ENGINE = InnoDB;
