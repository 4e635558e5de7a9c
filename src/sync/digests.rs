//! A digest of each row of a feed's last edition, so that an unchanged row costs a hash and a lookup.
//!
//! They are stored packed, 16 bytes a row: reading them as table rows would take longer than the whole sync.
//! Each edition adds a page of what changed, and later pages win. Now and then the whole is written afresh.

use hashbrown::HashTable;

use crate::{
    db::Db,
    model::{FeedId, Result},
};

const ENTRY_BYTES: usize = 16;

/// A megabyte a page.
const PAGE_ENTRIES: usize = 65_536;
const MAX_PAGES: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub sku_hash: u64,
    pub digest: u64,
}

/// Stands for the digest of a row that is gone.
const VANISHED: u64 = 0;

/// How much is stored, dead entries included.
#[derive(Clone, Copy, Default)]
pub struct Stored {
    pages: usize,
    entries: usize,
}

/// The last edition, in SKU hash order.
pub async fn load(db: &mut Db, feed: FeedId) -> Result<(Vec<Entry>, Stored)> {
    let select = "SELECT entries FROM {digests} WHERE feed_id = ? ORDER BY page DESC";
    let pages: Vec<Vec<u8>> = db.rows(select, &[&feed]).await?;
    let stored =
        Stored { pages: pages.len(), entries: pages.iter().map(Vec::len).sum::<usize>() / ENTRY_BYTES };
    let mut entries = Vec::with_capacity(stored.entries);
    for page in pages {
        let (pairs, _) = page.as_chunks().0.as_chunks();
        entries.extend(pairs.iter().map(|[sku, row]| Entry {
            sku_hash: u64::from_le_bytes(*sku),
            digest: u64::from_le_bytes(*row),
        }));
    }
    entries.sort_by_key(|entry| entry.sku_hash);
    entries.dedup_by_key(|entry| entry.sku_hash);
    entries.retain(|entry| entry.digest != VANISHED);
    Ok((entries, stored))
}

pub async fn save(db: &mut Db, feed: FeedId, stored: Stored, difference: &Difference) -> Result<()> {
    let Difference { entries, changed, vanished, .. } = difference;
    let added = changed.len() + vanished.len();
    if added == 0 {
        return Ok(());
    }
    if stored.entries + added > entries.len() + entries.len() / 4 || stored.pages > MAX_PAGES {
        db.execute("DELETE {digests} FROM {digests} FORCE INDEX (PRIMARY) WHERE feed_id = ?", &[&feed])
            .await?;
        return append(db, feed, 0, entries.iter().copied()).await;
    }
    let changed = changed.iter().filter_map(|index| entries.get(*index).copied());
    let vanished = vanished.iter().map(|sku_hash| Entry { sku_hash: *sku_hash, digest: VANISHED });
    append(db, feed, stored.pages, changed.chain(vanished)).await
}

async fn append(
    db: &mut Db,
    feed: FeedId,
    first_page: usize,
    mut entries: impl Iterator<Item = Entry>,
) -> Result<()> {
    for page in first_page.. {
        let mut bytes = Vec::new();
        for entry in entries.by_ref().take(PAGE_ENTRIES) {
            bytes.extend(entry.sku_hash.to_le_bytes());
            bytes.extend(entry.digest.to_le_bytes());
        }
        if bytes.is_empty() {
            break;
        }
        db.write_blob(
            "INSERT INTO {digests} (feed_id, page, entries) VALUES (?, ?, ?)",
            &[&feed, &page],
            bytes,
        )
        .await?;
    }
    Ok(())
}

/// Compares an edition with the last, row by row.
pub struct Comparison {
    /// In SKU hash order.
    known: Vec<Entry>,
    seen: Vec<bool>,
    by_digest: HashTable<u32>,
    fresh: Vec<(Entry, u32)>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Difference {
    /// The new edition, in SKU hash order.
    pub entries: Vec<Entry>,
    /// Where in `entries` the new and changed rows are.
    pub changed: Vec<usize>,
    /// The SKU hashes of rows that are gone.
    pub vanished: Vec<u64>,
    /// Lines that repeat another line exactly.
    pub repeats: Vec<u32>,
    /// Lines that give a SKU again with other values. The row that was known, or else the first, stands.
    pub conflicts: Vec<u32>,
}

impl Comparison {
    pub fn new(known: Vec<Entry>) -> Self {
        let mut by_digest = HashTable::with_capacity(known.len());
        for (index, entry) in (0..).zip(&known) {
            by_digest.insert_unique(entry.digest, index, |index| digest_at(&known, *index));
        }
        Self { seen: vec![false; known.len()], known, by_digest, fresh: Vec::new() }
    }

    pub fn recognises(&mut self, digest: u64) -> bool {
        let index = self.by_digest.find(digest, |index| digest_at(&self.known, *index) == digest);
        index.and_then(|index| self.seen.get_mut(*index as usize)).map(|seen| *seen = true).is_some()
    }

    pub fn add(&mut self, entry: Entry, line: u32) {
        self.fresh.push((entry, line));
    }

    pub fn finish(self) -> Difference {
        let Self { known, seen, by_digest, mut fresh } = self;
        drop(by_digest);
        fresh.sort_unstable_by_key(|(entry, line)| (entry.sku_hash, *line));
        let mut difference = Difference::default();
        difference.entries.reserve(seen.iter().filter(|seen| **seen).count() + fresh.len());
        let mut fresh = fresh.into_iter().peekable();
        for (entry, seen) in known.into_iter().zip(seen) {
            while let Some((earlier, line)) = fresh.next_if(|(fresh, _)| fresh.sku_hash < entry.sku_hash) {
                difference.admit(earlier, line);
            }
            if seen {
                difference.entries.push(entry);
            } else if fresh.peek().is_none_or(|(fresh, _)| fresh.sku_hash != entry.sku_hash) {
                difference.vanished.push(entry.sku_hash);
            }
        }
        fresh.for_each(|(entry, line)| difference.admit(entry, line));
        difference.conflicts.sort_unstable();
        difference
    }
}

impl Difference {
    fn admit(&mut self, entry: Entry, line: u32) {
        match self.entries.last() {
            Some(last) if *last == entry => self.repeats.push(line),
            Some(last) if last.sku_hash == entry.sku_hash => self.conflicts.push(line),
            _ => {
                self.changed.push(self.entries.len());
                self.entries.push(entry);
            }
        }
    }
}

fn digest_at(entries: &[Entry], index: u32) -> u64 {
    entries.get(index as usize).map_or(0, |entry| entry.digest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(digest: u64) -> Entry {
        Entry { sku_hash: digest / 10, digest }
    }

    #[test]
    fn tells_kept_changed_new_vanished_and_duplicate_rows_apart() {
        let mut comparison = Comparison::new([10, 20, 30, 50].map(entry).into());
        for (line, digest) in (1..).zip([11, 10, 21, 40, 40, 41, 50, 50, 60]) {
            if !comparison.recognises(digest) {
                comparison.add(entry(digest), line);
            }
        }
        let expected = Difference {
            entries: [10, 21, 40, 50, 60].map(entry).into(),
            changed: vec![1, 2, 4],
            vanished: vec![3],
            repeats: vec![5],
            conflicts: vec![1, 6],
        };
        assert_eq!(comparison.finish(), expected);
    }
}
