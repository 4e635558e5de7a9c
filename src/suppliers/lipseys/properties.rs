//! The streaming reader against `serde_json`, and what holds of any reply to an order.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{KIND, envelope::Verdict, orders};
use crate::{
    fuzz,
    suppliers::{
        Placement,
        ordering::text,
        properties::{Heard, assert_sound, consignment, seed},
    },
};

#[test]
fn a_feed_that_is_not_json_is_refused() {
    assert!(Heard::of(&KIND.feeds[0], &b"[\x0c]"[..]).refusal.is_some());
    fuzz::mutations(&[seed("lipseys-catalog")], 500, |bytes, _| {
        let heard = Heard::of(&KIND.feeds[0], bytes);
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        assert!(is_json || heard.refusal.is_some() || text.trim().is_empty());
    });
}

#[test]
fn items_of_any_length_are_all_read_wherever_the_window_ends() {
    fuzz::cases(3, |rng| {
        let item =
            |number| json!({ "model": "}é\"".repeat(rng.usize(..30_000) >> rng.u8(..4)), "itemNo": number });
        let feed = json!({ "data": (0..12).map(item).collect::<Vec<_>>() }).to_string();
        let heard = Heard::of(&KIND.feeds[0], feed.as_bytes());
        assert!(heard.rows().map(|row| row.sku.as_str().parse::<i32>().unwrap()).eq(0..12));
    });
}

#[test]
fn a_damaged_reply_with_an_order_number_is_never_a_refusal() {
    let seeds = [
        r#"{"success":true,"data":{"orderNumber":"77","lineItems":[{"itemNumber":"A","fulfilledQuantity":"2"}]}}"#,
        r#"{"success":false,"errors":["No"],"data":[{"itemNumber":"A","orderNumber":"0","orderError":true}]}"#,
    ];
    fuzz::mutations(&seeds, 1000, |bytes, _| {
        let Ok(reply) = serde_json::from_slice::<Value>(bytes) else { return };
        let Ok(verdict) = Verdict::deserialize(&reply) else { return };
        let placement = orders::placement(&verdict, &reply["data"], &consignment());
        assert_sound(&placement);
        let numbers = [&reply["data"], &reply["data"][0]].map(|part| text(part.get("orderNumber")));
        if numbers.iter().any(|number| !matches!(number.as_str(), "" | "0")) {
            assert!(matches!(
                placement,
                Ok(Placement::Accepted { .. }) | Err(crate::model::Error::Supplier(_))
            ));
        }
    });
}
