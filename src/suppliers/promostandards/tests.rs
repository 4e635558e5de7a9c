//! Replies that no simulator gives. Those that `preview` reads are tested from PHP.

use super::{
    client::Operation::{
        self, GetInvoices, GetMediaContent, GetOrderStatus, GetProduct, GetProductSellable, SendPO,
    },
    reply::Body,
    *,
};
use crate::{
    model::Error,
    suppliers::{Found, News, Placement, Scope, Stage, properties::consignment},
};

fn read<T>(operation: Operation, content: &str, reader: impl FnOnce(Body) -> T) -> T {
    let root: &str = operation.into();
    let reply = format!("<Envelope><Body><{root}Response>{content}</{root}Response></Body></Envelope>");
    reader(Body::saved(reply.as_bytes(), operation))
}

/// `nest("a/b", "c")` is `<a><b>c</b></a>`.
fn nest(path: &str, content: &str) -> String {
    path.rsplit('/').fold(content.into(), |inner, name| format!("<{name}>{inner}</{name}>"))
}

fn fields(fields: &[(&str, &str)]) -> String {
    fields.iter().map(|(path, content)| nest(path, content)).collect()
}

fn note(code: &str, severity: &str) -> String {
    nest(
        "ServiceMessageArray/ServiceMessage",
        &fields(&[("code", code), ("description", "Words"), ("severity", severity)]),
    )
}

fn outcome<T: std::fmt::Debug>(result: &Result<T>) -> String {
    let text = result.as_ref().map_or_else(|error| format!("{error:?}"), |value| format!("{value:?}"));
    text.chars().take_while(char::is_ascii_alphabetic).collect()
}

fn place(content: &str) -> Result<Placement> {
    read(SendPO, content, |body| purchase::read(body, &consignment()))
}

#[test]
fn only_a_certain_refusal_of_an_order_is_one() {
    for (reply, expected) in [
        (note("210", "Error"), "Refused"),
        (note("210", ""), "Refused"),
        (note("777", "ERROR"), "Refused"),
        (note("200", "Error"), "Duplicate"),
        (note("105", "Error"), "Login"),
        (note("777", ""), "Supplier"),
        (note("230", "Warning"), "Supplier"),
        (note("250", "Error"), "Supplier"),
        (note("210", "Error") + &note("999", "Error"), "Supplier"),
        (note("210", "Error") + &note("250", "Information"), "Supplier"),
        (nest("transactionId", " "), "Supplier"),
    ] {
        assert_eq!(outcome(&place(&reply)), expected, "{reply}");
    }
}

#[test]
fn an_order_with_an_id_has_arrived_whatever_else_is_said() {
    let accepted = |hold: Option<&str>| Placement::Accepted {
        reference: "T1".into(),
        filled: [("A".into(), 2)].into(),
        hold: hold.map(Into::into),
    };
    let id = nest("transactionId", "T1");
    assert_eq!(place(&(note("299", "Information") + &id)).unwrap(), accepted(None));
    let held = accepted(Some("it arrived, with the error \"210: Words\""));
    assert_eq!(place(&(note("210", "Error") + &id)).unwrap(), held);
}

fn look_up(content: &str) -> Result<Option<Found>> {
    read(GetOrderStatus, content, |body| status::read(body)?.order("SL1"))
}

fn order(number: &str, sales: &[String]) -> String {
    let sales: String = sales.iter().map(|sale| nest("OrderStatusDetail", sale)).collect();
    nest(
        "OrderStatusArray/OrderStatus",
        &fields(&[("purchaseOrderNumber", number), ("OrderStatusDetailArray", &sales)]),
    )
}

#[test]
fn only_a_plain_not_found_says_that_an_order_is_not_there() {
    let prose = |words| nest("errorMessage", words);
    let dummy = |words| order("N/A", &[fields(&[("statusID", "0"), ("statusName", words)])]);
    for (reply, expected) in [
        (note("220", "Information"), "None"),
        (prose("301 - referenceNumber not found"), "None"),
        (prose("No Orders were found for the requested criteria."), "None"),
        (prose("Purchase order SL1 was not found"), "None"),
        (dummy("No orders were found"), "None"),
        (order(" sl1 ", &[]) + &note("999", "Error"), "Some"),
        (note("105", "Error"), "Login"),
        (String::new(), "Supplier"),
        (prose(""), "Supplier"),
        (dummy("Unknown"), "Supplier"),
        (order("SL2", &[]), "Supplier"),
        (note("200", "Error"), "Supplier"),
        (note("220", "Error") + &note("999", "Warning"), "Supplier"),
        (prose("999: No orders were found"), "Supplier"),
        (prose("Customer not found"), "Supplier"),
        (prose("Order service not found"), "Supplier"),
        (prose("No orders found: database timeout"), "Supplier"),
    ] {
        assert_eq!(outcome(&look_up(&reply)), expected, "{reply}");
    }
}

