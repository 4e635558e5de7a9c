//! Product Data's description of one style.

use rust_decimal::{Decimal, dec};

use super::{
    client::{Call, Client, Operation},
    html,
    pricing::{self, FobPoint},
    reply::Body,
    style::{Style, Variant},
    values::{self, label},
    xml::Element,
};
use crate::{
    model::{Error, Gtin, Money, Result, UnixTime, excerpt},
    suppliers::fields::{NAME_CHARS, TEXT_CHARS, tidy, web_address},
};

/// Each of them is given a copy of the style's text.
const MAX_PARTS: usize = 10_000;

const MAX_COLOURS: usize = 100;

#[derive(Default)]
pub struct Product {
    pub style: Style,
    pub expires_at: Option<UnixTime>,
    pub fob_id: Option<String>,
}

pub fn call<'a>(client: &'a Client, style: &str) -> Result<Call<'a>> {
    client.call(Operation::GetProduct, |request, _| request.locale().text("s:productId", style))
}

pub fn read(body: Body, now: UnixTime) -> Result<Product> {
    let mut product = Product::default();
    let notes = body.read(|element| {
        if element.name() == "Product" {
            product = Product::read(element, now);
        }
    })?;
    let Style { title, variants, .. } = &product.style;
    notes.check(!variants.is_empty())?;
    match (variants.is_empty(), title.is_empty()) {
        (true, true) => Err(Error::BadFeed("the reply is empty: it describes no product".into())),
        (true, false) => Err(Error::BadFeed(format!("the product \"{}\" has no parts", excerpt(title)))),
        (false, _) => Ok(product),
    }
}

impl Product {
    fn read(mut product: Element, now: UnixTime) -> Self {
        let (mut style, mut text) = (Style::default(), String::new());
        let (mut parts, mut fob_points) = (Vec::new(), Vec::new());
        let (mut ends_at, mut prices_expire_at) = (None, None);
        while let Some(field) = product.child() {
            match field.name() {
                "productId" => style.id = label(&field.text()),
                "productName" => {
                    let mut title = String::new();
                    field.add_markup(&mut title);
                    style.title = html::line(&title, NAME_CHARS);
                }
                "description" => add_description(field, &mut text),
                "productBrand" => style.brand = label(&field.text()),
                "ProductCategoryArray" => field.each("ProductCategory", |category| {
                    if style.category.is_empty() {
                        let [name] = category.fields(["category"]);
                        style.category = label(&name);
                    }
                }),
                "primaryImageUrl" => style.image = web_address(&field.text()).unwrap_or_default(),
                "ProductPriceGroupArray" => field.each("ProductPriceGroup", |group| {
                    style.msrp = style.msrp.or_else(|| list_price(group));
                }),
                "ProductPartArray" => field.collect_up_to(MAX_PARTS, "ProductPart", &mut parts, read_part),
                "FobPointArray" => field.collect("FobPoint", &mut fob_points, FobPoint::read),
                "endDate" => ends_at = values::time(&field.text()),
                "priceExpiresDate" => prices_expire_at = values::time(&field.text()),
                _ => {}
            }
        }
        style.text = html::paragraphs(&text, TEXT_CHARS);
        let coming_ends =
            parts.iter().map(|(_, end)| *end).chain([ends_at]).flatten().filter(|end| *end > now);
        let expires_at = coming_ends.chain(prices_expire_at).min();
        style.variants.extend(parts.into_iter().map(|(mut variant, end): (Variant, _)| {
            variant.figures.discontinued = [end, ends_at].into_iter().flatten().any(|end| end <= now);
            variant
        }));
        Self { style, expires_at, fob_id: pricing::best_fob_point(fob_points) }
    }
}

/// Some suppliers give a paragraph in each element. Others cut one text into lengths, after a space.
fn add_description(description: Element, text: &mut String) {
    let runs_on = text
        .strip_suffix(' ')
        .is_some_and(|rest| rest.ends_with(|end: char| !end.is_whitespace() && end != '.'));
    if !runs_on {
        text.push('\n');
    }
    description.add_markup(text);
}

