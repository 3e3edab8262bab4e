//! The table as others may see it. Drawing changes nothing.

use blackjack_engine::{Chips, Phase, SeatNo};
use blackjack_protocol::message::{self, BetTurn, HandView, SeatView, TableView, TurnView};
use blackjack_protocol::{Error, Message};

use super::bet_turns::BetTurns;
use super::bots::Bots;
use super::clocks::Clocks;
use super::game::Game;
use super::maker::Maker;
use super::people::People;
use super::person::Person;
use super::play::shortage;
use super::side_bets;
use super::standings::{Player, Standings};
use super::watchers::Watchers;
use crate::model::stored::Holding;
use crate::model::{Identity, Marks, Mutes, Occupancy, PlayerId, Policy, Spec, Status, Time};

const MOST_LISTED: usize = 100;

pub(super) struct View<'a> {
    pub(super) now: Time,
    pub(super) spec: &'a Spec,
    pub(super) policy: &'a Policy,
    pub(super) game: &'a Game,
    pub(super) people: &'a People,
    pub(super) bots: &'a Bots,
    pub(super) watchers: &'a Watchers,
    pub(super) maker: &'a Maker,
    pub(super) clocks: &'a Clocks,
    pub(super) bet_turns: Option<&'a BetTurns>,
    pub(super) standings: &'a Standings,
}

pub(super) fn players<'a>(people: &'a People, bots: &'a Bots) -> impl Iterator<Item = Player<'a>> {
    people.all().map(Person::as_player).chain(bots.all().map(|bot| bot.as_player()))
}

impl<'a> View<'a> {
    /// With no `person`, as a watcher sees it.
    pub(super) fn table(&self, person: Option<&Person>) -> Message {
        let (spec, table, slot) = (self.spec, self.game.table(), person.map(Person::slot));
        let mut dealer = HandView::from(table.dealer());
        if matches!(table.phase(), Phase::Insurance | Phase::Playing) {
            dealer.cards.push(None);
        }
        Message::Table(Box::new(TableView {
            table: spec.name.clone(),
            club: spec.club_name(),
            rules: spec.rules,
            settings: spec.settings,
            practice: spec.is_practice(),
            ranked: spec.is_ranked(),
            phase: table.phase(),
            round: table.round(),
            you: slot.into_iter().flat_map(|slot| self.game.seats_of(slot)).collect(),
            seats: table.taken_seats().filter_map(|seat| self.seat(seat)).collect(),
            dealer,
            turns: self.open_turns().collect(),
            cards_left: table.cards_left(),
            balance: slot.map(|slot| table.balance(slot)),
            bet_clock: self.clocks.bet_seconds_left(self.now),
            maker: self.maker.name().cloned(),
            shoe: table.shuffler().shoe_in_use(),
            next_shoe: table.shuffler().next_shoe(),
            side_bets: side_bets::describe(spec, self.game),
            bet_turn: self.bet_turn(),
            short_of_chips: person.and_then(|person| shortage(person, (spec, self.policy), self.game)),
            seen: spec.settings.hints.then(|| self.game.unseen().into()),
        }))
    }

