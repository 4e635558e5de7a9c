//! What suppliers have said of regulated items, kept for good. Offers come and go, and the firearm is the same.

use super::goods::Goods;
use crate::{
    catalog::accounts::Account,
    db::{Db, Param},
    model::Result,
};

/// Keeps each yes among the offers that meet `condition`, which are about to be described anew.
pub async fn keep_yeses(db: &mut Db, condition: &str, params: &[&dyn Param]) -> Result<()> {
    let insert = format!(
        "INSERT INTO {{regulated}} (item, ffl_required, nfa)
         SELECT item, TRUE, nfa FROM {{offers}} WHERE {condition} AND (ffl_required OR nfa)
         ON DUPLICATE KEY UPDATE ffl_required = TRUE, nfa = {{regulated}}.nfa OR VALUES(nfa)"
    );
    db.execute(&insert, params).await.map(drop)
}

/// For a supplier that is about to be removed. Its doubts, ammunition and magazines are kept too.
pub async fn keep_supplier(db: &mut Db, name: &str) -> Result<()> {
    let Account { id, kind, .. } = Account::named(db, name).await?;
    // A till's silence is no doubt.
    if !kind.is_own_stock {
        let mut categories: Vec<String> =
            db.rows("SELECT DISTINCT category FROM {offers} WHERE supplier_id = ?", &[&id]).await?;
        categories.retain(|category| !Goods::named_in(category).is_empty());
        let insert = "
            INSERT INTO {regulated} (item, ffl_required, category)
            SELECT item, ffl_required, IF(category IN (?), category, '') FROM {offers}
            WHERE supplier_id = ? AND (ffl_required IS NULL OR category IN (?))
            ON DUPLICATE KEY UPDATE category = IF(VALUES(category) = '', {regulated}.category, VALUES(category))";
        db.execute(insert, &[&categories, &id, &categories]).await?;
    }
    keep_yeses(db, "supplier_id = ?", &[&id]).await
}
