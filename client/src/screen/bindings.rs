//! The keys that work at this moment. The rows that show them and the handler that obeys them read one list.

use blackjack_engine::{Action, Actions, Phase};
use blackjack_protocol::message::{
    DrillKind, Question, TableView, TournamentState, TournamentView, TurnKind, TurnView,
};
use blackjack_protocol::{Name, Place, Request, TwentyOne, words};
use crossterm::event::KeyCode::{self, Char, Enter, Esc};

use super::app::App;
use super::form::Form;
use super::intent::Intent;
use super::lobby::{Listing, show_club};

pub(super) struct Binding {
    pub(super) key: KeyCode,
    pub(super) label: String,
    pub(super) intent: Intent,
}

impl Binding {
    pub(super) fn takes(&self, action: Action) -> bool {
        matches!(&self.intent, Intent::Answer(request) if request.action().is_some_and(|(taken, _)| taken == action))
    }
}

fn bind(key: KeyCode, label: impl Into<String>, intent: Intent) -> Binding {
    Binding { key, label: label.into(), intent }
}

fn join(table: &Name) -> Intent {
    Intent::Send(Request::Join { table: Some(table.clone()), seat: None })
}

impl App {
    /// The keys that play the game: on a turn, exactly the legal actions.
    pub(super) fn moves(&self) -> Vec<Binding> {
        match &self.picture.place {
            _ if !self.is_connected || self.is_slow => Vec::new(),
            Place::Lobby if let Some(view) = self.picture.tournament() => self.before_start(view),
            Place::Lobby if let Some(drill) = self.picture.drill() => {
                drill.question().filter(|_| self.prompt.is_open()).map_or(Vec::new(), |open| self.in_drill(open))
            }
            Place::Lobby if self.podium.is_some() => {
                let again = || bind(Char('a'), "play again", Intent::Send(Request::Again {}));
                let rematch = self.picture.offers_rematch().then(again);
                rematch.into_iter().chain([bind(Esc, "to the lobby", Intent::Dismiss)]).collect()
            }
            Place::Lobby => self.in_lobby(),
            Place::Table(table) => self.at_table(table),
            Place::TwentyOne(_) if !self.prompt.is_open() => Vec::new(),
            Place::TwentyOne(TwentyOne { rank: Some(_), .. }) => vec![
                bind(Char('y'), "yes", Intent::Answer(Request::Again {})),
                bind(Char('n'), "no", Intent::Answer(Request::Leave {})),
            ],
            Place::TwentyOne(_) => [Action::Hit, Action::Stand].map(|action| act(action, None)).into(),
        }
    }

    /// The other keys, the most needed first: a narrow row shows only some.
    pub(super) fn tools(&self) -> Vec<Binding> {
        let hint = bind(Char('i'), "hint", Intent::Send(Request::Hint {}));
        let review = bind(Char('v'), "review", Intent::Send(Request::Review(Default::default())));
        let leave = bind(Char('l'), "leave", Intent::Send(Request::Leave {}));
        let chat = bind(Char('c'), "chat", Intent::Type("say "));
        let who = bind(Char('w'), "who", Intent::Send(Request::Who {}));
        let standings = bind(Char('t'), "standings", Intent::Send(Request::Standings {}));
        let why = bind(Char('e'), "why", Intent::Run("why"));
        let chart = || bind(Char('f'), "chart", Intent::Run("chart"));
        let coach = || bind(Char('k'), "coach", Intent::Run("coach"));
        let progress = || bind(Char('v'), "progress", Intent::Run("progress"));
        let mut tools = vec![bind(Char('?'), "help", Intent::Help)];
        tools.extend(self.invitation.as_ref().map(|table| bind(Char('j'), "join them", join(table))));
        tools.extend(self.pause());
        match &self.picture.place {
            Place::Lobby if self.picture.tournament().is_some() => tools.extend([chat, who, leave]),
            Place::Lobby if self.picture.drill().is_some_and(|it| it.view().kind == DrillKind::Exam) => {
                tools.push(leave)
            }
            Place::Lobby if let Some(drill) = self.picture.drill() => {
                tools.extend(drill.question().is_none_or(|open| open.actions.is_some()).then_some(why));
                tools.extend([chart(), progress(), leave]);
            }
            // A key that was meant for the last hand must not hide the result.
            Place::Lobby if self.podium.is_some() => tools.push(chat),
            Place::Lobby => {
                tools.extend(self.invitation.is_none().then(|| bind(Char('j'), "join by name", Intent::Type("join "))));
                if !self.picture.account {
                    tools.push(bind(Char('r'), "register", Intent::Type("register ")));
                    tools.push(bind(Char('a'), "log in", Intent::Type("login ")));
                }
            }
            Place::Table(table) => {
                if table.settings.hints && !table.you.is_empty() {
                    tools.extend([hint, why]);
                }
                tools.extend((table.settings.hints || self.picture.tournament().is_none()).then_some(review));
                tools.extend([chat, leave]);
                if let [_, .., last] = *table.you.as_slice() {
                    let seat = self.table_state.wager.chosen(table).unwrap_or(last);
                    tools.push(bind(Char('x'), format!("unseat {seat}"), Intent::Send(Request::Unseat { seat })));
                }
                tools.extend([standings, who]);
            }
            Place::TwentyOne(_) => tools.extend([hint, why, review, coach(), leave]),
        }
        tools.extend([
            bind(Char('/'), "command", Intent::Type("")),
            bind(Char('q'), "quit", Intent::Send(Request::Quit {})),
        ]);
        let is_lobby_in_view = self.picture.is_in_lobby() && self.podium.is_none();
        if is_lobby_in_view {
            tools.push(bind(Char('u'), "clubs", Intent::Send(Request::Clubs {})));
            tools.push(bind(Char('s'), "stats", Intent::Send(Request::Stats {})));
            tools.push(bind(Char('b'), "leaderboards", Intent::Send(Request::Leaderboard { by: None })));
            tools.push(bind(Char('y'), "history", Intent::Send(Request::History { count: None, before: None })));
        }
        tools.push(bind(Char('g'), "log", Intent::Log));
        if let Some(table) =
            self.picture.table().filter(|table| !table.you.is_empty() && self.picture.tournament().is_none())
        {
            tools.push(bind(Char('b'), "bot", Intent::Send(Request::Bot { player: "basic".into() })));
            tools.push(bind(Char('a'), "add a seat", join(&table.table)));
        }
        if self.picture.table().is_some_and(|table| table.settings.hints) {
            tools.extend([chart(), coach()]);
        } else if is_lobby_in_view {
            let drill = bind(Char('d'), "drill", Intent::Form(Form::drill));
            tools.extend([bind(Char('e'), "learn", Intent::Run("learn")), drill, chart(), progress()]);
            tools.push(Binding { key: Char('c'), ..coach() });
        }
        tools
    }

