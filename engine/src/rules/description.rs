//! A rule or a table setting as people read it. Help, forms and refusals are all made from these.

use std::ops::RangeInclusive;

use super::pay_table::HIGHEST_PAY;
use super::{BadRules, PayTable};
use crate::wording::{excerpt, switch};

/// A longer range is typed, not picked from a list.
const LONGEST_LIST: u32 = 10;

/// A value as it is typed, its label in a form, and the phrase for a table that has it, which may be empty.
type Named = (&'static str, &'static str, &'static str);

#[derive(Clone, Copy, Debug)]
enum Values {
    Switch {
        on: &'static str,
        off: &'static str,
    },
    OneOf(&'static [Named]),
    /// `{}` in the phrase stands for the number. The lowest may have a phrase of its own.
    Number {
        lowest: u32,
        highest: u32,
        is_whole: bool,
        phrase: &'static str,
        at_lowest: Option<&'static str>,
    },
    /// The common pay tables with their names, the usual one first.
    Pays(&'static [(&'static str, &'static str)]),
    Text,
}

#[derive(Clone, Copy, Debug)]
pub struct Description {
    key: &'static str,
    label: &'static str,
    help: &'static str,
    values: Values,
    moot_when: &'static [(&'static str, &'static str)],
    is_posted: bool,
    abbreviations: &'static [(&'static str, &'static str)],
    is_on_felt: bool,
}

impl Description {
    /// Takes any text, until it is given its values.
    pub const fn new(label: &'static str, help: &'static str) -> Description {
        let values = Values::Text;
        Description {
            key: "",
            label,
            help,
            values,
            moot_when: &[],
            is_posted: false,
            abbreviations: &[],
            is_on_felt: false,
        }
    }

    pub const fn keyed(self, key: &'static str) -> Description {
        Description { key, ..self }
    }

    /// True or false, with the phrase for each.
    pub const fn switch(self, on: &'static str, off: &'static str) -> Description {
        Description { values: Values::Switch { on, off }, ..self }
    }

    /// A whole number, for which `{}` stands in the phrase.
    pub const fn whole(self, range: RangeInclusive<u32>, phrase: &'static str) -> Description {
        self.numeric(range, true, phrase)
    }

    /// A number that may have a fraction.
    pub const fn number(self, range: RangeInclusive<u32>, phrase: &'static str) -> Description {
        self.numeric(range, false, phrase)
    }

    const fn numeric(self, range: RangeInclusive<u32>, is_whole: bool, phrase: &'static str) -> Description {
        let (lowest, highest) = (*range.start(), *range.end());
        Description { values: Values::Number { lowest, highest, is_whole, phrase, at_lowest: None }, ..self }
    }

    /// The phrase for the lowest number, such as "no clock".
    pub const fn at_lowest(mut self, phrase: &'static str) -> Description {
        if let Values::Number { at_lowest, .. } = &mut self.values {
            *at_lowest = Some(phrase);
        }
        self
    }

    pub(super) const fn one_of(self, choices: &'static [Named]) -> Description {
        Description { values: Values::OneOf(choices), ..self }
    }

    pub(super) const fn pays(self, named: &'static [(&'static str, &'static str)]) -> Description {
        Description { values: Values::Pays(named), ..self }
    }

    pub(super) const fn moot_with(self, moot_when: &'static [(&'static str, &'static str)]) -> Description {
        Description { moot_when, ..self }
    }

    pub(super) const fn posted(self) -> Description {
        Description { is_posted: true, ..self }
    }

    pub(super) const fn abbreviated(self, abbreviations: &'static [(&'static str, &'static str)]) -> Description {
        Description { abbreviations, ..self }
    }

    pub(super) const fn on_felt(self) -> Description {
        Description { is_on_felt: true, ..self }
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    /// For a form: `Lowest bet`.
    pub fn label(&self) -> &'static str {
        self.label
    }

    /// A sentence for a newcomer.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// It makes no difference while any of these keys has the value beside it.
    pub fn moot_when(&self) -> &'static [(&'static str, &'static str)] {
        self.moot_when
    }

    /// Whether a table states it even when it has the usual value.
    pub fn is_posted(&self) -> bool {
        self.is_posted
    }

    /// The words that players use, such as `h17`, each with the value that it stands for.
    pub(crate) fn abbreviations(&self) -> &'static [(&'static str, &'static str)] {
        self.abbreviations
    }

    /// Whether an unusual value is printed on the felt, since a player would be caught out by it.
    pub fn is_on_felt(&self) -> bool {
        self.is_on_felt
    }

    /// Each value with its label. There are none where the value is typed.
    pub fn choices(&self) -> Vec<(String, String)> {
        match self.values {
            Values::Switch { .. } => vec![("true".into(), "yes".into()), ("false".into(), "no".into())],
            Values::OneOf(named) => named.iter().map(|&(value, label, _)| (value.into(), label.into())).collect(),
            Values::Pays(named) => named.iter().map(|&(pays, name)| (pays.into(), format!("{name}: {pays}"))).collect(),
            Values::Number { lowest, highest, is_whole: true, .. } if highest - lowest < LONGEST_LIST => {
                (lowest..=highest).map(|number| (number.to_string(), number.to_string())).collect()
            }
            Values::Number { .. } | Values::Text => Vec::new(),
        }
    }

    /// The limits of a number.
    pub fn range(&self) -> Option<RangeInclusive<u32>> {
        match self.values {
            Values::Number { lowest, highest, .. } => Some(lowest..=highest),
            _ => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.values, Values::Number { is_whole: true, .. })
    }

    /// What a table with this value has, in plain words: `dealer hits soft 17`. Empty if it goes without saying.
    pub fn phrase(&self, value: &str) -> String {
        match self.values {
            Values::Switch { on, off } => if value == "true" { on } else { off }.into(),
            Values::OneOf(named) => named.iter().find(|choice| choice.0 == value).map_or(value, |it| it.2).into(),
            Values::Number { lowest, at_lowest: Some(phrase), .. } if value == lowest.to_string() => phrase.into(),
            Values::Number { phrase, .. } => phrase.replace("{}", value),
            Values::Pays(named) if named[0].0 == value => String::new(),
            Values::Pays(_) => format!("{} {value}", self.label.to_lowercase()),
            Values::Text => value.into(),
        }
    }

    /// The usual spelling of a typed value.
    pub fn read(&self, typed: &str) -> Result<String, BadRules> {
        let (value, allowed) = match self.values {
            Values::Switch { .. } => (switch(typed).map(|on| on.to_string()), "true or false".to_owned()),
            Values::OneOf(named) => {
                let words: Vec<&str> = named.iter().map(|choice| choice.0).collect();
                let found = words.iter().find(|word| word.eq_ignore_ascii_case(typed));
                (found.map(|&word| word.to_owned()), format!("one of {}", words.join(", ")))
            }
            Values::Number { lowest, highest, is_whole, .. } => {
                let fits = |number: &f64| {
                    (lowest.into()..=highest.into()).contains(number) && (!is_whole || number.fract() == 0.0)
                };
                let kind = if is_whole { "a whole number" } else { "a number" };
                let number = typed.parse().ok().filter(fits);
                (number.map(|number| number.abs().to_string()), format!("{kind} from {lowest} to {highest}"))
            }
            Values::Pays(named) => {
                let (lines, names) = (named[0].0.split('-').count(), Vec::from_iter(named.iter().map(|it| it.1)));
                let pays = named.iter().find(|it| it.1.eq_ignore_ascii_case(typed)).map_or(typed, |it| it.0);
                let table = pays.parse::<PayTable>().ok().filter(|table| table.lines().len() == lines);
                let own = format!("{lines} prizes up to {HIGHEST_PAY}, the best first, as in {}", named[1].0);
                (table.map(String::from), format!("{}, or {own}", names.join(", ")))
            }
            Values::Text => return Ok(typed.to_owned()),
        };
        value.ok_or_else(|| {
            BadRules::of_key(self.key, format!("{} must be {allowed}, not '{}'.", self.label, excerpt(typed)))
        })
    }
}
