//! Finding terms by name, making those that the shop lacks, and keeping their counts.

use std::collections::{BTreeMap, HashMap};

use super::html;
use crate::{
    db::{Db, Rows},
    model::Result,
};

/// Deeper than any real tree, and a stop for one that loops.
const MAX_DEPTH: usize = 20;

/// One taxonomy.
pub struct Terms {
    pub taxonomy: String,
    by_id: HashMap<u64, Term>,
    /// By term id: the name, as HTML, and the slug.
    spellings: HashMap<u64, (String, String)>,
    by_name: HashMap<String, Term>,
    by_slug: HashMap<String, Term>,
    /// By term id: published products added to the term, and visible ones added to it or under it.
    gains: BTreeMap<u64, (u64, u64)>,
}

#[derive(Clone, Copy)]
#[expect(clippy::struct_field_names, reason = "WordPress's own names")]
pub struct Term {
    pub term_taxonomy_id: u64,
    pub term_id: u64,
    parent: u64,
}

impl Terms {
    pub async fn load(db: &mut Db, taxonomy: &str) -> Result<Self> {
        let rows: Vec<(u64, u64, u64, String, String)> = db
            .rows(
                "SELECT term_taxonomy_id, term_id, parent, name, slug
                 FROM {wp:term_taxonomy} JOIN {wp:terms} USING (term_id)
                 WHERE taxonomy = ?
                 ORDER BY parent DESC, term_id DESC",
                &[&taxonomy],
            )
            .await?;
        let mut terms = Self {
            taxonomy: taxonomy.into(),
            spellings: HashMap::new(),
            by_id: HashMap::new(),
            by_name: HashMap::new(),
            by_slug: HashMap::new(),
            gains: BTreeMap::new(),
        };
        for (term_taxonomy_id, term_id, parent, name, slug) in rows {
            terms.remember(Term { term_taxonomy_id, term_id, parent }, &name, slug);
        }
        Ok(terms)
    }

    pub fn with_id(&self, term_id: &str) -> Option<Term> {
        self.by_id.get(&term_id.parse().ok()?).copied()
    }

    pub fn with_slug(&self, slug: &str) -> Option<Term> {
        self.by_slug.get(slug).copied()
    }

    pub fn name(&self, term: Term) -> &str {
        self.spellings.get(&term.term_id).map_or("", |(name, _)| name)
    }

    pub fn slug(&self, term: Term) -> &str {
        self.spellings.get(&term.term_id).map_or("", |(_, slug)| slug)
    }

    /// Each with its term id.
    pub fn names(&self) -> impl Iterator<Item = (u64, &str)> {
        self.spellings.iter().map(|(id, (name, _))| (*id, name.as_str()))
    }

    /// Matching on the slug too means that a term the owner has renamed keeps getting its products.
    pub fn find(&self, text: &str, slug: &str) -> Option<Term> {
        self.by_name.get(&name(text).to_lowercase()).copied().or_else(|| self.with_slug(slug))
    }

    pub async fn find_or_create(&mut self, db: &mut Db, text: &str) -> Result<Option<Term>> {
        self.find_or_create_as(db, text, html::slug(text)).await
    }

    pub async fn find_or_create_as(&mut self, db: &mut Db, text: &str, slug: String) -> Result<Option<Term>> {
        let found = self.find(text, &slug);
        if found.is_some() || slug.is_empty() {
            return Ok(found);
        }
        let name = name(text);
        let term_id = db.insert("INSERT INTO {wp:terms} (name, slug) VALUES (?, ?)", &[&name, &slug]).await?;
        let insert = "INSERT INTO {wp:term_taxonomy} (term_id, taxonomy, description) VALUES (?, ?, '')";
        let term = Term {
            term_taxonomy_id: db.insert(insert, &[&term_id, &self.taxonomy]).await?,
            term_id,
            parent: 0,
        };
        self.remember(term, &name, slug);
        Ok(Some(term))
    }

    /// Notes a new published product that has `term`, and no other term of its lineage.
    pub fn count(&mut self, term: Term, is_visible: bool) {
        self.gains.entry(term.term_id).or_default().0 += 1;
        let lineage = std::iter::successors(Some(term), |term| self.by_id.get(&term.parent).copied());
        for ancestor in lineage.take(MAX_DEPTH) {
            self.gains.entry(ancestor.term_id).or_default().1 += u64::from(is_visible);
        }
    }

    /// Adds to the counts, which is hundreds of times faster than WooCommerce's recount. Returns the term ids.
    pub async fn save_counts(&self, db: &mut Db) -> Result<Vec<u64>> {
        let mut rows = Rows::default();
        for (term, (published, _)) in
            self.gains.iter().filter_map(|(id, gain)| Some((self.by_id.get(id)?, gain)))
        {
            rows.push(&[&term.term_taxonomy_id, &term.term_id, &self.taxonomy, &"", published]);
        }
        let add = "
            INSERT INTO {wp:term_taxonomy} (term_taxonomy_id, term_id, taxonomy, description, count) VALUES ?
            ON DUPLICATE KEY UPDATE count = count + VALUES(count)";
        db.write_rows(add, &rows).await?;
        let ids: Vec<u64> = self.gains.keys().copied().collect();
        if matches!(self.taxonomy.as_str(), "product_cat" | "product_brand") {
            self.save_visible_counts(db, &ids).await?;
        }
        Ok(ids)
    }

    /// WooCommerce keeps a second count, of what shoppers can see.
    async fn save_visible_counts(&self, db: &mut Db, ids: &[u64]) -> Result<()> {
        let key = format!("product_count_{}", self.taxonomy);
        let select = "SELECT term_id, meta_id FROM {wp:termmeta} WHERE term_id IN (?) AND meta_key = ?";
        let stored: HashMap<u64, u64> = db.rows(select, &[&ids, &key]).await?.into_iter().collect();
        let mut rows = Rows::default();
        for (id, (_, visible)) in &self.gains {
            rows.push(&[&stored.get(id), id, &key, visible]);
        }
        let add = "
            INSERT INTO {wp:termmeta} (meta_id, term_id, meta_key, meta_value) VALUES ?
            ON DUPLICATE KEY UPDATE meta_value = CONCAT('0', meta_value) + VALUES(meta_value)";
        db.write_rows(add, &rows).await
    }

    fn remember(&mut self, term: Term, name: &str, slug: String) {
        self.by_id.insert(term.term_id, term);
        self.by_name.insert(name.to_lowercase(), term);
        self.by_slug.insert(slug.clone(), term);
        self.spellings.insert(term.term_id, (name.into(), slug));
    }
}

fn name(text: &str) -> String {
    html::escape(text).chars().take(200).collect()
}
