-- The variable product that a style's parts are listed under. The row outlives the product, so that a part which
-- arrives later does not bring back what the owner deleted.
CREATE TABLE IF NOT EXISTS {styles} (
    supplier_id INT UNSIGNED NOT NULL,
    style       VARBINARY(64) NOT NULL,
    parent_id   BIGINT UNSIGNED NOT NULL,
    -- The filter that a part must pass to join unasked. Without one, none does.
    joining     TEXT NULL,
    PRIMARY KEY (supplier_id, style),
    KEY (parent_id)
) ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
