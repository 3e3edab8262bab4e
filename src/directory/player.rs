//! One player, guest or account, whether or not they are connected. Where they are is recorded here alone.

use std::sync::Arc;

use blackjack_engine::{Chips, SystemName};
use blackjack_protocol::{Message, Name};
use blackjack_strategy::trainer::Level;
use parking_lot::Mutex;

use super::learning::{LastDecision, Learning, LiveDrill};
use super::missed::MissedNews;
use super::registration::Registration;
use super::solo_games::SoloGames;
use super::ties::Ties;
use super::{Order, Place, TableHandle};
use crate::clock::Clock;
use crate::mail::{Dismissal, Mail, Mailbox};
use crate::model::stored::{self, Bankrolled, Lesson, Missed, Profile, Solo, Study, TokenHash, Totals, Unfinished};
use crate::model::{Bankroll, Funds, Identity, Mutes, News, Played, PlayerId, TableId};
use crate::store::Store;

/// Its profile is saved whenever that changes. Its totals reach the store with the round or game that adds to them.
pub(crate) struct Player {
    id: PlayerId,
    state: Mutex<State>,
    store: Store,
    clock: Clock,
}

struct State {
    name: Name,
    registration: Registration,
    bankroll: Bankroll,
    totals: Totals,
    place: Place,
    /// While they are connected.
    mailbox: Option<Mailbox>,
    missed: MissedNews,
    games: SoloGames,
    learning: Learning,
    mutes: Mutes,
    rematch: Option<Box<stored::TableSpec>>,
    /// In a club.
    ties: Option<Box<Ties>>,
}

impl State {
    fn new(name: Name, registration: Registration, totals: Totals) -> State {
        State {
            bankroll: Bankroll::new(registration.opening() + totals.chips()),
            name,
            registration,
            totals,
            place: Place::Lobby,
            mailbox: None,
            missed: MissedNews::new(Vec::new()),
            games: SoloGames::default(),
            learning: Learning::default(),
            mutes: Mutes::default(),
            rematch: None,
            ties: None,
        }
    }

    fn open_game(&self) -> Option<&Solo> {
        if let Place::TwentyOne { game, is_over: false } = &self.place { Some(game) } else { None }
    }

    fn profile(&mut self, seen: u64) -> Profile {
        let (game, (put_aside, last_game)) = (self.open_game().cloned(), self.games.save());
        let lesson = if let Place::Drill(lesson, _) = &self.place { Some(Lesson::clone(lesson)) } else { None };
        let tables = self.ties.iter().flat_map(|ties| ties.ids()).collect();
        Profile {
            name: self.name.clone(),
            opening: self.registration.opening(),
            guest_token: self.registration.guest_token(),
            is_brief: self.registration.is_brief(),
            seen,
            unfinished: Unfinished {
                game,
                put_aside,
                last_game,
                lesson,
                coach: self.learning.coach,
                system: self.learning.system,
                missed: self.missed.save(),
                mutes: self.mutes.clone(),
                rematch: self.rematch.as_deref().cloned(),
                tables,
            },
        }
    }

    fn is_stale(&self) -> bool {
        self.ties.as_ref().is_some_and(|ties| ties.is_stale())
    }

    /// Returns what to tell them now.
    fn apply(&mut self, table: &TableHandle, news: News) -> Option<Missed> {
        let is_here = self.place.table() == Some(table);
        match news {
            News::Moved { .. } | News::Left(_) if !is_here => {}
            News::Seated | News::Moved { is_seated: true } => self.place = Place::Seated(table.clone()),
            News::Watching | News::Moved { is_seated: false } => self.place = Place::Watching(table.clone()),
            News::Left(why) => {
                self.place = Place::Lobby;
                self.missed.push(Missed::Notice(why?));
            }
            News::Staked(chips) => self.bankroll.reserve(table.id(), &table.spec().name, chips),
            News::Played(played) => return self.add_round(table, *played),
            News::Finished(totals) => self.totals += &totals,
            News::Podium(podium) => self.miss(Missed::Podium(podium)),
            News::Void { round, reason, has_left } => {
                // As `round_void`, it would seem to end the round at the table where they are now.
                let notice = format!("The round that you left at {} is void. {reason}", table.spec().name);
                self.missed.push(Missed::Void { round, reason });
                return has_left.then_some(Missed::Notice(notice));
            }
        }
        None
    }

    fn miss(&mut self, missed: Missed) {
        if let Missed::Podium(podium) = &missed {
            self.rematch = Some(Box::new(podium.rematch.clone()));
        }
        self.missed.push(missed);
    }

