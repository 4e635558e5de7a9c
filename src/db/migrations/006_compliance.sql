-- ATF's list. It is kept in order of state, so that a search reads one stretch of it.
CREATE TABLE IF NOT EXISTS {licensees} (
    state   VARBINARY(2) NOT NULL,
    -- The digits of the licence that a renewal leaves alone.
    id      INT UNSIGNED NOT NULL UNIQUE,
    licence VARBINARY(15) NOT NULL,
    -- The month of the decade in which it expires, and whether its type may receive a buyer's firearm.
    term    TINYINT UNSIGNED NOT NULL,
    deals   BOOL NOT NULL,
    name    VARCHAR(100) NOT NULL,
    holder  VARCHAR(100) NOT NULL,
    street  VARCHAR(100) NOT NULL,
    city    VARCHAR(100) NOT NULL,
    zip     MEDIUMINT UNSIGNED NOT NULL,
    phone   VARBINARY(11) NOT NULL,
    words   VARBINARY(255) NOT NULL,
    digest  BIGINT UNSIGNED NOT NULL,
    PRIMARY KEY (state, id)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- What the owner has recorded of a licensee. No import touches it.
CREATE TABLE IF NOT EXISTS {dealers} (
    id        INT UNSIGNED NOT NULL PRIMARY KEY,
    preferred BOOL NOT NULL,
    -- The number on the copy of the licence that is on file, which gives its term.
    copy      VARBINARY(15) NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {shipping_rules} (
    id   INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    rule TEXT NOT NULL
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- Items that a supplier has ever said need a dealer; and a removed supplier's unknowns, ammunition and magazines.
CREATE TABLE IF NOT EXISTS {regulated} (
    item         VARBINARY(80) NOT NULL PRIMARY KEY,
    ffl_required BOOL NULL,
    nfa          BOOL NOT NULL DEFAULT 0,
    category     VARCHAR(100) NOT NULL DEFAULT ''
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- Where a supplier says that a SKU may not go freely: a JSON list of [state, scope, place, limit].
CREATE TABLE IF NOT EXISTS {restrictions} (
    supplier_id  INT UNSIGNED NOT NULL,
    sku          VARBINARY(64) NOT NULL,
    restrictions MEDIUMTEXT NOT NULL,
    PRIMARY KEY (supplier_id, sku)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
