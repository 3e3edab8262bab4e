//! What a player's record holds for the trainer.

use std::sync::Arc;

use blackjack_engine::{Action, Hand, Rules, SystemName};
use blackjack_strategy::trainer::{Decision, Drill, Level};

use crate::model::stored::{Bankrolled, Study};
use crate::odds::Odds;

#[derive(Clone)]
pub(crate) enum LastDecision {
    AtTable(Rules, Decision),
    InTwentyOne(Hand, Action),
}

/// The part of a drill that a restart loses.
#[derive(Clone)]
pub(crate) struct LiveDrill {
    pub(crate) drill: Drill,
    pub(crate) odds: Arc<Odds>,
    /// Its questions follow from a `seed` that was asked for, which is not stored.
    pub(crate) is_seeded: bool,
    /// The drill as it stood at the last question, and the play that answered it.
    pub(crate) last_play: Option<(Drill, Action)>,
}

/// All but the coach's level and the counting system can be had from the store again, so each is `None` until it is known.
#[derive(Default)]
pub(super) struct Learning {
    pub(super) coach: Option<Level>,
    pub(super) system: SystemName,
    pub(super) study: Option<Arc<Study>>,
    pub(super) last_decision: Option<LastDecision>,
    pub(super) latest_kind: Option<Bankrolled>,
}
