//! Where each line of a cart may go. Checkout and dispatch both ask here, and nothing here reads a table or a clock.

use serde::Serialize;

use super::{
    dealers::Dealer,
    goods::{Goods, Handling, names_handguns},
    place::{Place, Whereabouts},
    reason::{Reason, Reasons},
    rules::{Effect, Rule},
    settings::Settings,
    subject::Subject,
};
use crate::{
    catalog::rules::Saved,
    model::{
        Lane,
        restriction::{Limit, Restriction, Scope},
    },
};

pub struct Facts {
    pub settings: Settings,
    pub rules: Vec<Saved<Rule>>,
    pub buyer: Whereabouts,
    pub pickup: bool,
    /// Any line may then be collected or shipped, so each must be fit for both.
    pub part_pickup: bool,
    /// The chosen dealer, or why there is none.
    pub dealer: Result<Dealer, Reason>,
    pub age: Option<u8>,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    /// Whether the money may be taken: no line is blocked, and there is no problem. A hold is no bar.
    pub allowed: bool,
    /// Whether to show the picker.
    pub needs_dealer: bool,
    /// The age to ask the buyer to attest.
    pub age: Option<u8>,
    /// What to freeze on the order, once it needs a dealer and has one who is allowed.
    pub dealer: Option<Dealer>,
    /// Those of all the lines.
    pub problems: Reasons,
    pub lines: Vec<LineVerdict>,
}

/// A line may be sent when it has no blocks and no problems, and the owner has released its holds.
#[derive(Debug, Default, Serialize)]
pub struct LineVerdict {
    pub id: u64,
    /// Where the buyer gets it. It is the buyer's address only if the line needs no dealer.
    pub destination: Lane,
    /// `None` is unknown.
    pub needs_dealer: Option<bool>,
    pub goods: Vec<Goods>,
    pub handling: Vec<Handling>,
    /// Whether any supplier may send it there. If not, it passes through the owner's store.
    pub drop_ships: bool,
    pub age: Option<u8>,
    /// Why it cannot go there at all.
    pub blocks: Reasons,
    /// What is missing or wrong in the address, the dealer or the age.
    pub problems: Reasons,
    pub holds: Reasons,
}

pub fn judge<'a>(facts: &Facts, lines: impl Iterator<Item = (u64, &'a Subject)>) -> Verdict {
    let lines: Vec<LineVerdict> = lines.map(|(id, subject)| Hearing::of(facts, subject, id)).collect();
    let mut problems = Reasons::default();
    for problem in lines.iter().flat_map(|line| line.problems.iter()) {
        problems.add(problem.clone());
    }
    let needs_dealer = !facts.pickup && lines.iter().any(|line| line.needs_dealer != Some(false));
    Verdict {
        allowed: problems.is_empty() && lines.iter().all(|line| line.blocks.is_empty()),
        needs_dealer,
        age: lines.iter().filter_map(|line| line.age).max(),
        dealer: facts.allowed_dealer().ok().filter(|_| needs_dealer).cloned(),
        problems,
        lines,
    }
}

impl Verdict {
    pub fn refuse_dealer(&mut self, reason: &Reason) {
        (self.allowed, self.dealer) = (false, None);
        let lines = self.lines.iter_mut().filter(|line| line.destination == Lane::Dealer);
        for problems in lines.map(|line| &mut line.problems).chain([&mut self.problems]) {
            problems.add(reason.clone());
        }
    }
}

impl Facts {
    fn allowed_dealer(&self) -> Result<&Dealer, Reason> {
        let dealer = self.dealer.as_ref().map_err(Reason::clone)?;
        self.buyer.place().map_or(Ok(()), |place| dealer.check_state(place.state)).map(|()| dealer)
    }
}

/// One line, while it is being judged.
struct Hearing<'a> {
    facts: &'a Facts,
    subject: &'a Subject,
    /// Those that cover the line, somewhere.
    rules: Vec<&'a Saved<Rule>>,
    verdict: LineVerdict,
}

