//! Computer players. They bet as the deal begins and answer at once, so nobody waits for them.

use blackjack_engine::{Chips, Purse, Refusal, Turn};
use blackjack_protocol::{Error, Message};
use blackjack_strategy::{Bot, Player};

use super::Room;
use super::member::SeatedBot;
use crate::players::{SessionId, bot_name};

/// A bot's chips, in lowest bets: enough for a counter to raise its bets.
const BANKROLL: u32 = 1000;

impl Room {
    pub(crate) fn add_bot(&mut self, me: SessionId, kind: Bot, mind: Box<dyn Player>) -> Result<(), Error> {
        self.seated(me)?;
        let (player, seat) = self.game.sit(self.bot_purse(), None).map_err(|(refusal, _)| Error::from(refusal))?;
        let name = bot_name(kind.name(), seat.get());
        self.tell_all(Message::Seated { seat: seat.get(), name: name.clone(), bot: true, you: false });
        self.bots.push(SeatedBot { name, player, mind, unwelcome: false });
        self.clocks.bet_lapsed = false;
        self.seats_changed = true;
        Ok(())
    }

    fn bot_purse(&self) -> Purse {
        Purse::new(Chips::whole(BANKROLL * self.game.limits().min()))
    }

    /// Frees a bot's seat at once, giving up any hand that it holds.
    pub(super) fn dismiss_bot(&mut self, index: usize) -> Result<(), Refusal> {
        let (player, name) = (self.bots[index].player, self.bots[index].name.clone());
        let seats = self.game.seats_of(player);
        self.game.forfeit(player)?;
        seats.for_each(|seat| self.tell_all(Message::Left { seat: seat.get(), name: name.clone() }));
        self.bots.remove(index);
        self.seats_changed = true;
        Ok(())
    }

    /// The bot with this name, or the last of this kind.
    pub(super) fn bot_called(&self, key: &str) -> Option<usize> {
        self.bots.iter().rposition(|bot| bot.name.as_str() == key || bot.name.as_str().split('-').next() == Some(key))
    }

    /// The bot that makes way for a person at a full table: one with no cards if there is one.
    pub(super) fn bot_to_displace(&self, wanted: Option<u8>) -> Option<usize> {
        let is_in_seat = |bot: &SeatedBot| {
            self.game.seats_of(bot.player).any(|seat| wanted.is_none_or(|wanted| wanted == seat.get()))
        };
        let candidates = self.bots.iter().enumerate().filter(|(_, bot)| is_in_seat(bot));
        candidates.max_by_key(|(_, bot)| !self.game.is_dealt_in(bot.player)).map(|(index, _)| index)
    }

    pub(super) fn place_bots_bets(&mut self) {
        let limits = self.game.limits();
        for index in 0..self.bots.len() {
            let player = self.bots[index].player;
            if self.game.balance(player) < Chips::whole(limits.min()) {
                let _ = self.game.replace_purse(player, self.bot_purse());
            }
            if let Some(chips) = self.bots[index].mind.bet(self.game.balance(player), limits)
                && let Err(refusal) = self.command(|game, sink| game.bet(player, None, chips, sink))
            {
                tracing::warn!(%refusal, bot = %self.bots[index].name, "a bot's bet was refused");
            }
        }
    }

    pub(super) fn play_for_bot(&mut self, turn: Turn) -> bool {
        let bot = self.bots.iter_mut().find(|bot| Some(bot.player) == self.game.player_in(turn.seat));
        let action = bot.zip(self.game.view(turn)).map(|(bot, view)| bot.mind.act(&view));
        action.is_some_and(|action| self.command(|game, sink| game.act(turn.seat, action, sink)).is_ok())
            || self.answer_by_default(turn, false)
    }
}
