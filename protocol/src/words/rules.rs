//! A table's rules, as a sign on it would give them.

use blackjack_engine::{Description, Preset, Rules};

/// The rules that matter most, on one line: `6 decks, blackjack pays 3:2, dealer hits soft 17`.
pub fn rules_summary(rules: &Rules) -> String {
    let phrase = |key| phrases(rules, |rule, _| rule.key() == key).concat();
    [phrase("decks"), phrase(if rules.betting() { "blackjack_pays" } else { "betting" }), phrase("soft17")].join(", ")
}

/// The nearest preset, and how these rules differ from it: `Casino, 2 decks, no surrender`.
pub fn game_name(rules: &Rules) -> String {
    let preset = Preset::nearest(rules);
    let usual = preset.rules().entries();
    let changes = phrases(rules, |_, entry| !usual.contains(entry));
    [vec![preset.label().to_owned()], changes].concat().join(", ")
}

/// The summary, and every other rule that is always posted or is not the usual one.
pub(super) fn in_full(rules: &Rules) -> String {
    let (summary, usual) = (rules_summary(rules), Rules::default().entries());
    let mut others = phrases(rules, |rule, entry| rule.is_posted() || !usual.contains(entry));
    others.retain(|phrase| !summary.contains(phrase));
    [vec![summary], others].concat().join(", ")
}

/// The phrases of the wanted rules, less those that another rule makes moot.
fn phrases(rules: &Rules, is_wanted: impl Fn(&Description, &(&'static str, String)) -> bool) -> Vec<String> {
    let entries = rules.entries();
    let is_moot = |rule: &Description| entries.iter().any(|(key, value)| rule.moot_when().contains(&(key, value)));
    let wanted = Rules::DESCRIPTIONS.iter().zip(&entries).filter(|(rule, entry)| is_wanted(rule, entry));
    wanted.filter(|(rule, _)| !is_moot(rule)).map(|(rule, (_, value))| rule.phrase(value)).collect()
}
