//! A variable product as far as adding variations to it goes.

use std::collections::{HashMap, HashSet};

use super::attributes::{Attributes, Choice};
use crate::{
    db::Db,
    model::{ProductId, Result},
};

/// The default is one that has yet to be made.
#[derive(Clone, Default)]
pub struct Family {
    pub id: ProductId,
    pub is_trashed: bool,
    /// Whether any of its variations is a listing's.
    pub is_listed: bool,
    /// As HTML.
    pub(super) title: String,
    pub(super) is_published: bool,
    pub(super) last_place: i64,
    /// Term taxonomy ids.
    pub(super) terms: HashSet<u64>,
    /// Its `_product_attributes`, in PHP's serial form.
    declaration: String,
    /// The `attribute_` meta of each variation.
    choices: Vec<Vec<(String, String)>>,
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Misfit {
    #[error("its style's product varies by other attributes")]
    OtherAttributes,
    #[error("its style's product already has a variation of that colour and size")]
    Taken,
}

impl Family {
    /// Those of `ids` that are still variable products.
    pub async fn load(db: &mut Db, ids: &[ProductId]) -> Result<HashMap<ProductId, Self>> {
        if ids.is_empty() {
            return Ok(HashMap::new());
        }
        let rows: Vec<(ProductId, String, String, u64, bool)> = db
            .rows(
                "SELECT ID, post_title, post_status, term_taxonomy_id, taxonomy = 'product_type' AND slug = 'variable'
                 FROM {wp:posts} FORCE INDEX (PRIMARY)
                 STRAIGHT_JOIN {wp:term_relationships} ON object_id = ID
                 JOIN {wp:term_taxonomy} USING (term_taxonomy_id)
                 JOIN {wp:terms} USING (term_id)
                 WHERE ID IN (?)",
                &[&ids],
            )
            .await?;
        let mut families = HashMap::new();
        for (id, title, status, ..) in rows.iter().filter(|(.., is_variable)| *is_variable) {
            let (is_trashed, is_published) = (status == "trash", status == "publish");
            families.insert(
                *id,
                Self { id: *id, title: title.clone(), is_trashed, is_published, ..Self::default() },
            );
        }
        for (id, _, _, term, _) in rows {
            families.entry(id).and_modify(|family| family.terms.extend([term]));
        }
        let select = "
            SELECT post_id, COALESCE(meta_value, '') FROM {wp:postmeta} FORCE INDEX (post_id)
            WHERE post_id IN (?) AND meta_key = '_product_attributes'";
        for (id, declaration) in db.rows(select, &[&ids]).await? {
            families.entry(id).and_modify(|family| family.declaration = declaration);
        }
        read_variations(db, &mut families).await.map(|()| families)
    }

    /// Whether its variations differ in just the attributes of `choice`.
    pub fn varies_as(&self, choice: &Choice, attributes: &Attributes) -> bool {
        let keys: Vec<String> = choice.iter().map(|(axis, _)| attributes.meta_key(*axis)).collect();
        let has_keys = |taken: &Vec<(String, String)>| {
            taken.len() == keys.len() && taken.iter().all(|(key, _)| keys.contains(key))
        };
        self.choices.iter().all(has_keys)
            && (self.id == 0
                || choice.iter().all(|(axis, _)| self.offers(&attributes.on(*axis).terms.taxonomy)))
    }

    /// Whether a shopper chooses by this attribute. Variations keep their meta for one that the owner has taken away.
    fn offers(&self, taxonomy: &str) -> bool {
        let entry = self.declaration.split_once(&format!(r#""{taxonomy}";a:"#));
        let flag = entry.and_then(|(_, rest)| rest.split_once(r#""is_variation";"#)?.1.split_once(';'));
        flag.is_some_and(|(flag, _)| flag.trim_end_matches('"').ends_with('1'))
    }

    /// Reserves `choice` for a new variation, if a shopper could tell it from the others.
    pub fn admit(&mut self, choice: &Choice, attributes: &Attributes) -> Result<(), Misfit> {
        let wanted = attributes.meta(choice);
        let is_same =
            |taken: &Vec<(String, String)>| taken.iter().all(|row| row.1.is_empty() || wanted.contains(row));
        if !self.varies_as(choice, attributes) {
            return Err(Misfit::OtherAttributes);
        } else if self.choices.iter().any(is_same) {
            return Err(Misfit::Taken);
        }
        self.choices.push(wanted);
        Ok(())
    }
}

async fn read_variations(db: &mut Db, families: &mut HashMap<ProductId, Family>) -> Result<()> {
    type Row = (ProductId, ProductId, i64, bool, String, String);
    let ids: Vec<ProductId> = families.keys().copied().collect();
    let mut rows: Vec<Row> = db
        .rows(
            "SELECT ID, post_parent, menu_order, listing.item IS NOT NULL, meta_key, COALESCE(meta_value, '')
             FROM {wp:posts} FORCE INDEX (post_parent)
             LEFT JOIN {listings} AS listing ON listing.product_id = ID
             STRAIGHT_JOIN {wp:postmeta} ON post_id = ID AND CAST(meta_key AS BINARY) LIKE 'attribute\\_%'
             WHERE post_parent IN (?) AND post_type = 'product_variation'",
            &[&ids],
        )
        .await?;
    rows.sort_by_key(|(id, ..)| *id);
    for rows in rows.chunk_by(|a, b| a.0 == b.0) {
        if let Some((_, parent, place, is_listed, ..)) = rows.first()
            && let Some(family) = families.get_mut(parent)
        {
            family.last_place = family.last_place.max(*place);
            family.is_listed |= is_listed;
            family.choices.push(rows.iter().map(|(.., key, slug)| (key.clone(), slug.clone())).collect());
        }
    }
    Ok(())
}
