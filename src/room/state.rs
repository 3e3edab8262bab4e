//! The room itself, which hands each command to the parts that it concerns.

use std::sync::Arc;

use blackjack_engine::{Chips, Purse, Refusal, SeatNo};
use blackjack_protocol::message::{Departure, Stack};
use blackjack_protocol::{Code, Error, Message, Name};
use blackjack_strategy::Playbook;
use sha2::{Digest, Sha256};

use super::abort::abort;
use super::announce::announce;
use super::arrivals::Arrivals;
use super::bet_turns::BetTurns;
use super::bots::Bots;
use super::chat::Chat;
use super::clocks::Clocks;
use super::game::Game;
use super::maker::Maker;
use super::moves::Moves;
use super::outbox::{Outbox, Unsaved};
use super::pace::Dealer;
use super::people::People;
use super::person::Person;
use super::removal::Removal;
use super::settlement::settle;
use super::standings::Standings;
use super::vacancy::Vacancy;
use super::view::{View, players};
use super::waiting_list::WaitingList;
use super::watchers::Watchers;
use crate::model::stored::{Checkpoint, Holding, Missed, Part};
use crate::model::{
    Address, Audience, BotKind, Command, Direction, Effects, Kind, Move, Occupancy, Play, PlayerId, Policy, Reply,
    Spec, Time, stored,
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
    waiting_list: WaitingList,
    maker: Maker,
    chat: Chat,
    clocks: Clocks,
    /// At a tournament's table.
    bet_turns: Option<BetTurns>,
    vacancy: Vacancy,
    standings: Standings,
    /// As they were last announced.
    stacks: Vec<Stack>,
    out: Outbox,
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
            waiting_list: WaitingList::default(),
            maker: Maker::default(),
            chat: Chat::default(),
            clocks: Clocks::default(),
            bet_turns: spec.is_tournament().then(BetTurns::default),
            vacancy: Vacancy::default(),
            standings: Standings::default(),
            stacks: Vec::new(),
            out: Outbox::default(),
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
        self.waiting_list = WaitingList::restore(saved.in_play.as_ref().map_or(&[], |play| &play.waiting));
        (self.maker, self.vacancy) = (Maker::restore(saved), Vacancy::restore(saved.expects_friend));
        self.standings = Standings::restore(&saved.standings);
        if let Some((turns, play)) = self.bet_turns.as_mut().zip(saved.in_play.as_ref().filter(|_| !has_crashed)) {
            *turns = BetTurns::new(play.opening.clone(), play.held_bets.clone());
        }

        self.people.all().map(Person::id).chain(self.watchers.all().map(|who| who.id)).for_each(|id| out.moved(id));
        for person in saved.people.iter().filter(|_| has_crashed) {
            let reason = format!("The server crashed, and {} is back as of its last settled round.", self.spec.name);
            if person.has_left {
                out.news(person.id, reason.clone());
            }
            out.missed(person.id, Missed::Void { round: saved.round, reason });
        }
        out.seats_changed();
        self.finish()
    }

    /// What must be stored of all that has changed since the last call.
    pub(crate) fn take_unsaved(&mut self) -> Option<Part> {
        match self.out.take_unsaved() {
            Unsaved::Nothing => None,
            Unsaved::Progress => Some(Part::Progress(None, self.progress())),
            Unsaved::Checkpoint => Some(Part::Checkpoint(Checkpoint::Table(Box::new(self.checkpoint())))),
        }
    }

    fn progress(&self) -> stored::Progress {
        let (game, table) = (&self.game, self.game.table());
        stored::Progress {
            round: table.round(),
            turns_asked: table.turns_asked(),
            people: self.people.all().map(|it| (game.stack(it.slot()), it.last_bets().to_vec())).collect(),
            bots: self.bots.all().map(|bot| game.stack(bot.slot())).collect(),
            standings: self.standings.progress(players(&self.people, &self.bots)),
            race: None,
        }
    }

    /// The room as of its last settled round.
    pub(crate) fn checkpoint(&self) -> stored::Table {
        let table = self.game.table();
        stored::Table {
            spec: stored::TableSpec::new(&self.spec, self.game.rules_text().clone()),
            round: table.round(),
            turns_asked: table.turns_asked(),
            people: self.people.all().map(|person| person.save(&self.game)).collect(),
            bots: self.bots.save(&self.game),
            standings: self.standings.checkpoint(),
            maker: self.maker.id().zip(self.maker.name().cloned()),
            barred: self.maker.barred().clone(),
            expects_friend: self.vacancy.expects_friend(),
            seeds: table.shuffler().seeds().cloned(),
            in_play: None,
        }
    }

    /// The whole room, in mid-hand. It must deal nothing afterwards, or those cards would be dealt twice.
    pub(crate) fn snapshot(&self) -> stored::Table {
        let mut play = Box::new(self.game.in_play());
        play.watchers = self.watchers.all().map(|who| (who.id, who.name.clone())).collect();
        play.waiting = self.waiting_list.ids().collect();
        if let Some(turns) = &self.bet_turns {
            (play.opening, play.held_bets) = (turns.opening().cloned(), turns.held().to_vec());
        }
        stored::Table { in_play: Some(play), standings: self.standings.snapshot(), ..self.checkpoint() }
    }

    pub(crate) fn name(&self) -> &Name {
        &self.spec.name
    }

    /// Each taken seat's chips, stakes included.
    pub(crate) fn stacks(&self) -> &[Stack] {
        &self.stacks
    }

    /// Whether a round that its tournament has opened is still being played.
    pub(crate) fn is_round_open(&self) -> bool {
        self.bet_turns.as_ref().is_some_and(|turns| turns.opening().is_some())
    }

    pub(crate) fn occupancy(&self) -> Occupancy {
        let occupancy = self.view().occupancy(self.vacancy.is_waiting());
        Occupancy { free_seats: occupancy.free_seats.saturating_sub(self.waiting_list.ids().len() as u8), ..occupancy }
    }

    pub(crate) fn holding(&self, player: PlayerId) -> Option<Holding> {
        self.view().holding(player)
    }

    pub(crate) fn bots(&self) -> impl Iterator<Item = BotKind> {
        self.bots.kinds()
    }

    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        self.people.all().map(Person::address)
    }

    /// When the room next needs [`Command::Tick`].
    pub(crate) fn deadline(&self) -> Option<Time> {
        let Policy { return_time, waiting_time, .. } = self.policy;
        let is_ahead = |&time: &Time| time > self.now;
        let absences =
            self.people.all().filter(|_| !self.vacancy.is_frozen()).flat_map(|person| match self.bet_turns {
                Some(_) => [person.due_back(return_time).filter(is_ahead), None],
                None => [person.due_back(return_time), person.reloaded_by(return_time).filter(is_ahead)],
            });
        let clocks = [self.clocks.deadline(), self.bet_turns.as_ref().and_then(BetTurns::deadline)];
        let waits = [
            self.vacancy.deadline(waiting_time),
            self.watchers.next_due_back(return_time),
            self.waiting_list.deadline(),
        ];
        absences.chain(clocks).chain(waits).flatten().min()
    }

    pub(crate) fn handle(&mut self, now: Time, command: Command) -> Effects {
        self.now = now;
        let mover = if let Command::Move(id, _) = command { Some(id) } else { None };
        let (only_looks, reply) = (command.only_looks(), self.apply(command));
        self.out.reply(reply);
        if only_looks {
            return self.finish();
        }
        self.remove_between_rounds();
        self.dealer().advance();
        if self.game.is_over() {
            self.standings.add_round(players(&self.people, &self.bots), &self.game, &mut self.out);
            self.bet_turns.iter_mut().for_each(|turns| *turns = BetTurns::default());
            settle(&self.spec, mover, &mut self.people, &mut self.game, &mut self.out);
            self.remove_between_rounds();
        }
        self.finish()
    }

    /// Closes a room that has panicked.
    pub(crate) fn abort(&mut self) -> Effects {
        let (effects, ..) = self.out.take();
        abort(&self.view(), effects)
    }

    fn apply(&mut self, command: Command) -> Result<Reply, Error> {
        match command {
            Command::Move(id, made) => {
                let (missed, reply) = (self.chat.follow(id, &made), self.make_move(id, made)?);
                missed.into_iter().for_each(|(audience, line)| self.out.send(audience, line));
                return Ok(reply);
            }
            Command::Sit { who, funds, seat } => return self.arrivals().sit(who, funds, seat),
            Command::Watch { who, .. } => self.arrivals().watch(who)?,
            Command::Fund(id, funds) => self.arrivals().fund(id, funds)?,
            Command::Become { was, who, funds } => self.arrivals().identify(was, who, funds)?,
            Command::Displace(by) => {
                let has_others = self.people.seated().any(|person| person.id() != by);
                let is_watched = self.people.get(by).is_err() && self.watchers.is_anyone_here();
                if self.spec.kind == Kind::Standing || has_others || is_watched {
                    return Err(Error::new(Code::NameTaken, "That table is in use."));
                }
                self.close();
            }
            Command::Close => self.close(),
            Command::Graded(costs) => {
                costs.into_iter().for_each(|(id, cost)| self.standings.add_mistakes(id, cost));
                self.out.changed();
            }
            Command::Direct(direction) => self.follow(direction)?,
            Command::Tick => self.tick(),
        }
        Ok(Reply::OK)
    }

    fn make_move(&mut self, id: PlayerId, made: Move) -> Result<Reply, Error> {
        let (people, game, out) = (&mut self.people, &mut self.game, &mut self.out);
        match made {
            Move::Play(play) => {
                let (is_bet, reply) = (matches!(play, Play::Bet(_)), self.moves().make(id, play)?);
                if is_bet {
                    self.clocks.set_bet_lapsed(false);
                }
                return Ok(reply);
            }
            Move::Wait => self.arrivals().wait(id)?,
            Move::TakeSeat(wanted) => {
                self.arrivals().require_seat_for(id)?;
                let seat = self.people.take_seat(id, wanted, &mut self.game, &mut self.out)?;
                let table = self.view().table(self.people.get(id).ok());
                self.out.tell(id, table);
                return Ok(Reply::seat(seat));
            }
            Move::AddBot(kind) => {
                people.get(id).and_then(|_| self.bots.add(&kind, game, out))?;
                self.clocks.set_bet_lapsed(false);
            }
            Move::Say(text) => {
                let who = self.view().identity(id)?.clone();
                let (audience, line) = self.chat.say(&who, text);
                self.out.send(audience, line);
            }
            Move::Invite(invited) => {
                let others = people.seated().map(Person::id).filter(|&other| other != id);
                others.for_each(|other| out.missed(other, Missed::Invited(invited.clone())));
                out.send(Audience::Except(id), Message::Invited(*invited));
            }
            Move::Leave { to_lobby } => self.removal().dismiss(id, to_lobby.then_some(Departure::Left)),
            Move::Drop(absence) => self.arrivals().drop_out(id, absence)?,
            Move::Show { address, is_arrival } => return self.arrivals().come_back(id, address, is_arrival),
            Move::Kick(kick) => return self.removal().kick(id, &kick).map(Reply::Message),
            Move::Unkick { name, by_admin } => return self.removal().unkick(id, &name, by_admin).map(Reply::Message),
            Move::Look => return Ok(Reply::Message(self.view().table(self.people.get(id).ok()))),
            Move::Who(mutes) => return Ok(Reply::Message(self.view().who(id, &mutes))),
            Move::Count => return Ok(Reply::Unseen(*self.game.unseen())),
            Move::Standings => return Ok(Reply::Message(self.view().standings())),
            Move::ResetStandings if self.maker.id() == Some(id) => self.moves().reset_standings()?,
            Move::ResetStandings => {
                return Err(Error::new(Code::NotAllowed, "Only a table's maker can reset its standings."));
            }
            Move::Start => {
                return Err(Error::new(Code::NotAllowed, "This is no tournament. Bet, and the round starts."));
            }
            Move::Pause(_) | Move::Withdraw => return Err(Error::new(Code::NotAllowed, "This is no tournament.")),
            Move::Status => return Ok(Reply::Status(self.view().status(id))),
        }
        Ok(Reply::OK)
    }

    fn follow(&mut self, direction: Direction) -> Result<(), Error> {
        let seat = |number| SeatNo::new(number).ok_or(Refusal::NotSeated);
        match direction {
            Direction::SeatBot { kind, name, seat } => {
                let purse = Purse::new(self.spec.lent.as_ref().map_or(Chips::ZERO, |lent| lent.chips));
                self.bots.seat((kind.parse()?, name), (purse, seat), &mut self.game, &mut self.out)?;
            }
            Direction::Open(opening) => {
                self.game.table_mut().start_from(seat(opening.button)?)?;
                self.spec.settings.min_bet = opening.min_bet.unwrap_or(self.spec.settings.min_bet);
                self.game.table_mut().set_limits(self.spec.limits());
                self.bet_turns = Some(BetTurns::new(Some(opening), Vec::new()));
                self.view().opening().for_each(|event| self.out.tell_all(event));
            }
            Direction::Unseat(number) => self.removal().unseat(seat(number)?),
            Direction::Pause(is_paused) => self.clocks.set_paused(is_paused),
            Direction::Finish => self.game.retire_shoes(&mut self.out),
        }
        Ok(())
    }

    fn remove_between_rounds(&mut self) {
        if !self.spec.is_tournament() {
            self.removal().sweep();
        }
    }

    fn tick(&mut self) {
        let (now, Policy { return_time, waiting_time, .. }) = (self.now, self.policy);
        self.dealer().end_what_has_run_out();
        self.watchers.dismiss_absent(now, return_time, &mut self.out);
        if self.vacancy.deadline(waiting_time).is_some_and(|deadline| deadline <= now) {
            self.close();
        } else if !self.spec.is_tournament() && !self.vacancy.is_frozen() {
            let is_late = |person: &Person| person.due_back(return_time).is_some_and(|due| due <= now);
            if self.people.all().any(is_late) {
                self.vacancy.note_drop();
            }
            self.people.dismiss(is_late, Some(Departure::Idle), &mut self.game, &mut self.out);
        }
    }

    fn close(&mut self) {
        self.is_closing = true;
        self.people.dismiss(|_| true, Some(Departure::Closed), &mut self.game, &mut self.out);
    }

    /// Brings the clocks up to date with all that the command has done, and returns its effects.
    fn finish(&mut self) -> Effects {
        let (people, game, out) = (&mut self.people, &mut self.game, &mut self.out);
        people.release(game, out);
        let is_watching = |id| self.watchers.get(id).is_some();
        self.waiting_list.adjust(self.now, people.free_seats(&self.spec, game), is_watching, out);
        self.maker.hand_on_if_gone(people, is_watching, out);
        let has_company = self.watchers.is_anyone_here() || people.has_leaver_with_stake(game);
        if self.vacancy.adjust((self.now, self.policy.return_time), &self.spec.kind, people, has_company) {
            out.seats_changed();
        }
        self.clocks.adjust(self.now, &self.spec, people, game).into_iter().for_each(|draft| out.draft(draft));
        let is_wanted = self.spec.kind == Kind::Standing
            || self.spec.is_tournament()
            || self.vacancy.is_waiting()
            || self.waiting_list.ids().len() > 0;
        let is_closed = people.all().next().is_none() && (self.is_closing || !is_wanted);
        if is_closed {
            game.retire_shoes(out);
            self.watchers.dismiss_all(out);
        }
        let (mut effects, drafts, partings) = out.take();
        effects.is_closed = is_closed;
        let stacks = self.game.stacks().ne(self.stacks.iter().copied()).then(|| {
            self.stacks = self.game.stacks().collect();
            self.view().stacks()
        });
        announce(&self.view(), drafts, partings, stacks, &mut effects);
        effects
    }

    fn moves(&mut self) -> Moves<'_> {
        let Room { spec, policy, game, people, bet_turns, standings, out, .. } = self;
        Moves { spec, policy, game, people, bet_turns: bet_turns.as_mut(), standings, out }
    }

    fn arrivals(&mut self) -> Arrivals<'_> {
        Arrivals {
            now: self.now,
            spec: &self.spec,
            policy: &self.policy,
            game: &mut self.game,
            people: &mut self.people,
            bots: &mut self.bots,
            watchers: &mut self.watchers,
            waiting_list: &mut self.waiting_list,
            maker: &mut self.maker,
            clocks: &mut self.clocks,
            bet_turns: self.bet_turns.as_ref(),
            vacancy: &mut self.vacancy,
            standings: &mut self.standings,

            out: &mut self.out,
        }
    }

    fn removal(&mut self) -> Removal<'_> {
        let Room { game, people, bots, watchers, maker, out, .. } = self;
        Removal { game, people, bots, watchers, maker, out }
    }

    fn dealer(&mut self) -> Dealer<'_> {
        let Room { now, spec, policy, game, people, bots, clocks, bet_turns, out, .. } = self;
        let (return_time, bet_turns) = (policy.return_time, bet_turns.as_mut());
        Dealer { now: *now, return_time, settings: &spec.settings, game, people, bots, clocks, bet_turns, out }
    }

    fn view(&self) -> View<'_> {
        let Room { now, spec, policy, game, people, bots, watchers, maker, clocks, bet_turns, standings, .. } = self;
        View {
            now: *now,
            spec,
            policy,
            game,
            people,
            bots,
            watchers,
            maker,
            clocks,
            bet_turns: bet_turns.as_ref(),
            standings,
        }
    }
}
