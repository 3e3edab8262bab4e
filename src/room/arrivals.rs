//! People who come to a table, drop, come back, or go on there as someone else.

use blackjack_engine::Refusal;
use blackjack_protocol::{Code, Error, Message};

use super::bet_turns::BetTurns;
use super::bots::Bots;
use super::clocks::Clocks;
use super::game::Game;
use super::maker::Maker;
use super::outbox::{Draft, Outbox};
use super::people::{People, note_attention};
use super::person::Person;
use super::play;
use super::removal::Removal;
use super::standings::Standings;
use super::vacancy::Vacancy;
use super::view::View;
use super::waiting_list::WaitingList;
use super::watchers::Watchers;
use crate::model::{Absence, Address, Audience, Funds, Identity, Kind, Listening, PlayerId, Policy, Reply, Spec, Time};

/// The parts that such a change touches or shows, for the length of one command.
pub(super) struct Arrivals<'a> {
    pub(super) now: Time,
    pub(super) spec: &'a Spec,
    pub(super) policy: &'a Policy,
    pub(super) game: &'a mut Game,
    pub(super) people: &'a mut People,
    pub(super) bots: &'a mut Bots,
    pub(super) watchers: &'a mut Watchers,
    pub(super) waiting_list: &'a mut WaitingList,
    pub(super) maker: &'a mut Maker,
    pub(super) clocks: &'a mut Clocks,
    pub(super) bet_turns: Option<&'a BetTurns>,
    pub(super) vacancy: &'a mut Vacancy,
    pub(super) standings: &'a mut Standings,
    pub(super) out: &'a mut Outbox,
}

