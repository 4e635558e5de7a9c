-- What a supplier last said of a dealer's taking transfers. A null answer is a failure to give one.
CREATE TABLE IF NOT EXISTS {transfers} (
    licence     INT UNSIGNED NOT NULL,
    supplier_id INT UNSIGNED NOT NULL,
    answer      VARBINARY(16) NULL,
    expires_at  BIGINT NOT NULL,
    PRIMARY KEY (licence, supplier_id)
) ENGINE = InnoDB;
