//! The room itself, which hands each command to the parts that it concerns.

use std::sync::Arc;

use blackjack_engine::{Phase, Refusal};
use blackjack_protocol::message::{Departure, Renamed};
use blackjack_protocol::{Code, Error, Message, Name};
use blackjack_strategy::{Bot, Playbook};
use sha2::{Digest, Sha256};

use super::announce::announce;
use super::bots::Bots;
use super::clocks::Clocks;
use super::game::Game;
use super::maker::Maker;
use super::outbox::{Draft, Outbox};
use super::pace::Dealer;
use super::people::{People, note_attention};
use super::person::Person;
use super::play;
use super::settlement::Unpaid;
use super::vacancy::Vacancy;
use super::view::View;
use super::watchers::Watchers;
use crate::model::{
    Absence, Address, Audience, Command, Effects, Funds, Identity, Kind, Listening, Move, News, Occupancy, PlayerId,
    Policy, Reply, Spec, Time, stored,
};

pub(crate) struct Room {
    spec: Spec,
    policy: Policy,
    /// When the present command came.
    now: Time,
    game: Game,
    people: People,
    bots: Bots,
    watchers: Watchers,
    maker: Maker,
    clocks: Clocks,
    vacancy: Vacancy,
    out: Outbox,
    unpaid: Option<Unpaid>,
    is_closing: bool,
}

impl Room {
    /// Every card that the table deals follows from `secret`.
    pub(crate) fn new(spec: Spec, policy: Policy, playbook: Arc<Playbook>, secret: [u8; 32]) -> Room {
        let bots_seed = Sha256::digest(secret).iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Room {
            now: Time::default(),
            game: Game::new(&spec, secret),
            people: People::default(),
            bots: Bots::new(playbook, bots_seed),
            watchers: Watchers::default(),
            maker: Maker::default(),
            clocks: Clocks::default(),
            vacancy: Vacancy::default(),
            out: Outbox::default(),
            unpaid: None,
            is_closing: false,
            spec,
            policy,
        }
    }

    /// Makes a new room the one that was saved, with everyone away. `secret` must never have been used.
    pub(crate) fn restore(&mut self, now: Time, saved: &stored::Table, secret: [u8; 32]) -> Effects {
        let (resumed, out) = (Game::resume(&self.spec, saved, secret), &mut self.out);
        let has_crashed = resumed.is_none();
        self.now = now;
        self.game = resumed.unwrap_or_else(|| Game::recover(&self.spec, saved, secret, out));
        self.people = People::restore(&saved.people, &mut self.game, has_crashed, now);
        self.bots.restore(&saved.bots, &mut self.game, has_crashed);
        self.watchers = Watchers::restore(saved.in_play.as_ref().map_or(&[], |play| &play.watchers), now);
        (self.maker, self.vacancy) = (Maker::restore(saved), Vacancy::restore(saved.waits_for));

        self.people.seated().for_each(|person| out.news(person.id(), News::Seated));
        self.watchers.all().for_each(|(id, _)| out.news(id, News::Watching));
        for person in saved.people.iter().filter(|_| has_crashed) {
            let reason = format!("The server crashed, and {} is back as of its last settled round.", self.spec.name);
            out.news(person.id, News::Void { round: saved.round, reason, has_left: true });
        }
        out.seats_changed();
        self.finish()
    }

    /// The room as of its last settled round, or of the round that is being committed.
    pub(crate) fn checkpoint(&self) -> stored::Table {
        let table = self.game.table();
        stored::Table {
            spec: (&self.spec).into(),
            round: table.round() + u64::from(table.phase() == Phase::Over),
            turns_asked: table.turns_asked(),
            people: self.people.all().map(|person| person.save(&self.game)).collect(),
            bots: self.bots.save(&self.game),
            maker: self.maker.id().zip(self.maker.name().cloned()),
            barred: self.maker.barred(),
            waits_for: self.vacancy.waits_for(),
            seeds: table.shuffler().seeds().cloned(),
            in_play: None,
        }
    }

