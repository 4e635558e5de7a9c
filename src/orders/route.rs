//! Keeps the purchase orders equal to what the buyer is to get: takes off what is not wanted, and finds a source
//! for what has none.

use std::collections::HashMap;

use super::{
    age::{self, Age},
    case::{Case, Dealer, dealer},
    clearance::Clearance,
    purchase::{Line, Purchase, Source},
    shortfall,
    state::State,
};
use crate::{
    catalog::{
        ItemKey,
        item::Item,
        listings::{self, Hold, inbox},
        quote::{self, Quote},
        supply::own_offers,
    },
    compliance::LineVerdict,
    db::Db,
    model::{Lane, Money, Order, OrderLine, OrderStatus, ProductId, Result, time::MINUTE},
    storefront::facts,
};

pub async fn route(db: &mut Db, case: &mut Case) -> Result<()> {
    // First, because a line that has become regulated must change lanes.
    reprice_unsent(db, case).await?;
    reclassify_in_store(case);
    let before = case.purchases.clone();
    trim(case);
    if matches!(case.order.status, OrderStatus::Paid | OrderStatus::Completed) {
        cover(db, case).await?;
    }
    // A part's price depends on how many are bought.
    let has_parts = case.purchases.iter().flat_map(|it| &it.lines).any(|line| line.part.is_some());
    if has_parts && case.purchases != before {
        reprice_unsent(db, case).await?;
    }
    Ok(())
}

async fn reprice_unsent(db: &mut Db, case: &mut Case) -> Result<()> {
    for line in case.order.lines.clone() {
        if case.units(line.id, |purchase| purchase.state.is_unsent()) > 0
            && let Some((item, _)) = origin(db, case, &line).await?
        {
            reprice(case, &line, &item);
        }
    }
    Ok(())
}

/// What has yet to leave the owner's store goes by today's answer, if there is one.
fn reclassify_in_store(case: &mut Case) {
    let is_to_leave = |purchase: &&mut Purchase| purchase.lane == Lane::Store && purchase.state.is_open();
    for part in case.purchases.iter_mut().filter(is_to_leave).flat_map(|purchase| &mut purchase.lines) {
        let answer = case.clearance.of_line(part.line_id).and_then(|verdict| verdict.needs_dealer);
        part.reclassify(answer.or(part.needs_dealer));
    }
}

async fn cover(db: &mut Db, case: &mut Case) -> Result<()> {
    age::note_first_lines(db, case).await?;
    let mut older = Vec::new();
    for line in case.order.lines.clone() {
        let missing = line.quantity.saturating_sub(case.units(line.id, |it| it.state.covers()));
        if missing == 0 {
            continue;
        }
        if !case.is_given && inbox::mentions(db, line.product_id, line.id).await? {
            // The writer has yet to say how much of it comes off the shelf.
            case.review_at = Some(case.now() + MINUTE);
        } else if let Some((item, from_shelf)) = origin(db, case, &line).await? {
            let age = age::of_line(db, case, &line).await?;
            if age == Age::Older {
                older.push(line);
                continue;
            }
            fill(db, case, &line, &item, (missing, from_shelf)).await?;
            for part in case.purchases.iter_mut().flat_map(|purchase| &mut purchase.lines) {
                part.was_added |= age == Age::Added && part.line_id == line.id;
            }
        } else if is_owners_and_controlled(db, case, &line).await? {
            fill(db, case, &line, &Item::default(), (missing, line.quantity)).await?;
        }
    }
    age::tell_of_older(db, case, &older).await
}

/// The purchase orders that a cart would become if it were paid for now. Nothing is stored.
pub async fn rehearse(db: &mut Db, cart: Order) -> Result<Case> {
    let mut case = Case::unsaved(db, cart).await?;
    case.clearance = Clearance::load(db, &case).await?;
    let products: Vec<ProductId> = case.order.lines.iter().map(|line| line.product_id).collect();
    let select = "SELECT item, shelf FROM {listings} WHERE product_id IN (?)";
    let mut shelves: HashMap<ItemKey, u32> = db.rows(select, &[&products]).await?.into_iter().collect();
    let items =
        listings::items_with_products(db, &case.policy, &shelves.keys().cloned().collect::<Vec<_>>()).await?;
    for line in case.order.lines.clone() {
        let (own, units) = (Item::default(), line.quantity);
        let item = items.iter().find(|item| item.product_id == Some(line.product_id)).unwrap_or(&own);
        let from_shelf = shelves.get_mut(&item.key).map_or(units, |shelf| {
            let taken = units.min(*shelf);
            *shelf -= taken;
            taken
        });
        fill(db, &mut case, &line, item, (units, from_shelf)).await?;
    }
    Ok(case)
}

