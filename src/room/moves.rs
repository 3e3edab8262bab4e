//! The moves that a seated person makes with their own chips, cards and seats.

use blackjack_engine::{Chips, Refusal};
use blackjack_protocol::{Code, Error, Message};

use super::bet_turns::BetTurns;
use super::game::Game;
use super::outbox::Outbox;
use super::people::{People, note_attention};
use super::person::Person;
use super::play;
use super::side_bets;
use super::standings::Standings;
use crate::model::{Play, PlayerId, Policy, Reply, Spec, Wager};

/// The parts that such a move touches, for the length of one command.
pub(super) struct Moves<'a> {
    pub(super) spec: &'a Spec,
    pub(super) policy: &'a Policy,
    pub(super) game: &'a mut Game,
    pub(super) people: &'a mut People,
    pub(super) bet_turns: Option<&'a mut BetTurns>,
    pub(super) standings: &'a mut Standings,
    pub(super) out: &'a mut Outbox,
}

impl Moves<'_> {
    pub(super) fn make(self, id: PlayerId, made: Play) -> Result<Reply, Error> {
        let Moves { spec, policy, game, people, bet_turns, standings, out } = self;
        let refuse = |message| Err(Error::new(Code::NotAllowed, message));
        // A tournament plays at once for whoever sits out, so their move is always too late. It still shows that they
        // are back.
        if bet_turns.is_some() && matches!(made, Play::Bet(_) | Play::Act { .. }) {
            note_attention(people.get_mut(id)?, game, out, Person::wake);
        }
        match (made, bet_turns) {
            (Play::Act { action, turn }, _) => {
                let turn = play::turn_for(people.get(id)?, turn, people, game)?;
                return Ok(Reply::Decided(Box::new(play::act(people.get_mut(id)?, turn, action, game, out)?)));
            }
            (Play::Bet(wager), turns) => {
                let person = people.get_mut(id)?;
                if wager == Wager::RepeatWithSideBets {
                    turns.iter().try_for_each(|turns| turns.admit_side_bets(person, game))?;
                    play::repeat_side_bets(person, game, out)?;
                }
                match turns {
                    Some(turns) => play::bet_in_turn(person, &wager, turns, game)?,
                    None => play::bet(person, &wager, game, out)?,
                }
                person.note_side_bets(side_bets::of(person, game));
                return Ok(play::wagered(person, game).map(Box::new).map_or(Reply::OK, Reply::Wagered));
            }
            (Play::SideBet(asked), turns) => {
                let person = people.get_mut(id)?;
                turns.iter().try_for_each(|turns| turns.admit_side_bets(person, game))?;
                side_bets::place(person, &asked, game, out)?;
                if game.table().has_bet(person.slot()) {
                    person.note_side_bets(side_bets::of(person, game));
                }
            }
            (Play::Clear, turns) => {
                let person = people.get(id)?;
                let was_held = turns.map_or(Ok(false), |turns| turns.release(person, game))?;
                let had_stake = game.table().has_stake(person.slot());
                play::withdraw(person, game, out)?;
                let words = match (was_held, had_stake) {
                    (true, _) => "You take your bet back.",
                    (false, false) => "You have no bet to take back.",
                    (false, true) => return Ok(Reply::OK),
                };
                return Ok(Reply::Message(Message::done(words)));
            }
            (Play::Pass, None) => play::pass(people.get_mut(id)?, game, out)?,
            (Play::Pass, Some(_)) => return refuse("In a tournament everyone bets in every round."),
            (Play::Back, _) => note_attention(people.get_mut(id)?, game, out, Person::wake),
            (Play::GiveUpSeat(seat), _) => people.give_up_seat(id, seat, game, out)?,
            (Play::Rebuy, Some(_)) => return refuse("There is no rebuy in a tournament."),
            (Play::Rebuy, None) => {
                let person = people.get(id)?;
                if spec.lends_chips() {
                    play::rebuy_lent(person, (spec, policy), game, out)?;
                }
                let chips = game.stack(person.slot());
                standings.add_rebuy(person.as_player(), chips);
                out.tell_all(Message::Rebought { name: person.name().clone(), chips });
                out.changed();
                let kind = if spec.lends_chips() { "practice chips" } else { "chips" };
                return Ok(Reply::Message(Message::done(format!("You have {chips} {kind} again."))));
            }
            (Play::Entropy { value, shoe }, _) => {
                let taken = game.table_mut().shuffler_mut().contribute(people.get(id)?.id(), value, shoe)?;
                return Ok(Reply::Message(taken));
            }
            (Play::Situation, _) => {
                let turn = play::turn_for(people.get(id)?, None, people, game)?;
                return Ok(Reply::Situation(Box::new(play::situation(turn, game)?)));
            }
        }
        Ok(Reply::OK)
    }

    /// Starts a second game: the standings are empty, and lent chips are as they began.
    pub(super) fn reset_standings(self) -> Result<(), Error> {
        let lent: Option<Chips> = self.spec.lent.as_ref().map(|lent| lent.chips);
        if lent.is_some() && self.people.all().any(|person| self.game.table().has_stake(person.slot())) {
            return Err(Refusal::RoundInProgress.into());
        }
        *self.standings = Standings::default();
        for (person, chips) in self.people.seated().filter_map(|person| Some((person, lent?))) {
            play::set_chips(person, chips, self.game, self.out);
        }
        let fresh = lent.map(|chips| format!(" Everyone has {chips} chips again.")).unwrap_or_default();
        self.out.tell_all(Message::Notice { message: format!("The standings start afresh.{fresh}") });
        self.out.changed();
        Ok(())
    }
}