impl<'a> Hearing<'a> {
    fn of(facts: &'a Facts, subject: &'a Subject, id: u64) -> LineVerdict {
        let verdict = LineVerdict { id, ..LineVerdict::default() };
        let mut hearing = Self { facts, subject, rules: Vec::new(), verdict };
        hearing.classify();
        hearing.apply_rules(|rule| rule.is_everywhere().then(String::new));
        if facts.pickup || facts.part_pickup {
            hearing.collect();
        }
        if !facts.pickup {
            hearing.deliver();
        }
        hearing.verdict.drop_ships &= !facts.part_pickup;
        hearing.verdict.handling = hearing.handling();
        let mut verdict = hearing.verdict;
        if let Some(age) = verdict.age.filter(|age| facts.age < Some(*age)) {
            verdict.problems.add(Reason::AgeMissing { age });
        }
        verdict
    }

    /// What the line is, wherever it goes. The owner can add to what suppliers say, and never take from it.
    fn classify(&mut self) {
        let (facts, subject) = (self.facts, self.subject);
        let is_marked = |effect| {
            let mut marks = facts.rules.iter().map(|saved| &saved.rule).filter(|rule| rule.is_everywhere());
            marks.any(|rule| rule.effect == Some(effect) && rule.covers(subject, &[]))
        };
        let nfa = is_marked(Effect::Nfa) || subject.claims.iter().any(|claim| claim.nfa);
        let needs_dealer = if nfa || is_marked(Effect::Dealer) {
            Some(true)
        } else {
            subject.needs_dealer().or(is_marked(Effect::NoDealer).then_some(false))
        };
        let mut goods: Vec<Goods> =
            subject.claims.iter().flat_map(|claim| Goods::named_in(&claim.category)).collect();
        goods.extend(is_marked(Effect::Ammunition).then_some(Goods::Ammunition));
        goods.extend(is_marked(Effect::Magazines).then_some(Goods::Magazines));
        goods.extend((needs_dealer != Some(false)).then_some(Goods::Firearms));
        goods.sort();
        goods.dedup();

        self.rules = facts.rules.iter().filter(|saved| saved.rule.covers(subject, &goods)).collect();
        for goods in goods.iter().copied() {
            if !self.is_spoken_for() && facts.settings.states_for(goods).is_none() {
                self.verdict.blocks.add(Reason::Unconfirmed { goods });
            }
        }
        if nfa {
            self.verdict.holds.add(Reason::Nfa);
        }
        self.verdict.drop_ships = !nfa && !subject.claims.iter().any(|claim| claim.bars_drop_ship);
        (self.verdict.needs_dealer, self.verdict.goods) = (needs_dealer, goods);
    }

    /// A regulated line is judged where the buyer lives, and again where the dealer is.
    fn deliver(&mut self) {
        let facts = self.facts;
        self.judge_at(&facts.buyer);
        if self.verdict.needs_dealer == Some(false) {
            self.verdict.destination = Lane::Buyer;
            return;
        }
        self.verdict.destination = Lane::Dealer;
        match facts.allowed_dealer() {
            Ok(dealer) => {
                self.judge_in(&dealer.licensee.place());
                if dealer.is_own_store() {
                    self.verdict.destination = Lane::Store;
                }
            }
            Err(reason) => self.verdict.problems.add(reason),
        }
    }

    /// Where the store's address is not set, the buyer's stands in for it.
    fn collect(&mut self) {
        let (buyer, store) = (&self.facts.buyer, self.facts.settings.store_whereabouts());
        self.verdict.destination = Lane::Store;
        self.judge_at(store.as_ref().unwrap_or(buyer));
        if self.verdict.needs_dealer != Some(false) {
            self.judge_at(buyer);
            if let (Some(buyer), Some(store)) = (buyer.place(), store.as_ref().and_then(Whereabouts::place))
                && buyer.state != store.state
            {
                self.verdict.holds.add(Reason::OutOfState { state: buyer.state });
            }
        }
    }

