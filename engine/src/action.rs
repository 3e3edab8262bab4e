//! What a player can be asked, and can answer.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::SeatNo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Hit,
    Stand,
    Double,
    Split,
    Surrender,
    Insure,
    Decline,
}

impl Action {
    pub const ALL: [Action; 7] = {
        use Action::*;
        [Hit, Stand, Double, Split, Surrender, Insure, Decline]
    };

    pub fn name(self) -> &'static str {
        ["hit", "stand", "double", "split", "surrender", "insure", "decline"][self as usize]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of actions.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(from = "Vec<Action>")]
#[schemars(with = "Vec<Action>")]
pub struct Actions(u8);

impl Actions {
    pub const NONE: Actions = Actions(0);
    pub const INSURANCE: Actions = Actions::NONE.with(Action::Insure).with(Action::Decline);
    /// What is asked before the dealer peeks, where surrender is early.
    pub const EARLY_SURRENDER: Actions = Actions::NONE.with(Action::Surrender).with(Action::Decline);

    #[inline]
    pub const fn with(self, action: Action) -> Actions {
        self.with_if(action, true)
    }

    #[inline]
    pub const fn with_if(self, action: Action, allowed: bool) -> Actions {
        Actions(self.0 | (allowed as u8) << action as u8)
    }

    #[inline]
    pub const fn contains(self, action: Action) -> bool {
        self.0 & 1 << action as u8 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// The actions that are in both sets.
    #[inline]
    pub const fn and(self, other: Actions) -> Actions {
        Actions(self.0 & other.0)
    }

    #[inline]
    pub(crate) const fn others(self) -> Actions {
        Actions(!self.0 & ((1 << Action::ALL.len()) - 1))
    }

    /// The one that comes last in [`Action::ALL`].
    #[inline]
    pub fn last(self) -> Option<Action> {
        // Looked up, since counting leading zeros is slow on some processors.
        const LAST: &[Option<Action>; 256] = &{
            let (mut last, mut set) = ([None; 256], 1usize);
            while set < 1 << Action::ALL.len() {
                last[set] = Some(Action::ALL[set.ilog2() as usize]);
                set += 1;
            }
            last
        };
        LAST[usize::from(self.0)]
    }

    pub fn iter(self) -> impl Iterator<Item = Action> + Clone {
        Action::ALL.into_iter().filter(move |&action| self.contains(action))
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Actions {
        actions.into_iter().fold(Actions::NONE, Actions::with)
    }
}

impl From<Vec<Action>> for Actions {
    fn from(actions: Vec<Action>) -> Actions {
        actions.into_iter().collect()
    }
}

impl Serialize for Actions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl fmt::Debug for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// `hit, stand or double`.
impl fmt::Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0.count_ones() as usize;
        self.iter().enumerate().try_for_each(|(index, action)| match index {
            0 => write!(f, "{action}"),
            _ if index + 1 == count => write!(f, " or {action}"),
            _ => write!(f, ", {action}"),
        })
    }
}

/// A question put to a seat. Its number is never used again at that table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub number: u64,
    pub seat: SeatNo,
    pub hand: u8,
    /// Exactly the answers that the table will accept.
    pub actions: Actions,
}

impl Turn {
    /// The answer that risks no more: what a player who says nothing does.
    pub fn default_action(&self) -> Action {
        if self.actions.contains(Action::Decline) { Action::Decline } else { Action::Stand }
    }
}
