//! Tells a tournament: its waiting room, each round's state of play, and how it ends.

use super::page::{Page, counted, listed, marked, ordinal, span};
use super::{rules, standings};
use crate::message::{
    Placing, TableView, TournamentInfo, TournamentOver, TournamentRecord, TournamentState, TournamentView,
};
use crate::{Name, Picture};

/// How many places, or entrants' names, are worth reading out.
const NAMED: usize = 10;

/// How a tournament is won, in sentences.
pub fn tournament_format(view: &TournamentView) -> String {
    let (chips, rounds) = (counted(view.chips, "chip"), counted(view.rounds, "round"));
    let mut text = format!("Everyone starts with {chips}, and whoever has the most after {rounds} wins.");
    text += &format!(" Bets are {} to {}, made in turn.", view.settings.min_bet, view.settings.max_bet);
    if !view.eliminate.is_empty() {
        let rounds = if view.eliminate.len() == 1 { "round" } else { "rounds" };
        text += &format!(" The lowest stack is out after {rounds} {}.", listed(&view.eliminate));
    }
    if !view.raise.is_empty() {
        let steps = view.raise.iter().map(|raise| format!("{} in round {}", raise.min_bet, raise.round));
        text += &format!(" The lowest bet rises to {}.", listed(steps));
    }
    if view.late_entry > 0 {
        text += &format!(" People can enter until round {} ends.", view.late_entry);
    }
    if view.entrants > u32::from(view.settings.seats) {
        text += &format!(" There are several tables, and from each the best {} on.", go_on(view));
    }
    text
}

pub(super) fn for_club(club: &Option<Name>) -> String {
    club.as_ref().map(|club| format!(", for {club}")).unwrap_or_default()
}

fn paused(page: &mut Page, view: &TournamentView, picture: &Picture) {
    let is_maker = view.maker.as_ref().is_some_and(|maker| picture.is_me(maker));
    let way_on = if is_maker { "Type unpause to go on." } else { "" };
    page.instruct("The tournament is paused: no clock runs, and nothing more is dealt.", way_on);
}

fn go_on(view: &TournamentView) -> String {
    if view.advance == 1 { "one goes".to_owned() } else { format!("{} go", view.advance) }
}

/// Tells what has changed since `before`. Returns whether to say what can be typed next.
pub(super) fn tell(page: &mut Page, view: &TournamentView, before: Option<&TournamentView>, picture: &Picture) -> bool {
    let Some(before) = before.filter(|before| before.name == view.name) else {
        describe(page, view);
        if view.paused {
            paused(page, view, picture);
        }
        return view.state == TournamentState::Entering;
    };
    if view.state == TournamentState::Entering {
        entries(page, view, before, picture);
        return view.entered != before.entered || (view.maker != before.maker && picture.can_start());
    }
    match (before.paused, view.paused) {
        (false, true) => paused(page, view, picture),
        (true, false) => page.say("The tournament goes on."),
        _ => {}
    }
    if view.entered && !before.entered {
        page.say("You are in, from the next round.");
    }
    if view.stage != before.stage {
        page.gap();
        page.say(match (view.is_final, view.stage) {
            (true, 1) => format!("The tournament starts, with {}.", counted(view.entrants, "player")),
            (true, _) => "The final table! Everyone at it has fresh chips.".to_owned(),
            (false, stage) => {
                let tables = counted(view.tables.len(), "table");
                format!("Stage {stage} starts at {tables}, with fresh chips. From each, the best {} on.", go_on(view))
            }
        });
    }
    view.state == TournamentState::Waiting && before.state != view.state
}

