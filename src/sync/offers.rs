//! Merges what a catalog says that each offer is.

use super::{merge::Slice, stage::DESCRIPTION_COLUMNS};
use crate::{
    catalog::{
        ItemKey,
        accounts::{Account, FeedState},
        listings::inbox,
    },
    compliance::regulated,
    db::{Db, Param, Writer},
    model::{FeedId, Gtin, Result},
};

pub async fn merge(db: &mut Db, account: &Account, feed: &FeedState, slice: &Slice) -> Result<()> {
    if feed.as_of.is_none() && !account.kind.is_crawled {
        store(db, account, slice).await?;
    } else if let Some(rows) = redescribed(db, account, slice).await? {
        follow_barcodes(db, account, &rows).await?;
        let replaced = "supplier_id = ? AND sku IN (SELECT sku FROM {staging} AS staged WHERE ?)";
        regulated::keep_yeses(db, replaced, &[&account.id, &rows]).await?;
        store(db, account, &rows).await?;
    }
    Ok(())
}

/// Some of a feed's staged rows.
struct Lines(FeedId, Vec<u32>);

impl Param for Lines {
    fn write(&self, out: &mut Writer) {
        out.verbatim(format_args!("staged.feed_id = {} AND staged.line IN (", self.0));
        self.1.write(out);
        out.verbatim(")");
    }
}

/// The rows that are new, or say something new of their offer. Most change only its figures.
async fn redescribed(db: &mut Db, account: &Account, slice: &Slice) -> Result<Option<Lines>> {
    let is_same = |column| format!("CAST(staged.{column} AS BINARY) <=> CAST(offer.{column} AS BINARY)");
    let same: Vec<String> = DESCRIPTION_COLUMNS.split(", ").map(is_same).collect();
    let select = format!(
        "SELECT line
         FROM {{staging}} AS staged
         LEFT JOIN {{offers}} AS offer FORCE INDEX (PRIMARY) ON offer.supplier_id = ? AND offer.sku = staged.sku
         WHERE ? AND present AND NOT ({})",
        same.join(" AND ")
    );
    let lines: Vec<u32> = db.rows(&select, &[&account.id, slice]).await?;
    Ok((!lines.is_empty()).then_some(Lines(slice.feed, lines)))
}

/// An offer whose barcode changes leaves its item, since a distributor may have given its SKU to other goods. Its
/// listing goes along if it had no barcode, or if it is a part, which is still that colour and size of that style.
async fn follow_barcodes(db: &mut Db, account: &Account, rows: &Lines) -> Result<()> {
    let mut moves: Vec<(ItemKey, ItemKey, bool)> = db
        .rows(
            "SELECT offer.item, staged.item, NOT EXISTS (
                 SELECT 1 FROM {offers} AS rival FORCE INDEX (item)
                 WHERE rival.item = offer.item AND rival.supplier_id <> offer.supplier_id
             )
             FROM {staging} AS staged
             STRAIGHT_JOIN {offers} AS offer FORCE INDEX (PRIMARY) ON offer.supplier_id = ? AND offer.sku = staged.sku
             WHERE ? AND staged.item <> offer.item",
            &[&account.id, rows],
        )
        .await?;
    if moves.is_empty() {
        return Ok(());
    }
    let left: Vec<&ItemKey> = moves.iter().map(|(old, ..)| old).collect();
    inbox::mark(db, "SELECT product_id FROM {listings} WHERE item IN (?)", &[&left]).await?;
    moves.retain(|(old, _, is_alone)| Gtin::parse(old).is_none() || (account.kind.is_crawled && *is_alone));
    // All step aside first, since two parts may be swapping barcodes. One whose new item is taken steps back.
    let (home, aside): (Vec<&ItemKey>, Vec<String>) =
        moves.iter().map(|(old, ..)| (old, format!("~{old}"))).unzip();
    for table in ["{listings}", "{past_listings}", "{removed}"] {
        let update = |to: &str| format!("UPDATE IGNORE {table} SET item = {to} WHERE item IN (?)");
        if db.execute(&update("CONCAT('~', item)"), &[&home]).await? > 0 {
            for ((_, new, _), aside) in moves.iter().zip(&aside) {
                db.execute(&update("?"), &[new, aside]).await?;
            }
            db.execute(&update("SUBSTR(item, 2)"), &[&aside]).await?;
        }
    }
    Ok(())
}

async fn store(db: &mut Db, account: &Account, rows: &dyn Param) -> Result<()> {
    db.execute(
        "INSERT INTO {offers}
             (supplier_id, sku, item, name, brand, category, ffl_required, nfa, drop_ships, approval_to_buy,
              approval_to_drop_ship, details)
         SELECT ?, sku, item, name, brand, category, ffl_required, nfa, drop_ships, approval_to_buy,
                approval_to_drop_ship, details
         FROM {staging} AS staged
         WHERE ? AND present
         ON DUPLICATE KEY UPDATE
             item = staged.item, name = staged.name, brand = staged.brand, category = staged.category,
             ffl_required = staged.ffl_required, nfa = staged.nfa, drop_ships = staged.drop_ships,
             approval_to_buy = staged.approval_to_buy, approval_to_drop_ship = staged.approval_to_drop_ship,
             details = staged.details",
        &[&account.id, rows],
    )
    .await
    .map(drop)
}
