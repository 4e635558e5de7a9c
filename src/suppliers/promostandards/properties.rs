//! What holds of any reply. Those that make rows are also tried with every other feed.

use std::collections::HashSet;

use super::{client::Operation, reply::Body, request::Writer, *};
use crate::{
    fuzz,
    suppliers::{
        News, Scope,
        fields::{ADDRESS_BYTES, LABEL_CHARS},
        properties::{assert_line, assert_sound, consignment, seed},
    },
};

fn replies(name: &str, operation: Operation, mut check: impl FnMut(Body)) {
    let seed = seed(&format!("promostandards-{name}"));
    Body::saved(&seed, operation).read(|_| {}).unwrap();
    fuzz::mutations(&[seed], 400, |bytes, _| check(Body::saved(bytes, operation)));
}

#[test]
fn text_that_we_write_is_read_back() {
    fuzz::texts(&["O'Hare <b> & \"é\" ]]> &lt;"], 1000, |text| {
        let namespaces = request::Namespaces { service: "urn:a".into(), shared: "urn:b".into() };
        let envelope = Writer::default().text("s:id", text).envelope("GetProductResponse", &namespaces);
        let mut read = String::new();
        Body::saved(envelope.as_bytes(), Operation::GetProduct).read(|id| read = id.text().into()).unwrap();
        assert_eq!(read, request::writable(text).trim());
    });
}

#[test]
fn a_reply_that_is_cut_anywhere_is_unreadable() {
    let seed = seed("promostandards-order");
    for end in 0..seed.trim_ascii_end().len() {
        assert!(Body::saved(&seed[..end], Operation::SendPO).read(|_| {}).is_err(), "{end}");
    }
}

#[test]
fn html_becomes_tidy_lines_and_escaped_text_comes_back() {
    fuzz::texts(&["<p>Soft &amp; <b>light</b></p>\n<ul><li>4 oz<script>x</script>"], 500, |html| {
        let text = html::paragraphs(html, 40);
        assert_line(&text.replace('\n', " "), 40);
        assert!(!text.contains("\n\n") && !text.contains("  ") && !text.starts_with('\n'), "{text:?}");
        assert_eq!(html::line(&quick_xml::escape::escape(&text), 40), text.replace('\n', " ").trim());
    });
}

#[test]
fn no_two_parts_of_a_style_have_one_colour_and_size() {
    let pictures = seed("promostandards-media");
    let pictures = media::read(Body::saved(&pictures, Operation::GetMediaContent)).unwrap();
    replies("product", Operation::GetProduct, |body| {
        let Ok(mut style) = saved::product(body.bytes, 0) else { return };
        media::illustrate(&mut style, &pictures);
        let mut seen = HashSet::new();
        for part in style.variants.iter().map(|it| &it.part).filter(|part| !part.id.is_empty()) {
            assert!(seen.insert((part.colour.to_lowercase(), part.size.to_lowercase())), "{part:?}");
        }
    });
}

#[test]
fn warehouses_add_up_to_the_quantity() {
    replies("inventory", Operation::GetInventoryLevels, |body| {
        for variant in inventory::read(body).unwrap_or_default().variants {
            let sum = variant.stock.iter().map(|(_, units)| *units).reduce(|a, b| a + b);
            assert!(sum.is_none() || sum == variant.figures.quantity);
        }
    });
}

#[test]
fn no_quantity_costs_more_than_the_offer_says() {
    replies("pricing", Operation::GetConfigurationAndPricing, |body| {
        for style::Variant { part, figures, .. } in saved::pricing(body.bytes, 0).unwrap_or_default().variants
        {
            assert!(part.breaks.iter().is_sorted_by(|a, b| a.from < b.from));
            assert!(
                part.breaks.iter().all(|it| it.cost.nonzero().is_some() && Some(it.cost) <= figures.cost)
            );
        }
    });
}

#[test]
fn pictures_and_style_ids_can_be_asked_for() {
    let product = seed("promostandards-product");
    replies("media", Operation::GetMediaContent, |body| {
        let mut style = saved::product(&product, 0).unwrap();
        media::illustrate(&mut style, &media::read(body).unwrap_or_default());
        for image in style.variants.iter().map(|it| &it.image).filter(|image| !image.is_empty()) {
            assert!(image.starts_with("http") && image.is_ascii() && image.len() <= ADDRESS_BYTES);
        }
    });
    replies("sellable", Operation::GetProductSellable, |body| {
        for id in lists::sellable(body).ok().flatten().unwrap_or_default().into_keys() {
            assert!(settings::token(&id).is_some(), "{id:?}");
        }
    });
}

#[test]
fn an_order_is_absent_only_if_the_reply_shows_none() {
    replies("order", Operation::SendPO, |body| assert_sound(&purchase::read(body, &consignment())));
    replies("status", Operation::GetOrderStatus, |body| {
        let Ok(report) = status::read(body) else { return };
        let shows_orders = !report.orders.is_empty();
        match report.order("SL1") {
            Ok(None) => assert!(!shows_orders),
            Ok(Some(found)) => {
                found.hold.iter().chain([&found.reference]).for_each(|it| assert_line(it, 400));
            }
            Err(error) => assert_line(&error.to_string(), 1000),
        }
    });
}

#[test]
fn parcels_and_invoices_can_be_stored() {
    let check = |news: Result<(Vec<(String, News)>, notes::Notes)>| {
        for (_, piece) in news.map(|(news, _)| news).unwrap_or_default() {
            match piece {
                News::Invoice(invoice) => fuzz::assert_survives_storage(&invoice),
                News::Shipment { parcels, .. } => {
                    for parcel in parcels {
                        assert!(!parcel.tracking.is_empty());
                        assert_line(&parcel.tracking, LABEL_CHARS);
                    }
                }
                News::Status(_) => unreachable!(),
            }
        }
    };
    replies("shipments", Operation::GetOrderShipmentNotification, |body| check(shipments::read(body)));
    replies("invoices", Operation::GetInvoices, |body| {
        check(invoices::read(body, &Scope::Order("SL1".into())));
    });
}