/// What the fewest cost, in dollars.
fn list_price(mut group: Element) -> Option<Money> {
    let (mut prices, mut is_dollars) = (Vec::new(), true);
    while let Some(field) = group.child() {
        match field.name() {
            "currency" => is_dollars = pricing::is_dollars(&field.text()),
            "ProductPriceArray" => field.collect("ProductPrice", &mut prices, |price| {
                let [from, price] = price.fields(["quantityMin", "price"]);
                Some((values::count(&from).unwrap_or(1), price.parse::<Money>().ok()?.nonzero()?))
            }),
            _ => {}
        }
    }
    prices.into_iter().flatten().min().map(|(_, price)| price).filter(|_| is_dollars)
}

/// With the time when it stops being sold.
fn read_part(mut part: Element) -> (Variant, Option<UnixTime>) {
    let (mut variant, mut ends_at) = (Variant::default(), None);
    let (mut colours, mut primary) = (Vec::new(), Vec::new());
    while let Some(field) = part.child() {
        match field.name() {
            "partId" => variant.part.id = field.text().into(),
            "description" if variant.description.is_empty() => {
                variant.description = tidy(&field.text(), NAME_CHARS);
            }
            "ColorArray" => field.collect_up_to(MAX_COLOURS, "Color", &mut colours, colour),
            "primaryColor" => field.collect_up_to(MAX_COLOURS, "Color", &mut primary, colour),
            "ApparelSize" => {
                let [cut, size, custom] = field.fields(["apparelStyle", "labelSize", "customSize"]);
                let is_custom = size.is_empty() || size.eq_ignore_ascii_case("CUSTOM");
                (variant.cut, variant.part.size) =
                    (label(&cut), label(if is_custom { &custom } else { &size }));
            }
            "Dimension" => {
                let [unit, depth, width, height, weight_unit, weight] =
                    field.fields(["dimensionUom", "depth", "width", "height", "weightUom", "weight"]);
                let inches = inches_in(&unit);
                variant.inches = [depth, width, height].map(|size| values::converted(&size, inches));
                variant.ounces = values::converted(&weight, ounces_in(&weight_unit));
            }
            "gtin" => variant.gtin = Gtin::parse(&field.text()),
            "endDate" => ends_at = values::time(&field.text()),
            _ => {}
        }
    }
    colours.retain(|name| !name.is_empty());
    colours.dedup();
    variant.part.colour = label(&if colours.is_empty() { primary } else { colours }.join("/"));
    (variant, ends_at)
}

/// The standard name is meant as a coarse family. SanMar keeps the readable spelling there: `Deep Black` for `DeepBlack`.
fn colour(colour: Element) -> String {
    let [name, standard] = colour.fields(["colorName", "standardColorName"]);
    let is_respelled =
        || standard.len() > name.len() && values::squeezed(&standard) == values::squeezed(&name);
    label(if values::is_placeholder(&name) || is_respelled() { &standard } else { &name })
}

fn inches_in(unit: &str) -> Option<Decimal> {
    Some(match unit.to_ascii_uppercase().as_str() {
        "IN" | "INCH" | "INCHES" => Decimal::ONE,
        "FT" => dec!(12),
        "YD" => dec!(36),
        "MM" => dec!(0.039370079),
        "CM" => dec!(0.39370079),
        "MR" => dec!(39.370079),
        _ => return None,
    })
}

fn ounces_in(unit: &str) -> Option<Decimal> {
    Some(match unit.to_ascii_uppercase().as_str() {
        "OZ" => Decimal::ONE,
        "LB" | "LBS" => dec!(16),
        "KG" => dec!(35.273962),
        "ME" => dec!(0.000035273962),
        _ => return None,
    })
}
