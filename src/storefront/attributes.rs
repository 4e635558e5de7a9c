//! The shop's global colour and size attributes, which its filters work on.

use std::{collections::HashMap, fmt::Write};

use super::{
    html,
    sizes::SizeRank,
    terms::{Term, Terms},
};
use crate::{
    db::{Db, Rows},
    model::{Error, Result},
};

/// WooCommerce reads a blank value as "any", which would sell one part under every colour.
const UNNAMED: &str = "Standard";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Axis {
    Colour,
    Size,
}

/// What tells a variation from the others: a value for each attribute that its parent varies by.
pub type Choice = Vec<(Axis, String)>;

pub struct Attributes {
    colour: Attribute,
    size: Attribute,
}

pub(super) struct Attribute {
    name: String,
    pub label: String,
    is_stored: bool,
    pub terms: Terms,
}

impl Attributes {
    /// Writes nothing: an attribute that the shop lacks is made with its first term.
    pub async fn load(db: &mut Db) -> Result<Self> {
        Ok(Self {
            colour: Attribute::load(db, "Color", &["color", "colour", "colors", "colours"]).await?,
            size: Attribute::load(db, "Size", &["size", "sizes"]).await?,
        })
    }

    /// The meta that a variation has, or would have, for this choice.
    pub(super) fn meta(&self, choice: &Choice) -> Vec<(String, String)> {
        let row = |(axis, value): &(Axis, String)| {
            let (terms, (name, slug)) = (&self.on(*axis).terms, spelling(value));
            (self.meta_key(*axis), terms.find(name, &slug).map_or(slug, |term| terms.slug(term).into()))
        };
        choice.iter().map(row).collect()
    }

    pub(super) fn meta_key(&self, axis: Axis) -> String {
        format!("attribute_{}", self.on(axis).terms.taxonomy)
    }

    pub(super) fn on(&self, axis: Axis) -> &Attribute {
        if axis == Axis::Colour { &self.colour } else { &self.size }
    }

    pub(super) fn on_mut(&mut self, axis: Axis) -> &mut Attribute {
        if axis == Axis::Colour { &mut self.colour } else { &mut self.size }
    }

    /// The parent's `_product_attributes`, in PHP's serial form.
    pub(super) fn declaration(&self, choice: &Choice) -> String {
        let mut serial = format!("a:{}:{{", choice.len());
        for (position, (axis, _)) in choice.iter().enumerate() {
            let taxonomy = &self.on(*axis).terms.taxonomy;
            let name = format!(r#"s:{}:"{taxonomy}";"#, taxonomy.len());
            let _ = write!(
                serial,
                r#"{name}a:6:{{s:4:"name";{name}s:5:"value";s:0:"";s:8:"position";i:{position};"#
            );
            serial.push_str(r#"s:10:"is_visible";i:1;s:12:"is_variation";i:1;s:11:"is_taxonomy";i:1;}"#);
        }
        serial + "}"
    }

    /// Gives a place to each size that has none, and keeps the order of those that have. Returns the terms moved.
    pub(super) async fn order_sizes(&self, db: &mut Db) -> Result<Vec<u64>> {
        let sizes: HashMap<u64, SizeRank> =
            self.size.terms.names().map(|(id, name)| (id, SizeRank::of(name))).collect();
        let mut ids: Vec<u64> = sizes.keys().copied().collect();
        let select = "
            SELECT term_id, meta_id, CAST(COALESCE(meta_value, '0') + 0 AS SIGNED)
            FROM {wp:termmeta}
            WHERE term_id IN (?) AND meta_key = 'order'";
        let stored: Vec<(u64, u64, i64)> = db.rows(select, &[&ids]).await?;
        let stored: HashMap<u64, (u64, i64)> =
            stored.into_iter().map(|(id, row, place)| (id, (row, place))).collect();
        let place = |id: &u64| stored.get(id).map_or(0, |(_, place)| *place);
        ids.sort_by_key(|id| (place(id), sizes.get(id)));
        let (unplaced, mut order): (Vec<u64>, Vec<u64>) = ids.into_iter().partition(|id| place(id) == 0);
        if unplaced.is_empty() {
            return Ok(Vec::new());
        }
        for id in unplaced {
            let before = order.iter().rposition(|other| sizes.get(other) <= sizes.get(&id));
            order.insert(before.map_or(0, |at| at + 1), id);
        }
        let mut rows = Rows::default();
        for (place, id) in (1_u64..).zip(&order) {
            rows.push(&[&stored.get(id).map(|(row, _)| row), id, &"order", &place]);
        }
        let save = "
            INSERT INTO {wp:termmeta} (meta_id, term_id, meta_key, meta_value) VALUES ?
            ON DUPLICATE KEY UPDATE meta_value = VALUES(meta_value)";
        db.write_rows(save, &rows).await.map(|()| order)
    }
}

impl Attribute {
    /// The oldest that fits, so that the choice never changes. WooCommerce would encode a name that is not ASCII.
    async fn load(db: &mut Db, label: &str, names: &[&str]) -> Result<Self> {
        let select = "
            SELECT attribute_name, COALESCE(attribute_label, attribute_name)
            FROM {wp:woocommerce_attribute_taxonomies}
            WHERE (attribute_name IN (?) OR attribute_label IN (?)) AND attribute_name REGEXP '^[a-z0-9_-]+$'
            ORDER BY attribute_id";
        let stored: Option<(String, String)> = db.row(select, &[&names, &names]).await?;
        let is_stored = stored.is_some();
        let (name, label) = stored.unwrap_or_else(|| (label.to_lowercase(), label.into()));
        Ok(Self { terms: Terms::load(db, &format!("pa_{name}")).await?, name, label, is_stored })
    }

    pub async fn term(&mut self, db: &mut Db, value: &str) -> Result<Term> {
        if !self.is_stored {
            let insert = "
                INSERT INTO {wp:woocommerce_attribute_taxonomies}
                    (attribute_name, attribute_label, attribute_type, attribute_orderby, attribute_public)
                VALUES (?, ?, 'select', 'menu_order', 0)";
            db.execute(insert, &[&self.name, &self.label]).await?;
            self.is_stored = true;
        }
        let (name, slug) = spelling(value);
        let term = self.terms.find_or_create_as(db, name, slug).await?;
        term.ok_or_else(|| Error::Internal(format!("the attribute value {name} has no slug")))
    }
}

/// A value's name and slug. `XL+` is not `XL`.
fn spelling(value: &str) -> (&str, String) {
    match html::slug(&value.replace('+', " plus ")) {
        slug if slug.is_empty() => (UNNAMED, html::slug(UNNAMED)),
        slug => (value, slug),
    }
}
