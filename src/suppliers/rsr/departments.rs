//! RSR's catalog has no column for "needs a licensed dealer"; the department is all there is to go by.

pub struct Department {
    pub name: &'static str,
    pub ffl_required: Option<bool>,
    pub nfa: bool,
}

impl Department {
    pub fn numbered(text: &str) -> Self {
        let number: u8 = text.parse().unwrap_or_default();
        let name = name(number);
        let ffl_required = match number {
            1..=3 | 5 | 6 => Some(true),
            // These mix goods that are firearms in law with goods that are not.
            7 | 41..=43 => None,
            _ => name.map(|_| false),
        };
        Self { name: name.unwrap_or_default(), ffl_required, nfa: number == 6 }
    }
}

fn name(number: u8) -> Option<&'static str> {
    Some(match number {
        1 => "Handguns",
        2 => "Used Handguns",
        3 => "Used Long Guns",
        4 => "Tasers",
        5 => "Long Guns",
        6 => "NFA Products",
        7 => "Black Powder",
        8 => "Optics",
        9 | 31 => "Optical Accessories",
        10 => "Magazines",
        11 => "Grips, Pads, Stocks & Bipods",
        12 => "Soft Cases, Packs & Bags",
        13 => "Miscellaneous Accessories",
        14 => "Holsters & Pouches",
        15 => "Reloading",
        16 => "Black Powder Accessories",
        17 => "Closeout Accessories",
        18 => "Ammunition",
        19 => "Survival & Camping",
        20 => "Lights, Lasers & Batteries",
        21 => "Cleaning",
        22 => "Airguns",
        23 => "Knives & Tools",
        24 => "High-Capacity Magazines",
        25 => "Safes & Security",
        26 => "Safety & Protection",
        27 => "Non-Lethal Defense",
        28 => "Binoculars",
        29 => "Spotting Scopes",
        30 => "Sights",
        32 => "Barrels, Choke Tubes & Muzzle Devices",
        33 => "Clothing",
        34 => "Parts",
        35 => "Slings & Swivels",
        36 => "Electronics",
        38 => "Books, Software & DVDs",
        39 => "Targets",
        40 => "Hard Cases",
        41 => "Uppers & Conversion Kits",
        42 => "SBR Barrels & Uppers",
        43 => "High-Capacity Uppers & Conversion Kits",
        _ => return None,
    })
}
