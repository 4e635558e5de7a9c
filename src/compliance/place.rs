//! What an address settles about where goods would go.

use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

use super::reason::Reason;
use crate::model::{Address, excerpt};

/// Code, name, and the ranges that the first three digits of its ZIP codes fall in.
type Entry = (&'static str, &'static str, &'static [(u32, u32)]);

static STATES: [Entry; 51] = [
    ("AK", "Alaska", &[(995, 999)]),
    ("AL", "Alabama", &[(350, 369)]),
    ("AR", "Arkansas", &[(716, 729)]),
    ("AZ", "Arizona", &[(850, 865)]),
    ("CA", "California", &[(900, 961)]),
    ("CO", "Colorado", &[(800, 816)]),
    ("CT", "Connecticut", &[(60, 69)]),
    ("DC", "District of Columbia", &[(200, 200), (202, 205), (569, 569)]),
    ("DE", "Delaware", &[(197, 199)]),
    ("FL", "Florida", &[(320, 339), (341, 349)]),
    ("GA", "Georgia", &[(300, 319), (398, 399)]),
    ("HI", "Hawaii", &[(967, 968)]),
    ("IA", "Iowa", &[(500, 528)]),
    ("ID", "Idaho", &[(832, 838)]),
    ("IL", "Illinois", &[(600, 629)]),
    ("IN", "Indiana", &[(460, 479)]),
    ("KS", "Kansas", &[(660, 679)]),
    ("KY", "Kentucky", &[(400, 427)]),
    ("LA", "Louisiana", &[(700, 714)]),
    ("MA", "Massachusetts", &[(10, 27), (55, 55)]),
    ("MD", "Maryland", &[(206, 219)]),
    ("ME", "Maine", &[(39, 49)]),
    ("MI", "Michigan", &[(480, 499)]),
    ("MN", "Minnesota", &[(550, 567)]),
    ("MO", "Missouri", &[(630, 658)]),
    ("MS", "Mississippi", &[(386, 397)]),
    ("MT", "Montana", &[(590, 599)]),
    ("NC", "North Carolina", &[(270, 289)]),
    ("ND", "North Dakota", &[(580, 588)]),
    ("NE", "Nebraska", &[(680, 693)]),
    ("NH", "New Hampshire", &[(30, 38)]),
    ("NJ", "New Jersey", &[(70, 89)]),
    ("NM", "New Mexico", &[(870, 884)]),
    ("NV", "Nevada", &[(889, 898)]),
    ("NY", "New York", &[(5, 5), (100, 149)]),
    ("OH", "Ohio", &[(430, 459)]),
    ("OK", "Oklahoma", &[(730, 732), (734, 749)]),
    ("OR", "Oregon", &[(970, 979)]),
    ("PA", "Pennsylvania", &[(150, 196)]),
    ("RI", "Rhode Island", &[(28, 29)]),
    ("SC", "South Carolina", &[(290, 299)]),
    ("SD", "South Dakota", &[(570, 577)]),
    ("TN", "Tennessee", &[(370, 385)]),
    ("TX", "Texas", &[(733, 733), (750, 799), (885, 885)]),
    ("UT", "Utah", &[(840, 847)]),
    ("VA", "Virginia", &[(201, 201), (220, 246)]),
    ("VT", "Vermont", &[(50, 54), (56, 59)]),
    ("WA", "Washington", &[(980, 994)]),
    ("WI", "Wisconsin", &[(530, 549)]),
    ("WV", "West Virginia", &[(247, 268)]),
    ("WY", "Wyoming", &[(820, 831)]),
];

static TERRITORIES: [Entry; 5] = [
    ("AS", "American Samoa", &[]),
    ("GU", "Guam", &[(969, 969)]),
    ("MP", "Northern Mariana Islands", &[]),
    ("PR", "Puerto Rico", &[(6, 7), (9, 9)]),
    ("VI", "Virgin Islands", &[(8, 8)]),
];

/// ZIP codes that lie outside the state of their first three digits.
const STRAYS: [(u32, &str); 7] =
    [(6390, "NY"), (73960, "TX"), (83414, "WY"), (96799, "AS"), (96950, "MP"), (96951, "MP"), (96952, "MP")];

/// A state, the District of Columbia or a territory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State(&'static str);

impl State {
    /// From its code or its name.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let is_it =
            |(code, name, _): &&Entry| text.eq_ignore_ascii_case(code) || text.eq_ignore_ascii_case(name);
        let entry = STATES.iter().chain(&TERRITORIES).find(is_it);
        entry
            .map(|entry| Self(entry.0))
            .ok_or_else(|| format!("\"{}\" is not a US state or territory", excerpt(text)))
    }

    fn of_zip(zip: u32) -> Option<Self> {
        let has_it = |entry: &&Entry| entry.2.iter().any(|(low, high)| (*low..=*high).contains(&(zip / 100)));
        let stray = STRAYS.iter().find(|stray| stray.0 == zip).map(|stray| stray.1);
        stray.or_else(|| Some(STATES.iter().chain(&TERRITORIES).find(has_it)?.0)).map(Self)
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    /// Suppliers' restrictions say nothing of these.
    pub fn is_territory(self) -> bool {
        TERRITORIES.iter().any(|entry| entry.0 == self.0)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// Given as a list, in which `all` stands for the fifty and the District, and `none` for nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct States(pub BTreeSet<State>);

impl<'de> Deserialize<'de> for States {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut states = BTreeSet::new();
        for name in list(deserializer)? {
            match name.as_str() {
                "all" => states.extend(STATES.iter().map(|entry| State(entry.0))),
                "none" => {}
                name => states.extend([State::parse(name).map_err(D::Error::custom)?]),
            }
        }
        Ok(Self(states))
    }
}

/// An array of texts, or texts with commas between.
pub fn list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(text) => Ok(text.split(',').map(|part| part.trim().to_owned()).collect()),
        other => serde_json::from_value(other).map_err(D::Error::custom),
    }
}

