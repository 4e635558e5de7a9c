//! Random carts, destinations and gaps in the data, each set against what must hold whatever the rules.

use fastrand::Rng;
use serde_json::json;

use super::{
    dealers::Dealer,
    judge::{Facts, LineVerdict, judge},
    place::{State, Whereabouts},
    reason::Reason,
    rules::{Effect, Rule},
    settings::Settings,
    subject::{Claim, Subject},
};
use crate::{
    catalog::rules::Saved,
    model::{
        Address, Lane,
        restriction::{Limit, Paper, Restriction, Scope},
    },
    storefront::facts::Filing,
};

const CARTS: u64 = 20_000;
const NOW: i64 = 1_750_000_000;

/// State, ZIP code and city.
const HOMES: [[&str; 3]; 4] = [
    ["TX", "78701", "Austin"],
    ["CA", "90210", "Beverly Hills"],
    ["IL", "60601", "Chicago"],
    ["PR", "00901", "San Juan"],
];
const CATEGORIES: [&str; 4] = ["Holsters", "Ammunition", "Accessory-Magazines", "Rifle"];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn some<T>(rng: &mut Rng, most: usize, make: impl Fn(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

fn subject(rng: &mut Rng) -> Subject {
    let restriction = |rng: &mut Rng| {
        let [state, _, city] = pick(rng, &HOMES[..3]);
        let limit = pick(rng, &[Limit::Block, Limit::NoDropShip, Limit::Needs(Paper::Licence)]);
        Restriction(
            state.into(),
            pick(rng, &[Scope::State, Scope::County, Scope::City]),
            city.to_uppercase(),
            limit,
        )
    };
    let claim = |rng: &mut Rng| Claim {
        category: pick(rng, &CATEGORIES).into(),
        needs_dealer: pick(rng, &[Some(true), Some(false), Some(false), None]),
        nfa: rng.u8(..12) == 0,
        restrictions: some(rng, 1, restriction),
        gives_restrictions: rng.bool(),
        ..Claim::default()
    };
    let filing = Filing { lineage: vec![rng.u64(1..4)], ..Filing::default() };
    Subject { filing, is_unlisted: rng.bool(), claims: some(rng, 2, claim) }
}

fn rule(rng: &mut Rng) -> Saved<Rule> {
    let effect = pick(rng, &["block", "dealer", "document", "age", "nfa", "no_dealer", "no_dealer"]);
    let mut rule =
        json!({ "effect": effect, "product": rng.u64(1..4), "age": (effect == "age").then_some(21) });
    let [state, zip, _] = pick(rng, &HOMES);
    match rng.u8(..3) {
        _ if effect.starts_with('n') => {}
        0 => rule["states"] = state.into(),
        1 => rule["zips"] = zip[..3].into(),
        _ => {}
    }
    Saved { id: rng.u32(..), rule: serde_json::from_value(rule).unwrap() }
}

/// The address as it was typed, and whether anything is wrong with it.
fn address(rng: &mut Rng, [state, zip, city]: [&str; 3]) -> (Address, bool) {
    let mut address =
        Address { state: state.into(), zip: zip.into(), city: city.into(), ..Address::default() };
    let slip = rng.u8(..20);
    match slip {
        0 => address = Address::default(),
        1 => address.state.clear(),
        2 => address.zip.clear(),
        3 => address.state = "Calfornia".into(),
        4 => address.state = "NV".into(),
        5 => address.zip = "89101".into(),
        6 => address.zip.truncate(4),
        7 => address.country = "CA".into(),
        8 => (address.state, address.zip) = ("AE".into(), "09012".into()),
        9 => address.state = format!(" {} ", state.to_lowercase()),
        10 => address.city.push('x'),
        _ => {}
    }
    (address, slip < 9)
}

fn settings(rng: &mut Rng) -> Settings {
    let [state, zip, city] = pick(rng, &HOMES);
    let mut states = || pick(rng, &[None, Some("all"), Some("all,PR"), Some("TX")]);
    let settings = json!({
        "firearms_states": states(), "ammunition_states": states(), "magazines_states": states(),
        "store_licence": "1-62-037-01-8K-00042", "store_state": state, "store_zip": zip, "store_city": city,
    });
    serde_json::from_value(settings).unwrap()
}

fn dealer(rng: &mut Rng) -> Result<Dealer, Reason> {
    let store = Dealer::own_store(&settings(rng), NOW).unwrap();
    let other = Dealer { choice: store.licensee.licence.to_string(), ..store.clone() };
    pick(rng, &[Ok(store), Ok(other.clone()), Ok(other), Err(Reason::DealerMissing), Err(Reason::NoList)])
}

/// One line, with where its buyer really lives.
struct Trial<'a> {
    facts: &'a Facts,
    subject: &'a Subject,
    home: [&'a str; 3],
    is_address_bad: bool,
    line: &'a LineVerdict,
}

fn for_each_line(mut check: impl FnMut(&Trial) -> Result<(), &'static str>) {
    for seed in 0..CARTS {
        let rng = &mut Rng::with_seed(seed);
        let home = pick(rng, &HOMES);
        let (address, is_address_bad) = address(rng, home);
        let facts = Facts {
            settings: settings(rng),
            rules: some(rng, 4, rule),
            buyer: Whereabouts::of(&address),
            pickup: rng.u8(..8) == 0,
            part_pickup: rng.u8(..8) == 0,
            dealer: dealer(rng),
            age: pick(rng, &[None, Some(18), Some(21)]),
        };
        let subjects = some(rng, 4, subject);
        let verdict = judge(&facts, (0..).zip(&subjects));
        assert_eq!(verdict.lines.len(), subjects.len());
        for (subject, line) in subjects.iter().zip(&verdict.lines) {
            assert!(!verdict.allowed || (line.blocks.is_empty() && line.problems.is_empty()), "seed {seed}");
            if let Err(fault) = check(&Trial { facts: &facts, subject, home, is_address_bad, line }) {
                panic!("seed {seed}: {fault}\n{address:?}\n{subject:?}\n{line:?}");
            }
        }
    }
}

impl Trial<'_> {
    fn rules(&self, effect: Effect) -> impl Iterator<Item = &Rule> {
        let rules = self.facts.rules.iter().map(|saved| &saved.rule);
        rules.filter(move |rule| {
            rule.effect == Some(effect) && rule.product == Some(self.subject.filing.lineage[0])
        })
    }

    fn has_rule_at_home(&self, effect: Effect) -> bool {
        let [state, zip, _] = self.home;
        self.rules(effect).any(|rule| match (&rule.states, rule.zips.first()) {
            (Some(states), _) => states.0.contains(&State::parse(state).unwrap()),
            (_, Some(start)) => zip.starts_with(start),
            _ => true,
        })
    }

    fn is_nfa(&self) -> bool {
        self.subject.claims.iter().any(|claim| claim.nfa) || self.has_rule_at_home(Effect::Nfa)
    }

    fn is_regulated_or_unknown(&self) -> bool {
        let says = |answer| self.subject.claims.iter().any(|claim| claim.needs_dealer == Some(answer));
        let is_own_and_unclaimed = self.subject.is_unlisted && self.subject.claims.is_empty();
        says(true)
            || self.is_nfa()
            || self.rules(Effect::Dealer).any(Rule::is_everywhere)
            || !(says(false) || is_own_and_unclaimed || self.has_rule_at_home(Effect::NoDealer))
    }

    /// Whether it would go with no one looking at it.
    fn goes(&self) -> bool {
        self.line.blocks.is_empty() && self.line.problems.is_empty() && self.line.holds.is_empty()
    }
}

fn unless(is_wrong: bool, fault: &'static str) -> Result<(), &'static str> {
    if is_wrong { Err(fault) } else { Ok(()) }
}

#[test]
fn no_regulated_or_unknown_line_goes_to_a_buyers_address() {
    let (mut to_buyers, mut to_dealers) = (0, 0);
    for_each_line(|trial| {
        let Trial { facts, line, .. } = trial;
        to_buyers += u32::from(trial.goes() && line.destination == Lane::Buyer);
        to_dealers += u32::from(trial.goes() && line.destination == Lane::Dealer);
        if trial.is_regulated_or_unknown() || (trial.goes() && trial.has_rule_at_home(Effect::Dealer)) {
            unless(line.destination == Lane::Buyer, "it goes to the buyer")?;
            let is_local = facts.dealer.as_ref().is_ok_and(|it| it.licensee.state.code() == trial.home[0]);
            unless(trial.goes() && !facts.pickup && !is_local, "it goes to no dealer in the buyer's state")?;
        }
        unless(
            trial.is_regulated_or_unknown() && trial.is_address_bad && trial.goes(),
            "no one knows where",
        )?;
        unless(trial.is_nfa() && !line.holds.contains(&Reason::Nfa), "an NFA item does not wait")
    });
    // Refusing everything would pass too.
    assert!(to_buyers > 2000 && to_dealers > 100, "{to_buyers} and {to_dealers}");
}

#[test]
fn no_way_of_writing_an_address_slips_past_a_rule() {
    let mut gone = 0;
    for_each_line(|trial| {
        if !trial.goes() || trial.facts.pickup {
            return Ok(());
        }
        gone += 1;
        unless(trial.has_rule_at_home(Effect::Block), "the owner blocks it")?;
        unless(trial.has_rule_at_home(Effect::Document), "it needs a document")?;
        unless(trial.has_rule_at_home(Effect::Age) && trial.facts.age != Some(21), "the buyer is too young")?;
        for Restriction(.., limit) in trial.subject.restrictions().filter(|it| it.0 == trial.home[0]) {
            unless(*limit != Limit::NoDropShip || trial.line.drop_ships, "a supplier restricts it")?;
        }
        let is_spoken_for = trial.subject.claims.iter().any(|claim| claim.gives_restrictions);
        let is_ammunition = trial.subject.claims.iter().any(|claim| claim.category == "Ammunition");
        let states = trial.facts.settings.ammunition_states.as_ref();
        let is_confirmed = states.is_some_and(|states| states.0.iter().any(|it| it.code() == trial.home[0]));
        unless(
            is_ammunition && !is_confirmed && (!is_spoken_for || trial.home[0] == "PR"),
            "no one vouches for it",
        )
    });
    assert!(gone > 2000, "{gone}");
}