    fn add_round(&mut self, table: &TableHandle, played: Played) -> Option<Missed> {
        // Both at once, so that no other table finds the loss taken and the stake still held.
        if !table.spec().lends_chips() {
            self.bankroll.reserve(table.id(), &table.spec().name, None);
        }
        self.bankroll.add(played.totals.net);
        self.totals += &played.totals;
        self.learning.latest_kind = Some(if table.spec().lends_chips() { Bankrolled::Lent } else { Bankrolled::Own });
        let summary = Missed::Notice(played.summary?);
        self.missed.push(summary.clone());
        played.has_left.then_some(summary)
    }
}

impl Player {
    pub(super) fn new_guest(chips: Chips, store: Store, clock: Clock) -> Player {
        let id = store.new_player_id();
        let state = State::new(id.guest_name(), Registration::new_guest(chips), Totals::default());
        let state = State { ties: store.club().map(|_| Box::default()), ..state };
        Player { id, state: Mutex::new(state), store, clock }
    }

    pub(super) fn load(stored: stored::Player, store: Store, clock: Clock) -> Player {
        let (
            registration,
            Unfinished { game, put_aside, last_game, lesson, coach, system, missed, mutes, rematch, tables },
        ) = (Registration::of(&stored), stored.profile.unfinished);
        let game = game.map(|game| Place::TwentyOne { game: Arc::new(game), is_over: false });
        let state = State {
            place: game.or(lesson.map(|lesson| Place::Drill(Arc::new(lesson), None))).unwrap_or_default(),
            games: SoloGames::restore(put_aside, last_game),
            learning: Learning { coach, system, ..Learning::default() },
            missed: MissedNews::new(missed),
            mutes,
            rematch: rematch.map(Box::new),
            ties: store.club().map(|_| Box::new(Ties::stored(tables))),
            ..State::new(stored.profile.name, registration, stored.totals)
        };
        Player { id: stored.id, state: Mutex::new(state), store, clock }
    }