async fn fill(db: &mut Db, case: &mut Case, line: &OrderLine, item: &Item, units: (u32, u32)) -> Result<()> {
    let committed = committed(db, case, line).await?;
    choose(case, line, item, units, &committed)
        .into_iter()
        .try_for_each(|(source, part)| add(case, source, part))
}

/// A product that no supplier fills, such as a used gun, still leaves the store only as the rules allow.
async fn is_owners_and_controlled(db: &mut Db, case: &Case, line: &OrderLine) -> Result<bool> {
    let is_controlled = |verdict: &&LineVerdict| {
        verdict.needs_dealer != Some(false)
            || !(verdict.holds.is_empty() && verdict.blocks.is_empty() && verdict.problems.is_empty())
    };
    let verdict = case.clearance.of_line(line.id).filter(is_controlled);
    let Some(verdict) = verdict.filter(|_| case.order.status == OrderStatus::Paid) else { return Ok(false) };
    // Any deleted product is an unknown, so there only a dealer on the order suggests a firearm.
    let is_forgotten = verdict.needs_dealer.is_none()
        && case.order.dealer.is_empty()
        && facts::filings(db, &[line.product_id]).await?.is_empty();
    let listing = "SELECT 1 FROM {listings} WHERE product_id = ?";
    Ok(!is_forgotten && db.row::<u8>(listing, &[&line.product_id]).await?.is_none())
}

pub fn lane(order: &Order, line: &Line) -> Lane {
    let is_regulated = line.is_regulated();
    let stays_in_store = order.pickup
        || !order.address.is_domestic()
        || (is_regulated && dealer(order) == Some(Dealer::OwnStore));
    match (line.drop_ships && !stays_in_store, is_regulated) {
        (false, _) => Lane::Store,
        (true, true) => Lane::Dealer,
        (true, false) => Lane::Buyer,
    }
}

/// Takes refunded units off what a supplier is short of, then off what has not been bought, the owner's own stock
/// last. Drops what would now go by another lane.
fn trim(case: &mut Case) {
    let now = case.now();
    let can_shrink = |purchase: &Purchase| {
        purchase.state.is_unsent() || (purchase.source == Source::Shelf && purchase.state.is_open())
    };
    let mut excess: HashMap<u64, u32> = HashMap::new();
    for line in case.purchases.iter().flat_map(|purchase| &purchase.lines) {
        excess.insert(
            line.line_id,
            case.units(line.line_id, |it| it.state.covers()).saturating_sub(case.wanted(line.line_id)),
        );
    }
    for purchase in case.purchases.iter_mut().filter(|it| it.state == State::Placed) {
        shortfall::take_off(purchase, now, |line, short| {
            let excess = excess.entry(line.line_id).or_default();
            let cut = short.min(*excess);
            *excess -= cut;
            cut
        });
    }
    let mut shrinkable: Vec<&mut Purchase> =
        case.purchases.iter_mut().rev().filter(|it| can_shrink(it)).collect();
    shrinkable.sort_by_key(|purchase| purchase.source == Source::Shelf);
    for purchase in shrinkable {
        for line in &mut purchase.lines {
            let excess = excess.entry(line.line_id).or_default();
            let cut = line.units.min(*excess);
            (line.units, *excess) = (line.units - cut, *excess - cut);
        }
        let is_swapped = |line: &Line| {
            case.order.lines.iter().any(|now| now.id == line.line_id && now.product_id != line.product_id)
        };
        if purchase.lines.iter().all(|line| line.units == 0) {
            purchase.close(State::Dropped, now, "dropped, because the order no longer needs it.");
        } else if purchase
            .lines
            .iter()
            .any(|line| lane(&case.order, line) != purchase.lane || is_swapped(line))
        {
            purchase.close(State::Dropped, now, "dropped, because the order has changed.");
        }
    }
}

