//! What holds of every feed's reader, whatever bytes it is given. Each feed has a sound sample in `seeds/`.

use std::{
    collections::{HashMap, HashSet},
    io::BufRead,
};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    fields::{ADDRESS_BYTES, LABEL_CHARS, MAX_QUANTITY, NAME_CHARS, TEXT_CHARS},
    *,
};
use crate::{
    fuzz::{self, Trickle},
    model::{Address, Description, Details, Row},
};

/// All that a reader gave its sink.
#[derive(Debug, Default, PartialEq)]
pub struct Heard {
    known: HashSet<Vec<u8>>,
    recognised: usize,
    taken: Vec<(u32, Vec<u8>, Result<Row, String>)>,
    pub refusal: Option<String>,
}

impl Sink for Heard {
    fn recognises(&mut self, raw: &[u8]) -> bool {
        self.recognised += usize::from(self.known.contains(raw));
        self.known.contains(raw)
    }

    fn take(&mut self, line: u32, raw: &[u8], row: Result<Row, String>) -> Result<()> {
        self.taken.push((line, raw.into(), row));
        Ok(())
    }
}

impl Heard {
    pub fn of(feed: &Feed, input: impl BufRead) -> Self {
        Self::default().reading(feed, input)
    }

    fn reading(mut self, feed: &Feed, mut input: impl BufRead) -> Self {
        self.refusal = (feed.read)(&mut input, &Dialect::default(), &mut self).err().map(|it| it.to_string());
        self
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.taken.iter().filter_map(|(.., row)| row.as_ref().ok())
    }

    fn faults(&self) -> Vec<&String> {
        self.taken.iter().filter_map(|(.., row)| row.as_ref().err()).chain(&self.refusal).collect()
    }

    pub fn assert_within_limits(&self) {
        self.faults().into_iter().for_each(|fault| assert_line(fault, 1000));
        self.rows().for_each(assert_row);
    }
}

pub fn seed(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/src/suppliers/seeds/{name}.txt", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

/// Two of `A`, for the store.
pub fn consignment() -> Consignment {
    Consignment {
        number: "SL1".into(),
        destination: Destination::Store,
        units: [("A".into(), 2)].into(),
        parts: [].into(),
        store: Address::default(),
        created_at: 0,
    }
}

/// No reply can fill more than was asked for, or pass for a reason to send the order again.
pub fn assert_sound(placement: &Result<Placement>) {
    match placement {
        Ok(Placement::Accepted { reference, filled, hold }) => {
            assert!(filled.len() == 1 && filled["A"] <= 2);
            hold.iter().chain([reference]).for_each(|text| assert_line(text, 1000));
        }
        Ok(Placement::Refused(words)) => assert_line(words, 1000),
        Ok(Placement::Duplicate) => {}
        Err(error) => assert!(!matches!(error, Error::Input(_) | Error::Unreachable(_)), "{error}"),
    }
}

#[track_caller]
pub fn assert_line(text: &str, limit: usize) {
    assert!(text.chars().count() <= limit && !text.contains(char::is_control), "{text:?}");
}

fn assert_row(Row { figures, place, description, .. }: &Row) {
    let counts = [figures.quantity, place.sold, place.reorder_point];
    assert!(counts.into_iter().flatten().all(|count| count <= MAX_QUANTITY));
    fuzz::assert_survives_storage(&[figures.cost, figures.map]);
    assert_line(&place.location, LABEL_CHARS);
    let Some(Description { name, brand, category, details, part, .. }) = description else { return };
    let attributes = details.attributes.iter().map(|(_, value)| value);
    for text in [name, &details.title].into_iter().chain(&details.features).chain(attributes) {
        assert_line(text, NAME_CHARS);
    }
    let places = details.restrictions.iter().map(|restriction| &restriction.2);
    for text in [brand, category, &details.part_number].into_iter().chain(places) {
        assert_line(text, LABEL_CHARS);
    }
    for image in [&details.image, &details.style_image] {
        assert_line(image, ADDRESS_BYTES);
    }
    assert_line(&details.text.replace('\n', " "), TEXT_CHARS);
    fuzz::assert_survives_storage(&Details { restrictions: Vec::new(), ..details.clone() });
    fuzz::assert_survives_storage(&details.restrictions);
    fuzz::assert_survives_storage(part);
}

fn feeds() -> impl Iterator<Item = (&'static Kind, &'static Feed, Vec<u8>)> {
    KINDS.into_iter().flat_map(|kind| {
        kind.feeds.iter().map(move |feed| (kind, feed, seed(&format!("{}-{}", kind.name, feed.name))))
    })
}

#[test]
fn every_seed_is_sound() {
    for (_, feed, seed) in feeds() {
        let heard = Heard::of(feed, &seed[..]);
        assert!(heard.rows().count() >= 2 && heard.faults().is_empty(), "{heard:?}");
    }
}

#[test]
fn what_is_taken_from_a_damaged_feed_is_within_its_limits() {
    for (_, feed, seed) in feeds() {
        fuzz::mutations(&[seed], 150, |bytes, _| Heard::of(feed, bytes).assert_within_limits());
    }
}

#[test]
fn how_the_bytes_arrive_makes_no_difference() {
    for (_, feed, seed) in feeds() {
        let seeds = [&seed[..], &seed, &seed, b"\xef\xbb\xbf \n<html>", b"PK\x03\x04"];
        fuzz::mutations(&seeds, 40, |bytes, rng| {
            assert_eq!(Heard::of(feed, Trickle::new(bytes, rng)), Heard::of(feed, bytes));
        });
    }
}

#[test]
fn where_a_line_meets_the_end_of_the_window_makes_no_difference() {
    for (_, feed, seed) in feeds().filter(|(kind, ..)| kind.name == "rsr") {
        let crlf = String::from_utf8_lossy(&seed).replace('\n', "\r\n").into_bytes();
        fuzz::mutations(&[seed, crlf], 15, |bytes, rng| {
            let after = |spaces| Heard::of(feed, &[&vec![b' '; spaces][..], b";\n", bytes].concat()[..]);
            assert_eq!(after(64 * 1024 - 2 - rng.usize(..=bytes.len().min(2000))), after(0));
        });
    }
}

/// Otherwise a sync would miss a change.
#[test]
fn the_bytes_that_are_digested_settle_the_row() {
    for (_, feed, seed) in feeds().filter(|(kind, ..)| !kind.is_crawled) {
        let mut meanings = HashMap::new();
        fuzz::mutations(&[seed], 60, |bytes, _| {
            let (first, mut known) = (Heard::of(feed, bytes), HashSet::new());
            for (_, raw, row) in first.taken.iter().filter(|(.., row)| row.is_ok()) {
                let meaning = xxh3_64(format!("{row:?}").as_bytes());
                assert_eq!(*meanings.entry(xxh3_64(raw)).or_insert(meaning), meaning, "{row:?}");
                known.insert(raw.clone());
            }
            let again = Heard { known, ..Heard::default() }.reading(feed, bytes);
            assert_eq!((again.recognised, again.rows().count()), (first.rows().count(), 0));
            assert_eq!(again.faults(), first.faults());
        });
    }
}

#[test]
fn a_number_of_endless_digits_is_no_number() {
    for digits in ["0".repeat(1 << 20), format!("0.{}1", "0".repeat(1 << 20))] {
        assert!(fields::money("cost", &digits).is_err());
        assert_eq!(fields::measure(&digits), None);
    }
}
