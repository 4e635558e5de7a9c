//! Choosing a picture for a style, and for each of its parts.

use std::collections::{BTreeSet, HashMap};

use super::{
    client::{Call, Client, Operation},
    notes::Meaning,
    reply::Body,
    style::Style,
    values::{self, squeezed},
    xml::Element,
};
use crate::{model::Result, suppliers::fields::web_address};

/// Primary, front and blank. Any other class comes after these.
const BEST_CLASSES: [u32; 3] = [1006, 1007, 1001];
const DECORATED: u32 = 1002;
const SWATCH: u32 = 1004;

#[derive(Debug, Default)]
pub struct Picture {
    url: String,
    /// In upper case.
    part: String,
    /// Squeezed.
    colour: String,
    /// The lowest is best: blank goods before decorated, then by class.
    rank: (bool, usize),
}

pub fn call<'a>(client: &'a Client, style: &str) -> Result<Call<'a>> {
    client.call(Operation::GetMediaContent, |request, _| {
        request.text("s:mediaType", "Image").text("s:productId", style)
    })
}

/// The best come first.
pub fn read(body: Body) -> Result<Vec<Picture>> {
    let mut pictures = Vec::new();
    let notes = body.read(|list| {
        if list.name() == "MediaContentArray" {
            list.collect("MediaContent", &mut pictures, Picture::read);
        }
    })?;
    let mut pictures: Vec<Picture> = pictures.into_iter().flatten().collect();
    pictures.sort_by_key(|picture| picture.rank);
    match notes.verdict(!pictures.is_empty()) {
        None | Some(Meaning::Nothing | Meaning::Unsupported) => Ok(pictures),
        Some(meaning) => Err(notes.error(meaning)),
    }
}

/// A part has the best picture that names it, or else its colour. One that is given for several colours shows none.
pub fn illustrate(style: &mut Style, pictures: &[Picture]) {
    let colour_of_part: HashMap<String, String> =
        style.variants.iter().map(|it| (it.part.id.to_uppercase(), squeezed(&it.part.colour))).collect();
    let colours: BTreeSet<&str> = colour_of_part.values().map(String::as_str).collect();
    let colour_of = |picture: &Picture| {
        let colour = colour_of_part.get(&picture.part).map(String::as_str);
        colour.or_else(|| unclipped(&picture.colour, &colours))
    };
    let mut colours_shown: HashMap<&str, BTreeSet<&str>> = HashMap::new();
    for picture in pictures {
        colours_shown.entry(&picture.url).or_default().extend(colour_of(picture));
    }
    let (shared, own): (Vec<&Picture>, Vec<&Picture>) = pictures
        .iter()
        .partition(|it| colours_shown.get(it.url.as_str()).is_some_and(|shown| shown.len() > 1));

    let (mut by_part, mut by_colour) = (HashMap::new(), HashMap::new());
    for picture in own.into_iter().chain(shared) {
        by_part.entry(picture.part.as_str()).or_insert(&picture.url);
        if let Some(colour) = colour_of(picture).filter(|colour| !colour.is_empty()) {
            by_colour.entry(colour).or_insert(&picture.url);
        }
    }
    for variant in &mut style.variants {
        let url = by_part.get(variant.part.id.to_uppercase().as_str());
        let url = url.or_else(|| by_colour.get(squeezed(&variant.part.colour).as_str()));
        variant.image = url.map(|url| (*url).clone()).unwrap_or_default();
    }

    let best = pictures.first();
    let of_whole_style = pictures.iter().find(|it| it.rank == (false, 0) && colour_of(it).is_none());
    if let Some(picture) = of_whole_style.or(best.filter(|_| style.image.is_empty())) {
        style.image.clone_from(&picture.url);
    }
}

/// The one colour that this is the name of, or the start of the name of.
fn unclipped<'a>(name: &str, colours: &BTreeSet<&'a str>) -> Option<&'a str> {
    use std::ops::Bound::{Included, Unbounded};
    let from_name = colours.range::<str, _>((Included(name), Unbounded));
    let mut matches = from_name.take_while(|colour| !name.is_empty() && colour.starts_with(name));
    matches.next().copied().filter(|first| *first == name || matches.next().is_none())
}

impl Picture {
    /// `None` for a swatch, and for what is not an image on the web.
    fn read(mut content: Element) -> Option<Self> {
        let (mut picture, mut classes, mut is_decorated) = (Self::default(), Vec::new(), false);
        while let Some(field) = content.child() {
            match field.name() {
                "url" => picture.url = web_address(&field.text())?,
                "partId" => picture.part = field.text().to_uppercase(),
                "color" => picture.colour = squeezed(&values::label(&field.text())),
                // Some suppliers ignore the type that was asked for.
                "mediaType" => {
                    Some(field.text())
                        .filter(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("Image"))?;
                }
                "ClassTypeArray" => field.collect("ClassType", &mut classes, |class| {
                    let [id] = class.fields(["classTypeId"]);
                    id.parse().unwrap_or(0)
                }),
                "DecorationArray" => field.each("Decoration", |decoration| {
                    let [name] = decoration.fields(["decorationName"]);
                    is_decorated |= !values::is_placeholder(&name) && !name.eq_ignore_ascii_case("Blank");
                }),
                _ => {}
            }
        }
        let class = BEST_CLASSES.iter().take_while(|best| !classes.contains(best)).count();
        picture.rank = (is_decorated || classes.contains(&DECORATED), class);
        (!picture.url.is_empty() && !classes.contains(&SWATCH)).then_some(picture)
    }
}
