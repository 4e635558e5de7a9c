//! Finding categories and brands by name, and making those that the shop lacks.

use std::collections::HashMap;

use super::html;
use crate::{db::Db, model::Result};

/// The terms of one taxonomy, as term taxonomy ids.
pub struct Terms {
    taxonomy: &'static str,
    by_name: HashMap<String, u64>,
    by_slug: HashMap<String, u64>,
    by_term_id: HashMap<u64, u64>,
}

impl Terms {
    pub async fn load(db: &mut Db, taxonomy: &'static str) -> Result<Self> {
        let rows: Vec<(u64, u64, String, String)> = db
            .rows(
                "SELECT term_taxonomy_id, term_id, name, slug
                 FROM {wp:term_taxonomy} JOIN {wp:terms} USING (term_id)
                 WHERE taxonomy = ?
                 ORDER BY parent DESC, term_id DESC",
                &[&taxonomy],
            )
            .await?;
        Ok(Self {
            taxonomy,
            by_name: rows.iter().map(|(id, _, name, _)| (name.to_lowercase(), *id)).collect(),
            by_term_id: rows.iter().map(|(id, term_id, ..)| (*term_id, *id)).collect(),
            by_slug: rows.into_iter().map(|(id, _, _, slug)| (slug, id)).collect(),
        })
    }

    pub fn with_term_id(&self, term_id: &str) -> Option<u64> {
        self.by_term_id.get(&term_id.parse().ok()?).copied()
    }

    /// Matching on the slug too means that a term the owner has renamed keeps getting its products.
    pub async fn find_or_create(&mut self, db: &mut Db, text: &str) -> Result<Option<u64>> {
        let name: String = html::escape(text).chars().take(200).collect();
        if let Some(id) = self.by_name.get(&name.to_lowercase()) {
            return Ok(Some(*id));
        }
        let slug = html::slug(text);
        if slug.is_empty() || self.by_slug.contains_key(&slug) {
            return Ok(self.by_slug.get(&slug).copied());
        }
        let term_id = db.insert("INSERT INTO {wp:terms} (name, slug) VALUES (?, ?)", &[&name, &slug]).await?;
        let insert = "INSERT INTO {wp:term_taxonomy} (term_id, taxonomy, description) VALUES (?, ?, '')";
        let id = db.insert(insert, &[&term_id, &self.taxonomy]).await?;
        self.by_name.insert(name.to_lowercase(), id);
        self.by_slug.insert(slug, id);
        Ok(Some(id))
    }
}
