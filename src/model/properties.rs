//! What holds of a value, whatever text it was read from.

use super::{Gtin, Licence, Money, Percent, Sku};
use crate::fuzz;

#[test]
fn an_amount_is_the_number_that_was_written() {
    fuzz::texts(&["19.99", "0000250", ".5", "9999999.9999", "12.5%"], 3000, |text| {
        if let Ok(money) = text.parse::<Money>() {
            let (read, written) =
                (money.to_string().parse::<f64>().unwrap(), text.trim().parse::<f64>().unwrap());
            assert!((0.0..=1e7).contains(&read) && (-1e-8..1.001e-4).contains(&(read - written)));
            assert!(money.amount().scale() <= 4);
            fuzz::assert_survives_storage(&money);
        }
        if let Ok(rate) = text.parse::<Percent>() {
            assert!((0.into()..=1000.into()).contains(&rate.0));
            fuzz::assert_survives_storage(&rate);
        }
    });
}

#[test]
fn a_barcode_keeps_its_digits_and_no_slip_in_one_passes() {
    fuzz::texts(&["012345678905", "0-12345-67890-5", "96385074", "10012345678902"], 3000, |text| {
        let Some(gtin) = Gtin::parse(text) else { return };
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        assert_eq!(gtin.to_string(), format!("{digits:0>14}"));
        assert_eq!(Gtin::parse(&gtin.printed()), Some(gtin));
    });
    fuzz::cases(500, |rng| {
        let start = rng.u64(1..10_u64.pow(13));
        let valid: Vec<Gtin> =
            (0..10).filter_map(|check| Gtin::parse(&format!("{start:013}{check}"))).collect();
        assert_eq!(valid.len(), 1);
        let mut digits = valid[0].to_string().into_bytes();
        let digit = &mut digits[rng.usize(..14)];
        *digit = b'0' + (*digit - b'0' + rng.u8(1..10)) % 10;
        assert_eq!(Gtin::parse(str::from_utf8(&digits).unwrap()), None);
    });
}

#[test]
fn a_licence_has_one_spelling_and_lapses_on_the_day_that_it_expires() {
    fuzz::mutations(&["1-62-037-01-8K-00042", "999999109m99999"], 3000, |bytes, rng| {
        let Some(licence) = Licence::parse(&String::from_utf8_lossy(bytes)) else { return };
        fuzz::assert_survives_storage(&licence);
        assert!(licence.undashed().is_ascii() && licence.key() < 100_000_000 && licence.term() < 120);
        let now = rng.i64(0..5_000_000_000);
        let today = jiff::Timestamp::from_second(now).unwrap().in_tz("UTC").unwrap().date();
        assert_eq!(licence.has_lapsed(now), licence.expires(now) <= today);
    });
}

#[test]
fn a_sku_is_short_and_plain() {
    fuzz::texts(&["ZZH-100-BLK", "007 A&B'1"], 2000, |text| {
        let Ok(sku) = Sku::parse(text) else { return };
        assert!((1..=64).contains(&sku.as_str().len()) && !sku.as_str().contains(['<', '"', '\0', '\n']));
        assert_eq!(Sku::parse(sku.as_str()), Ok(sku));
    });
}
