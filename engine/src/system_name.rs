//! The names of the published counting systems, which the protocol and the strategies share.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::wording::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum SystemName {
    #[default]
    HiLo,
    Ko,
    Red7,
    Zen,
    Omega2,
    HiOpt1,
    HiOpt2,
    Halves,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no counting system '{0}'. The systems are {names}.", names = SPELLINGS.map(|it| it.0).join(", "))]
pub struct UnknownSystem(String);

/// As typed, and as printed in books.
const SPELLINGS: [(&str, &str); 8] = [
    ("hi-lo", "Hi-Lo"),
    ("ko", "KO"),
    ("red-7", "Red 7"),
    ("zen", "Zen"),
    ("omega-2", "Omega II"),
    ("hi-opt-1", "Hi-Opt I"),
    ("hi-opt-2", "Hi-Opt II"),
    ("halves", "Halves"),
];

impl SystemName {
    pub const fn all() -> &'static [SystemName] {
        use SystemName::*;
        &[HiLo, Ko, Red7, Zen, Omega2, HiOpt1, HiOpt2, Halves]
    }

    /// As it is typed: `omega-2`.
    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

    /// As it is read: `Omega II`.
    pub fn title(self) -> &'static str {
        SPELLINGS[self as usize].1
    }
}

/// Takes either spelling, in any case, with or without its hyphens and spaces.
impl FromStr for SystemName {
    type Err = UnknownSystem;

    fn from_str(typed: &str) -> Result<SystemName, UnknownSystem> {
        let bare = |text: &str| text.to_ascii_lowercase().replace(|c: char| c.is_whitespace() || "-_".contains(c), "");
        let wanted = bare(typed);
        let found = SystemName::all().iter().find(|it| bare(it.name()) == wanted || bare(it.title()) == wanted);
        found.copied().ok_or_else(|| UnknownSystem(excerpt(typed)))
    }
}

impl TryFrom<String> for SystemName {
    type Error = UnknownSystem;

    fn try_from(name: String) -> Result<SystemName, UnknownSystem> {
        name.parse()
    }
}

impl From<SystemName> for &str {
    fn from(name: SystemName) -> &'static str {
        name.name()
    }
}

impl fmt::Display for SystemName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl JsonSchema for SystemName {
    fn schema_name() -> Cow<'static, str> {
        "SystemName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": SPELLINGS.map(|spelling| spelling.0) })
    }
}
