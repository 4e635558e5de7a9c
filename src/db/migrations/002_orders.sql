-- An order that has, or will have, purchase orders. Its row is locked for every change to them.
CREATE TABLE IF NOT EXISTS {orders} (
    id        BIGINT UNSIGNED NOT NULL PRIMARY KEY,
    -- The order as a caller gave it. Null for WooCommerce's orders, which are read afresh each time.
    given     MEDIUMTEXT NULL,
    -- WooCommerce's status and time of change when the order was last read.
    stamp     VARBINARY(64) NULL,
    is_open   BOOL NOT NULL DEFAULT 1,
    completed BOOL NOT NULL DEFAULT 0,
    review_at BIGINT NULL,
    -- Why its last review failed.
    fault     TEXT NULL,
    KEY (is_open),
    KEY (review_at)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- The columns before the body repeat parts of it, for searching.
CREATE TABLE IF NOT EXISTS {purchases} (
    id           BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    number       VARBINARY(32) NOT NULL UNIQUE,
    order_id     BIGINT UNSIGNED NOT NULL,
    supplier     VARBINARY(32) NULL,
    state        VARBINARY(16) NOT NULL,
    needs_owner  BOOL NOT NULL,
    -- The login that it was sent with, and whether that login's lookup has since found it.
    login        VARBINARY(255) NULL,
    sent_at      BIGINT NULL,
    found        BOOL NOT NULL,
    body         MEDIUMTEXT NOT NULL,
    KEY (order_id),
    KEY (state),
    KEY (needs_owner),
    KEY (supplier, sent_at)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- Suppliers' recent answers to a checkout's stock check. A blank SKU stands for a failure to answer.
CREATE TABLE IF NOT EXISTS {live_stock} (
    supplier_id INT UNSIGNED NOT NULL,
    sku         VARBINARY(64) NOT NULL,
    quantity    INT UNSIGNED NOT NULL,
    expires_at  BIGINT NOT NULL,
    PRIMARY KEY (supplier_id, sku)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {audit} (
    id          BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    at          BIGINT NOT NULL,
    supplier    VARCHAR(32) NOT NULL,
    operation   VARCHAR(64) NOT NULL,
    outcome     VARCHAR(16) NOT NULL,
    duration_ms INT UNSIGNED NOT NULL,
    order_id    BIGINT UNSIGNED NULL,
    -- The read-only question that this call was part of, which can be asked again.
    inquiry     TEXT NULL,
    is_status   BOOL NOT NULL,
    request     MEDIUMTEXT NOT NULL,
    response    MEDIUMTEXT NOT NULL,
    KEY (at),
    KEY (order_id)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
