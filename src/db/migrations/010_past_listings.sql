-- What a product was listed as before, and when. It is still those goods, and a sale from such a time is still ours
-- to buy if the product is linked again.
CREATE TABLE IF NOT EXISTS {past_listings} (
    product_id  BIGINT UNSIGNED NOT NULL,
    item        VARBINARY(80) NOT NULL,
    listed_at   BIGINT NOT NULL,
    unlisted_at BIGINT NOT NULL,
    PRIMARY KEY (product_id, listed_at),
    KEY (item)
) ENGINE = InnoDB;