#[test]
fn an_order_is_the_sum_of_its_sales_orders() {
    let sale = |number, status, shipped| {
        let line = fields(&[("partId", "a"), ("QuantityShipped/value", shipped)]);
        fields(&[("salesOrderNumber", number), ("status", status), ("ProductArray/Product", &line)])
    };
    let found = |sales: &[String]| look_up(&order("SL1", sales)).unwrap().unwrap();
    let (shipped, promised) = (Some([("A".into(), 5)].into()), [("A".into(), u32::MAX)].into());
    let expected = Found { reference: "7, 8".into(), shipped, promised, ..Found::default() };
    assert_eq!(found(&[sale("7", "shipped", "3"), sale("8", "partiallyShipped", "2.0")]), expected);
    assert_eq!(found(&[sale("7", "shipped", "3"), sale("8", "Complete", "2")]).stage, Stage::Shipped);
    let cut = found(&[sale("7", "shipped", "3"), sale("N/A", "canceled", "0")]);
    assert_eq!((cut.stage, cut.has_cancellation), (Stage::Shipped, true));

    let held =
        found(&[sale("7", "shipped", "3"), fields(&[("statusID", "41"), ("additionalExplanation", "Call")])]);
    assert_eq!((held.hold.as_deref(), held.shipped), (Some("credit hold: \"Call\""), None));
}

#[test]
fn a_list_of_styles_is_whole_or_fails() {
    let sellable = |content: &str| read(GetProductSellable, content, lists::sellable);
    let row = |id| nest("ProductSellable/productId", id);
    let rows = nest("ProductSellableArray", &["007", " 007 ", "K5"].map(row).concat());
    assert_eq!(
        sellable(&(note("0", "Information") + &rows)).unwrap(),
        Some(["007", "K5"].map(|id| (id.into(), [].into())).into())
    );
    assert_eq!(sellable(&note("125", "Error")).unwrap(), None);
    for reply in
        [note("999", "Error") + &rows, note("125", "Error") + &rows, note("160", "Error"), String::new()]
    {
        assert!(sellable(&reply).is_err(), "{reply}");
    }
}

#[test]
fn a_failure_is_final_only_if_the_product_is_not_there() {
    for (code, expected) in [("130", "BadFeed"), ("104", "Login"), ("999", "Supplier"), ("600", "Supplier")] {
        let title = read(GetProduct, &note(code, ""), |body| product::read(body, 0)).map(|it| it.style.title);
        assert_eq!(outcome(&title), expected, "{code}");
    }
    let fault = |words: &str| Error::Supplier(words.into());
    assert!(lists::is_unknown_call(&fault("Cannot find dispatch method for getProductDateModified")));
    assert!(!lists::is_unknown_call(&fault("the server answered HTTP 503")));
}

fn style(content: &str, parts: &[String]) -> style::Style {
    let parts: String = parts.iter().map(|part| nest("ProductPart", part)).collect();
    let product = nest("Product", &(nest("ProductPartArray", &parts) + content));
    read(GetProduct, &product, |body| product::read(body, 0)).unwrap().style
}

#[test]
fn a_description_is_plain_text_and_measures_are_ours() {
    let pieces = [
        "Soft, with a blind ",
        "hem",
        "&lt;ul>&lt;li>4 oz &amp;amp; up&lt;/li>&lt;li>Under &lt; 5&lt;/ul>&lt;script>x('&lt;p>')&lt;/script>",
        "<p>Left</p>unescaped",
    ];
    let sizes =
        [("dimensionUom", "CM"), ("depth", "25.4"), ("width", "0"), ("weightUom", "LB"), ("weight", "0.5")];
    let style =
        style(&pieces.map(|it| nest("description", it)).concat(), &[nest("Dimension", &fields(&sizes))]);
    assert_eq!(style.text, "Soft, with a blind hem\n4 oz & up\nUnder < 5\nLeft\nunescaped");
    let part = &style.variants[0];
    assert_eq!((part.inches, part.ounces), ([Some(10.into()), None, None], Some(8.into())));
}