    /// An address that settles nothing lets through only a line to which no place matters.
    fn judge_at(&mut self, whereabouts: &Whereabouts) {
        let is_controlled = !self.verdict.goods.is_empty() || self.verdict.needs_dealer != Some(false);
        let place_matters = is_controlled
            || self.subject.restrictions().next().is_some()
            || self.rules.iter().any(|saved| !saved.rule.is_everywhere());
        match whereabouts {
            _ if !place_matters => {}
            Whereabouts::Unclear(reason) => self.verdict.problems.add(reason.clone()),
            Whereabouts::Beyond(reason) if is_controlled => self.verdict.blocks.add(reason.clone()),
            Whereabouts::Beyond(reason) => self.verdict.holds.add(reason.clone()),
            Whereabouts::Domestic(place) => {
                if place.zip.is_none() {
                    self.verdict.problems.add(Reason::AddressMissing);
                }
                self.judge_in(place);
            }
        }
    }

    fn judge_in(&mut self, place: &Place) {
        let state = place.state;
        self.apply_rules(|rule| rule.reach(place));
        for restriction in self.subject.restrictions().filter(|restriction| restriction.0 == state.code()) {
            self.apply_restriction(restriction, place);
        }
        if state.is_territory() && self.subject.restrictions().next().is_some() {
            self.verdict.holds.add(Reason::Territory { state });
        }
        if state.is_territory() || !self.is_spoken_for() {
            for goods in self.verdict.goods.iter().copied() {
                match self.facts.settings.states_for(goods) {
                    None => self.verdict.blocks.add(Reason::Unconfirmed { goods }),
                    Some(states) if states.0.contains(&state) => {}
                    Some(_) => self.verdict.blocks.add(Reason::NotShipped { goods, state }),
                }
            }
        }
    }

    /// `reach` names the place in which a rule holds, if it does.
    fn apply_rules(&mut self, reach: impl Fn(&Rule) -> Option<String>) {
        let verdict = &mut self.verdict;
        for Saved { id, rule } in &self.rules {
            let Some(place) = reach(rule) else { continue };
            let note = rule.note.clone();
            match rule.effect {
                Some(Effect::Block) if rule.is_everywhere() => {
                    verdict.blocks.add(Reason::NotSold { rule: *id, note });
                }
                Some(Effect::Block) => verdict.blocks.add(Reason::Rule { rule: *id, place, note }),
                Some(Effect::Dealer) => verdict.needs_dealer = Some(true),
                Some(Effect::Document) => verdict.holds.add(Reason::Document { rule: *id, document: note }),
                Some(Effect::Age) => verdict.age = verdict.age.max(rule.age),
                Some(Effect::Nfa | Effect::NoDealer | Effect::Ammunition | Effect::Magazines) | None => {}
            }
        }
    }

    fn apply_restriction(&mut self, restriction: &Restriction, place: &Place) {
        let Restriction(_, scope, name, limit) = restriction;
        let is_there = match scope {
            Scope::State => Some(true),
            Scope::County => None,
            Scope::City => place.is_in(name),
        };
        let (verdict, place) = (&mut self.verdict, restriction.place());
        match (is_there, *limit) {
            (Some(false), _) => {}
            (None, _) => verdict.holds.add(Reason::Unsettled { place }),
            (_, Limit::Block) => verdict.blocks.add(Reason::Restricted { place }),
            (_, Limit::Needs(paper)) => verdict.holds.add(Reason::Permit { paper, place }),
            (_, Limit::NoDropShip) => verdict.drop_ships = false,
        }
    }

    fn handling(&self) -> Vec<Handling> {
        let (Subject { claims, filing, .. }, LineVerdict { goods, age, .. }) = (self.subject, &self.verdict);
        let mut categories =
            claims.iter().map(|claim| &claim.category).chain(filing.labels.iter().map(|label| &label.name));
        let is_firearm = goods.contains(&Goods::Firearms);
        let applies = [
            (Handling::Handgun, is_firearm && categories.any(|name| names_handguns(name))),
            (Handling::Ammunition, goods.contains(&Goods::Ammunition)),
            (
                Handling::Signature,
                is_firearm || age.is_some() || claims.iter().any(|claim| claim.needs_signature),
            ),
        ];
        applies.into_iter().filter_map(|(handling, is_so)| is_so.then_some(handling)).collect()
    }

    /// Whether some supplier's silence about a state means that the line may go there.
    fn is_spoken_for(&self) -> bool {
        self.subject.claims.iter().any(|claim| claim.gives_restrictions)
    }
}
