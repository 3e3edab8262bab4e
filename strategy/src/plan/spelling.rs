//! A plan as one line of words: its rules as they are typed, and then `key=value` for the rest.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::{excerpt, near_miss, switch, words};
use blackjack_engine::{Action, Actions, Rank, Rules, SystemName, WantedCard};

use super::{BadPlan, Change, Entry, Known, Plan, Ramp, read_count};
use crate::{Chart, Deviation, Row, System};

const KEYS: [&str; 13] = [
    "system",
    "tags",
    "initial_count",
    "side_count",
    "true_count",
    "deck_estimate",
    "bets",
    "ramp",
    "sit_out_below",
    "enter",
    "leave",
    "indices",
    "chart",
];
const LETTERS: [(char, Action); 5] =
    [('R', Action::Surrender), ('P', Action::Split), ('D', Action::Double), ('S', Action::Stand), ('H', Action::Hit)];

fn bad(reason: impl ToString) -> BadPlan {
    BadPlan(reason.to_string())
}

/// `16vT`, `A7v2` or `88vA`.
fn cell_name(row: Row, upcard: Rank) -> String {
    format!("{}v{}", row.to_string().replace(',', ""), upcard.value_label())
}

fn read_cell(text: &str) -> Option<(Row, Rank)> {
    let (hand, upcard) = text.rsplit_once('v')?;
    let row = Row::all().find(|row| row.to_string().replace(',', "").eq_ignore_ascii_case(hand))?;
    Some((row, upcard.parse::<WantedCard>().ok()?.rank().min(Rank::Ten)))
}

fn fits(row: Row, action: Action) -> bool {
    action != Action::Split || matches!(row, Row::Pair(_))
}

/// `insure@3`, `16vT:stand@0` or `17vA:surrender@below2`.
fn index_name(&Deviation { row, upcard, action, index, above }: &Deviation) -> String {
    let cell = row.map(|row| cell_name(row, upcard) + ":").unwrap_or_default();
    format!("{cell}{action}@{}{index}", if above { "" } else { "below" })
}

fn read_index(text: &str) -> Result<Deviation, BadPlan> {
    let unknown = || bad(format!("'{}' is not an index, such as insure@3 or 16vT:stand@0.", excerpt(text)));
    let (play, count) = text.split_once('@').ok_or_else(unknown)?;
    let (above, index) = (!count.starts_with("below"), read_count(count.strip_prefix("below").unwrap_or(count))?);
    if play == "insure" && above {
        return Ok(Deviation::insurance(index));
    }
    let (cell, action) = play.split_once(':').ok_or_else(unknown)?;
    let (row, upcard) = read_cell(cell).ok_or_else(unknown)?;
    let action = Chart::CHOICES.into_iter().find(|it| it.name() == action && fits(row, *it)).ok_or_else(unknown)?;
    Ok(Deviation::new(row, upcard, action, index, above))
}

/// `11vA:H` or `88vA:RPH`.
fn change_name(change: &Change) -> String {
    let letters = LETTERS.iter().filter(|(_, action)| change.choices.contains(*action)).map(|(letter, _)| letter);
    format!("{}:{}", cell_name(change.row, change.upcard), letters.collect::<String>())
}

fn read_change(text: &str) -> Result<Change, BadPlan> {
    let read = || {
        let (cell, code) = text.split_once(':')?;
        let (row, upcard) = read_cell(cell)?;
        let action = |typed: char| LETTERS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&typed));
        let choices: Actions = code.chars().map(|typed| Some(action(typed)?.1)).collect::<Option<_>>()?;
        let is_whole = choices.contains(Action::Hit) != choices.contains(Action::Stand);
        (is_whole && choices.iter().all(|action| fits(row, action))).then_some(Change { row, upcard, choices })
    };
    let reason = "is not a cell and its plays, ending in H or S, such as 11vA:H or A7v2:DS.";
    read().ok_or_else(|| bad(format!("'{}' {reason}", excerpt(text))))
}