/// The line's item, and how many of its units came off the shelf. `None` for a line that is not ours.
pub async fn origin(db: &mut Db, case: &Case, line: &OrderLine) -> Result<Option<(Item, u32)>> {
    let (keys, from_shelf): (Vec<ItemKey>, u32) = if case.is_given {
        let supplier = case.policy.account_named(&line.supplier).map(|account| account.id);
        (
            db.rows("SELECT item FROM {offers} WHERE supplier_id = ? AND sku = ?", &[&supplier, &line.sku])
                .await?,
            0,
        )
    } else {
        let Some(hold) = Hold::of_line(db, line.id, line.product_id).await? else { return Ok(None) };
        (
            db.rows("SELECT item FROM {listings} WHERE product_id = ?", &[&line.product_id]).await?,
            hold.from_shelf,
        )
    };
    Ok(Some((
        listings::items_with_products(db, &case.policy, &keys).await?.pop().unwrap_or_default(),
        from_shelf,
    )))
}

/// What has not been sent will be bought at today's cost, and goes by today's rules.
fn reprice(case: &mut Case, line: &OrderLine, item: &Item) {
    let quotes = quote::sources(item, &case.policy);
    let (needs_dealer, may_drop_ship) = standing(case, line, item);
    for purchase in case.purchases.iter_mut().filter(|purchase| purchase.state.is_unsent()) {
        let (supplier, units) = (purchase.supplier().map(str::to_owned), purchase.units_by_sku());
        for part in purchase.lines.iter_mut().filter(|part| part.line_id == line.id) {
            let same_offer = |quote: &&Quote| {
                Some(&quote.account.name) == supplier.as_ref() && quote.offer.sku == part.sku
            };
            if let Some(quote) = quotes.iter().find(same_offer) {
                set_terms(part, quote, units.get(&part.sku).copied().unwrap_or(0));
            }
            part.reclassify(needs_dealer);
            part.drop_ships &= may_drop_ship;
        }
    }
}

/// Whether the line needs a dealer, and whether any supplier may ship it.
fn standing(case: &Case, line: &OrderLine, item: &Item) -> (Option<bool>, bool) {
    let Some(verdict) = case.clearance.of_line(line.id) else { return (item.needs_dealer(), true) };
    // Suppliers ship only firearms to a dealer, so what needs one by the owner's word alone comes through the store.
    let is_owners_word = verdict.needs_dealer != Some(false) && item.needs_dealer() == Some(false);
    (verdict.needs_dealer, verdict.drop_ships && !is_owners_word)
}

/// `units` are all that the purchase order has of that SKU.
fn set_terms(line: &mut Line, quote: &Quote, units: u32) {
    let offer = quote.offer;
    line.price = offer.cost_of(units).unwrap_or_default();
    let saving = offer.cost.unwrap_or_default().amount() - line.price.amount();
    line.cost = Money::new(quote.worst_landed.amount() - saving);
    line.part = offer.part.as_deref().cloned();
}

/// By supplier and SKU, the units of this product that other orders have claimed and no feed yet reflects.
async fn committed(db: &mut Db, case: &Case, line: &OrderLine) -> Result<HashMap<(String, String), u32>> {
    let others =
        "order_id IN (SELECT order_id FROM {holds} WHERE released = 0 AND product_id = ?) AND order_id <> ?";
    let others = Purchase::load(db, others, &[&line.product_id, &case.order.id]).await?;
    let mut committed = HashMap::new();
    for purchase in others.iter().chain(&case.purchases).filter(|purchase| purchase.state.covers()) {
        for (sku, units) in purchase.units_by_sku() {
            *committed.entry((purchase.supplier().unwrap_or_default().to_owned(), sku)).or_default() += units;
        }
    }
    Ok(committed)
}

