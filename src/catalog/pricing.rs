//! From landed cost to price.

use rust_decimal::{Decimal, dec};

use super::{rules::Rule, settings::Settings};
use crate::model::{Money, Percent};

const DEFAULT_MARKUP: Percent = Percent(dec!(25));

/// The lowest price that loses no money and breaks no MAP.
pub fn floor(landed: Money, map: Option<Money>, settings: &Settings) -> Money {
    netting(landed, settings).max(map.unwrap_or_default().rounded_up(2))
}

/// `rules` are those that apply, the winner first.
pub fn price(landed: Money, map: Option<Money>, rules: &[&Rule], settings: &Settings) -> Money {
    let (markup, profit) = margin(rules);
    let marked_up = landed.amount() * (Decimal::ONE + markup.map_or(Decimal::ZERO, Percent::fraction));
    let price =
        Money::new(marked_up).rounded_up(2).max(netting(landed + profit.unwrap_or_default(), settings));
    let price = rules.iter().find_map(|rule| rule.ending).map_or(price, |ending| ending_in(price, ending));
    // MAP is not rounded: every other shop shows exactly that price.
    price.max(floor(landed, map, settings))
}

/// The markup, and the least profit.
pub fn margin(rules: &[&Rule]) -> (Option<Percent>, Option<Money>) {
    let winner = rules.iter().find(|rule| rule.sets_price());
    winner.map_or((Some(DEFAULT_MARKUP), None), |rule| (rule.markup, rule.profit))
}

/// The price that leaves `net` once the card fee is paid.
pub fn netting(net: Money, settings: &Settings) -> Money {
    let kept = Decimal::ONE - settings.card_fee_percent.fraction();
    Money::new((net + settings.card_fee_fixed).amount() / kept).rounded_up(2)
}

fn ending_in(price: Money, ending: Money) -> Money {
    Money::new((price.amount() - ending.amount()).ceil() + ending.amount())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::catalog::fixtures::{money, rule};

    fn priced(landed: &str, map: Option<&str>, rules: &[Value]) -> String {
        let rules: Vec<Rule> = rules.iter().cloned().map(rule).collect();
        price(money(landed), map.map(money), &rules.iter().collect::<Vec<_>>(), &Settings::default())
            .to_string()
    }

    #[test]
    fn the_default_is_a_quarter_on_top() {
        assert_eq!(priced("21.50", None, &[]), "26.88");
    }

    #[test]
    fn a_fixed_profit_survives_the_card_fee() {
        // 123.90 less 2.9% and 30 cents is 120.007.
        assert_eq!(priced("100", None, &[json!({ "profit": 20 })]), "123.90");
    }

    #[test]
    fn beside_a_markup_the_profit_is_a_minimum() {
        let rules = [json!({ "markup": 10, "profit": 20 })];
        assert_eq!(priced("100", None, &rules), "123.90");
        assert_eq!(priced("1000", None, &rules), "1100.00");
    }

    #[test]
    fn endings_round_up_and_may_come_from_another_rule() {
        let rules = [json!({ "markup": 25 }), json!({ "markup": 90, "ending": ".99" })];
        assert_eq!(priced("20", None, &rules), "25.99");
        assert_eq!(priced("20.79", None, &rules), "25.99");
        assert_eq!(priced("20.80", None, &rules), "26.99");
        assert_eq!(priced("0.10", None, &rules), "0.99");
    }

    #[test]
    fn no_rule_goes_under_the_floor() {
        assert_eq!(priced("100", None, &[json!({ "markup": 0 })]), "103.30");
        assert_eq!(priced("100", Some("150"), &[json!({ "ending": ".99" })]), "150.00");
    }
}
