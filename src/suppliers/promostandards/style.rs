//! A style and its parts, whichever service described them, and the rows that they become.

use std::collections::{HashMap, HashSet};

use rust_decimal::Decimal;

use super::services::TOKEN_CHARS;
use crate::{
    model::{Description, Details, Figures, Gtin, Money, Part, Place, Result, Row, Sku, Traits},
    suppliers::fields::NAME_CHARS,
};

#[derive(Default)]
pub struct Style {
    pub id: String,
    pub title: String,
    pub text: String,
    pub brand: String,
    pub category: String,
    pub image: String,
    pub msrp: Option<Money>,
    pub variants: Vec<Variant>,
}

#[derive(Default)]
pub struct Variant {
    pub part: Part,
    /// Men's, youth and the like.
    pub cut: String,
    pub description: String,
    pub gtin: Option<Gtin>,
    pub image: String,
    pub ounces: Option<Decimal>,
    pub inches: [Option<Decimal>; 3],
    pub figures: Figures,
    /// By warehouse; they add up to the quantity. Empty where the supplier names none.
    pub stock: Vec<(String, u32)>,
    /// Why it cannot be used.
    pub fault: Option<String>,
}

impl Style {
    /// Gives `take` each row, or the reason why a part has none, with the part's place in the reply.
    /// A part that comes twice is taken the first time.
    pub fn rows(mut self, mut take: impl FnMut(u32, Result<Row, String>) -> Result<()>) -> Result<()> {
        self.drop_repeats();
        for (mut variant, place) in std::mem::take(&mut self.variants).into_iter().zip(1..) {
            let stock = std::mem::take(&mut variant.stock);
            match self.row(variant) {
                Ok(Row { sku, figures, mut description, .. }) if !stock.is_empty() => {
                    for (location, units) in stock {
                        let row = Row {
                            sku: sku.clone(),
                            figures: Figures { quantity: Some(units), ..figures },
                            place: Place { location, ..Place::default() },
                            description: description.take(),
                        };
                        take(place, Ok(row))?;
                    }
                }
                row => take(place, row)?,
            }
        }
        Ok(())
    }

    /// For a supplier without Product Data, whose other services are all that describe the style.
    pub fn into_catalog(mut self) -> Self {
        let described = self.variants.iter().find(|variant| !variant.description.is_empty());
        self.title = described.map_or(&self.id, |variant| &variant.description).clone();
        for variant in &mut self.variants {
            (variant.figures, variant.stock) = Default::default();
            let Part { id, colour, size, .. } = std::mem::take(&mut variant.part);
            variant.part = Part { id, colour, size, ..Part::default() };
        }
        self
    }

    /// For a catalog, whose colours and sizes become the shop's.
    pub fn with_distinct_labels(mut self) -> Self {
        self.drop_repeats();
        tell_apart(&mut self.variants);
        self
    }

    fn drop_repeats(&mut self) {
        let mut seen = HashSet::with_capacity(self.variants.len());
        let is_new = self.variants.iter().map(|it| it.part.id.is_empty() || seen.insert(it.part.id.as_str()));
        let mut is_new = is_new.collect::<Vec<bool>>().into_iter();
        self.variants.retain(|_| is_new.next().unwrap_or(true));
    }

    fn row(&self, variant: Variant) -> Result<Row, String> {
        let Variant { mut part, description, gtin, image, ounces, inches, figures, fault, .. } = variant;
        let sku = Sku::parse(&part.id)?;
        fault.map_or(Ok(()), Err)?;
        part.style.clone_from(&self.id);
        let details = Details {
            title: self.title.clone(),
            text: self.text.clone(),
            image,
            style_image: self.image.clone(),
            msrp: self.msrp,
            ounces,
            inches,
            ..Details::default()
        };
        let description = Description {
            gtin,
            name: if self.title.is_empty() { description } else { name(&self.title, &part) },
            brand: self.brand.clone(),
            category: self.category.clone(),
            traits: Traits { ffl_required: Some(false), drop_ships: true, ..Traits::default() },
            details,
            part: Some(Box::new(part)),
        };
        Ok(Row { sku, figures, place: Place::default(), description: Some(description) })
    }
}

/// A long title gives way to the colour and size.
fn name(title: &str, part: &Part) -> String {
    let ending = match (part.colour.as_str(), part.size.as_str()) {
        ("", "") => String::new(),
        (only, "") | ("", only) => format!(" - {only}"),
        (colour, size) => format!(" - {colour}, {size}"),
    };
    let room = NAME_CHARS.saturating_sub(ending.chars().count()).max(NAME_CHARS / 4);
    title.chars().take(room).chain(ending.chars()).take(NAME_CHARS).collect()
}

/// Where parts share a colour and size, adds to each the first thing in which they all differ.
fn tell_apart(variants: &mut [Variant]) {
    let mut alike: HashMap<(String, String), Vec<&mut Variant>> = HashMap::with_capacity(variants.len());
    for variant in variants.iter_mut() {
        alike.entry(labels(&variant.part)).or_default().push(variant);
    }
    let marks: [fn(&Variant) -> &str; 2] = [|it| &it.cut, |it| &it.description];
    for group in alike.into_values().filter(|group| group.len() > 1) {
        let differs = |mark: &fn(&Variant) -> &str| {
            let mut seen = HashSet::new();
            let mut marks = group.iter().map(|variant| mark(variant));
            marks.all(|mark| (1..=TOKEN_CHARS).contains(&mark.len()) && seen.insert(mark.to_lowercase()))
        };
        let mark = marks.into_iter().find(differs).unwrap_or(|it| &it.part.id);
        for variant in group {
            let mark = mark(variant).to_owned();
            add_mark(&mut variant.part, mark);
        }
    }
    // Ids may differ only in case, and a marked label may be another part's own.
    let mut seen = HashSet::with_capacity(variants.len());
    for (variant, place) in variants.iter_mut().zip(1_u32..) {
        while !seen.insert(labels(&variant.part)) {
            add_mark(&mut variant.part, place.to_string());
        }
    }
}

fn labels(part: &Part) -> (String, String) {
    (part.colour.to_lowercase(), part.size.to_lowercase())
}

fn add_mark(Part { colour, size, .. }: &mut Part, mark: String) {
    let label = if size.is_empty() { colour } else { size };
    *label = if label.is_empty() { mark } else { format!("{label} ({mark})") };
}