impl Arrivals<'_> {
    pub(super) fn sit(&mut self, who: Identity, funds: Funds, seat: Option<u8>) -> Result<Reply, Error> {
        let (id, is_returning) = (who.id, self.people.holds_seats(who.id));
        self.maker.admit(&who)?;
        if !is_returning {
            self.require_seat_for(id)?;
        }
        if !is_returning && self.game.table().free_seat(seat) == Err(Refusal::TableFull) {
            self.bots.make_way(seat, self.game, self.out)?;
        }
        let chips =
            self.spec.lent.as_ref().map_or(funds.chips, |lent| self.standings.chips_of(id).unwrap_or(lent.chips));
        let seat = self.people.sit(who.clone(), (chips, seat), self.game, self.out)?;
        self.people.get_mut(id)?.set_stake_elsewhere(funds.has_stake_elsewhere);
        // A leaver who comes back to their hand may have won or lost elsewhere meanwhile.
        self.fund(id, funds)?;
        self.watchers.remove(id);
        if self.spec.kind == Kind::Made {
            self.maker.claim_if_vacant(&who);
        }
        // To the others, a seat that is taken starts with no cards.
        if self.maker.follow(id, &who) || is_returning {
            self.show_table_again(Some(id));
        }
        Ok(Reply::seat(seat))
    }

    pub(super) fn require_seat_for(&self, id: PlayerId) -> Result<(), Error> {
        if self.waiting_list.has_seat_for(id, self.people.free_seats(self.spec, self.game)) {
            return Ok(());
        }
        let full = Error::from(Refusal::TableFull);
        Err(if self.people.holds_seats(id) {
            full
        } else {
            full.advise(format!("wait {}", self.spec.name), "get in line")
        })
    }

    pub(super) fn wait(&mut self, id: PlayerId) -> Result<(), Error> {
        if self.spec.is_tournament() || self.watchers.get(id).is_none() {
            return Err(Error::new(
                Code::NotAllowed,
                "Only someone who watches an ordinary table can wait for a seat.",
            ));
        }
        self.waiting_list.add(id).map(|()| self.out.seats_changed())
    }

    pub(super) fn watch(&mut self, who: Identity) -> Result<(), Error> {
        self.maker.admit(&who)?;
        if self.people.get(who.id).is_ok() {
            if self.people.seated().count() == 1 && self.spec.kind != Kind::Standing {
                return Err(
                    Error::new(Code::NotAllowed, "You are the only person here.").advise("pass", "sit a round out")
                );
            }
            self.removal().dismiss(who.id, None);
        }
        self.watchers.add(who, self.out);
        Ok(())
    }

    pub(super) fn drop_out(&mut self, id: PlayerId, absence: Absence) -> Result<(), Error> {
        let is_seated = self.people.get(id).is_ok();
        // A tournament keeps a seat even for someone who has left.
        if absence == Absence::Final && !(is_seated && self.spec.is_tournament()) {
            self.removal().dismiss(id, None);
        } else if self.watchers.get(id).is_some() {
            self.watchers.drop_out(id, self.now, self.out);
        } else {
            self.people.drop_out(id, (absence, self.now), self.game, self.out)?;
        }
        if is_seated {
            self.vacancy.note_drop();
        }
        Ok(())
    }

    pub(super) fn come_back(&mut self, id: PlayerId, address: Address, is_arrival: bool) -> Result<Reply, Error> {
        let times = (self.now, self.policy.return_time);
        let is_overdue =
            !self.watchers.come_back(id) && self.people.come_back((id, address), times, self.game, self.out)?;
        if let Some(person) = self.people.get_mut(id).ok().filter(|_| self.spec.is_tournament()) {
            note_attention(person, self.game, self.out, Person::wake);
        }
        self.show(id, is_arrival);
        self.waiting_list.remind(id);
        Ok(if is_overdue { Reply::Overdue } else { Reply::OK })
    }

    pub(super) fn fund(&mut self, id: PlayerId, funds: Funds) -> Result<(), Error> {
        let Some(person) = self.people.get_mut(id).ok().filter(|_| !self.spec.lends_chips()) else { return Ok(()) };
        let is_news = person.set_stake_elsewhere(funds.has_stake_elsewhere);
        if (play::set_chips(person, funds.chips, self.game, self.out) || is_news)
            && let Some(shortage) = self.view().shortage(self.people.get(id)?)
        {
            self.out.tell(id, shortage);
        }
        Ok(())
    }

    pub(super) fn identify(&mut self, was: PlayerId, who: Identity, funds: Funds) -> Result<(), Error> {
        let from = self.view().identity(was)?.name.clone();
        self.watchers.identify(was, &who);
        let looks_the_same = |it: &Person| (it.is_account(), it.who().marks) == (who.is_account, who.marks);
        if was == who.id && from == who.name && self.people.get(was).ok().is_none_or(looks_the_same) {
            return self.fund(was, funds);
        } else if from != who.name {
            self.out.tell_all(Message::Renamed { from, to: who.name.clone() });
        }
        self.maker.follow(was, &who);
        let was_account = self.people.get(was).is_ok_and(Person::is_account);
        let is_seated = self.people.get_mut(was).map(|person| person.identify_as(who.clone())).is_ok();
        self.waiting_list.identify(was, who.id);
        if was != who.id {
            self.out.hand_over(was, who.id, is_seated);
        }
        if is_seated {
            // Lent chips that a player left here are theirs again, however they come back.
            if let Some(chips) = self.standings.chips_of(who.id).filter(|_| was != who.id && self.spec.lends_chips()) {
                play::set_chips(self.people.get(who.id)?, chips, self.game, self.out);
            }
            // An account keeps its line, or logging out would be a way to shed a loss.
            if was == who.id || !was_account {
                self.standings.follow(was, &who);
            }
            self.fund(who.id, funds)?;
            self.show_table_again(None);
            self.out.seats_changed();
        }
        if was != who.id && self.maker.admit(&who).is_err() {
            self.removal().remove(who.id);
        }
        Ok(())
    }

    /// Draws the table for someone, who hears its events from then on.
    fn show(&mut self, id: PlayerId, is_arrival: bool) {
        let clock_events = self.clocks.adjust(self.now, self.spec, self.people, self.game);
        let repeats_turns = clock_events.iter().any(|draft| matches!(draft, Draft::Turn(_)));
        let events = self.view().introduction(id, is_arrival).into_iter();
        events.filter(|it| !(repeats_turns && matches!(it, Message::Turn(_)))).for_each(|it| self.out.tell(id, it));
        clock_events.into_iter().for_each(|draft| self.out.draft(draft));
        self.out.listening(id, if self.people.get(id).is_ok() { Listening::AsPlayer } else { Listening::AsWatcher });
    }

    fn show_table_again(&mut self, except: Option<PlayerId>) {
        for person in self.people.seated().filter(|person| Some(person.id()) != except) {
            let table = self.view().table(Some(person));
            self.out.tell(person.id(), table);
        }
        let table = self.view().table(None);
        self.out.send(Audience::Watchers, table);
    }

    fn removal(&mut self) -> Removal<'_> {
        let Arrivals { game, people, bots, watchers, maker, out, .. } = self;
        Removal { game, people, bots, watchers, maker, out }
    }

    fn view(&self) -> View<'_> {
        let Arrivals { now, spec, policy, game, people, bots, watchers, maker, clocks, bet_turns, standings, .. } =
            self;
        View { now: *now, spec, policy, game, people, bots, watchers, maker, clocks, bet_turns: *bet_turns, standings }
    }
}
