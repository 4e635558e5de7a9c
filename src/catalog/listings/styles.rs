//! Which variable product each part is listed under.

use std::collections::{BTreeMap, HashMap};

use mysql_async::Deserialized;

use crate::{
    catalog::{
        Filter, Policy,
        item::{Item, Offer},
    },
    db::{Db, Json, Rows},
    model::{Part, ProductId, Result, SupplierId},
    storefront::{Attributes, Axis, Brood, Choice, Family},
};

/// A supplier, and its id for the style.
pub type StyleKey = (SupplierId, String);

pub const REMOVED: &str = "you deleted or unlisted its product";

/// A style that is, or was, in the shop.
pub struct ListedStyle {
    parent_id: ProductId,
    /// What a part must pass to join unasked.
    pub joining: Option<Filter>,
}

impl ListedStyle {
    /// Those that these items are parts of.
    pub async fn load(db: &mut Db, items: &[&Item]) -> Result<HashMap<StyleKey, Self>> {
        type Row = (SupplierId, String, ProductId, Option<Deserialized<Filter>>);
        let Some((suppliers, styles)) = names(items) else { return Ok(HashMap::new()) };
        let select = "
            SELECT supplier_id, style, parent_id, joining FROM {styles} WHERE supplier_id IN (?) AND style IN (?)";
        let rows: Vec<Row> = db.rows(select, &[&suppliers, &styles]).await?;
        let entry = |(supplier, style, parent_id, joining): Row| {
            ((supplier, style), Self { parent_id, joining: joining.map(|filter| filter.0) })
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    /// Notes the parents that the owner's own variations have. A style that has one in the shop keeps it.
    pub async fn adopt(db: &mut Db, variations: &[(&Item, ProductId)]) -> Result<()> {
        let mut rows = Rows::default();
        for (item, parent) in variations {
            for ((supplier, style), ..) in parts_of(item) {
                rows.push(&[&supplier, &style, parent]);
            }
        }
        let adopt = "
            INSERT INTO {styles} (supplier_id, style, parent_id) VALUES ?
            ON DUPLICATE KEY UPDATE
                parent_id = IF(EXISTS (SELECT 1 FROM {wp:posts} WHERE ID = parent_id), parent_id, VALUES(parent_id))";
        db.write_rows(adopt, &rows).await
    }
}

/// The offers for this item that are parts and could be listed as such.
pub fn parts_of(item: &Item) -> impl Iterator<Item = (StyleKey, &Offer, &Part)> {
    item.offers.iter().filter(|offer| !offer.withdrawn).filter_map(|offer| {
        let part = offer.part.as_deref().filter(|part| part.flag.is_none())?;
        Some(((offer.supplier_id, part.style.clone()), offer, part))
    })
}

fn labels(part: &Part) -> impl Iterator<Item = (Axis, String)> {
    [(Axis::Colour, part.colour.clone()), (Axis::Size, part.size.clone())].into_iter()
}

async fn dropped(db: &mut Db, parents: &[ProductId]) -> Result<HashMap<StyleKey, Choice>> {
    let select = "
        SELECT STRAIGHT_JOIN supplier_id, part, listing.item IS NOT NULL
        FROM {styles} JOIN {parts} FORCE INDEX (style) USING (supplier_id, style)
        JOIN {offers} AS offer FORCE INDEX (PRIMARY) USING (supplier_id, sku)
        LEFT JOIN {listings} AS listing ON listing.item = offer.item
        LEFT JOIN {removed} AS removed ON removed.item = offer.item
        WHERE parent_id IN (?) AND COALESCE(listing.item, removed.item) IS NOT NULL
        ORDER BY 3";
    let parts: Vec<(SupplierId, Deserialized<Part>, bool)> = db.rows(select, &[&parents]).await?;
    let mut dropped: HashMap<StyleKey, Choice> = HashMap::new();
    for (supplier, Deserialized(part), is_listed) in parts {
        let known = dropped.entry((supplier, part.style.clone())).or_default();
        known.retain(|label| labels(&part).all(|own| own != *label));
        known.extend(labels(&part).filter(|_| !is_listed));
    }
    Ok(dropped)
}

fn names(items: &[&Item]) -> Option<(Vec<SupplierId>, Vec<String>)> {
    let mut keys: Vec<StyleKey> = items.iter().flat_map(|item| parts_of(item)).map(|(key, ..)| key).collect();
    keys.sort_unstable();
    keys.dedup();
    Some(keys.into_iter().unzip()).filter(|(suppliers, _): &(Vec<_>, _)| !suppliers.is_empty())
}

/// The styles of one batch of items.
pub struct Styles {
    pub attributes: Attributes,
    pub styles: BTreeMap<StyleKey, Style>,
}

#[derive(Default)]
pub struct Style {
    /// What its parts differ in. A style of one part has none, and is a simple product.
    axes: Vec<Axis>,
    was_listed: bool,
    /// The colours and sizes whose every variation the owner has deleted or unlisted.
    dropped: Choice,
    pub brood: Brood,
}

/// Where a part belongs.
pub struct Home<'a> {
    pub style: StyleKey,
    pub offer: &'a Offer,
    pub choice: Choice,
}

impl Styles {
    /// `None` if no item is a part.
    pub async fn load(db: &mut Db, items: &[&Item]) -> Result<Option<Self>> {
        let Some((suppliers, names)) = names(items) else { return Ok(None) };
        let shapes: Vec<(SupplierId, String, bool, bool, bool)> = db
            .rows(
                "SELECT supplier_id, style, COUNT(*) > 1,
                        MAX(JSON_UNQUOTE(JSON_EXTRACT(part, '$.colour')) <> ''),
                        MAX(JSON_UNQUOTE(JSON_EXTRACT(part, '$.size')) <> '')
                 FROM {parts} FORCE INDEX (style)
                 WHERE supplier_id IN (?) AND style IN (?)
                 GROUP BY supplier_id, style",
                &[&suppliers, &names],
            )
            .await?;
        let listed = ListedStyle::load(db, items).await?;
        let parents: Vec<ProductId> = listed.values().map(|style| style.parent_id).collect();
        let families = Family::load(db, &parents).await?;
        let mut dropped = dropped(db, &parents).await?;
        let style = |(supplier, name, has_several, has_colour, has_size)| {
            let key = (supplier, name);
            let family = listed.get(&key).and_then(|style| families.get(&style.parent_id)).cloned();
            let axes = [(Axis::Colour, has_colour), (Axis::Size, has_size)];
            let style = Style {
                axes: axes.into_iter().filter(|(_, has)| *has && has_several).map(|(axis, _)| axis).collect(),
                was_listed: listed.contains_key(&key),
                dropped: dropped.remove(&key).unwrap_or_default(),
                brood: Brood { family: family.unwrap_or_default(), ..Brood::default() },
            };
            (key, style)
        };
        Ok(Some(Self {
            attributes: Attributes::load(db).await?,
            styles: shapes.into_iter().map(style).collect(),
        }))
    }

