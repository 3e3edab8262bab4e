//! A table's rules, as a sign on it would give them.

use blackjack_engine::{Description, Preset, Rules};

/// What every house edge of a whole game means.
pub const EDGE_NOTE: &str = "The house edge is for best play, off the top of a full shoe.";

/// The rules that matter most, on one line: `6 decks, blackjack pays 3:2, dealer hits soft 17`.
pub fn rules_summary(rules: &Rules) -> String {
    summary(rules).join(", ")
}

/// The nearest preset, and how these rules differ from it: `Casino, 2 decks, no surrender`.
pub fn game_name(rules: &Rules) -> String {
    let preset = Preset::nearest(rules);
    let usual = phrases(&preset.rules(), |_, _| true);
    [vec![preset.label().to_owned()], phrases(rules, |_, phrase| !usual.contains(phrase))].concat().join(", ")
}

/// The summary, and every other rule that is always posted or is not the usual one.
pub fn rules_in_full(rules: &Rules) -> String {
    let (summary, usual) = (summary(rules), phrases(&Rules::default(), |_, _| true));
    let others =
        phrases(rules, |rule, phrase| (rule.is_posted() || !usual.contains(phrase)) && !summary.contains(phrase));
    [summary, others].concat().join(", ")
}

/// The unusual rules that are printed on the felt: `early surrender`.
pub fn felt_rules(rules: &Rules) -> Vec<String> {
    let usual = phrases(&Rules::default(), |_, _| true);
    phrases(rules, |rule, phrase| rule.is_on_felt() && !usual.contains(phrase))
}

fn summary(rules: &Rules) -> Vec<String> {
    let keys = ["decks", if rules.betting() { "blackjack_pays" } else { "betting" }, "soft17"];
    keys.into_iter().flat_map(|key| phrases(rules, |rule, _| rule.key() == key)).collect()
}

fn phrases(rules: &Rules, is_wanted: impl Fn(&Description, &String) -> bool) -> Vec<String> {
    rules.phrases().into_iter().filter(|(rule, phrase)| is_wanted(rule, phrase)).map(|(_, phrase)| phrase).collect()
}