/// Reads a list in which no two items have the same `key`.
fn list<T, K: PartialEq>(
    text: &str,
    read: impl Fn(&str) -> Result<T, BadPlan>,
    key: impl Fn(&T) -> K,
) -> Result<Vec<T>, BadPlan> {
    let mut items = Vec::new();
    for typed in text.split(',').filter(|item| !item.is_empty()) {
        let item = read(typed)?;
        if items.iter().any(|earlier| key(earlier) == key(&item)) {
            return Err(bad(format!("'{}' is the second for its cell.", excerpt(typed))));
        }
        items.push(item);
    }
    Ok(items)
}

fn read_system(given: &BTreeMap<&str, String>) -> Result<System, BadPlan> {
    let mut system = match (given.get("system"), given.get("tags")) {
        (Some(_), Some(_)) => return Err(bad("Give system or tags, and not both.")),
        (Some(name), None) => name.parse::<SystemName>().map_err(bad)?.into(),
        (None, Some(tags)) => {
            let tags: Option<Vec<f64>> = tags.split(',').map(|tag| tag.parse().ok()).collect();
            let tags = tags.and_then(|tags| tags.try_into().ok());
            System::new(tags.ok_or_else(|| bad("tags takes ten numbers, from the ace's to the ten's."))?)
                .map_err(bad)?
        }
        (None, None) => System::hi_lo(),
    };
    if let Some(start) = given.get("initial_count") {
        if given.contains_key("system") {
            return Err(bad("A named system has its own initial_count. Give tags to choose another."));
        }
        system = system.running_from(read_count(start)?).map_err(bad)?;
    }
    match given.get("side_count").map(|value| switch(value)) {
        Some(None) => Err(bad("side_count is true or false.")),
        Some(Some(counts_aces)) => system.with_ace_side_count(counts_aces).map_err(bad),
        None => Ok(system),
    }
}

fn read_entry(given: &BTreeMap<&str, String>) -> Result<Option<Entry>, BadPlan> {
    let count = |key| given.get(key).map(|text| read_count(text)).transpose();
    match (count("sit_out_below")?, count("enter")?, count("leave")?) {
        (None, Some(enter), Some(leave)) if leave > enter => Err(bad("leave cannot be above enter.")),
        (None, enter, leave) => Ok(enter.or(leave).map(|enter| Entry { enter, leave: leave.unwrap_or(enter) })),
        (Some(below), None, None) => Ok(Some(Entry { enter: below, leave: below })),
        _ => Err(bad("Give sit_out_below, or enter and leave, and not both.")),
    }
}

/// Takes the line as a report prints it or a file holds it: in quotes, after the word `plan`, or over several lines.
/// What it leaves out is as in [`Plan::usual`].
impl FromStr for Plan {
    type Err = BadPlan;

