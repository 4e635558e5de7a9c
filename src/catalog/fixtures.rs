//! Two accounts, `a` and `b`, that drop-ship ordinary goods, and an item listed as product 7.

use serde_json::{Value, json};

use super::{
    Policy,
    accounts::{Account, FeedState, StoredConnection},
    item::{Item, Offer},
    listings::Hold,
    quote::Quote,
    rules::Rule,
    settings::Settings,
    supply::Supply,
};
use crate::{
    model::{Money, SupplierId, Traits, UnixTime},
    suppliers::KINDS,
};

pub const NOW: UnixTime = 1_800_000_000;

pub fn money(text: &str) -> Money {
    text.parse().unwrap()
}

pub fn rule(json: Value) -> Rule {
    serde_json::from_value(json).unwrap()
}

pub fn policy() -> Policy {
    let account = |(id, name): (SupplierId, &str)| Account {
        id,
        name: name.into(),
        kind: KINDS[0],
        terms: serde_json::from_value(json!({ "lanes": "store,buyer" })).unwrap(),
        feeds: vec![FeedState {
            id,
            spec: &KINDS[0].feeds[0],
            published_at: Some(NOW),
            as_of: Some(NOW),
            reported_stale: false,
        }],
        created_at: NOW,
        stored: StoredConnection::default(),
    };
    Policy {
        accounts: [(1, "a"), (2, "b")].map(account).into(),
        rules: vec![],
        settings: Settings::default(),
        now: NOW,
    }
}

pub fn offer(supplier_id: SupplierId, cost: &str, quantity: u32) -> Offer {
    Offer {
        supplier_id,
        brand: "Zed".into(),
        traits: Traits { ffl_required: Some(false), drop_ships: true, ..Traits::default() },
        cost: Some(money(cost)),
        quantity: Some(quantity),
        as_of: NOW,
        ..Offer::default()
    }
}

pub fn item<const N: usize>(offers: [Offer; N]) -> Item {
    Item { key: "00012345678905".into(), product_id: Some(7), offers: offers.into() }
}

pub fn hold(from_supplier: u32, settled_at: Option<UnixTime>) -> Hold {
    Hold { from_supplier, settled_at, ..Hold::default() }
}

pub fn rank<'a>(item: &'a Item, holds: &[Hold], policy: &'a Policy) -> Vec<Quote<'a>> {
    Supply::of(item, holds, policy).quotes
}
