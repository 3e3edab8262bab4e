//! The whole table, as one receiver may see it.

use blackjack_engine::{Phase, PlayerId, SeatNo};
use blackjack_protocol::Message;
use blackjack_protocol::message::{HandView, SeatView, TableView, TurnView};

use super::Room;
use super::announce::turn_view;
use super::member::Presence;
use crate::mail::{Audience, Batch};
use crate::players::SessionId;

impl Room {
    pub(crate) fn look(&self, me: SessionId) -> Message {
        self.as_seen_by(self.seated(me).ok().map(|index| self.people[index].player))
    }

    fn as_seen_by(&self, player: Option<PlayerId>) -> Message {
        let (spec, shuffler) = (self.spec(), self.game.shuffler());
        let mut dealer = HandView::from(self.game.dealer());
        if matches!(self.game.phase(), Phase::Insurance | Phase::Playing) {
            dealer.cards.push(None);
        }
        Message::Table(Box::new(TableView {
            table: spec.name.clone(),
            rules: spec.rules,
            settings: spec.settings,
            practice: spec.practice.is_some(),
            phase: self.game.phase(),
            round: self.game.round(),
            you: player.into_iter().flat_map(|player| self.game.seats_of(player)).map(SeatNo::get).collect(),
            seats: self.game.taken_seats().filter_map(|seat| self.seat_view(seat)).collect(),
            dealer,
            turns: self.open_turns().collect(),
            cards_left: self.game.cards_left(),
            balance: player.map(|player| self.game.balance(player)),
            bet_clock: self.seconds_until(self.clocks.bet),
            maker: self.maker.as_ref().map(|maker| maker.name.clone()),
            shoe: shuffler.shoe_in_use(),
            next_shoe: shuffler.next_shoe(),
        }))
    }

    /// What someone who comes back needs: the table, and the open turns with their remaining time.
    pub(crate) fn welcome_back(&mut self, me: SessionId) -> Vec<Message> {
        self.set_away(me, false);
        std::iter::once(self.look(me)).chain(self.open_turns().map(Message::Turn)).collect()
    }

    pub(super) fn show_table_again(&mut self) {
        for session in self.seated_people().map(|person| person.who.session).collect::<Vec<_>>() {
            self.tell(session, self.look(session));
        }
        self.gallery.publish(&Batch::new(vec![(Audience::All, self.as_seen_by(None))]), self.now);
    }

    pub(super) fn open_turns(&self) -> impl Iterator<Item = TurnView> {
        self.game.turns().map(|turn| turn_view(turn, self.seconds_until(self.clocks.turn)))
    }

    fn seat_view(&self, seat: SeatNo) -> Option<SeatView> {
        let person = self.person_in(seat);
        let left = person.is_some_and(|person| person.has_left());
        let is_unseen = person.is_some_and(|person| person.presence == Presence::Arriving);
        if is_unseen || (left && self.game.hands(seat).is_empty()) {
            return None;
        }
        Some(SeatView {
            seat: seat.get(),
            name: self.name_in(seat)?.clone(),
            hands: self.game.hands(seat).iter().map(HandView::from).collect(),
            bet: self.game.bet_on(seat),
            insurance: self.game.insurance_on(seat),
            passed: person.is_some_and(|person| person.passed),
            bot: person.is_none(),
            away: person.is_some_and(|person| person.away),
            left,
        })
    }
}
