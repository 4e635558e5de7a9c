-- Where a crawl stands with each style, in each feed.
CREATE TABLE IF NOT EXISTS {crawl} (
    feed_id  INT UNSIGNED NOT NULL,
    style    VARBINARY(64) NOT NULL,
    due_at   BIGINT NOT NULL DEFAULT 0,
    -- When its last good reading was asked for, and a digest of that reading's rows.
    read_at  BIGINT NULL,
    digest   BIGINT UNSIGNED NOT NULL DEFAULT 0,
    -- Whether its listings have been told that the reading is too old.
    stale    BOOL NOT NULL DEFAULT 0,
    failures INT UNSIGNED NOT NULL DEFAULT 0,
    error    VARCHAR(500) NULL,
    memo     VARBINARY(255) NOT NULL DEFAULT '',
    -- In a catalog's entry, the marks of the parts that the list of what is on sale names, as JSON.
    sellable MEDIUMBLOB NULL,
    PRIMARY KEY (feed_id, style),
    KEY (feed_id, due_at)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- The offers that are one colour and size of a style.
CREATE TABLE IF NOT EXISTS {parts} (
    supplier_id INT UNSIGNED NOT NULL,
    sku         VARBINARY(64) NOT NULL,
    style       VARBINARY(64) NOT NULL,
    part        TEXT NOT NULL,
    PRIMARY KEY (supplier_id, sku),
    KEY style (supplier_id, style)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- The last call to a supplier that sets a pace. It has no end while it is being made.
CREATE TABLE IF NOT EXISTS {turns} (
    supplier_id  INT UNSIGNED NOT NULL PRIMARY KEY,
    ended_ms     BIGINT NULL,
    paused_until BIGINT NOT NULL DEFAULT 0
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {calls} (
    supplier_id INT UNSIGNED NOT NULL,
    hour        BIGINT NOT NULL,
    service     VARBINARY(16) NOT NULL,
    calls       INT UNSIGNED NOT NULL,
    PRIMARY KEY (supplier_id, hour, service)
) ENGINE = InnoDB;
