-- When a product was listed before. A sale from such a time is still ours to buy if the product is linked again.
CREATE TABLE IF NOT EXISTS {past_listings} (
    product_id  BIGINT UNSIGNED NOT NULL,
    listed_at   BIGINT NOT NULL,
    unlisted_at BIGINT NOT NULL,
    PRIMARY KEY (product_id, listed_at)
) ENGINE = InnoDB;
