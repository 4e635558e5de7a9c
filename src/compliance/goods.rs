//! The goods that states restrict most, which are not sold on a supplier's silence.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Goods {
    /// Whatever needs a dealer everywhere, or may.
    Firearms,
    Ammunition,
    Magazines,
}

/// What carriers charge extra for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    Handgun,
    Ammunition,
    /// An adult's.
    Signature,
}

/// For the category of something that needs a dealer.
pub fn names_handguns(category: &str) -> bool {
    let category = category.to_lowercase();
    ["handgun", "pistol", "revolver", "derringer"].iter().any(|word| category.contains(word))
}

impl Goods {
    /// No supplier has a flag for ammunition or magazines, but each names them in its categories.
    pub fn named_in(category: &str) -> Vec<Self> {
        const HOLDERS: [&str; 7] = ["pouch", "carrier", "holder", "loader", "can", "box", "storage"];
        let category = category.to_lowercase();
        let words: Vec<&str> = category.split(|char: char| !char.is_alphanumeric()).collect();
        let following = words.iter().skip(1).chain([&""]);
        let goods = |(word, next): (&&str, &&str)| match *word {
            _ if HOLDERS.iter().any(|holder| matches!(next.strip_prefix(holder), Some("" | "s" | "es"))) => {
                None
            }
            "ammo" | "ammunition" | "cartridges" | "shotshell" | "shotshells" => Some(Self::Ammunition),
            "magazine" | "magazines" | "mags" => Some(Self::Magazines),
            _ => None,
        };
        words.iter().zip(following).filter_map(goods).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_category_names_its_goods_and_not_what_holds_them() {
        for category in ["Accessory-Magazines", "High-Capacity Magazines", "Magazines & Loaders"] {
            assert_eq!(Goods::named_in(category), [Goods::Magazines], "{category}");
        }
        assert_eq!(Goods::named_in("Rimfire AMMO"), [Goods::Ammunition]);
        for category in ["Magazine Pouches", "Ammo Cans", "Magnifiers", "Hammocks", ""] {
            assert_eq!(Goods::named_in(category), [], "{category}");
        }
    }
}
