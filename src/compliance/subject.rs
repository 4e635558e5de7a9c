//! All that is known of what one line of a cart is.

use std::collections::HashMap;

use mysql_async::{Deserialized, prelude::FromRow};

use crate::{
    catalog::{ItemKey, accounts::Account, skus::ItemsBySku},
    db::Db,
    model::{
        Details, Gtin, OrderLine, ProductId, Result, SupplierId, UnixTime,
        restriction::{Limit, Restriction, Scope},
    },
    storefront::facts::{self, Filing},
};

#[derive(Debug, Clone, Default)]
pub struct Subject {
    pub filing: Filing,
    /// It is a product of the shop's that no listing ties to a supplier. Unmarked, it needs no dealer.
    pub is_unlisted: bool,
    /// One for each offer of it, withdrawn or not, and one for what was said before.
    pub claims: Vec<Claim>,
}

/// What one supplier says of an item.
#[derive(Debug, Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub struct Claim {
    /// It is a report of the owner's own stores, whose silence casts no doubt on the owner's own product.
    pub is_own: bool,
    pub brand: String,
    pub category: String,
    pub needs_dealer: Option<bool>,
    pub nfa: bool,
    pub needs_signature: bool,
    pub restrictions: Vec<Restriction>,
    /// The supplier still carries it and its restrictions are current, so that having none for a place means something.
    pub gives_restrictions: bool,
    /// From a supplier that sends restrictions, a refusal to drop-ship is one too. Another's is its own business.
    pub bars_drop_ship: bool,
}

#[derive(FromRow)]
struct OfferRow {
    item: ItemKey,
    supplier_id: SupplierId,
    brand: String,
    category: String,
    ffl_required: Option<bool>,
    nfa: bool,
    drop_ships: bool,
    #[mysql(json)]
    details: Details,
    restrictions: Option<Deserialized<Vec<Restriction>>>,
    is_carried: bool,
}

impl Subject {
    /// One for each line. A line that names nothing known has no claims, and so may need a dealer.
    pub async fn load(db: &mut Db, lines: &[OrderLine]) -> Result<Vec<Self>> {
        let products: Vec<ProductId> =
            lines.iter().map(|line| line.product_id).filter(|id| *id != 0).collect();
        let filings = facts::filings(db, &products).await?;
        let lineages: Vec<ProductId> =
            filings.values().flat_map(|filing| filing.lineage.clone()).chain(products).collect();
        let select = "SELECT product_id, item FROM {listings} WHERE product_id IN (?)";
        let listings: HashMap<ProductId, ItemKey> =
            db.rows(select, &[&lineages]).await?.into_iter().collect();
        let select = "SELECT product_id, item FROM {past_listings} WHERE product_id IN (?)";
        let former: Vec<(ProductId, ItemKey)> = db.rows(select, &[&lineages]).await?;
        let unlisted = filings.iter().filter(|(id, _)| !listings.contains_key(id));
        let by_sku = ItemsBySku::load(db, unlisted.map(|(_, filing)| &filing.sku)).await?;
        let named = named_items(db, lines).await?;

        let identify = |line: &OrderLine| {
            let found = filings.get(&line.product_id);
            let filing = found
                .cloned()
                .unwrap_or_else(|| Filing { lineage: vec![line.product_id], ..Filing::default() });
            let mut keys: Vec<ItemKey> =
                filing.lineage.iter().filter_map(|id| listings.get(id)).cloned().collect();
            keys.extend(named.get(&(line.supplier.clone(), line.sku.clone())).cloned());
            let is_unlisted = found.is_some() && keys.is_empty();
            // The owner's own product is the same thing as a supplier's that has its barcode.
            keys.extend(filing.gtin.map(|gtin| gtin.to_string()).filter(|gtin| !keys.contains(gtin)));
            let has_no_other_barcode = |item: &&ItemKey| filing.gtin.and(Gtin::parse(item)).is_none();
            let by_sku = by_sku.get(&filing.sku).into_iter().flatten().filter(has_no_other_barcode);
            let former = former.iter().filter(|(id, _)| filing.lineage.contains(id)).map(|(_, item)| item);
            let likely = by_sku.chain(former).filter(|item| !keys.contains(item)).cloned().collect();
            (Self { filing, is_unlisted, claims: Vec::new() }, [keys, likely])
        };
        let identified: Vec<(Self, [Vec<ItemKey>; 2])> = lines.iter().map(identify).collect();
        let keys: Vec<&ItemKey> = identified.iter().flat_map(|(_, keys)| keys).flatten().collect();
        let claims = claims(db, &keys).await?;
        let complete = |(subject, keys): (Self, [Vec<ItemKey>; 2])| {
            let [mut certain, mut likely] = keys.map(|keys| {
                keys.iter().filter_map(|key| claims.get(key)).flatten().cloned().collect::<Vec<_>>()
            });
            // A SKU or an old listing must not clear what a supplier says of the item itself.
            if certain.iter().any(|claim| !claim.is_own) {
                likely.retain(|claim| claim.nfa || claim.needs_dealer == Some(true));
            }
            certain.append(&mut likely);
            Self { claims: certain, ..subject }
        };
        Ok(identified.into_iter().map(complete).collect())
    }

