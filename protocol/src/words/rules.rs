//! A table's rules, as a sign on it would give them.

use blackjack_engine::{Doubling, Payout, Rules, Soft17};

use super::page::counted;

/// The rules that matter most, on one line: `6 decks, blackjack pays 3:2, dealer hits soft 17`.
pub fn rules_summary(rules: &Rules) -> String {
    let pays = match rules.blackjack_pays() {
        _ if !rules.betting() => "no betting".to_owned(),
        Payout::None => "no bonus for blackjack".to_owned(),
        pays => format!("blackjack pays {pays}"),
    };
    let soft17 = if rules.soft17() == Soft17::Hit { "hits" } else { "stands on" };
    format!("{}, {pays}, dealer {soft17} soft 17", counted(rules.decks(), "deck"))
}

/// The summary, and every other rule that bears on a decision.
pub(super) fn in_full(rules: &Rules) -> String {
    let (doubles, splits) = (rules.double() != Doubling::None, rules.split_hands() > 1);
    let double = match rules.double() {
        Doubling::Any => "double on any two cards".to_owned(),
        totals => format!("double on {totals}"),
    };
    let split = format!("split to {} hands", rules.split_hands());
    let others = [
        (doubles, double.as_str()),
        (splits, split.as_str()),
        (doubles && splits && rules.double_after_split(), "double after a split"),
        (doubles && splits && !rules.double_after_split(), "no double after a split"),
        (splits && rules.resplit_aces(), "resplit aces"),
        (splits && rules.hit_split_aces(), "hit split aces"),
        (rules.surrender(), "surrender"),
        (rules.insurance(), "insurance"),
        (!doubles && !splits && !rules.surrender(), "hit or stand only"),
        (rules.has_naturals() && !rules.peek(), "dealer does not peek for blackjack"),
        (rules.penetration() == 0, "shuffled every round"),
    ];
    let others: Vec<&str> = others.into_iter().filter_map(|(holds, rule)| holds.then_some(rule)).collect();
    [rules_summary(rules)].into_iter().chain(others.into_iter().map(str::to_owned)).collect::<Vec<_>>().join(", ")
}