/// As much as is certain of a place in the United States.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub state: State,
    /// Five digits. A cart may know its state before it knows this.
    pub zip: Option<String>,
    pub city: String,
    /// Whether the city is known to be spelt as it is at that ZIP code, so that it is no other city.
    pub is_city_certain: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Whereabouts {
    Domestic(Place),
    /// Abroad, or a military post office, which may be anywhere.
    Beyond(Reason),
    /// The buyer must put the address right before any rule can be settled.
    Unclear(Reason),
}

impl Whereabouts {
    pub fn of(address: &Address) -> Self {
        // WooCommerce has each territory as a country too.
        let territory = State::parse(&address.country).ok().filter(|state| state.is_territory());
        if !address.is_domestic() && territory.is_none() {
            return Self::Beyond(Reason::Abroad { country: excerpt(&address.country) });
        }
        let zip = address.zip_parts().map(|(zip, _)| zip);
        let number = zip.as_ref().and_then(|zip| zip.parse::<u32>().ok());
        if number.is_some_and(|zip| matches!(zip / 100, 90..=99 | 340 | 962..=966))
            || matches!(address.state_code().as_deref(), Some("AA" | "AE" | "AP"))
        {
            return Self::Beyond(Reason::Military);
        }
        let state = match territory.map_or_else(|| State::parse(&address.state), Ok) {
            Ok(state) => state,
            Err(_) if address.state.trim().is_empty() => return Self::Unclear(Reason::AddressMissing),
            Err(_) => return Self::Unclear(Reason::StateUnknown { state: excerpt(&address.state) }),
        };
        if !address.zip.trim().is_empty() && number.and_then(State::of_zip) != Some(state) {
            return Self::Unclear(Reason::ZipMismatch { zip: excerpt(&address.zip), state });
        }
        Self::Domestic(Place { state, zip, city: excerpt(&address.city), is_city_certain: false })
    }

    pub fn place(&self) -> Option<&Place> {
        if let Self::Domestic(place) = self { Some(place) } else { None }
    }
}

impl Place {
    /// Whether it is in the city of this name. `None` where the address cannot say.
    pub fn is_in(&self, city: &str) -> Option<bool> {
        // New York's boroughs have postal names of their own.
        let is_borough = self
            .zip
            .as_ref()
            .is_some_and(|zip| ("100".."105").contains(&&**zip) || ("110".."117").contains(&&**zip));
        if town(&self.city) == town(city) {
            Some(true)
        } else {
            (self.is_city_certain && !is_borough).then_some(false)
        }
    }
}

/// A city's name without what varies in writing it.
pub fn town(city: &str) -> String {
    let short = |word| match word {
        "saint" => "st",
        "fort" => "ft",
        "mount" => "mt",
        other => other,
    };
    slug::slugify(city).split('-').map(short).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_address_is_never_placed_outside_the_state_of_its_zip_code() {
        let seeds = ["St. Louis|MO|63101-1234|US", "Fishers Island|New York|06390|", "Hagåtña||96910|GU"];
        crate::fuzz::texts(&seeds, 2000, |text| {
            let mut parts = text.splitn(4, '|');
            let [city, state, zip, country] = [(); 4].map(|()| parts.next().unwrap_or_default().to_owned());
            let address = Address { city, state, zip, country, ..Address::default() };
            let Whereabouts::Domestic(place) = Whereabouts::of(&address) else { return };
            assert_eq!(place.zip.is_none(), address.zip.trim().is_empty());
            assert!(place.zip.iter().all(|zip| State::of_zip(zip.parse().unwrap()) == Some(place.state)));
            assert_eq!(State::parse(place.state.code()), Ok(place.state));
            assert!(place.city.chars().count() <= 121);
            assert_eq!(place.is_in(&format!(" {} ", place.city.to_ascii_uppercase())), Some(true));
        });
    }

    #[test]
    fn no_zip_code_is_in_two_states() {
        for area in 0..1000 {
            let ranges = STATES.iter().chain(&TERRITORIES).flat_map(|entry| entry.2);
            assert!(ranges.filter(|(low, high)| (*low..=*high).contains(&area)).count() <= 1, "{area}");
        }
        let states = [78701, 1001, 6390, 6391, 96799, 96801].map(|zip| State::of_zip(zip).unwrap().code());
        assert_eq!(states, ["TX", "MA", "NY", "CT", "AS", "HI"]);
    }
}