    /// Reserves the item's place in a variable product, or gives the reason that it can have none. `None` is for
    /// a simple product.
    ///
    /// The best offer differs from part to part and from hour to hour, so it has no say in this.
    pub fn place<'a>(
        &mut self,
        item: &'a Item,
        (filter, policy): (Option<&Filter>, &Policy),
        include_removed: bool,
    ) -> Result<Option<Home<'a>>, String> {
        let preference = |(key, offer, _): &(StyleKey, &Offer, &Part)| {
            let style = self.styles.get(key).filter(|style| !style.axes.is_empty())?;
            Some((
                !style.brood.family.is_listed,
                !style.was_listed,
                filter.is_some_and(|it| !it.admits(offer, policy)),
            ))
        };
        let Some((key, offer, part)) =
            parts_of(item).filter(|it| preference(it).is_some()).min_by_key(preference)
        else {
            return Ok(None);
        };
        let Some(Style { axes, was_listed, dropped, brood }) = self.styles.get_mut(&key) else {
            return Ok(None);
        };
        if brood.family.is_trashed {
            return Err("its style's product is in the trash".into());
        } else if *was_listed && !brood.family.is_listed && !include_removed {
            return Err(REMOVED.into());
        }
        let choice: Choice = labels(part).filter(|(axis, _)| axes.contains(axis)).collect();
        if !include_removed && choice.iter().any(|label| dropped.contains(label)) {
            return Err("you deleted or unlisted all of its colour or size".into());
        }
        // The owner may have a product for each colour. Parts that were asked for then get one of their own.
        if filter.is_some() && !brood.family.varies_as(&choice, &self.attributes) {
            (*was_listed, brood.family) = (false, Family::default());
        }
        brood.family.admit(&choice, &self.attributes).map_err(|misfit| misfit.to_string())?;
        Ok(Some(Home { style: key, offer, choice }))
    }

    /// Records the parents of the styles that have gained variations. Without `joining`, each keeps what it had.
    pub async fn save(&self, db: &mut Db, joining: Option<&Filter>) -> Result<()> {
        let mut rows = Rows::default();
        for ((supplier, name), style) in self.styles.iter().filter(|(_, it)| !it.brood.variations.is_empty())
        {
            rows.push(&[supplier, name, &style.brood.family.id, &joining.map(Json)]);
        }
        let save = "
            INSERT INTO {styles} (supplier_id, style, parent_id, joining) VALUES ?
            ON DUPLICATE KEY UPDATE parent_id = VALUES(parent_id), joining = COALESCE(VALUES(joining), joining)";
        db.write_rows(save, &rows).await
    }
}