    fn in_drill(&self, question: &Question) -> Vec<Binding> {
        if let Some(actions) = question.actions {
            return actions
                .iter()
                .map(|action| {
                    priced(act(action, Some(question.number.into())), action, question.free, question.doubled)
                })
                .collect();
        }
        let answer = self.quiz.answer(question).map(|answer| bind(Enter, "answer", Intent::Answer(answer)));
        let again = (!question.groups.is_empty()).then(|| bind(Char('a'), "see them again", Intent::Run("look")));
        answer.into_iter().chain(again).collect()
    }

    fn in_lobby(&self) -> Vec<Binding> {
        let play = || Intent::Send(Request::Join { table: None, seat: None });
        let mut keys = vec![
            bind(Char('p'), "play", play()),
            bind(Char('n'), "new table", Intent::Form(Form::table)),
            bind(Char('t'), "Twenty-One", Intent::Send(Request::Twentyone { cards: None, seed: None })),
        ];
        match self.lobby.selection() {
            Some(Listing::Club(club)) => keys.push(bind(Enter, "open", Intent::Send(show_club(&club.name)))),
            Some(listing) => keys.extend([
                bind(Enter, "join", join(listing.name())),
                bind(Char('w'), "watch", Intent::Send(Request::Watch { table: listing.name().clone() })),
            ]),
            None => keys.push(bind(Enter, "sit down", play())),
        }
        if self.lobby.has_other_pages() {
            keys.push(bind(Char('m'), "more", Intent::MoreTables));
        }
        keys.push(bind(Char('o'), "tournament", Intent::Form(Form::tournament)));
        keys
    }

    fn before_start(&self, view: &TournamentView) -> Vec<Binding> {
        let mut keys = Vec::new();
        if self.picture.can_start() {
            keys.push(bind(Char('s'), "start", Intent::Send(Request::Start {})));
            keys.push(bind(Char('b'), "add a bot", Intent::Send(Request::Bot { player: "tournament".into() })));
        }
        if !view.entered {
            keys.push(bind(Char('j'), "enter", join(&view.name)));
        }
        keys
    }

    /// Between the player's turns to play.
    fn in_tournament(&self, view: &TournamentView, table: &TableView) -> Vec<Binding> {
        if self.picture.am_sitting_out() && !self.picture.is_my_bet_turn() {
            return vec![bind(Enter, "I'm back", Intent::Send(Request::Back {}))];
        }
        if self.picture.is_my_bet_turn() {
            let wager = &self.table_state.wager;
            let bet = bind(Enter, format!("bet {}", wager.label(table)), Intent::Stake(wager.request(table)));
            return std::iter::once(bet).chain(self.side_bet()).collect();
        }
        let is_free = table.you.is_empty() || view.state == TournamentState::Waiting;
        let mut after = view.tables.iter().skip_while(|&name| *name != table.table).chain(&view.tables);
        let next = after.find(|&name| *name != table.table).filter(|_| is_free);
        let watch = |name: &Name| {
            bind(Char('e'), format!("watch {name}"), Intent::Send(Request::Watch { table: name.clone() }))
        };
        let late = view.can_enter_late.then(|| bind(Char('j'), "enter", join(&view.name)));
        late.into_iter().chain(next.map(watch)).collect()
    }