    /// Changes their state and saves their profile, under one lock so that saves keep their order.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let outcome = change(&mut state);
        self.save(&mut state);
        outcome
    }

    fn save(&self, state: &mut State) {
        if state.registration.is_stored() {
            self.store.save_player(self.id, state.profile(self.clock.date()));
        }
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.id
    }

    pub(crate) fn identity(&self) -> Identity {
        let state = self.state.lock();
        Identity { id: self.id, name: state.name.clone(), is_account: state.registration.is_account() }
    }

    pub(crate) fn name(&self) -> Name {
        self.state.lock().name.clone()
    }

    pub(crate) fn is_account(&self) -> bool {
        self.state.lock().registration.is_account()
    }

    pub(crate) fn guest_token(&self) -> Option<TokenHash> {
        self.state.lock().registration.guest_token()
    }

    pub(crate) fn is_stored(&self) -> bool {
        self.state.lock().registration.is_stored()
    }

    pub(crate) fn place(&self) -> Place {
        self.state.lock().place.clone()
    }

    pub(crate) fn mailbox(&self) -> Option<Mailbox> {
        self.state.lock().mailbox.clone()
    }

    /// What they have free to bet, never counting lent chips.
    pub(crate) fn balance(&self) -> Chips {
        self.state.lock().bankroll.balance()
    }

    pub(crate) fn funds_for(&self, table: TableId) -> Funds {
        self.state.lock().bankroll.funds_for(table)
    }

    /// The tables where they are in a round.
    pub(crate) fn stakes(&self) -> Vec<(TableId, Name)> {
        self.state.lock().bankroll.tables().map(|(id, name)| (id, name.clone())).collect()
    }

    pub(crate) fn totals(&self) -> Totals {
        self.state.lock().totals.clone()
    }

    /// Of Twenty-One.
    pub(crate) fn last_game(&self) -> Option<Arc<Solo>> {
        self.state.lock().games.last()
    }

    pub(crate) fn coach(&self) -> Option<Level> {
        self.state.lock().learning.coach
    }

    /// What they count cards with.
    pub(crate) fn system(&self) -> SystemName {
        self.state.lock().learning.system
    }

    pub(crate) fn set_coach(&self, level: Option<Level>, system: SystemName) {
        self.change(|state| (state.learning.coach, state.learning.system) = (level, system));
    }

    pub(crate) fn last_decision(&self) -> Option<LastDecision> {
        self.state.lock().learning.last_decision.clone()
    }

    /// Returns the level of the coach who is to judge it.
    pub(crate) fn note_decision(&self, decision: LastDecision) -> Option<Level> {
        let learning = &mut self.state.lock().learning;
        learning.last_decision = Some(decision);
        learning.coach
    }

    pub(crate) fn latest_kind(&self) -> Option<Bankrolled> {
        self.state.lock().learning.latest_kind
    }

    pub(crate) fn study(&self) -> Option<Arc<Study>> {
        self.state.lock().learning.study.clone()
    }

    pub(crate) fn save_study(&self, study: Arc<Study>) {
        self.store.save_study(self.id, study.clone());
        self.state.lock().learning.study = Some(study);
    }

    /// An answer in a drill waits for no disk, even an account's.
    pub(crate) fn count_answer(&self) {
        let answer = Totals { answers: 1, ..Totals::default() };
        self.store.add_soon(self.id, &answer);
        self.add(&answer);
    }

    pub(crate) fn drill(&self, lesson: Arc<Lesson>, live: Arc<LiveDrill>) {
        self.change(|state| state.place = Place::Drill(lesson, Some(live)));
    }

    pub(crate) fn leave_drill(&self) {
        self.change(|state| {
            if matches!(state.place, Place::Drill(..)) {
                state.place = Place::Lobby;
            }
        });
    }

    pub(crate) fn with_mutes<T>(&self, read: impl FnOnce(&Mutes) -> T) -> T {
        read(&self.state.lock().mutes)
    }

    pub(crate) fn change_mutes<T>(&self, change: impl FnOnce(&mut Mutes) -> T) -> T {
        self.change(|state| change(&mut state.mutes))
    }

    pub(crate) fn rematch(&self) -> Option<stored::TableSpec> {
        self.state.lock().rematch.as_deref().cloned()
    }

    /// They are about to play, so they are stored from now on.
    pub(crate) fn remember(&self) {
        self.change(|state| state.registration.store());
    }

    /// Notes that they are still here.
    pub(crate) fn touch(&self) {
        self.change(|_| ());
    }

    /// A rebuy or a game of Twenty-One, which the caller has stored.
    pub(crate) fn add(&self, totals: &Totals) {
        self.change(|state| {
            state.bankroll.add(totals.chips());
            state.totals += totals;
        });
    }

    pub(crate) fn play_twentyone(&self, game: Arc<Solo>, is_over: bool) {
        self.change(|state| {
            state.games.note(&game);
            state.place = Place::TwentyOne { game, is_over };
        });
    }

    /// A game that is `put_aside` is the next that they are dealt.
    pub(crate) fn leave_twentyone(&self, put_aside: Option<Arc<Solo>>) {
        self.change(|state| {
            if matches!(state.place, Place::TwentyOne { .. }) {
                state.place = Place::Lobby;
            }
            if let Some(game) = put_aside {
                state.games.put_aside(game);
            }
        });
    }

    pub(crate) fn take_game_put_aside(&self) -> Option<Arc<Solo>> {
        self.state.lock().games.take_put_aside()
    }

    /// What they may not have seen.
    pub(crate) fn take_missed(&self) -> Vec<Message> {
        self.change(|state| state.missed.take())
    }

    /// They have made a request, so they have seen all that was sent.
    pub(crate) fn note_request(&self) {
        let mut state = self.state.lock();
        if state.missed.clear() {
            self.save(&mut state);
        }
    }

    /// Takes in what a table has done.
    pub(crate) fn hear(&self, table: &TableHandle, news: News) {
        let mut state = self.state.lock();
        let balance = state.bankroll.balance();
        let (is_here, is_away) = (state.place.table() == Some(table), state.mailbox.is_none());
        let is_podium = matches!(news, News::Podium(_));
        let moves_chips = matches!(news, News::Staked(_) | News::Played(_));
        let has_sat_down = news == News::Seated && !table.spec().lends_chips();
        let is_newly_tied = state.ties.as_mut().is_some_and(|ties| {
            if matches!(news, News::Finished(_)) || (matches!(news, News::Played(_)) && !table.spec().lends_chips()) {
                ties.disturb();
            }
            ties.tie(table)
        });
        let mut told: Vec<_> = state.apply(table, news).map(Message::from).into_iter().collect();
        // The table where they sit tells them of their balance itself.
        match &state.place {
            _ if state.is_stale() => {}
            // Until now, a table that settled a round of theirs did not know to tell this one.
            _ if has_sat_down => table.send(Order::Fund(self.id), None),
            _ if !moves_chips => {}
            Place::Seated(_) if is_here => {}
            Place::Seated(own) if !own.spec().lends_chips() => own.send(Order::Fund(self.id), None),
            _ if state.bankroll.balance() == balance => {}
            _ => told.push(Message::Balance { balance: state.bankroll.balance(), practice: false }),
        }
        state.mailbox.iter().for_each(|mailbox| mailbox.tell(self.id, std::mem::take(&mut told)));
        if is_away || is_newly_tied || is_podium {
            self.save(&mut state);
        }
    }

    /// In a club, whether the record may lack some news. No connection may act on it until it is refreshed.
    pub(crate) fn is_stale(&self) -> bool {
        self.state.lock().is_stale()
    }

    pub(crate) fn is_tied(&self, chosen: impl Fn(&TableHandle) -> bool) -> bool {
        self.state.lock().ties.iter().flat_map(|ties| ties.tables()).any(chosen)
    }

    /// Their tables on other servers.
    pub(crate) fn remote_tables(&self) -> Vec<TableHandle> {
        let state = self.state.lock();
        state.ties.iter().flat_map(|ties| ties.tables()).filter(|table| table.outlet().is_some()).cloned().collect()
    }

    pub(crate) fn untie(&self, table: TableId) {
        self.change(|state| state.ties.iter_mut().for_each(|ties| ties.untie(table)));
    }

    pub(crate) fn head_for(&self, table: Option<TableId>) {
        self.change(|state| state.ties.iter_mut().for_each(|ties| ties.head_for(table)));
    }

    /// Some news of theirs may have been lost, so their connection ends.
    pub(crate) fn lose_touch(&self) {
        self.state.lock().ties.as_mut().map(|ties| ties.make_stale());
        self.dismiss(Dismissal::LostTouch);
    }

    /// Forgets all that tables have said. Returns a ticket, and the tables to ask again.
    pub(super) fn begin_refresh(&self) -> (u64, Vec<TableId>) {
        let mut state = self.state.lock();
        if state.place.table().is_some() {
            state.place = Place::Lobby;
        }
        state.bankroll = Bankroll::new(state.registration.opening() + state.totals.chips());
        state.ties.as_mut().map(|ties| (ties.make_stale(), ties.ids().into_iter().collect())).unwrap_or_default()
    }

    /// False if the stored `totals` may be out of date already.
    pub(super) fn end_refresh(&self, ticket: u64, totals: Totals) -> bool {
        self.change(|state| {
            if !state.ties.as_mut().is_some_and(|ties| ties.confirm(ticket)) {
                return false;
            }
            state.bankroll.add(totals.chips() - state.totals.chips());
            state.totals = totals;
            state.place.table().iter().for_each(|it| it.send(Order::Become { was: self.id, now: self.id }, None));
            true
        })
    }

    pub(super) fn add_missed(&self, missed: Vec<Missed>) {
        self.change(|state| missed.into_iter().for_each(|missed| state.miss(missed)));
    }

    pub(crate) fn dismiss(&self, why: Dismissal) {
        self.state.lock().mailbox.iter().for_each(|mailbox| mailbox.send(Mail::Dismiss(self.id, why)));
    }

    pub(super) fn connect(&self, mailbox: Option<Mailbox>) {
        self.change(|state| state.mailbox = mailbox);
    }

    /// Whether nothing in memory needs them.
    pub(super) fn is_idle(&self) -> bool {
        let state = self.state.lock();
        let is_nowhere = state.place.table().is_none() && state.bankroll.tables().next().is_none();
        state.mailbox.is_none() && (is_nowhere || state.is_stale())
    }

    pub(super) fn set_guest_token(&self, hash: TokenHash) {
        self.change(|state| state.registration.set_guest_token(hash));
    }

    /// Returns their old name.
    pub(super) fn rename(&self, name: Name, makes_account: bool) -> Name {
        self.change(|state| {
            if makes_account {
                state.registration.make_account();
            }
            std::mem::replace(&mut state.name, name)
        })
    }

    /// Takes the name of a guest who is away, or of any guest if `is_forced`, and returns it.
    pub(super) fn give_up_name(&self, is_forced: bool) -> Option<Name> {
        let mut state = self.state.lock();
        if state.registration.is_account() || (state.mailbox.is_some() && !is_forced) {
            return None;
        }
        let (new, old) = (self.id.guest_name(), std::mem::replace(&mut state.name, self.id.guest_name()));
        state
            .missed
            .push(Missed::Notice(format!("Someone took the name {old} while you were away, so you are {new}.")));
        state.place.table().iter().for_each(|table| table.send(Order::Become { was: self.id, now: self.id }, None));
        self.save(&mut state);
        Some(old)
    }
}