fn describe(page: &mut Page, view: &TournamentView) {
    page.gap();
    let practice = if view.practice { " (practice: not ranked)" } else { "" };
    page.say(format!("Tournament {}{}{practice}.", view.name, for_club(&view.club)));
    page.say(tournament_format(view));
    if view.state == TournamentState::Entering {
        page.say(format!("Rules: {}.", rules::rules_in_full(&view.rules)));
        let named = view.players.iter().take(NAMED).map(|name| marked(name, view.admins.contains(name)));
        let others = (view.entrants as usize).checked_sub(named.len()).filter(|&others| others > 0);
        let names = listed(named.chain(others.map(|others| format!("{others} more"))));
        page.say(if names.is_empty() { "Nobody has entered yet.".to_owned() } else { format!("Entered: {names}.") });
        page.instruct("", &format!("Friends can enter with: join {}", view.name));
        if let Some(seconds) = view.starts_in {
            page.say(format!("It starts in {}.", span(seconds)));
        }
    }
}

/// A crowd's comings and goings would drown the chat, so past a few only every tenth is told.
fn entries(page: &mut Page, view: &TournamentView, before: &TournamentView, picture: &Picture) {
    let so_far = format!("That makes {}.", counted(view.entrants, "entrant"));
    let only_in = |these: &TournamentView, those: &TournamentView| {
        listed(these.players.iter().filter(|name| !those.players.contains(name) && !picture.is_me(name)))
    };
    if view.entered && !before.entered {
        page.say(format!("You are in. {so_far}"));
    } else if view.entrants == before.entrants {
    } else if view.entrants as usize > 2 * NAMED {
        if view.entrants / 10 > before.entrants / 10 {
            page.say(format!("{} have entered.", view.entrants));
        }
    } else if view.entrants > before.entrants {
        page.say(format!("Entered: {}. {so_far}", only_in(view, before)));
    } else {
        page.say(format!("Withdrawn: {}. {so_far}", only_in(before, view)));
    }
}

/// What to type where there is nothing to play. Returns whether this is such a moment.
pub(super) fn prompt(page: &mut Page, view: &TournamentView, picture: &Picture) -> bool {
    let here = picture.table().map(|table| &table.table);
    let elsewhere = view.tables.iter().find(|&table| Some(table) != here);
    let look_on = elsewhere.map(|table| format!("watch {table}, ")).unwrap_or_default();
    page.say(match view.state {
        TournamentState::Entering if picture.can_start() => {
            "Type start when everyone is in. Meanwhile: bot tournament, say TEXT or leave.".to_owned()
        }
        TournamentState::Entering if !view.entered => format!("Type join {} to enter, or leave.", view.name),
        TournamentState::Entering => {
            let start = view.maker.as_ref().map_or("the start".to_owned(), |maker| format!("{maker} to start"));
            format!("Waiting for {start}. Meanwhile: say TEXT, help or leave.")
        }
        TournamentState::Waiting => {
            format!("This table has finished, and others are still playing. Meanwhile: {look_on}standings or say TEXT.")
        }
        _ if view.can_enter_late => {
            format!("You are watching, and can still enter. Type join {}, or leave.", view.name)
        }
        _ if picture.table().is_some_and(|table| table.you.is_empty()) => {
            let out = if view.out { "out, and " } else { "" };
            format!("You are {out}watching. Type {look_on}standings, say TEXT or leave.")
        }
        _ => return false,
    });
    true
}

