-- The newest line that an order had when it was first seen paid. WooCommerce does not date lines.
CREATE TABLE IF NOT EXISTS {first_lines} (
    order_id     BIGINT UNSIGNED NOT NULL PRIMARY KEY,
    last_line_id BIGINT UNSIGNED NOT NULL,
    -- The units that the owner has been told are not being bought.
    told_units   INT UNSIGNED NOT NULL DEFAULT 0
) ENGINE = InnoDB;
