//! Random and damaged input for property tests. It is the same on every run.
//!
//! `SUPPLYLINE_FUZZ=100 cargo test` tries a hundred times as many cases.

use std::{
    io::{self, BufRead, Read},
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::LazyLock,
};

use fastrand::Rng;

/// Between bars: what ends a field, a line or a character, and numbers at the edges of their types.
const SPLINTERS: &[u8] = b"|,|;|\t|\"|\"\"|'|\\|\n|\r|\r\n|\0|\x1a| |\xc2\xa0|\xff|\xc3|\xc3\xa9|\xc3\x9f|\xef\xbb\xbf|\xff\xfe|\
    \xf0\x9f\x8e\xbd|{|}|[|]|:|null|true|\\ud800|<|>|&|&amp;|&#0;|&lt;p>|<![CDATA[|]]>|<!--|<a/>|N/A|Total|Y|\
    -|+|.|$|_|0|-0|-1|.5|5.|1e999|7.98682E+11|0.00001|1,234|1.234,5|(3)|9999999.99999|10000000|-10000000|1000000000|\
    4294967295|4294967296|9223372036854775807|79228162514264337593543950335|0.0000000000000000000000000000001|\
    0000-01-01|9999-12-31T23:59:59-23:59";

pub fn cases(count: u64, mut check: impl FnMut(&mut Rng)) {
    let times = std::env::var("SUPPLYLINE_FUZZ").map_or(1, |times| times.parse().expect("a whole number"));
    for case in 0..count * times {
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&mut Rng::with_seed(case))));
        assert!(outcome.is_ok(), "case {case} failed");
    }
}

/// Gives `check` damaged copies of the seeds.
pub fn mutations(seeds: &[impl AsRef<[u8]>], count: u64, mut check: impl FnMut(&[u8], &mut Rng)) {
    cases(count, |rng| {
        let mut bytes = seeds[rng.usize(..seeds.len())].as_ref().to_vec();
        for _ in 0..rng.choice([1, 1, 1, 2, 2, 3, 6]).unwrap() {
            damage(&mut bytes, rng);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&bytes, rng)));
        assert!(outcome.is_ok(), "the input began: {}", bytes[..bytes.len().min(4000)].escape_ascii());
    });
}

pub fn texts(seeds: &[&str], count: u64, mut check: impl FnMut(&str)) {
    mutations(seeds, count, |bytes, _| check(&String::from_utf8_lossy(bytes)));
}

/// Most blows strike a whole value or line, which leaves the rest readable and so reaches further into a parser.
fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    static EACH: LazyLock<Vec<&[u8]>> = LazyLock::new(|| SPLINTERS.split(|byte| *byte == b'|').collect());
    let splinter = *rng.choice(&*EACH).unwrap();
    let at = rng.usize(..=bytes.len());
    let [value, other] = [(); 2].map(|()| piece(bytes, b"<>;,\t\"\n|", rng));
    let line = piece(bytes, b"\n", rng);
    let (place, new) = match rng.u8(..16) {
        0..=4 => (value, splinter.to_vec()),
        5 | 6 => (value, bytes[other].to_vec()),
        7 => (value.start..value.start, splinter.repeat(rng.choice([3, 70, 300, 5000]).unwrap())),
        8 => (value.end..value.end, bytes[value].repeat(rng.usize(1..40)).into_iter().take(5000).collect()),
        9 => (line.end..line.end, [b"\n", &bytes[line]].concat()),
        10 => (line, Vec::new()),
        11 | 12 => (at..at, splinter.to_vec()),
        13 => (at..bytes.len().min(at + 1), vec![rng.u8(..)]),
        14 => (at..bytes.len().min(at + rng.usize(1..20)), Vec::new()),
        _ => (at..bytes.len(), Vec::new()),
    };
    bytes.splice(place, new);
}

/// What lies between two marks, unless that is a tag.
fn piece(bytes: &[u8], marks: &[u8], rng: &mut Rng) -> Range<usize> {
    let is_start = |at: &usize| *at == 0 || (marks.contains(&bytes[at - 1]) && bytes[at - 1] != b'<');
    let start = (rng.usize(..=bytes.len())..=bytes.len()).find(is_start).unwrap_or(0);
    start..start + bytes[start..].iter().take_while(|byte| !marks.contains(byte)).count()
}

/// The bytes in pieces of any size, down to one.
pub struct Trickle<'a> {
    rest: &'a [u8],
    ready: usize,
    rng: Rng,
}

impl<'a> Trickle<'a> {
    pub fn new(bytes: &'a [u8], rng: &mut Rng) -> Self {
        Self { rest: bytes, ready: 0, rng: rng.fork() }
    }
}

impl BufRead for Trickle<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.ready == 0 {
            self.ready = self.rng.choice([1, 1, 2, 3, 7, 64, 1000]).unwrap().min(self.rest.len());
        }
        Ok(&self.rest[..self.ready])
    }

    fn consume(&mut self, amount: usize) {
        self.rest = &self.rest[amount..];
        self.ready -= amount;
    }
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

/// What is stored must load again.
pub fn assert_survives_storage<T>(value: &T)
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
}