    fn at_table(&self, table: &TableView) -> Vec<Binding> {
        if let Some(turn) = table.my_turn().filter(|_| self.prompt.is_open()) {
            let offer = |action| match priced(act(action, Some(turn.turn)), action, turn.free, turn.doubled) {
                key if action == Action::Insure => Binding { label: insurance(table, turn), ..key },
                key if action == Action::Decline && turn.kind == TurnKind::EarlySurrender => {
                    Binding { label: "play on".into(), ..key }
                }
                key if action == Action::Surrender && !turn.doubled && words::is_surrender_unsafe(table) => {
                    Binding { label: "surrender (late)".into(), ..key }
                }
                key => key,
            };
            return turn.actions.iter().map(offer).collect();
        }
        if let Some(view) = self.picture.tournament() {
            return self.in_tournament(view, table);
        }
        if table.you.is_empty() {
            let is_full = table.seats.iter().filter(|seat| !seat.bot).count() == usize::from(table.settings.seats);
            let wait = is_full.then(|| bind(Char('a'), "wait for a seat", Intent::Send(Request::Wait { table: None })));
            let sit = self.invitation.is_none().then(|| bind(Char('j'), "join", join(&table.table)));
            return sit.into_iter().chain(wait).collect();
        }
        if self.picture.am_sitting_out() {
            return vec![bind(Enter, "I'm back", Intent::Send(Request::Back {}))];
        }
        if table.phase != Phase::Betting {
            return Vec::new();
        }
        let wager = &self.table_state.wager;
        let mine = || table.you.iter().filter_map(|&mine| table.seat(mine));
        let is_staked = mine().any(|view| view.bet.is_some());
        // A seat may be skipped.
        let has_bet = is_staked && mine().all(|view| view.bet.is_some() || wager.amount(view.seat, table) == 0);
        let first = match self.picture.shortage() {
            Some(short) => short.rebuy.then(|| bind(Char('u'), "rebuy", Intent::Send(Request::Rebuy {}))),
            None if table.rules.betting() && (!has_bet || wager.is_drafting()) => {
                Some(bind(Enter, format!("bet {}", wager.label(table)), Intent::Stake(wager.request(table))))
            }
            None => (!has_bet).then(|| bind(Enter, "deal", Intent::Stake(Request::Deal {}))),
        };
        let pass = mine().any(|view| !view.passed).then(|| bind(Char('o'), "pass", Intent::Stake(Request::Pass {})));
        let had_side_bets = !is_staked && mine().any(|view| !view.side_results.is_empty());
        let rebet = had_side_bets.then(|| bind(Char('m'), "same again", Intent::Stake(Request::Rebet {})));
        let clear = is_staked.then(|| bind(Char('u'), "undo bet", Intent::Send(Request::Clear {})));
        first.into_iter().chain(self.side_bet().filter(|_| !has_bet)).chain(rebet).chain(clear).chain(pass).collect()
    }

    /// For the maker of a tournament that is under way.
    fn pause(&self) -> Option<Binding> {
        let view = self.picture.tournament().filter(|view| view.stage > 0)?;
        let (label, request) = if view.paused { ("go on", Request::Unpause {}) } else { ("pause", Request::Pause {}) };
        self.picture.is_me(view.maker.as_ref()?).then(|| bind(Char('o'), label, Intent::Send(request)))
    }

    fn side_bet(&self) -> Option<Binding> {
        let is_offered =
            self.picture.table().is_some_and(|table| table.side_bets.is_some()) && self.picture.shortage().is_none();
        is_offered.then(|| bind(Char('z'), "side bet", Intent::Type("side ")))
    }
}

/// With what it costs.
fn insurance(table: &TableView, turn: &TurnView) -> String {
    let Some(hand) = table.seat(turn.seat).and_then(|seat| seat.hands.first()).filter(|_| table.rules.betting()) else {
        return "insure".into();
    };
    match words::is_even_money(table, turn) {
        true => format!("even money: win {}", hand.stake),
        false => format!("insure for {}", hand.stake.to_f64() / 2.0),
    }
}

fn act(action: Action, turn: Option<u64>) -> Binding {
    bind(Char(letter(action)), action.name(), Intent::Answer(Request::act(action, turn)))
}

/// Says where an action costs what its name does not suggest.
fn priced(key: Binding, action: Action, free: Actions, is_doubled: bool) -> Binding {
    match action {
        Action::Surrender if is_doubled => Binding { label: "rescue".into(), ..key },
        Action::Double if is_doubled => Binding { label: "redouble".into(), ..key },
        _ if free.contains(action) => Binding { label: format!("free {action}"), ..key },
        _ => key,
    }
}

/// The letters are those that words take.
pub(super) fn letter(action: Action) -> char {
    match action {
        Action::Hit => 'h',
        Action::Stand => 's',
        Action::Double => 'd',
        Action::Split => 'p',
        Action::Surrender => 'r',
        Action::Insure => 'y',
        Action::Decline => 'n',
    }
}