/// Shares the missing units out: the shelf, then the best offers that have them, then the owner.
fn choose(
    case: &Case,
    line: &OrderLine,
    item: &Item,
    (mut missing, from_shelf): (u32, u32),
    committed: &HashMap<(String, String), u32>,
) -> Vec<(Source, Line)> {
    let earlier = || {
        case.purchases
            .iter()
            .flat_map(|it| it.lines.iter().map(move |part| (it, part)))
            .filter(|(_, part)| part.line_id == line.id)
    };
    // Once a line has needed a dealer, losing the offer that said so does not clear it.
    let (needs_dealer, may_drop_ship) = standing(case, line, item);
    let needs_dealer =
        if earlier().any(|(_, part)| part.needs_dealer == Some(true)) { Some(true) } else { needs_dealer };
    let part = |units, quote: Option<&Quote>| {
        let mut part = Line {
            line_id: line.id,
            product_id: line.product_id,
            item: item.key.clone(),
            sku: quote.map(|quote| quote.offer.sku.clone()).unwrap_or_default(),
            name: if line.name.is_empty() { line.sku.clone() } else { line.name.clone() },
            needs_dealer,
            drop_ships: quote.is_some_and(|quote| quote.drop_ships) && may_drop_ship,
            units,
            ..Line::default()
        };
        if let Some(quote) = quote {
            set_terms(&mut part, quote, units);
        }
        part
    };
    let from = |quote: &Quote| Source::Supplier(quote.account.name.clone());

    let mut quotes = quote::sources(item, &case.policy);
    quotes.retain(|quote| match &case.chosen_supplier {
        Some(chosen) => quote.account.name == *chosen,
        None => {
            // A part is counted before it is sent, so a quantity that is only unknown is no reason to pass it over.
            (quote.offer.available() > 0 || (quote.offer.part.is_some() && quote.offer.quantity.is_none()))
                && !earlier().any(|(it, part)| {
                    part.declined && it.source == from(quote) && part.sku == quote.offer.sku
                })
        }
    });
    // The sweep has already chosen the best supplier for a store.
    quotes.sort_by_key(|quote| case.order.restocks.is_some() && quote.account.name != line.supplier);
    quotes.retain(|quote| quote.account.terms.lanes.contains(&lane(&case.order, &part(1, Some(quote)))));

    let mut parts = Vec::new();
    let is_shelf_refused = earlier().any(|(it, part)| it.source == Source::Shelf && part.declined);
    if case.order.restocks.is_none() && !is_shelf_refused {
        let taken = earlier()
            .filter(|(it, part)| it.source == Source::Shelf && it.state.covers() && part.store.is_none());
        let on_shelf = from_shelf.saturating_sub(taken.map(|(_, part)| part.units).sum()).min(missing);
        missing -= on_shelf;
        parts.push((Source::Shelf, part(on_shelf, None)));
        for offer in own_offers(item, &case.policy) {
            let claimed = committed.get(&(String::new(), offer.sku.clone())).copied().unwrap_or(0);
            let units = offer.available().saturating_sub(claimed).min(missing);
            missing -= units;
            parts.push((
                Source::Shelf,
                Line { sku: offer.sku.clone(), store: Some(offer.supplier_id), ..part(units, None) },
            ));
        }
    }
    for quote in &quotes {
        let claimed =
            committed.get(&(quote.account.name.clone(), quote.offer.sku.clone())).copied().unwrap_or(0);
        let units = quote.offer.available().saturating_sub(claimed).min(missing);
        if units >= quote.offer.minimum() {
            missing -= units;
            parts.push((from(quote), part(units, Some(quote))));
        }
    }
    // The figures may be behind, so the best supplier is asked before the owner is.
    parts.push((quotes.first().map_or(Source::Nobody, from), part(missing, quotes.first())));
    parts.retain(|(_, part)| part.units > 0);
    parts
}

/// Suppliers take firearms and other goods on separate orders.
fn add(case: &mut Case, source: Source, part: Line) -> Result<()> {
    let (lane, now) = (lane(&case.order, &part), case.now());
    let state = if source == Source::Shelf { State::InStore } else { State::Waiting };
    let has_room = |it: &&mut Purchase| {
        let is_untouched =
            (it.state.is_unsent() || it.state == state) && it.approved.is_none() && it.sending.attempts == 0;
        is_untouched
            && !it.doubted
            && it.source == source
            && it.lane == lane
            && it.is_regulated() == part.is_regulated()
    };
    if let Some(purchase) = case.purchases.iter_mut().find(has_room) {
        match purchase.lines.iter_mut().find(|line| line.line_id == part.line_id && line.sku == part.sku) {
            Some(same) => same.units += part.units,
            None => purchase.lines.push(part),
        }
        return Ok(());
    }
    let refusal = case
        .purchases
        .iter()
        .rfind(|it| it.lines.iter().any(|line| line.line_id == part.line_id && line.declined));
    let problem =
        refusal.filter(|_| source == Source::Nobody).map(|it| it.problem.clone()).unwrap_or_default();
    let (number, order_id) = (Purchase::new_number(case.order.id)?, case.order.id);
    case.purchases.push(Purchase {
        number,
        order_id,
        source,
        lane,
        state,
        lines: vec![part],
        created_at: now,
        restocks: case.order.restocks.clone(),
        problem,
        ..Purchase::default()
    });
    Ok(())
}
