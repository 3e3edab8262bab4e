//! How far a table has got since its checkpoint. It is small, since it is written with every round.

use blackjack_engine::Chips;
use serde::{Deserialize, Serialize};

use super::{Race, Table};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The first round that is not settled.
    pub(crate) round: u64,
    pub(crate) turns_asked: u64,
    /// The chips of each of the checkpoint's people, with their last bets by seat, and of each of its bots.
    pub(crate) people: Vec<(Chips, Vec<(u8, u32)>)>,
    pub(crate) bots: Vec<Chips>,
    /// For the lines of the standings that are in play: which it is, and its chips, net and rounds.
    pub(crate) standings: Vec<(usize, Chips, Chips, u32)>,
    /// At a tournament's table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) race: Option<Race>,
}

impl Table {
    /// Does nothing with progress that the checkpoint has overtaken.
    pub(crate) fn catch_up(&mut self, progress: &Progress) {
        if progress.round <= self.round {
            return;
        }
        (self.round, self.turns_asked) = (progress.round, progress.turns_asked);
        for (person, (chips, last_bets)) in self.people.iter_mut().zip(&progress.people) {
            (person.chips, person.last_bets) = (*chips, last_bets.clone());
        }
        self.bots.iter_mut().zip(&progress.bots).for_each(|(bot, &chips)| bot.chips = chips);
        for &(index, chips, net, rounds) in &progress.standings {
            if let Some(line) = self.standings.get_mut(index).filter(|line| line.rounds < rounds) {
                (line.chips, line.net, line.rounds) = (chips, net, rounds);
                line.add_point(progress.round - 1);
            }
        }
    }
}