/// All that a bet depends on: the rounds left, the stacks and the button.
pub(super) fn round_heading(page: &mut Page, view: &TournamentView, table: &TableView, picture: &Picture) {
    let round = match view.rounds_left {
        _ if view.playoff => format!("Round {}, a playoff to break a tie.", view.round),
        0 => format!("Round {} of {}, the last.", view.round, view.rounds),
        left => format!("Round {} of {}, with {left} more to come.", view.round, view.rounds),
    };
    let leader = view.leader.as_ref().map(|leader| match picture.is_me(&leader.name) {
        true => format!(" You lead with {}.", leader.chips),
        false => format!(" {} leads with {}.", leader.name, leader.chips),
    });
    let leads = view.leader.as_ref().is_some_and(|leader| picture.is_me(&leader.name));
    let place = view.place.filter(|_| !leads).map(|place| match view.out {
        true => format!(" You finished {}.", ordinal(place)),
        false => format!(" You are {}.", ordinal(place)),
    });
    page.say(format!("{round}{}{}", leader.unwrap_or_default(), place.unwrap_or_default()));
    standings::stacks(page, table);
    if let Some(seat) = view.button.and_then(|seat| table.seat(seat)) {
        page.say(match table.you.contains(&seat.seat) {
            true => "You have the button, so you bet and play first.".to_owned(),
            false => format!("{} has the button, and bets and plays first.", seat.name),
        });
    }
    if let Some(raise) = view.raise.iter().find(|raise| raise.round == view.round) {
        page.say(format!("The lowest bet is now {}.", raise.min_bet));
    }
    if let Some(raise) = view.raise.iter().find(|raise| raise.round == view.round + 1) {
        page.say(format!("After this round, the lowest bet rises to {}.", raise.min_bet));
    }
    if view.eliminate.contains(&view.round) && !view.playoff {
        page.say("The lowest stack is out after this round.");
    }
    if picture.am_sitting_out() {
        super::prompt::sitting_out(page);
    }
}

pub(super) fn places(page: &mut Page, over: &TournamentOver, picture: &Picture) {
    let winners: Vec<&Placing> = over.places.iter().filter(|placing| placing.place == 1).collect();
    page.gap();
    page.say(match winners.as_slice() {
        [] => format!("The tournament {} is over.", over.name),
        [winner] if picture.is_me(&winner.name) => format!("You win the tournament {}!", over.name),
        [winner] => format!("{} wins the tournament {}!", winner.name, over.name),
        _ => format!("{} share the tournament {}!", listed(winners.iter().map(|it| &it.name)), over.name),
    });
    let shown = over.places.iter().enumerate().filter(|(index, it)| *index < NAMED || picture.is_me(&it.name));
    page.columns(shown.map(|(_, Placing { place, name, admin, chips, note, .. })| {
        let you = if picture.is_me(name) { " (you)" } else { "" };
        [ordinal(*place), marked(name, *admin) + you, counted(chips, "chip"), note.clone().unwrap_or_default()]
    }));
    if over.places.len() > NAMED {
        page.say(format!("{} took part.", over.places.len()));
    }
    page.instruct("", "For a rematch, type again. Meanwhile, say TEXT still reaches the others.");
}

pub(super) fn list(page: &mut Page, tournaments: &[TournamentInfo]) {
    if tournaments.is_empty() {
        return page.say("No public tournament is open. To make one, type: tournament NAME");
    }
    let rows = tournaments.iter().map(|info| {
        let game = format!("{}, {}, {}", counted(info.rounds, "round"), counted(info.chips, "chip"), info.game_name());
        [info.name.to_string(), info.entrants.to_string(), tournament_start(info), game + &for_club(&info.club)]
    });
    page.columns([["Tournament", "Entrants", "Starts", "Game"].map(str::to_owned)].into_iter().chain(rows));
    page.say("Enter one with join NAME, or look on with watch NAME.");
}

/// When a listed tournament starts: `in 5 minutes`, `when ready`, `under way`, `late entry` or `you are in`.
pub fn tournament_start(info: &TournamentInfo) -> String {
    match (info.state, info.starts_in) {
        _ if info.rejoin => "you are in".to_owned(),
        _ if info.can_enter_late => "late entry".to_owned(),
        (TournamentState::Entering, Some(seconds)) => format!("in {}", span(seconds)),
        (TournamentState::Entering, None) => "when ready".to_owned(),
        _ => "under way".to_owned(),
    }
}

pub(super) fn record(page: &mut Page, record: &TournamentRecord) {
    let TournamentRecord { played, won, beaten, results } = record;
    page.say(format!("Tournaments: {played} played, {won} won, {} beaten.", counted(beaten, "account")));
    page.columns(results.iter().map(|result| {
        let place = format!("{} of {}", ordinal(result.place), result.entrants);
        [result.name.to_string(), place, counted(result.chips, "chip")]
    }));
}
