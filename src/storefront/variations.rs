//! Creating variations in bulk, and the variable products that they belong to.

use super::{
    Family, NewProduct, Shop,
    announce::TouchedTerms,
    attributes::{Attributes, Axis, Choice},
    create::Creation,
    html,
    parents::Summary,
    posts::{self, Post},
    shop::StockStatus,
    sizes::SizeRank,
    terms::Term,
};
use crate::{
    db::{Db, Rows},
    model::{ProductId, Result},
};

/// New variations of one product.
#[derive(Default)]
pub struct Brood {
    pub family: Family,
    /// The parent, if it has to be made. Its price and stock are not used.
    pub parent: Option<NewProduct>,
    pub variations: Vec<NewVariation>,
}

pub struct NewVariation {
    /// The caller's name for it.
    pub key: String,
    pub product: NewProduct,
    pub choice: Choice,
    /// Set when it is made.
    pub id: ProductId,
}

/// Fills in the ids of the new parents and variations. Call inside a transaction.
///
/// A parent that was there already gains its terms here, and its price and stock from [`super::refresh_parents`].
pub async fn create_variations(
    db: &mut Db,
    shop: &Shop,
    attributes: &mut Attributes,
    broods: &mut [&mut Brood],
    draft: bool,
) -> Result<()> {
    if broods.is_empty() {
        return Ok(());
    }
    let mut creation = Creation::begin(db, shop).await?;
    create_parents(db, shop, attributes, &mut creation, broods, draft).await?;

    let (mut posts, mut values) = (Vec::new(), Vec::new());
    for Brood { family, variations, .. } in broods.iter_mut().map(|brood| &mut **brood) {
        for variation in variations {
            let mut terms = Vec::new();
            for (axis, value) in &variation.choice {
                let attribute = attributes.on_mut(*axis);
                let term = attribute.term(db, value).await?;
                if family.terms.insert(term.term_taxonomy_id) {
                    creation.add_term(family.id, term);
                    if family.is_published {
                        attribute.terms.count(term, true);
                    }
                }
                terms.push((*axis, term));
            }
            family.last_place += 1;
            posts.push(post(family, &variation.product.sku, &terms, attributes));
            values.push((family.id, variation, terms));
        }
    }

    let mut filters = Rows::new(db.bulk_syntax());
    for (id, (parent, variation, terms)) in
        posts::insert_variations(db, shop, &posts).await?.into_iter().zip(values)
    {
        variation.id = id;
        let status = creation.add_goods(db, id, &variation.product, Some(parent)).await?;
        for (axis, term) in terms {
            let terms = &attributes.on(axis).terms;
            creation.add_meta(id, &attributes.meta_key(axis), &terms.slug(term));
            filters.push(&[
                &id,
                &parent,
                &terms.taxonomy,
                &term.term_id,
                &true,
                &(status != StockStatus::OutOfStock),
            ]);
        }
    }
    let columns = "product_id, product_or_parent_id, taxonomy, term_id, is_variation_attribute, in_stock";
    db.load("{wp:wc_product_attributes_lookup}", columns, filters).await?;

    let mut touched = TouchedTerms::new();
    for (axis, moved) in [(Axis::Colour, Vec::new()), (Axis::Size, attributes.order_sizes(db).await?)] {
        let terms = &attributes.on(axis).terms;
        touched.insert(terms.taxonomy.clone(), [terms.save_counts(db).await?, moved].concat());
    }
    creation.finish(db, touched).await
}

async fn create_parents(
    db: &mut Db,
    shop: &Shop,
    attributes: &Attributes,
    creation: &mut Creation<'_>,
    broods: &mut [&mut Brood],
    draft: bool,
) -> Result<()> {
    let parents: Vec<&NewProduct> = broods.iter().filter_map(|brood| brood.parent.as_ref()).collect();
    let ids = posts::insert_products(db, shop, &parents, draft).await?;
    for (id, brood) in ids.into_iter().zip(broods.iter_mut().filter(|brood| brood.parent.is_some())) {
        let Brood { family, parent: Some(parent), variations } = brood else { continue };
        (family.id, family.title, family.is_published) = (id, html::escape(&parent.title), !draft);
        let mut summary = Summary::default();
        for NewVariation { product, .. } in &*variations {
            summary.add(shop, Some(product.price), shop.stock_status(product.stock, false));
        }
        creation.add_parent(id, &parent.sku, &summary);
        if let Some(first) = variations.first() {
            creation.add_meta(id, "_product_attributes", &attributes.declaration(&first.choice));
        }
        creation.file(db, id, parent, "variable", summary.status, draft).await?;
    }
    Ok(())
}

/// WooCommerce rewrites, at each reading, a title that is not the one it would give.
fn post(family: &Family, sku: &str, terms: &[(Axis, Term)], attributes: &Attributes) -> Post {
    let values =
        || terms.iter().map(|(axis, term)| (attributes.on(*axis), attributes.on(*axis).terms.name(*term)));
    let is_bare = terms.len() > 1 && values().any(|(attribute, _)| attribute.terms.taxonomy.contains('-'));
    let names: Vec<&str> = values().map(|(_, name)| name).collect();
    let summary: Vec<String> =
        values().map(|(attribute, name)| format!("{}: {name}", attribute.label)).collect();
    Post {
        title: if is_bare {
            family.title.clone()
        } else {
            format!("{} - {}", family.title, names.join(", "))
        },
        slug: html::slug(&format!("{} {sku}", family.id)),
        excerpt: summary.join(", "),
        parent: Some((family.id, family.last_place)),
        ..Post::default()
    }
}

impl NewVariation {
    /// By colour, and then from small to large.
    pub fn rank(&self) -> impl Ord + use<> {
        let value = |wanted| self.choice.iter().find(|(axis, _)| *axis == wanted).map(|(_, value)| value);
        (value(Axis::Colour).cloned(), value(Axis::Size).map(|size| SizeRank::of(size)))
    }
}
