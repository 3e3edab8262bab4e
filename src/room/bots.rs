//! Computer players. They bet as the deal begins and answer at once, so nobody waits for them.

use std::sync::Arc;

use blackjack_engine::{Chips, PlayerId as Slot, Purse, Refusal, SeatNo, Turn};
use blackjack_protocol::{Code, Error, Message, Name};
use blackjack_strategy::players::tournament::{Contest, Cut};
use blackjack_strategy::{Playbook, Player};

use super::game::Game;
use super::outbox::Outbox;
use super::standings;
use crate::model::{BotKind, Marks, stored};

/// A bot's chips, in lowest bets: enough for a counter to raise its bets.
const BANKROLL: u32 = 1000;

pub(super) struct Bots {
    seated: Vec<SeatedBot>,
    /// Whoever adds a bot has filled in the parts that it reads.
    playbook: Arc<Playbook>,
    seed: u64,
}

/// It remembers nothing: each choice follows from the cards that everyone has seen.
pub(super) struct SeatedBot {
    kind: BotKind,
    name: Name,
    slot: Slot,
    /// To be sent away once the round is over.
    unwelcome: bool,
}

impl SeatedBot {
    pub(super) fn as_player(&self) -> standings::Player<'_> {
        standings::Player {
            id: None,
            name: &self.name,
            marks: Marks { admin: false, bot: true },
            slot: self.slot,
            has_left: false,
        }
    }

    pub(super) fn name(&self) -> &Name {
        &self.name
    }

    pub(super) fn make_unwelcome(&mut self) -> &Name {
        self.unwelcome = true;
        &self.name
    }

    pub(super) fn slot(&self) -> Slot {
        self.slot
    }
}

fn full_purse(game: &Game) -> Purse {
    Purse::new(Chips::whole(BANKROLL * game.table().limits().min()))
}

impl Bots {
    pub(super) fn new(playbook: Arc<Playbook>, seed: u64) -> Bots {
        Bots { seated: Vec::new(), playbook, seed }
    }

    /// Finds each bot at its seat, or, after a crash, sits it there.
    pub(super) fn restore(&mut self, saved: &[stored::Bot], game: &mut Game, has_crashed: bool) {
        self.seated.extend(saved.iter().filter_map(|saved| {
            let kind = saved.kind.parse().ok()?;
            if has_crashed {
                game.table_mut().sit(Purse::new(saved.chips), Some(saved.seat)).ok()?;
            }
            let slot = game.table().player_in(SeatNo::new(saved.seat)?)?;
            Some(SeatedBot { kind, name: saved.name.clone(), slot, unwelcome: saved.unwelcome })
        }));
    }

