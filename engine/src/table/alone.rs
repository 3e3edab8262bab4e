//! The start of a round for a seat that plays alone, and takes its time over each turn.

use std::iter;

use super::{Phase, Table};
use crate::{Refusal, SeatNo, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    /// The same as [`Table::bet`] on one seat and then [`Table::deal`], but faster if no other bet is down.
    #[inline(always)]
    pub fn bet_and_deal(&mut self, seat: SeatNo, chips: u32, sink: &mut impl Sink) -> Result<(), Refusal> {
        let player = self.player_in(seat).ok_or(Refusal::NotSeated)?;
        if (self.phase() != Phase::Betting) | !self.in_play.is_empty() {
            self.bet(player, Some(seat), chips, sink)?;
            return self.deal(sink);
        }
        self.put_down(player, iter::once((seat, self.stake_for(chips)?)), sink)?;
        let _ = self.deal_to_seats(iter::once(seat), sink);
        Ok(())
    }
}
