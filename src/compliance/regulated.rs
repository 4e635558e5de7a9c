//! A supplier's word that an item needs a dealer, kept for good. Offers come and go, and the firearm is the same.

use crate::{
    catalog::{ItemKey, accounts::Account},
    db::{Db, Param},
    model::{ProductId, Result},
};

/// Keeps what the rows of `source` say. It is a table and a `WHERE` clause, over `item`, `ffl_required` and `nfa`.
pub async fn keep(db: &mut Db, source: &str, params: &[&dyn Param]) -> Result<()> {
    let insert = format!(
        "INSERT INTO {{regulated}} (item, nfa)
         SELECT item, nfa FROM {source} AND (ffl_required OR nfa)
         ON DUPLICATE KEY UPDATE nfa = {{regulated}}.nfa OR VALUES(nfa)"
    );
    db.execute(&insert, params).await.map(drop)
}

/// For a supplier that is about to be removed.
pub async fn keep_supplier(db: &mut Db, name: &str) -> Result<()> {
    let supplier = Account::named(db, name).await?.id;
    keep(db, "{offers} AS offer WHERE supplier_id = ?", &[&supplier]).await
}

/// For products that are about to be unlisted, after which nothing else may tie them to their items.
pub async fn keep_products(db: &mut Db, products: &[ProductId]) -> Result<()> {
    for (table, ffl_required) in [("{offers}", "ffl_required"), ("{regulated}", "TRUE")] {
        let source = format!(
            "(SELECT CONCAT('product:', product_id) AS item, {ffl_required} AS ffl_required, nfa
              FROM {{listings}} JOIN {table} USING (item)
              WHERE product_id IN (?)) AS said
             WHERE TRUE"
        );
        keep(db, &source, &[&products]).await?;
    }
    Ok(())
}

pub(super) fn product_key(product: ProductId) -> ItemKey {
    format!("product:{product}")
}