    /// The whole room, in mid-hand. It must deal nothing afterwards, or those cards would be dealt twice.
    pub(crate) fn snapshot(&self) -> stored::Table {
        let watchers = self.watchers.all().map(|(id, name)| (id, name.clone())).collect();
        stored::Table { in_play: Some(Box::new(self.game.in_play(watchers))), ..self.checkpoint() }
    }

    pub(crate) fn occupancy(&self) -> Occupancy {
        self.view().occupancy(self.vacancy.is_waiting())
    }

    pub(crate) fn bots(&self) -> impl Iterator<Item = Bot> {
        self.bots.kinds()
    }

    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        self.people.all().map(Person::address)
    }

    /// When the room next needs [`Command::Tick`].
    pub(crate) fn deadline(&self) -> Option<Time> {
        let Policy { return_time, waiting_time, .. } = self.policy;
        let absent = self.people.all().filter(|_| !self.vacancy.is_frozen());
        let absences = absent.flat_map(|person| {
            [person.due_back(return_time), person.reloaded_by(return_time).filter(|&by| by > self.now)]
        });
        let others =
            [self.clocks.deadline(), self.vacancy.deadline(waiting_time), self.watchers.next_due_back(return_time)];
        absences.chain(others).flatten().min()
    }

    pub(crate) fn handle(&mut self, now: Time, command: Command) -> Effects {
        self.now = now;
        if let (&Command::Committed(is_stored), Some(unpaid)) = (&command, self.unpaid.take()) {
            unpaid.settle(is_stored, &mut self.game, &mut self.out);
            self.remove_between_rounds();
            return self.finish();
        }
        let mover = if let Command::Move(id, _) = command { Some(id) } else { None };
        let reply = self.apply(command);
        self.out.reply(reply);
        self.remove_between_rounds();
        self.dealer().advance();
        match Unpaid::of(&self.spec, mover, &mut self.people, &self.game, &self.out) {
            Some((unpaid, commit)) => {
                self.unpaid = Some(unpaid);
                self.out.committing(commit.must_wait);
                Effects { commit: Some(commit), ..Effects::default() }
            }
            None => self.finish(),
        }
    }

    /// Closes a room that has panicked, trusting as little of it as can be. The open round is void.
    pub(crate) fn abort(&mut self) -> Effects {
        let (round, reason) = (self.game.table().round(), "Something went wrong at this table, so it has closed.");
        let (mut effects, ..) = self.out.take();
        effects.retired.extend(self.game.table().shuffler().seeds().into_iter().flat_map(|seeds| seeds.opened.clone()));
        let void = "Something went wrong at the table, so the round does not count.";
        let mut words = vec![Message::RoundVoid { round, reason: void.into() }];
        words.extend(effects.retired.iter().map(stored::Shoe::revealed));
        words.push(Message::Lobby { reason: Departure::Closed, message: reason.into() });
        for person in self.people.all().filter(|person| self.game.table().has_bet(person.slot())) {
            effects.news.push((person.id(), News::Void { round, reason: void.into(), has_left: person.has_left() }));
        }
        for id in self.people.all().map(Person::id).chain(self.watchers.all().map(|(id, _)| id)) {
            effects.news.extend([(id, News::Left(Some(reason.into()))), (id, News::Staked(None))]);
            effects.listening.push((id, Listening::Stops(words.clone())));
        }
        Effects { is_closed: true, reply: None, ..effects }
    }

    fn apply(&mut self, command: Command) -> Result<Reply, Error> {
        match command {
            Command::Move(id, made) => return self.make_move(id, made),
            Command::Sit { who, address, funds, seat } => return self.sit(who, address, funds, seat),
            Command::Watch(who) => self.watch(who)?,
            Command::Fund(id, funds) => self.fund(id, funds)?,
            Command::Become { was, who, funds } => self.identify(was, who, funds)?,
            Command::Displace { by, address } => {
                let is_theirs = |person: &Person| person.id() == by || person.address() == address;
                let is_in_use = self.people.all().any(|person| person.is_here() && person.id() != by);
                let may = self.vacancy.waits_for() == Some(address) || self.people.seated().any(is_theirs);
                if self.spec.kind == Kind::Standing || is_in_use || !may {
                    return Err(Error::new(Code::NameTaken, "That table is in use."));
                }
                self.close();
            }
            Command::Close => self.close(),
            Command::Tick => self.tick(),
            Command::Committed(_) => {}
        }
        Ok(Reply::OK)
    }

    fn make_move(&mut self, id: PlayerId, made: Move) -> Result<Reply, Error> {
        let (people, game, out) = (&mut self.people, &mut self.game, &mut self.out);
        let is_bet = matches!(made, Move::Bet { .. } | Move::Bets(_) | Move::RepeatBets | Move::AddBot(_));
        match made {
            Move::Act { action, turn } => {
                let turn = play::turn_for(people.get(id)?, turn, people, game)?;
                play::act(people.get_mut(id)?, turn, action, game, out)?;
            }
            Move::Bet { amount, seat } => play::bet(people.get_mut(id)?, &amount, seat, game, out)?,
            Move::Bets(amounts) => play::bet_each(people.get_mut(id)?, &amounts, game, out)?,
            Move::RepeatBets => play::repeat_bets(people.get_mut(id)?, game, out)?,
            Move::Pass => play::pass(people.get_mut(id)?, game, out)?,
            Move::Back => note_attention(people.get_mut(id)?, game, out, Person::wake),
            Move::Rebuy => {
                return play::rebuy_lent(people.get(id)?, (&self.spec, &self.policy), game, out).map(Reply::Message);
            }
            Move::TakeSeat(wanted) => {
                let seat = people.take_seat(id, wanted, game, out)?;
                let table = self.view().table(self.people.get(id).ok());
                self.out.tell(id, table);
                return Ok(Reply::seat(seat));
            }
            Move::GiveUpSeat(seat) => people.give_up_seat(id, seat, game, out)?,
            Move::AddBot(kind) => people.get(id).and_then(|_| self.bots.add(&kind, game, out))?,
            Move::Entropy { value, shoe } => {
                let taken = game.table_mut().shuffler_mut().contribute(people.get(id)?.id(), value, shoe)?;
                out.changed();
                return Ok(Reply::Message(taken));
            }
            Move::Situation => {
                let turn = play::turn_for(people.get(id)?, None, people, game)?;
                return Ok(Reply::Situation(Box::new(play::situation(turn, game)?.0)));
            }
            Move::Say(text) => {
                let name = self.name_of(id)?.clone();
                self.out.send(Audience::ChatFrom(id), Message::Chat { name, text });
            }
            Move::Leave { to_lobby } => self.dismiss(id, to_lobby.then_some(Departure::Left)),
            Move::Drop(absence) => self.drop_out(id, absence)?,
            Move::Show { address, is_arrival } => return self.come_back(id, address, is_arrival),
            Move::Kick(name) => return self.kick(id, &name).map(Reply::Message),
            Move::Look => return Ok(Reply::Message(self.view().table(self.people.get(id).ok()))),
            Move::Who(mutes) => return Ok(Reply::Message(self.view().who(&mutes))),
            Move::Count => return Ok(Reply::Message(self.view().count())),
            Move::CatchUp => {}
        }
        if is_bet {
            self.clocks.set_bet_lapsed(false);
        }
        Ok(Reply::OK)
    }

    /// The name of someone seated or watching.
    fn name_of(&self, id: PlayerId) -> Result<&Name, Error> {
        self.watchers.name_of(id).map_or_else(|| self.people.get(id).map(Person::name), Ok)
    }

    fn sit(&mut self, who: Identity, address: Address, funds: Funds, seat: Option<u8>) -> Result<Reply, Error> {
        let (id, is_returning) = (who.id, self.people.holds_seats(who.id));
        self.maker.admit(&who)?;
        if !is_returning && self.game.table().free_seat(seat) == Err(Refusal::TableFull) {
            let (game, out) = (&mut self.game, &mut self.out);
            let made_way = self.bots.make_way(seat, game, out);
            made_way.or_else(|refusal| self.people.make_way(address, seat, game, out).ok_or(refusal))?;
        }
        let chips = self.spec.practice.as_ref().map_or(funds.chips, |practice| practice.chips);
        let seat = self.people.sit((who.clone(), address), (chips, seat), &mut self.game, &mut self.out)?;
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

    fn watch(&mut self, who: Identity) -> Result<(), Error> {
        self.maker.admit(&who)?;
        if self.people.get(who.id).is_ok() {
            if self.people.seated().count() == 1 && self.spec.kind != Kind::Standing {
                return Err(Error::new(
                    Code::NotAllowed,
                    "You are the only person here. Type pass to sit a round out.",
                ));
            }
            self.dismiss(who.id, None);
        }
        self.watchers.add(who.id, who.name, &mut self.out);
        Ok(())
    }

    fn dismiss(&mut self, id: PlayerId, reason: Option<Departure>) {
        self.people.dismiss(|person| person.id() == id, reason, &mut self.game, &mut self.out);
        self.watchers.dismiss(id, reason, &mut self.out);
    }

    fn drop_out(&mut self, id: PlayerId, absence: Absence) -> Result<(), Error> {
        match (self.watchers.name_of(id), absence) {
            (Some(_), Absence::Final) => self.dismiss(id, None),
            (Some(_), _) => self.watchers.drop_out(id, self.now, &mut self.out),
            (None, _) => {
                self.vacancy.note_drop(self.people.drop_out(id, (absence, self.now), &mut self.game, &mut self.out)?)
            }
        }
        Ok(())
    }

    fn come_back(&mut self, id: PlayerId, address: Address, is_arrival: bool) -> Result<Reply, Error> {
        let times = (self.now, self.policy.return_time);
        let is_overdue =
            !self.watchers.come_back(id) && self.people.come_back((id, address), times, &self.game, &mut self.out)?;
        self.show(id, is_arrival);
        Ok(if is_overdue { Reply::Overdue } else { Reply::OK })
    }

    fn fund(&mut self, id: PlayerId, funds: Funds) -> Result<(), Error> {
        let Some(person) = self.people.get_mut(id).ok().filter(|_| !self.spec.is_practice()) else { return Ok(()) };
        let is_news = person.set_stake_elsewhere(funds.has_stake_elsewhere);
        if (play::set_chips(person, funds.chips, &mut self.game, &mut self.out) || is_news)
            && let Some(shortage) = self.view().shortage(self.people.get(id)?)
        {
            self.out.tell(id, shortage);
        }
        Ok(())
    }

    fn identify(&mut self, was: PlayerId, who: Identity, funds: Funds) -> Result<(), Error> {
        let from = self.name_of(was)?.clone();
        if from != who.name {
            self.out.tell_all(Message::Renamed(Renamed::new(from, who.name.clone())));
        }
        self.maker.follow(was, &who);
        let is_seated = self.people.get_mut(was).map(|person| person.identify_as(who.clone())).is_ok();
        self.watchers.identify(was, &who);
        if was != who.id {
            self.out.hand_over(was, who.id, is_seated);
        }
        self.out.news(who.id, if is_seated { News::Seated } else { News::Watching });
        if is_seated {
            self.fund(who.id, funds)?;
            self.show_table_again(None);
            self.out.seats_changed();
        }
        if self.maker.admit(&who).is_err() {
            self.remove(who.id);
        }
        Ok(())
    }

    /// Draws the table for someone, who hears its events from then on.
    fn show(&mut self, id: PlayerId, is_arrival: bool) {
        let clock_events = self.clocks.adjust(self.now, &self.spec.settings, &self.people, &self.game);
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

    /// Sends a bot away, or removes a person or a watcher for good.
    fn kick(&mut self, by: PlayerId, name: &Name) -> Result<Message, Error> {
        self.people.get(by)?;
        let key = name.key();
        let present = self.people.seated().map(|person| (person.id(), person.name())).chain(self.watchers.all());
        let person = present.into_iter().find(|(_, name)| name.key() == key).map(|(id, name)| (id, name.clone()));
        let is_maker = self.maker.id().filter(|&maker| self.people.get(maker).is_ok()).map(|maker| maker == by);
        let not_allowed = |message| Err(Error::new(Code::NotAllowed, message));
        let (name, has_seat) = match (person, self.bots.called(&key)) {
            (None, None) => return Err(Error::new(Code::NoSuchPlayer, format!("Nobody here is called {name}."))),
            (Some((id, _)), _) if id == by => return not_allowed("To go yourself, type leave."),
            (Some(_), _) if is_maker != Some(true) => return not_allowed("Only a table's maker can remove someone."),
            (None, _) if is_maker == Some(false) => return not_allowed("Only this table's maker can send a bot away."),
            (None, Some(bot)) => (bot.make_unwelcome().clone(), true),
            (Some((id, name)), _) => {
                self.maker.bar(id, &name);
                self.remove(id);
                (name, self.people.get(id).is_ok())
            }
        };
        self.out.changed();
        let waits = has_seat && !self.game.is_betting();
        Ok(Message::done(format!("{name} {}.", if waits { "goes when this round is over" } else { "is gone" })))
    }

    /// A watcher goes at once, and a player between rounds.
    fn remove(&mut self, id: PlayerId) {
        self.watchers.dismiss(id, Some(Departure::Removed), &mut self.out);
        let _ = self.people.get_mut(id).map(Person::make_unwelcome);
    }

    fn remove_between_rounds(&mut self) {
        let (game, out) = (&mut self.game, &mut self.out);
        if game.is_betting() {
            self.people.dismiss(Person::has_sat_out_too_long, Some(Departure::Idle), game, out);
            self.people.dismiss(Person::is_unwelcome, Some(Departure::Removed), game, out);
            self.bots.dismiss_unwelcome(game, out);
        }
    }

    fn tick(&mut self) {
        let (now, Policy { return_time, waiting_time, .. }) = (self.now, self.policy);
        self.dealer().end_what_has_run_out();
        self.watchers.dismiss_absent(now, return_time, &mut self.out);
        if self.vacancy.deadline(waiting_time).is_some_and(|deadline| deadline <= now) {
            self.close();
        } else if !self.vacancy.is_frozen() {
            let is_late = |person: &Person| person.due_back(return_time).is_some_and(|due| due <= now);
            self.people
                .all()
                .filter(|person| is_late(person))
                .for_each(|person| self.vacancy.note_drop(person.address()));
            self.people.dismiss(is_late, Some(Departure::Idle), &mut self.game, &mut self.out);
        }
    }

    fn close(&mut self) {
        self.is_closing = true;
        self.people.dismiss(|_| true, Some(Departure::Closed), &mut self.game, &mut self.out);
    }

    /// Brings the clocks and bankrolls up to date with all that the command has done, and returns its effects.
    fn finish(&mut self) -> Effects {
        let (people, game, out) = (&mut self.people, &mut self.game, &mut self.out);
        people.release(self.spec.is_practice(), game, out);
        let has_company = self.watchers.is_anyone_here() || people.has_leaver_with_stake(game);
        if self.vacancy.adjust((self.now, self.policy.return_time), self.spec.kind, people, has_company) {
            out.seats_changed();
        }
        self.clocks.adjust(self.now, &self.spec.settings, people, game).into_iter().for_each(|draft| out.draft(draft));
        if !self.spec.is_practice() && people.all().any(|it| it.is_account() && game.table().is_dealt_in(it.slot())) {
            out.save_before_events();
        }
        let is_wanted = self.spec.kind == Kind::Standing || self.vacancy.is_waiting();
        let is_closed = people.all().next().is_none() && (self.is_closing || !is_wanted);
        if is_closed {
            game.retire_shoes(out);
            self.watchers.dismiss_all(out);
        }
        let (mut effects, drafts, partings) = out.take();
        effects.is_closed = is_closed;
        announce(&self.view(), drafts, partings, &mut effects);
        effects
    }

    fn dealer(&mut self) -> Dealer<'_> {
        let Room { now, spec, policy, game, people, bots, clocks, out, .. } = self;
        Dealer { now: *now, return_time: policy.return_time, settings: &spec.settings, game, people, bots, clocks, out }
    }

    fn view(&self) -> View<'_> {
        let Room { now, spec, policy, game, people, bots, watchers, maker, clocks, .. } = self;
        View { now: *now, spec, policy, game, people, bots, watchers, maker, clocks }
    }
}
