//! Tables come back as they were written, however they were saved.

use std::io::{Cursor, Write};

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    Dialect, FEED,
    numbers::{self, DecimalMark},
};
use crate::{
    fuzz::{self, Trickle},
    suppliers::{
        fields::{self, LABEL_CHARS},
        properties::{Heard, assert_line, seed},
    },
};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(*name, SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

fn workbook(sheet: &[u8]) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml").as_bytes()),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="a" r:id="r1"/></sheets></workbook>"#),
        ("xl/sharedStrings.xml", b"<sst><si><t>SKU</t></si><si><t>Cost</t></si></sst>"),
        ("xl/worksheets/a.xml", sheet),
    ])
}

/// An amount as someone who uses this decimal mark might write it.
fn written(cents: u32, mark: DecimalMark, rng: &mut Rng) -> String {
    let (point, other) = if mark == DecimalMark::Point { (".", ",") } else { (",", ".") };
    let whole = (cents / 100).to_string();
    let groups: Vec<&str> = whole.as_bytes().rchunks(3).rev().map(|it| str::from_utf8(it).unwrap()).collect();
    let whole = groups.join(rng.choice(["", other, " ", "\u{a0}", "'"]).unwrap());
    format!("{}{whole}{point}{:02}", rng.choice(["", "$", "USD "]).unwrap(), cents % 100)
}

#[test]
fn a_table_comes_back_as_it_was_written() {
    fuzz::cases(100, |rng| {
        let mark = rng.choice([DecimalMark::Point, DecimalMark::Comma]).unwrap();
        let mut writer = csv::WriterBuilder::new()
            .delimiter(rng.choice(*b",;\t|").unwrap())
            .terminator(rng.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\r')]).unwrap())
            .quote_style(rng.choice([csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]).unwrap())
            .from_writer(Vec::new());
        writer.write_record(["SKU", "Name", "Cost", "Qty"]).unwrap();
        let mut expected = Vec::new();
        for number in 0..rng.u32(1..6) {
            let name: String =
                (0..8).map(|_| rng.choice(['a', 'é', '🎽', ',', ';', '|', '"']).unwrap()).collect();
            let (sku, cents, units) =
                (format!("S{number}"), rng.u32(..1_000_000_000) >> rng.u8(..30), rng.u16(..));
            writer.write_record([&sku, &name, &written(cents, mark, rng), &units.to_string()]).unwrap();
            expected.push(format!("{sku} {name} {}.{:02} {units}", cents / 100, cents % 100));
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let bytes = match rng.u8(..3) {
            0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => text.trim_end().into(),
        };
        let heard = Heard::of(&FEED, Trickle::new(&bytes, rng));
        let read = heard.rows().map(|row| {
            let (name, figures) = (&row.description.as_ref().unwrap().name, row.figures);
            format!("{} {name} {} {}", row.sku.as_str(), figures.cost.unwrap(), figures.quantity.unwrap())
        });
        assert_eq!(read.collect::<Vec<_>>(), expected, "{text}");
    });
}

#[test]
fn packing_makes_no_difference() {
    fuzz::mutations(&[seed("file-catalog")], 30, |bytes, rng| {
        let (start, rest) = bytes.split_at(rng.usize(..=bytes.len()));
        let packed = match rng.u8(..3) {
            0 => [gzip(start), gzip(rest)].concat(),
            1 => zip(&[("stock.csv", bytes)]),
            _ => gzip(&zip(&[("stock.csv", bytes)])),
        };
        assert_eq!(Heard::of(&FEED, Trickle::new(&packed, rng)), Heard::of(&FEED, bytes));
    });
}

#[test]
fn a_damaged_package_is_refused_or_gives_what_was_packed() {
    let table = seed("file-catalog");
    let sound = Heard::of(&FEED, &table[..]);
    fuzz::mutations(&[gzip(&table), zip(&[("stock.csv", &table)])], 200, |bytes, _| {
        let heard = Heard::of(&FEED, bytes);
        assert!(heard.refusal.is_some() || heard.rows().count() == 0 || heard == sound, "{heard:?}");
    });
}

#[test]
fn what_is_taken_from_a_damaged_sheet_is_within_its_limits() {
    let sheet = r#"<worksheet><dimension ref="A1:B2"/><sheetData>
        <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>
        <row r="2"><c r="A2" t="inlineStr"><is><t>A-1</t></is></c><c r="B2" s="0"><v>19.99</v></c></row>
        </sheetData></worksheet>"#;
    assert_eq!(Heard::of(&FEED, &workbook(sheet.as_bytes())[..]).rows().count(), 1);
    fuzz::mutations(&[sheet], 40, |sheet, _| Heard::of(&FEED, &workbook(sheet)[..]).assert_within_limits());
}

#[test]
fn a_number_never_gains_or_loses_a_digit() {
    let digits =
        |text: &str| text.replace(|char: char| !char.is_ascii_digit(), "").trim_matches('0').to_owned();
    fuzz::mutations(&["$1,234.50", "1.234,5", "1 234", "0,125", "100+", "12,00"], 3000, |bytes, rng| {
        let text = String::from_utf8_lossy(bytes);
        let mark = rng.choice([None, Some(DecimalMark::Point), Some(DecimalMark::Comma)]).unwrap();
        if let Ok(number) = numbers::plain("", &text, mark) {
            assert_eq!(digits(&number), digits(&text));
        }
        if let Ok(Some(units @ 1..)) = numbers::count("", &text, mark).and_then(|it| fields::quantity(&it)) {
            assert_eq!(digits(&units.to_string()), digits(&text));
        }
    });
}

#[test]
fn a_licensee_from_a_damaged_list_has_whole_premises_however_the_bytes_arrive() {
    let read = |input: &mut dyn std::io::BufRead| {
        let mut entries = Vec::new();
        let outcome = Dialect::read_licensees(input, |line, entry| {
            entries.push((line, entry));
            Ok(())
        });
        (entries, outcome.map_err(|error| error.to_string()))
    };
    let list = seed("atf-list");
    assert_eq!(read(&mut &list[..]).0.iter().filter(|(_, entry)| entry.is_ok()).count(), 2);
    fuzz::mutations(&[list], 100, |mut bytes, rng| {
        let trickled = read(&mut Trickle::new(bytes, rng));
        assert_eq!(trickled, read(&mut bytes));
        for (_, at) in trickled.0.iter().filter_map(|(_, entry)| entry.as_ref().ok()) {
            for text in [&at.name, &at.company, &at.line1, &at.city, &at.state] {
                assert_line(text, LABEL_CHARS);
            }
            assert!(!at.line1.is_empty() && !at.city.is_empty() && at.zip.len() == 5);
            assert!(matches!(at.phone.len(), 0 | 10 | 11));
        }
    });
}
