//! Purchase orders as the owner sees them.

use mysql_async::Deserialized;
use serde::{Deserialize, Serialize};

use super::{
    Site, actions, fault, invoices, paused,
    purchase::{Line, Purchase, Source},
    refusals,
    state::State,
};
use crate::{
    audit,
    db::Db,
    model::{About, Invoice, Lane, Money, Page, Parcel, Problem, Result, UnixTime},
};

/// With nothing set: those that are open, or need the owner.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    order: Option<u64>,
    number: Option<String>,
    supplier: Option<String>,
    state: Option<State>,
    needs_owner: bool,
    all: bool,
    newest_first: bool,
}

#[derive(Serialize)]
pub struct PurchaseView {
    number: String,
    order_id: u64,
    /// A supplier's name, `shelf`, or null.
    supplier: Option<String>,
    lane: Lane,
    state: State,
    contents: String,
    cost: Money,
    reference: String,
    needs: Option<String>,
    actions: Vec<&'static str>,
    created_at: UnixTime,
    due_at: Option<UnixTime>,
    lines: Vec<Line>,
    parcels: Vec<Parcel>,
    invoices: Vec<Invoice>,
    invoice_differences: Vec<String>,
    history: Vec<(UnixTime, String)>,
}

pub async fn purchases(
    db: &mut Db,
    selection: &Selection,
    after: u64,
    limit: usize,
) -> Result<Page<PurchaseView, u64>> {
    let Selection { order, supplier, needs_owner, .. } = selection;
    let (number, state) =
        (selection.number.as_ref().map(|number| number.to_uppercase()), selection.state.map(State::name));
    let any_state = selection.all || order.is_some() || number.is_some() || state.is_some();
    let (beyond, direction, after) = match (selection.newest_first, after) {
        (true, 0) => ('<', "DESC", u64::MAX),
        (true, _) => ('<', "DESC", after),
        (false, _) => ('>', "ASC", after),
    };
    let rows: Vec<(u64, Deserialized<Purchase>)> = db
        .rows(
            &format!(
                "SELECT id, body
             FROM {{purchases}}
             WHERE id {beyond} ? AND (? IS NULL OR order_id = ?) AND (? IS NULL OR number = ?)
                 AND (? IS NULL OR supplier = ?) AND (? IS NULL OR state = ?) AND needs_owner >= ?
                 AND (? OR needs_owner OR state NOT IN ('done', 'refused', 'dropped', 'cancelled'))
             ORDER BY id {direction}
             LIMIT ?"
            ),
            &[
                &after,
                order,
                order,
                &number,
                &number,
                supplier,
                supplier,
                &state,
                &state,
                needs_owner,
                &any_state,
                &limit,
            ],
        )
        .await?;
    Ok(Page::of(rows, limit, |(id, _)| *id).map(|(_, purchase)| purchase.0.into()))
}

/// What to add to the shop's status.
pub async fn problems(db: &mut Db, site: &Site) -> Result<Vec<Problem>> {
    let waiting: u64 =
        db.row("SELECT COUNT(*) FROM {purchases} WHERE needs_owner = 1", &[]).await?.unwrap_or(0);
    let paused =
        site.is_copy(db).await?.then(|| About::Pause.says(format!("Ordering is paused: {}.", paused())));
    let waiting = (waiting > 0).then(|| format!("Purchase orders that need you: {waiting}."));
    let purchases = waiting.into_iter().chain(fault::all(db).await?).chain(refusals::all(db).await?);
    Ok(paused.into_iter().chain(purchases.map(|text| About::Purchases.says(text))).collect())
}

/// Removes a buyer's name and address from all that we hold. Returns the number of calls that were blanked.
pub async fn erase_personal_data(db: &mut Db, order_id: u64) -> Result<u64> {
    let forget_address =
        "UPDATE {orders} SET given = JSON_REMOVE(given, '$.address') WHERE id = ? AND given IS NOT NULL";
    db.execute(forget_address, &[&order_id]).await?;
    let numbers: Vec<String> =
        db.rows("SELECT number FROM {purchases} WHERE order_id = ?", &[&order_id]).await?;
    audit::log::erase(db, order_id, &numbers).await
}

impl From<Purchase> for PurchaseView {
    fn from(purchase: Purchase) -> Self {
        Self {
            supplier: purchase
                .supplier()
                .or((purchase.source == Source::Shelf).then_some("shelf"))
                .map(Into::into),
            contents: purchase.contents(),
            cost: purchase.cost(),
            actions: actions::allowed(&purchase),
            invoice_differences: invoices::differences(&purchase),
            invoices: purchase.invoices,
            needs: purchase.concern.filter(|concern| !concern.dismissed).map(|concern| concern.text),
            number: purchase.number,
            order_id: purchase.order_id,
            lane: purchase.lane,
            state: purchase.state,
            reference: purchase.reference,
            created_at: purchase.created_at,
            due_at: purchase.due_at,
            lines: purchase.lines,
            parcels: purchase.parcels.into_iter().chain(purchase.outbound).collect(),
            history: purchase.history,
        }
    }
}