    /// Someone seated or watching.
    pub(super) fn identity(&self, id: PlayerId) -> Result<&'a Identity, Error> {
        self.watchers.get(id).map_or_else(|| self.people.get(id).map(Person::who), Ok)
    }

    /// Lent chips keep someone at the table for as long as they choose to stay, and no longer.
    fn stake(&self, id: PlayerId) -> Option<Chips> {
        let counts = |person: &&Person| person.id() == id && !(person.has_left() && self.spec.lends_chips());
        let (table, slot) = (self.game.table(), self.people.all().find(counts)?.slot());
        table.has_stake(slot).then(|| table.staked(slot))
    }

    pub(super) fn holding(&self, id: PlayerId) -> Option<Holding> {
        let has_place = self.watchers.get(id).is_some() || self.people.seated().any(|person| person.id() == id);
        if has_place { Some(Holding::Place) } else { self.stake(id).map(Holding::Stake) }
    }

    pub(super) fn status(&self, id: PlayerId) -> Status {
        let slot = self.people.seated().find(|person| person.id() == id).map(Person::slot);
        let balance = slot.filter(|_| !self.spec.lends_chips()).map(|slot| self.game.table().balance(slot));
        Status { is_seated: slot.is_some(), has_stake: self.stake(id).is_some(), balance }
    }

    fn seat(&self, seat: SeatNo) -> Option<SeatView> {
        let (table, person) = (self.game.table(), self.people.in_seat(seat, self.game));
        let left = person.is_some_and(Person::has_left);
        let name = person.map(Person::name).or_else(|| Some(self.bots.in_seat(seat, self.game)?.name()))?;
        let Marks { admin, bot } = person.map_or(Marks { admin: false, bot: true }, |person| person.who().marks);
        (!left || !table.hands(seat).is_empty()).then(|| SeatView {
            seat: seat.get(),
            name: name.clone(),
            chips: table.player_in(seat).map(|slot| self.game.stack(slot)).unwrap_or_default(),
            hands: table.hands(seat).iter().map(HandView::from).collect(),
            bet: table.bet_on(seat),
            insurance: table.insurance_on(seat),
            passed: person.is_some_and(Person::has_passed),
            bot,
            admin,
            away: person.is_some_and(Person::is_away),
            left,
            sitting_out: !left && person.is_some_and(Person::is_sitting_out),
            side_results: Vec::new(),
        })
    }

    fn bet_turn(&self) -> Option<BetTurn> {
        self.bet_turns?.open_turn(self.now)
    }

    fn open_turns(&self) -> impl Iterator<Item = TurnView> {
        self.game
            .table()
            .turns()
            .map(|turn| TurnView { seconds: self.clocks.turn_seconds_left(self.now), ..self.game.turn_view(turn) })
    }

    /// All that opens a round's bets.
    pub(super) fn opening(&self) -> impl Iterator<Item = Message> + use<> {
        side_bets::describe(self.spec, self.game).map(Message::SideBets).into_iter().chain([self.betting()])
    }

    fn betting(&self) -> Message {
        let (min_bet, max_bet) = (self.spec.settings.min_bet, self.spec.settings.max_bet);
        Message::Betting { round: self.game.table().round(), min_bet, max_bet }
    }

    pub(super) fn shortage(&self, person: &Person) -> Option<Message> {
        shortage(person, (self.spec, self.policy), self.game).map(Message::ShortOfChips)
    }

    /// All that someone needs who has just come, or come back.
    pub(super) fn introduction(&self, id: PlayerId, is_arrival: bool) -> Vec<Message> {
        let person = self.people.get(id).ok();
        let mut events = vec![self.table(person)];
        let is_own =
            |turn: &TurnView| person.is_some_and(|it| self.game.seats_of(it.slot()).any(|seat| seat == turn.seat));
        events.extend(self.open_turns().filter(|turn| !is_arrival || is_own(turn)).map(Message::Turn));
        if let Some(person) = person.filter(|person| is_arrival && !self.game.table().has_bet(person.slot()))
            && self.game.is_betting()
            && self.bet_turns.is_none_or(|it| it.opening().is_some())
        {
            events.extend(self.shortage(person).into_iter().chain(self.opening()));
        }
        events.extend(self.bet_turn().map(Message::BetTurn));
        events
    }

    pub(super) fn who(&self, asker: PlayerId, mutes: &Mutes) -> Message {
        let describe = |who: &Identity, seats| {
            let mut entry = message::Person::new(who.name.clone(), seats);
            (entry.maker, entry.muted) = (self.maker.id() == Some(who.id), mutes.contains(&who.name, who.id));
            (entry.admin, entry.bot) = (who.marks.admin, who.marks.bot);
            entry
        };
        let seated = self.people.seated().map(|person| {
            let mut entry = describe(person.who(), self.game.seats_of(person.slot()).collect());
            (entry.away, entry.sitting_out) = (person.is_away(), person.is_sitting_out());
            entry
        });
        let bots = self.bots.all().map(|bot| {
            let mut entry = message::Person::new(bot.name().clone(), self.game.seats_of(bot.slot()).collect());
            entry.bot = true;
            entry
        });
        let mut people: Vec<_> = seated.chain(bots).collect();
        people.sort_by_key(|entry| entry.seats.first().copied());
        people.extend(self.watchers.all().take(MOST_LISTED).map(|who| {
            let mut entry = describe(who, Vec::new());
            entry.away = self.watchers.is_away(who.id);
            entry
        }));
        let may_unkick = self.maker.id() == Some(asker) || self.identity(asker).is_ok_and(|who| who.marks.admin);
        let removed = if may_unkick { self.maker.barred().names() } else { Vec::new() };
        Message::Who { people, watchers: self.watchers.all().len() as u32, removed }
    }

    pub(super) fn stacks(&self) -> Message {
        Message::Stacks { seats: self.game.stacks().collect() }
    }

    pub(super) fn standings(&self) -> Message {
        let mut lines = self.standings.list(players(self.people, self.bots), self.game, self.spec.settings.hints);
        // Whoever is out of a tournament is behind all who are still in.
        lines.sort_by_key(|line| self.spec.is_tournament() && line.seats.is_empty());
        let keys: Vec<_> =
            lines.iter().map(|line| (self.spec.is_tournament() && line.seats.is_empty(), -line.net)).collect();
        for (line, key) in lines.iter_mut().zip(&keys) {
            line.place = 1 + keys.partition_point(|other| other < key) as u32;
        }
        Message::Standings { players: lines }
    }

    pub(super) fn occupancy(&self, is_waiting: bool) -> Occupancy {
        Occupancy {
            players: self.people.seated().map(|person| (person.id(), person.name().clone())).collect(),
            admins: self.people.seated().filter(|it| it.who().marks.admin).map(|it| it.name().clone()).collect(),
            bots: self.bots.all().count() as u8,
            free_seats: self.people.free_seats(self.spec, self.game),
            is_waiting,
            ..Occupancy::default()
        }
    }
}
