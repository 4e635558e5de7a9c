//! What holds of any reply to an order call.

use super::order_reply;
use crate::{
    fuzz,
    suppliers::{
        Placement,
        properties::{assert_line, assert_sound, consignment},
    },
};

#[test]
fn a_damaged_reply_fills_no_more_than_was_ordered() {
    let seed = r#"{"StatusMssg":"Done","WebRef":"W1","HoldStatus":"FDS Hold","Items":[
        {"PartNum":"A","AckQty":"2","OnHand":"9","StatusCode":"00"},
        {"PartNum":"a","AckQty":1,"InvoiceQty":"1,1,","TrackingNum":"700,Pending,701","SerialNum":"S1,S2,"}
    ]}"#;
    fuzz::mutations(&[seed], 1000, |bytes, rng| {
        let Ok(reply) = serde_json::from_slice(bytes) else { return };
        let code = rng.choice([0, 0, 0, 60, 81, 87, 93]).unwrap();
        let placement = order_reply::placement(code, &reply, &consignment());
        assert_sound(&placement);
        assert_eq!(matches!(placement, Ok(Placement::Refused(_))), code == 93);
        assert!(order_reply::stock(&reply).count() <= reply["Items"].as_array().map_or(0, Vec::len));
        for (_, parcel) in order_reply::found(&reply).unwrap_or_default().parcels {
            assert!(!parcel.tracking.is_empty());
            parcel.serials.iter().chain([&parcel.tracking]).for_each(|text| assert_line(text, 100));
        }
    });
}
