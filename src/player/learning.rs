//! What the trainer has in hand for a player. All of it can be had from the store again, so each part may be `None`.

use std::sync::Arc;

use blackjack_engine::{Action, Hand, Rules};
use blackjack_strategy::trainer::{Decision, Drill};

use crate::model::stored::Study;
use crate::odds::Odds;

#[derive(Clone)]
pub(crate) enum LastDecision {
    AtTable(Rules, Decision),
    InTwentyOne(Hand, Action),
}

#[derive(Clone)]
pub(crate) struct LiveDrill {
    pub(crate) drill: Drill,
    pub(crate) odds: Arc<Odds>,
    /// How many answers the player had ever given when the open question was asked.
    pub(crate) answers: u64,
    /// The drill as it stood at the last question, its odds, and the play that answered it.
    pub(crate) last_play: Option<(Drill, Arc<Odds>, Action)>,
}

#[derive(Default)]
pub(crate) struct Learning {
    pub(crate) study: Option<Arc<Study>>,
    pub(crate) last_decision: Option<LastDecision>,
    pub(crate) drill: Option<Arc<LiveDrill>>,
}
