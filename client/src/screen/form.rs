//! The form for a new table. It writes a `create` command, and the server judges that.

use blackjack_engine::Preset;
use blackjack_protocol::message::Settings;
use blackjack_protocol::{Error, Name, Request, words};

const SWITCH: &[&str] = &["true", "false"];
const LONGEST_VALUE: usize = 20;

/// Each key with its label and its choices; one with none is typed.
const TABLE: &[(&str, &str, &[&str])] = &[
    ("table", "Name", &[]),
    ("preset", "Game", &[]),
    ("private", "Private", SWITCH),
    ("min_bet", "Lowest bet", &[]),
    ("max_bet", "Highest bet", &[]),
    ("seats", "Seats", &["1", "2", "3", "4", "5", "6", "7"]),
    ("turn_seconds", "Seconds a turn", &[]),
    ("bet_seconds", "Seconds to bet", &[]),
    ("hints", "Hints", SWITCH),
    ("chips", "Practice chips", &[]),
];

const RULES: &[(&str, &str, &[&str])] = &[
    ("decks", "Decks", &["1", "2", "3", "4", "5", "6", "7", "8"]),
    ("soft17", "Dealer on soft 17", &["hit", "stand"]),
    ("blackjack_pays", "Blackjack pays", &["3:2", "6:5", "1:1", "none"]),
    ("double", "Double on", &["any", "9-11", "10-11", "none"]),
    ("double_after_split", "Double after split", SWITCH),
    ("split_hands", "Split to hands", &["1", "2", "3", "4"]),
    ("resplit_aces", "Resplit aces", SWITCH),
    ("hit_split_aces", "Hit split aces", SWITCH),
    ("surrender", "Surrender", SWITCH),
    ("insurance", "Insurance", SWITCH),
    ("peek", "Dealer peeks", SWITCH),
    ("penetration", "Percent dealt", &[]),
    ("betting", "Betting", SWITCH),
];

pub(super) struct Field {
    key: &'static str,
    pub(super) label: &'static str,
    pub(super) choices: Vec<&'static str>,
    pub(super) value: String,
    /// The value that needs no mention.
    usual: String,
}

pub(super) struct Form {
    pub(super) fields: Vec<Field>,
    pub(super) selected: usize,
    pub(super) refusal: Option<String>,
    /// Nothing has been typed since the field was selected, so typing replaces its value.
    is_fresh: bool,
}

impl Form {
    /// The fields from here on are the rules.
    pub(super) const FIRST_RULE: usize = TABLE.len();

    pub(super) fn new() -> Form {
        let settings = serde_json::json!(Settings::default());
        let fields = TABLE.iter().chain(RULES).map(|&(key, label, choices)| {
            let usual =
                settings.get(key).map(ToString::to_string).unwrap_or_default().trim_end_matches(".0").to_owned();
            Field { key, label, choices: choices.to_vec(), value: usual.clone(), usual }
        });
        let mut form = Form { fields: fields.collect(), selected: 0, refusal: None, is_fresh: true };
        form.fields[1].choices = Preset::ALL.iter().map(|preset| preset.name()).collect();
        form.adopt(Preset::default());
        form
    }

    fn adopt(&mut self, preset: Preset) {
        for (key, value) in preset.rules().entries().into_iter().chain([("preset", preset.to_string())]) {
            if let Some(field) = self.fields.iter_mut().find(|field| field.key == key) {
                (field.value, field.usual) = (value.clone(), value);
            }
        }
    }

    pub(super) fn select(&mut self, step: isize) {
        self.selected = wrapped(self.selected, step, self.fields.len());
        self.is_fresh = true;
    }

    pub(super) fn cycle(&mut self, step: isize) {
        let field = &mut self.fields[self.selected];
        let Some(now) = field.choices.iter().position(|&choice| choice == field.value) else { return };
        field.value = field.choices[wrapped(now, step, field.choices.len())].into();
        if let ("preset", Ok(preset)) = (field.key, field.value.parse()) {
            self.adopt(preset);
        }
    }

    /// `None` is Backspace.
    pub(super) fn edit(&mut self, typed: Option<char>) {
        let field = &mut self.fields[self.selected];
        match typed {
            Some(' ') => return self.cycle(1),
            Some(c) if field.choices.contains(&c.to_string().as_str()) => field.value = c.into(),
            _ if !field.choices.is_empty() => {}
            Some(c) if self.is_fresh => field.value = c.into(),
            Some(c) if field.value.chars().count() < LONGEST_VALUE => field.value.push(c),
            Some(_) => {}
            None => drop(field.value.pop()),
        }
        self.is_fresh = false;
    }

    /// What one would type for the same table.
    pub(super) fn command(&self) -> String {
        let words = self.fields.iter().filter(|field| !field.value.is_empty()).filter_map(|field| match field.key {
            "table" | "preset" => Some(field.value.clone()),
            key => (field.value != field.usual).then(|| format!("{key}={}", field.value)),
        });
        format!("create {}", words.collect::<Vec<_>>().join(" "))
    }

    pub(super) fn request(&self) -> Result<Request, Error> {
        // A name such as `decks=2` must not be read as a rule.
        Some(&self.fields[0].value).filter(|name| !name.is_empty()).map(|name| name.parse::<Name>()).transpose()?;
        words::parse(&self.command())
    }
}

fn wrapped(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

#[cfg(test)]
mod tests {
    use blackjack_engine::Rules;

    use super::*;

    #[test]
    fn the_form_offers_every_rule_and_only_real_values() {
        assert_eq!(RULES.iter().map(|rule| rule.0).collect::<Vec<_>>(), Rules::KEYS);
        let lenient = Rules::default().with([("peek", "false"), ("insurance", "false")]).unwrap();
        for (key, _, choices) in RULES {
            choices.iter().for_each(|choice| assert!(lenient.with([(key, choice)]).is_ok(), "{key}={choice}"));
        }
    }
}
