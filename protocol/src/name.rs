//! The names of players and tables.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_script::{Script, UnicodeScript};
use unicode_security::skeleton;

use crate::{Code, Error};

/// A chosen name, a private tournament's ending, and the number of one of its tables.
const LONGEST: usize = Name::LONGEST_CHOSEN + 20 + 4;

/// 1 to 20 letters of any script, digits, `-` or `_`. With its ending, a private table's has up to 44.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Name(Arc<str>);

impl Name {
    pub const LONGEST_CHOSEN: usize = 20;

    /// Refuses a name that is longer than a person may choose.
    pub fn check_chosen(&self) -> Result<(), Error> {
        if self.0.chars().count() <= Name::LONGEST_CHOSEN { Ok(()) } else { Err(not_a_name()) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in letter case or width.
    pub fn key(&self) -> String {
        fold(&self.0)
    }

    /// Two names look alike, by Unicode's table of confusable characters (UTS 39), if they share either value.
    /// Names with the same [`key`](Name::key) always do.
    ///
    /// One value cannot serve, because `I` looks like `l` and is also the capital of `i`, which does not.
    pub fn likenesses(&self) -> [String; 2] {
        let as_written = fold(&skeleton(&self.0).collect::<String>());
        [as_drawn(as_written.nfd()), as_drawn(skeleton(&self.key()))]
    }
}

fn not_a_name() -> Error {
    let message = format!("A name is 1 to {} letters, digits, - or _, with no spaces.", Name::LONGEST_CHOSEN);
    Error::new(Code::BadRequest, message)
}

/// Drops the marks that hide in what is already there: a repeated one, and a dot on an `i`, `j` or `l` (UTS 39, 5.4).
fn as_drawn(decomposed: impl Iterator<Item = char>) -> String {
    let mut drawn = String::new();
    for c in decomposed {
        let is_hidden_dot = c == '\u{307}' && drawn.trim_end_matches(is_combining_mark).ends_with(['i', 'j', 'l']);
        if !(is_hidden_dot || is_combining_mark(c) && drawn.ends_with(c)) {
            drawn.push(c);
        }
    }
    drawn
}

fn fold(text: &str) -> String {
    caseless::default_case_fold_str(&text.nfkc().collect::<String>()).nfkc().collect()
}

/// Drops the zero-width joiners that shape a word: beside an Indic virama, or in a cursive script. Any other stays.
fn without_joiners(typed: &str) -> String {
    const VIRAMA: u8 = 9;
    let is_virama = |c: char| canonical_combining_class(c) == VIRAMA;
    let is_cursive = |c: char| matches!(c.script(), Script::Arabic | Script::Mongolian | Script::Nko | Script::Syriac);
    let (mut name, mut rest) = (String::new(), typed.chars().peekable());
    while let Some(c) = rest.next() {
        let shapes_word = matches!(c, '\u{200C}' | '\u{200D}')
            && (name.ends_with(is_virama)
                || rest.peek().is_some_and(|&next| is_virama(next))
                || name.trim_end_matches(is_combining_mark).ends_with(is_cursive));
        if !shapes_word {
            name.push(c);
        }
    }
    name
}

/// Unicode counts these as letters or marks, but they draw nothing.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}')
        || matches!(c, '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}' | '\u{E0100}'..='\u{E01EF}')
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Name, Error> {
        let name: String = without_joiners(typed.trim()).nfc().take(LONGEST + 1).collect();
        let is_allowed =
            |c: char| (c.is_alphanumeric() || is_combining_mark(c) || c == '-' || c == '_') && !is_invisible(c);
        let starts_well = name.starts_with(|first| !is_combining_mark(first));
        if starts_well && name.chars().count() <= LONGEST && name.chars().all(is_allowed) {
            Ok(Name(name.into()))
        } else {
            Err(not_a_name())
        }
    }
}

impl TryFrom<String> for Name {
    type Error = Error;

    fn try_from(text: String) -> Result<Name, Error> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