#[test]
fn a_part_has_the_best_picture_of_its_own_colour() {
    let parts = [("A", "Red"), ("B", "Red"), ("C", "Dark Grey Heather"), ("D", "Tan"), ("E", "Teal")];
    let mut style = style(
        "",
        &parts.map(|(id, colour)| fields(&[("partId", id), ("ColorArray/Color/colorName", colour)])),
    );
    let picture = |(url, class, part, colour)| {
        let class = ("ClassTypeArray/ClassType/classTypeId", class);
        nest("MediaContent", &fields(&[("url", url), class, ("partId", part), ("color", colour)]))
    };
    let pictures = [
        ("https://a.test/rear", "1008", "a", ""),
        ("https://a.test/front", "1007", "a", ""),
        ("https://a.test/all", "1006", "A", ""),
        ("https://a.test/all", "1006", "E", ""),
        ("https://a.test/grey", "1001", "", "Dark Grey He"),
        ("https://a.test/swatch", "1004", "D", ""),
        ("ftp://a.test/tan", "1006", "D", ""),
        ("https://a.test/unclear", "1007", "", "T"),
    ];
    let reply = nest("MediaContentArray", &pictures.map(picture).concat());
    media::illustrate(&mut style, &read(GetMediaContent, &reply, media::read).unwrap());
    let images = style.variants.iter().map(|it| &it.image).chain([&style.image]);
    let names: Vec<&str> = images.map(|url| url.trim_start_matches("https://a.test/")).collect();
    assert_eq!(names, ["front", "front", "grey", "", "all", "all"]);
}

#[test]
fn negative_amounts_are_a_credit() {
    let amounts = [
        ("salesAmount", "-10"),
        ("shippingAmount", "-2"),
        ("handlingAmount", "-1"),
        ("invoiceAmount", "-13"),
    ];
    let invoice = nest("InvoiceArray/Invoice", &(nest("invoiceNumber", "9") + &fields(&amounts)));
    let (news, _) =
        read(GetInvoices, &invoice, |body| invoices::read(body, &Scope::Order("SL1".into()))).unwrap();
    let [(number, News::Invoice(credit))] = &news[..] else { panic!("{news:?}") };
    assert_eq!((number.as_str(), credit.is_credit), ("SL1", true));
    assert_eq!(
        [credit.goods, credit.shipping, credit.total].map(|it| it.to_string()),
        ["10.00", "3.00", "13.00"]
    );
}

#[test]
fn every_service_has_its_settings() {
    for api in <services::Api as strum::VariantArray>::VARIANTS {
        assert!(KIND.fields.iter().any(|field| field.name == format!("{}_endpoint", api.name())), "{api:?}");
    }
}

#[test]
fn each_list_in_a_reply_has_a_limit() {
    type Reader = fn(Body) -> Result<()>;
    let product: (Operation, Reader) = (GetProduct, |body| product::read(body, 0).map(drop));
    let prices: (_, Reader) =
        (Operation::GetConfigurationAndPricing, |body| pricing::read(body, 0).map(drop));
    let stock: (_, Reader) = (Operation::GetInventoryLevels, |body| inventory::read(body).map(drop));
    let parcels: (_, Reader) =
        (Operation::GetOrderShipmentNotification, |body| shipments::read(body).map(drop));
    let bills: (_, Reader) = (GetInvoices, |body| invoices::read(body, &Scope::Since(0)).map(drop));
    let shipment = "OrderShipmentNotificationArray/OrderShipmentNotification/PackageArray";
    for ((operation, reader), path, item, limit) in [
        (product, "Product/ProductPartArray", "ProductPart", 10_000),
        (product, "Product/ProductPartArray/ProductPart/ColorArray", "Color", 100),
        (product, "ServiceMessageArray", "ServiceMessage", 1000),
        (prices, "Configuration/PartArray/Part/PartPriceArray", "PartPrice", 200),
        (stock, "PartInventoryArray/PartInventory/InventoryLocationArray", "InventoryLocation", 200),
        (parcels, shipment, "Package", 10_000),
        (bills, "InvoiceArray/Invoice/InvoiceLineItemsArray", "InvoiceLineItem", 5000),
    ] {
        let is_refused = |count| {
            let outcome = read(operation, &nest(path, &nest(item, "").repeat(count)), reader);
            outcome
                .is_err_and(|error| error.to_string().contains(&format!("more than {limit} {item} elements")))
        };
        assert!(!is_refused(limit) && is_refused(limit + 1), "{item}");
    }
}

#[test]
fn an_invoice_too_large_to_store_is_refused() {
    let invoice = nest("InvoiceArray/Invoice", &fields(&[("salesAmount", "10000000"), ("taxAmount", "1")]));
    let error = read(GetInvoices, &invoice, |body| invoices::read(body, &Scope::Since(0))).unwrap_err();
    assert!(error.to_string().ends_with("an invoice comes to more than $10000000"), "{error}");
}