    /// Yes if any supplier says or has said so; otherwise no if any says so; otherwise unknown.
    pub fn needs_dealer(&self) -> Option<bool> {
        let said =
            self.claims.iter().filter_map(|claim| claim.nfa.then_some(true).or(claim.needs_dealer)).max();
        said.or((self.is_unlisted && self.claims.iter().all(|claim| claim.is_own)).then_some(false))
    }

    pub fn restrictions(&self) -> impl Iterator<Item = &Restriction> {
        self.claims.iter().flat_map(|claim| &claim.restrictions)
    }
}

/// By supplier and SKU, the items of the lines that name an offer.
async fn named_items(db: &mut Db, lines: &[OrderLine]) -> Result<HashMap<(String, String), ItemKey>> {
    let skus: Vec<&String> =
        lines.iter().filter(|line| !line.supplier.is_empty()).map(|line| &line.sku).collect();
    if skus.is_empty() {
        return Ok(HashMap::new());
    }
    let rows: Vec<(String, String, ItemKey)> = db
        .rows(
            "SELECT supplier.name, sku, item
             FROM {suppliers} AS supplier
             STRAIGHT_JOIN {offers} FORCE INDEX (PRIMARY) ON supplier_id = supplier.id
             WHERE sku IN (?)",
            &[&skus],
        )
        .await?;
    Ok(rows.into_iter().map(|(supplier, sku, item)| ((supplier, sku), item)).collect())
}

async fn claims(db: &mut Db, items: &[&ItemKey]) -> Result<HashMap<ItemKey, Vec<Claim>>> {
    // First, so that an edition which finishes meanwhile is not believed of rows that were read before it.
    let accounts = Account::all(db).await?;
    let offers: Vec<OfferRow> = db
        .rows(
            "SELECT item, supplier_id, brand, category, ffl_required, nfa, drop_ships, details, restrictions,
                    (SELECT MAX(present) AND NOT MAX(present AND discontinued)
                     FROM {figures}
                     WHERE supplier_id = offer.supplier_id AND sku = offer.sku) IS TRUE AS is_carried
             FROM {offers} AS offer FORCE INDEX (item)
             LEFT JOIN {restrictions} USING (supplier_id, sku)
             WHERE item IN (?)",
            &[&items],
        )
        .await?;
    let select = "SELECT item, ffl_required, nfa, category FROM {regulated} WHERE item IN (?)";
    let kept: Vec<(ItemKey, Option<bool>, bool, String)> = db.rows(select, &[&items]).await?;
    let mut claims: HashMap<ItemKey, Vec<Claim>> = HashMap::new();
    for offer in offers {
        let account = accounts.iter().find(|account| account.id == offer.supplier_id);
        claims.entry(offer.item.clone()).or_default().push(Claim::new(offer, account, db.now()));
    }
    for (item, needs_dealer, nfa, category) in kept {
        claims.entry(item).or_default().push(Claim { category, needs_dealer, nfa, ..Claim::default() });
    }
    Ok(claims)
}

impl Claim {
    fn new(offer: OfferRow, account: Option<&Account>, now: UnixTime) -> Self {
        let whole = |state| Restriction(state, Scope::State, String::new(), Limit::Block);
        let mut restrictions: Vec<Restriction> =
            offer.details.restricted_states.into_iter().map(whole).collect();
        restrictions.extend(offer.restrictions.into_iter().flat_map(|Deserialized(list)| list));
        Self {
            is_own: account.is_some_and(|account| account.kind.is_own_stock),
            brand: offer.brand,
            category: offer.category,
            needs_dealer: offer.ffl_required,
            nfa: offer.nfa,
            needs_signature: offer.details.adult_signature,
            restrictions,
            gives_restrictions: offer.is_carried
                && account.is_some_and(|it| it.has_current_restrictions(now)),
            bars_drop_ship: !offer.drop_ships && account.is_some_and(Account::sends_restrictions),
        }
    }
}