    fn from_str(text: &str) -> Result<Plan, BadPlan> {
        let text = text.to_lowercase().replace(['\u{feff}', '"', '\''], "");
        if [".txt", ".json"].iter().any(|ending| text.trim_end().ends_with(ending)) {
            return Err(bad("That is a file's name. Give the line that is in the file."));
        }
        let words = words(&text);
        let words = words.iter().skip_while(|word| ["plan", "plan:"].contains(&word.as_str()));
        let (mut given, mut rules) = (BTreeMap::new(), Vec::new());
        for word in words {
            let (key, value) = word.split_once('=').unwrap_or(("system", word));
            let is_mine = word.contains('=') || value.parse::<SystemName>().is_ok();
            match (KEYS.into_iter().find(|&known| is_mine && known == key), near_miss(key, KEYS)) {
                (Some(key), _) if given.insert(key, value.to_owned()).is_some() => {
                    return Err(bad(format!("The plan gives {key} twice.")));
                }
                (Some(_), _) => {}
                (None, Some(meant))
                    if is_mine
                        && !Rules::KEYS.contains(&key)
                        && near_miss(key, Rules::KEYS.iter().copied()).is_none() =>
                {
                    return Err(bad(format!("A plan has no '{}'. Did you mean {meant}?", excerpt(key))));
                }
                (None, _) => rules.push(word.as_str()),
            }
        }
        if given.is_empty() && rules.is_empty() {
            return Err(bad("The plan is empty. `blackjack-lab report` prints one."));
        }
        let rules = Rules::typed(&rules.join(" "), []).map_err(bad)?;
        if !rules.betting() {
            return Err(bad("A plan is for a game with betting. Add betting=true."));
        }
        let mut plan = Plan { entry: read_entry(&given)?, ..Plan::usual(rules, read_system(&given)?) };
        for (&key, value) in &given {
            match (key, value.as_str()) {
                ("true_count", _) => plan.rounding = value.parse().map_err(bad)?,
                ("deck_estimate", _) => plan.deck_estimate = value.parse().map_err(bad)?,
                ("bets", _) if given.contains_key("ramp") => return Err(bad("Give bets or ramp, and not both.")),
                ("bets", _) => plan.ramp = Ramp::in_money(value)?,
                ("ramp", _) => plan.ramp = value.parse()?,
                ("indices", "all") => plan.indices = Known::All,
                ("indices", "usual") => plan.indices = Known::Usual,
                ("indices", "none") => plan.indices = Known::Listed(Vec::new()),
                ("indices", _) if let Ok(count) = value.parse() => plan.indices = Known::Best(count),
                ("indices", _) => {
                    plan.indices = Known::Listed(list(value, read_index, |it| (it.row, it.upcard, it.action))?);
                }
                ("chart", _) => plan.chart = list(value, read_change, |it| (it.row, it.upcard))?,
                _ => {}
            }
        }
        Ok(plan)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Plan { rules, system, ramp, .. }, start) = (self, self.system.initial_count(self.rules.decks()));
        let joined = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(",");
        write!(f, "{rules}")?;
        match system.name() {
            Some(name) => write!(f, " system={name}")?,
            None => {
                write!(f, " tags={}", joined(&mut system.tags_as_written().iter().map(f64::to_string)))?;
                start.map_or(Ok(()), |start| write!(f, " initial_count={start}"))?;
            }
        }
        if system.has_ace_side_count() != system.name().is_some_and(|name| System::from(name).has_ace_side_count()) {
            write!(f, " side_count={}", system.has_ace_side_count())?;
        }
        if start.is_none() {
            write!(f, " true_count={} deck_estimate={}", self.rounding, self.deck_estimate)?;
        }
        match ramp.unit() {
            Some(_) => write!(f, " bets={}", ramp.amounts())?,
            None => write!(f, " ramp={ramp}")?,
        }
        match self.entry {
            Some(Entry { enter, leave }) if enter == leave => write!(f, " sit_out_below={leave}")?,
            Some(Entry { enter, leave }) => write!(f, " enter={enter} leave={leave}")?,
            None => {}
        }
        match &self.indices {
            Known::All => write!(f, " indices=all")?,
            Known::Usual => write!(f, " indices=usual")?,
            Known::Best(count) => write!(f, " indices={count}")?,
            Known::Listed(listed) if listed.is_empty() => write!(f, " indices=none")?,
            Known::Listed(listed) => write!(f, " indices={}", joined(&mut listed.iter().map(index_name)))?,
        }
        if !self.chart.is_empty() {
            write!(f, " chart={}", joined(&mut self.chart.iter().map(change_name)))?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Plan {
    type Error = BadPlan;

    fn try_from(text: String) -> Result<Plan, BadPlan> {
        text.parse()
    }
}

impl From<Plan> for String {
    fn from(plan: Plan) -> String {
        plan.to_string()
    }
}