    pub(super) fn save(&self, game: &Game) -> Vec<stored::Bot> {
        let save = |bot: &SeatedBot| {
            let (seat, chips) = (game.seats_of(bot.slot).next()?, game.stack(bot.slot));
            Some(stored::Bot {
                kind: bot.kind.name().into(),
                name: bot.name.clone(),
                seat,
                chips,
                unwelcome: bot.unwelcome,
            })
        };
        self.seated.iter().filter_map(save).collect()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &SeatedBot> {
        self.seated.iter()
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = BotKind> {
        self.all().map(|bot| bot.kind)
    }

    pub(super) fn in_seat(&self, seat: SeatNo, game: &Game) -> Option<&SeatedBot> {
        self.all().find(|bot| Some(bot.slot) == game.table().player_in(seat))
    }

    pub(super) fn add(&mut self, kind: &str, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
        let kind: BotKind = kind.parse()?;
        if kind == BotKind::Tournament {
            return Err(
                Error::new(Code::BadRequest, "That bot plays only in a tournament.").advise("bots", "see the others")
            );
        }
        let seat = game.table().free_seat(None)?.get();
        self.seat((kind, kind.numbered(seat)), (full_purse(game), seat), game, out)
    }

    pub(super) fn seat(
        &mut self,
        (kind, name): (BotKind, Name),
        (purse, seat): (Purse, u8),
        game: &mut Game,
        out: &mut Outbox,
    ) -> Result<(), Error> {
        let (slot, seat) = game.table_mut().sit(purse, Some(seat)).map_err(|(refusal, _)| refusal)?;
        let bot = SeatedBot { kind, name, slot, unwelcome: false };
        out.tell_all(Message::Seated {
            seat: seat.get(),
            name: bot.name.clone(),
            chips: game.stack(slot),
            bot: true,
            admin: false,
            you: false,
        });
        out.seats_changed();
        self.seated.push(bot);
        Ok(())
    }

    /// The bot with this name, or the last of this kind.
    pub(super) fn called(&mut self, key: &str) -> Option<&mut SeatedBot> {
        self.seated.iter_mut().rfind(|bot| bot.name.as_str() == key || bot.kind.name() == key)
    }

    pub(super) fn dismiss_unwelcome(&mut self, game: &mut Game, out: &mut Outbox) {
        while let Some(index) = self.seated.iter().position(|bot| bot.unwelcome) {
            self.dismiss(index, game, out);
        }
    }

    /// Frees a seat at a full table for a person, if a bot has it: one with no cards if there is one.
    pub(super) fn make_way(&mut self, wanted: Option<u8>, game: &mut Game, out: &mut Outbox) -> Result<(), Refusal> {
        let is_in_seat = |bot: &SeatedBot| game.seats_of(bot.slot).any(|seat| wanted.is_none_or(|it| it == seat));
        let candidates = self.seated.iter().enumerate().filter(|(_, bot)| is_in_seat(bot));
        match candidates.max_by_key(|(_, bot)| !game.table().is_dealt_in(bot.slot)) {
            Some((index, _)) => self.dismiss(index, game, out),
            None if self.seated.is_empty() => return Err(Refusal::TableFull),
            None => return Err(Refusal::SeatTaken),
        }
        Ok(())
    }

    /// Frees a bot's seat at once, giving up any hand that it holds.
    fn dismiss(&mut self, index: usize, game: &mut Game, out: &mut Outbox) {
        let bot = self.seated.remove(index);
        game.seats_of(bot.slot).for_each(|seat| out.tell_all(Message::Left { seat, name: bot.name.clone() }));
        game.table_mut().forfeit(bot.slot).expect("a bot answers its turn in the command that opens it");
        out.seats_changed();
    }

    /// `None` for a tournament bot, which has no mind apart from its contest.
    fn mind(&self, bot: &SeatedBot, game: &Game) -> Option<Box<dyn Player>> {
        let BotKind::Usual(kind) = bot.kind else { return None };
        let moment = [game.table().round(), game.table().turns_asked(), game.seats_of(bot.slot).sum::<u8>().into()];
        let seed = moment.into_iter().fold(self.seed, |seed, number| seed.rotate_left(21) ^ number);
        Some(kind.player_knowing(&self.playbook, seed, game.unseen()))
    }

    /// What the bot in a seat would bet. There is a `cut` in a tournament.
    pub(super) fn wager(&self, seat: SeatNo, cut: Option<Cut>, game: &Game) -> Option<u32> {
        let (bot, table) = (self.in_seat(seat, game)?, game.table());
        match self.mind(bot, game) {
            Some(mut mind) => mind.bet(table.balance(bot.slot), table.limits()),
            None => Contest::at(table, seat, cut?)?.bet(table.rules(), self.playbook.analysis().chart()),
        }
    }

    /// At a usual table, where a bot that is broke takes more chips.
    pub(super) fn bet(&self, game: &mut Game, out: &mut Outbox) {
        for bot in &self.seated {
            if game.table().balance(bot.slot) < Chips::whole(game.table().limits().min()) {
                let purse = full_purse(game);
                let _ = game.table_mut().replace_purse(bot.slot, purse);
            }
            if let Some(chips) = game.table().seats_of(bot.slot).next().and_then(|seat| self.wager(seat, None, game)) {
                let _ = game.run(out, |table, sink| table.bet(bot.slot, None, chips, sink));
            }
        }
    }

    pub(super) fn act(&self, turn: Turn, cut: Option<Cut>, game: &mut Game, out: &mut Outbox) -> bool {
        let asked = self.in_seat(turn.seat, game).zip(game.table().view(turn));
        let action = asked.and_then(|(bot, view)| match self.mind(bot, game) {
            Some(mut mind) => Some(mind.act(&view)),
            None => Some(Contest::at(game.table(), turn.seat, cut?)?.act(&view, self.playbook.analysis().chart())),
        });
        action.is_some_and(|action| game.run(out, |table, sink| table.act(turn.seat, action, sink)).is_ok())
            || game.answer_by_default(turn, false, out)
    }
}
