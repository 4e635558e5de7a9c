-- Times are Unix seconds. SKUs and item keys are binary, so that case and spaces count.

CREATE TABLE IF NOT EXISTS {settings} (
    name  VARCHAR(64) NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS {suppliers} (
    id         INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    name       VARCHAR(32) NOT NULL UNIQUE,
    kind       VARCHAR(32) NOT NULL,
    terms      TEXT NOT NULL,
    connection TEXT NOT NULL,
    secrets    BLOB NULL,
    session    BLOB NULL,
    created_at BIGINT NOT NULL
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS {feeds} (
    id           INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    supplier_id  INT UNSIGNED NOT NULL,
    name         VARCHAR(32) NOT NULL,
    -- When the supplier put out the stored edition, and the earliest that its figures could date from.
    published_at BIGINT NULL,
    as_of        BIGINT NULL,
    progress     TEXT NULL,
    -- Whether listings and the owner have been told that the feed is stale.
    stale        BOOL NOT NULL DEFAULT 0,
    UNIQUE (supplier_id, name)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS {digests} (
    feed_id INT UNSIGNED NOT NULL,
    page    INT UNSIGNED NOT NULL,
    entries MEDIUMBLOB NOT NULL,
    PRIMARY KEY (feed_id, page)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {staging} (
    feed_id               INT UNSIGNED NOT NULL,
    line                  INT UNSIGNED NOT NULL,
    sku                   VARBINARY(64) NOT NULL,
    sku_hash              BIGINT UNSIGNED NOT NULL,
    present               BOOL NOT NULL DEFAULT 1,
    cost                  DECIMAL(12, 4) NULL,
    map                   DECIMAL(12, 4) NULL,
    quantity              INT UNSIGNED NULL,
    allocated             BOOL NULL,
    discontinued          BOOL NOT NULL DEFAULT 0,
    location              VARBINARY(400) NULL,
    sold                  INT UNSIGNED NULL,
    reorder_point         INT UNSIGNED NULL,
    item                  VARBINARY(80) NULL,
    name                  VARCHAR(255) NULL,
    brand                 VARCHAR(100) NULL,
    category              VARCHAR(100) NULL,
    ffl_required          BOOL NULL,
    nfa                   BOOL NULL,
    drop_ships            BOOL NULL,
    approval_to_buy       BOOL NULL,
    approval_to_drop_ship BOOL NULL,
    details               TEXT NULL,
    PRIMARY KEY (feed_id, line)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS {offers} (
    supplier_id           INT UNSIGNED NOT NULL,
    sku                   VARBINARY(64) NOT NULL,
    -- A GTIN of 14 digits, or supplier_id:sku for an offer that stands alone.
    item                  VARBINARY(80) NOT NULL,
    name                  VARCHAR(255) NOT NULL,
    brand                 VARCHAR(100) NOT NULL,
    category              VARCHAR(100) NOT NULL,
    ffl_required          BOOL NULL,
    nfa                   BOOL NOT NULL,
    drop_ships            BOOL NOT NULL,
    approval_to_buy       BOOL NOT NULL,
    approval_to_drop_ship BOOL NOT NULL,
    details               TEXT NOT NULL,
    PRIMARY KEY (supplier_id, sku),
    KEY (item)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- What each feed last said of a SKU. A row that left its feed stays, no longer present.
CREATE TABLE IF NOT EXISTS {figures} (
    supplier_id  INT UNSIGNED NOT NULL,
    sku          VARBINARY(64) NOT NULL,
    feed_id      INT UNSIGNED NOT NULL,
    sku_hash     BIGINT UNSIGNED NOT NULL,
    present      BOOL NOT NULL,
    cost         DECIMAL(12, 4) NULL,
    map          DECIMAL(12, 4) NULL,
    quantity     INT UNSIGNED NULL,
    allocated    BOOL NULL,
    discontinued BOOL NOT NULL,
    PRIMARY KEY (supplier_id, sku, feed_id)
) ENGINE = InnoDB;

-- Prices that a feed gave and the owner has not accepted.
CREATE TABLE IF NOT EXISTS {quarantine} (
    supplier_id INT UNSIGNED NOT NULL,
    sku         VARBINARY(64) NOT NULL,
    feed_id     INT UNSIGNED NOT NULL,
    cost        DECIMAL(12, 4) NOT NULL,
    map         DECIMAL(12, 4) NULL,
    PRIMARY KEY (supplier_id, sku, feed_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {rules} (
    id   INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    rule TEXT NOT NULL
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS {standing_rules} (
    id   INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    rule TEXT NOT NULL
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- Unlisted items that standing rules have yet to look at.
CREATE TABLE IF NOT EXISTS {arrivals} (
    id   BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    item VARBINARY(80) NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {listings} (
    product_id        BIGINT UNSIGNED NOT NULL PRIMARY KEY,
    item              VARBINARY(80) NOT NULL UNIQUE,
    listed_at         BIGINT NOT NULL,
    shelf             INT UNSIGNED NOT NULL DEFAULT 0,
    price_locked      BOOL NOT NULL DEFAULT 0,
    -- As the product was left by our last visit. A difference is someone else's edit.
    last_price        DECIMAL(19, 4) NULL,
    last_stock        BIGINT NOT NULL,
    -- The floor that is keeping supplier stock off sale, if one is.
    unmet_floor       DECIMAL(19, 4) NULL,
    confirmed_price   DECIMAL(19, 4) NULL,
    confirmed_floor   DECIMAL(19, 4) NULL,
    -- The owner's backorder setting, while no offer could fill a backorder.
    paused_backorders VARCHAR(8) NULL,
    recheck_at        BIGINT NULL,
    KEY (unmet_floor),
    KEY (recheck_at)
) ENGINE = InnoDB;

-- Items whose product the owner deleted or unlisted. Nothing lists them again unasked.
CREATE TABLE IF NOT EXISTS {removed} (
    item VARBINARY(80) NOT NULL PRIMARY KEY
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {holds} (
    line_id       BIGINT UNSIGNED NOT NULL,
    product_id    BIGINT UNSIGNED NOT NULL,
    order_id      BIGINT UNSIGNED NOT NULL,
    from_shelf    INT UNSIGNED NOT NULL,
    from_supplier INT UNSIGNED NOT NULL,
    -- How many of those a supplier has accepted, and which if only one.
    placed        INT UNSIGNED NOT NULL,
    placed_with   INT UNSIGNED NULL,
    settled_at    BIGINT NULL,
    released      BOOL NOT NULL,
    -- Whether dispatch has seen the hold since it last changed.
    noticed       BOOL NOT NULL DEFAULT 0,
    PRIMARY KEY (line_id, product_id),
    KEY (noticed),
    KEY (released, product_id)
) ENGINE = InnoDB;

-- The dirty set. Rows are only added and deleted, so no mark is lost and no writer waits for another.
CREATE TABLE IF NOT EXISTS {inbox} (
    id         BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    product_id BIGINT UNSIGNED NOT NULL,
    event      VARCHAR(255) NULL,
    at         BIGINT NOT NULL DEFAULT 0,
    KEY (product_id)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS {outbox} (
    id           BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    topic        VARBINARY(16) NOT NULL,
    payload      MEDIUMTEXT NOT NULL,
    attempts     INT UNSIGNED NOT NULL DEFAULT 0,
    leased_until BIGINT NOT NULL DEFAULT 0,
    KEY (topic)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
