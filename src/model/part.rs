//! One colour and size of a style, and the terms on which it is sold.

use serde::{Deserialize, Serialize};

use super::Money;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    /// The supplier's id for the whole product, as we ask for it.
    pub style: String,
    /// In the supplier's spelling. It is also the offer's SKU, unless another style had it first.
    pub id: String,
    /// Either may be blank. No two parts of a style have the same pair.
    pub colour: String,
    pub size: String,
    pub breaks: Breaks,
    /// The unit that it is ordered in, in the supplier's terms.
    pub unit: String,
    pub flag: Option<Flag>,
}

impl Part {
    pub fn label(&self) -> String {
        format!("{} {}", self.colour, self.size).trim().into()
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        self.colour.eq_ignore_ascii_case(&other.colour) && self.size.eq_ignore_ascii_case(&other.size)
    }

    /// Where `id` is among `ids`. A supplier's services do not always agree on its case.
    pub fn position<'a>(mut ids: impl Iterator<Item = &'a str> + Clone, id: &str) -> Option<usize> {
        ids.clone().position(|it| it == id).or_else(|| ids.position(|it| it.eq_ignore_ascii_case(id)))
    }
}

/// Why a part is not plain blank goods, and so is never listed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    #[error("it is a kit, put together from several parts")]
    Kit,
    #[error("it is sold only with decoration")]
    Decorated,
    #[error("it is priced by the pack, and counted by the piece")]
    Packed,
}

/// What a unit costs, by how many are bought. The lowest break is the minimum order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Breaks(Vec<Break>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Break {
    pub from: u32,
    pub cost: Money,
}

impl Breaks {
    /// A break that falls to under a fifth of the dearest is taken for a slip, which would be sold at a loss.
    const DEEPEST_FALL: u32 = 5;

    /// Of two costs for one quantity the higher stands, and a cost of zero is none.
    pub fn new(breaks: impl IntoIterator<Item = Break>) -> Self {
        let mut breaks: Vec<Break> =
            breaks.into_iter().map(|it| Break { from: it.from.max(1), ..it }).collect();
        let dearest = breaks.iter().map(|it| it.cost).max().unwrap_or_default();
        breaks.retain(|it| it.cost.nonzero().is_some() && it.cost.times(Self::DEEPEST_FALL) >= dearest);
        breaks.sort_by_key(|it| (it.from, std::cmp::Reverse(it.cost)));
        breaks.dedup_by_key(|it| it.from);
        Self(breaks)
    }

    pub fn minimum(&self) -> u32 {
        self.0.first().map_or(1, |lowest| lowest.from)
    }

    /// The offer's own cost, which covers any quantity.
    pub fn dearest(&self) -> Option<Money> {
        self.0.iter().map(|it| it.cost).max()
    }

    /// `None` under the minimum.
    pub fn cost_of(&self, units: u32) -> Option<Money> {
        self.0.iter().rfind(|it| it.from <= units).map(|it| it.cost)
    }

    pub fn iter(&self) -> impl Iterator<Item = Break> {
        self.0.iter().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_are_sorted_and_a_slip_is_left_out() {
        let given = [(36, "8"), (12, "10"), (12, "9"), (72, "0"), (144, "0.80")];
        let breaks = Breaks::new(given.map(|(from, cost)| Break { from, cost: cost.parse().unwrap() }));
        let costs = [11, 12, 35, 36, 500].map(|units| breaks.cost_of(units).map(|cost| cost.to_string()));
        assert_eq!(costs.map(Option::unwrap_or_default), ["", "10.00", "10.00", "8.00", "8.00"]);
        assert_eq!(breaks.minimum(), 12);
    }
}
