-- With these columns in the index, a search by name, brand or category never reads an offer's whole row.
ALTER TABLE {offers} DROP KEY item, ADD KEY item (item, supplier_id, sku, brand, category, name);
