//! The published counting systems.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::excerpt;
use serde::{Deserialize, Serialize};

use super::System;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
#[non_exhaustive]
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
const SPELLINGS: [(&str, &str); SystemName::COUNT] = [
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
    pub(crate) const COUNT: usize = 8;

    pub fn all() -> &'static [SystemName] {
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

    /// With an ace side count wherever the tags leave the ace out.
    pub fn system(self) -> System {
        let tags = |tags: [i8; 10]| System::of(tags.map(f64::from), 0.0);
        let system = match self {
            SystemName::HiLo => tags([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]),
            SystemName::Ko => tags([-1, 1, 1, 1, 1, 1, 1, 0, 0, -1]).starting(4.0, -4.0),
            SystemName::Red7 => System::of(System::hi_lo().tags(), 1.0).starting(0.0, -2.0),
            SystemName::Zen => tags([-1, 1, 1, 2, 2, 2, 1, 0, 0, -2]),
            SystemName::Omega2 => tags([0, 1, 1, 2, 2, 2, 1, 0, -1, -2]),
            SystemName::HiOpt1 => tags([0, 0, 1, 1, 1, 1, 0, 0, 0, -1]),
            SystemName::HiOpt2 => tags([0, 1, 1, 2, 2, 1, 1, 0, 0, -2]),
            SystemName::Halves => System::of([-1.0, 0.5, 1.0, 1.0, 1.5, 1.0, 0.5, 0.0, -0.5, -1.0], 0.0),
        };
        system.with_ace_side_count(true).unwrap_or(system)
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
