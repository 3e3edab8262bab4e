//! What to type now, or whom the table is waiting for.

use blackjack_engine::{Action, Actions, Phase};

use super::commands::{Command, IN_LOBBY};
use super::hands::{Player, hand_text, is_even_money, is_surrender_unsafe};
use super::page::{Page, counted, listed, seconds};
use super::{side_bets, tournament, twentyone};
use crate::message::{TableView, TurnKind, TurnView};
use crate::{Message, Picture, Place};

pub(super) fn sitting_out(page: &mut Page) {
    page.instruct("You missed two clocks, so you are sitting out.", "Type back to play on.");
}

/// Whether the times in the picture have only just arrived. It has no clock, so older ones are too long.
#[derive(Clone, Copy)]
pub(super) enum Times {
    Fresh,
    Old,
}

impl Times {
    pub(super) fn after(message: &Message) -> Times {
        if matches!(message, Message::Table(_) | Message::Turn(_)) { Times::Fresh } else { Times::Old }
    }

    fn yours(self, left: Option<f64>) -> String {
        match (left, self) {
            (None, _) => String::new(),
            (Some(left), Times::Fresh) => format!(" You have {}.", seconds(left)),
            (Some(_), Times::Old) => " The clock is running.".to_owned(),
        }
    }

    fn theirs(self, left: Option<f64>) -> String {
        match (left, self) {
            (Some(left), Times::Fresh) => format!(" ({} at most)", seconds(left)),
            _ => String::new(),
        }
    }
}

/// Each action is explained the first time that it is on offer.
pub(super) fn what_next(page: &mut Page, picture: &Picture, times: Times, explained: &mut Actions) {
    if picture.tournament().is_some_and(|view| tournament::prompt(page, view, picture)) {
        return;
    }
    match &picture.place {
        // The tournament's table is on its way.
        Place::Lobby if picture.tournament().is_some() => {}
        Place::Lobby => page.say(IN_LOBBY),
        Place::TwentyOne(game) => page.verbatim(twentyone::question(game)),
        Place::Table(table) => match table.my_turn() {
            Some(turn) => your_turn(page, table, turn, times, explained),
            None if table.you.is_empty() => {
                waiting_for_turns(page, table, times);
                page.say(format!("You are watching. Type join {} to play, or leave.", table.table));
            }
            None if table.phase == Phase::Betting && picture.tournament().is_some() => {
                betting_in_turn(page, table, picture, times);
            }
            None if picture.am_sitting_out() => sitting_out(page),
            None if table.phase == Phase::Betting => betting(page, table, picture, times),
            None => {
                waiting_for_turns(page, table, times);
                if table.you.iter().filter_map(|&seat| table.seat(seat)).all(|seat| seat.hands.is_empty()) {
                    page.say("You can play from the next round. Meanwhile: say TEXT, help or leave.");
                }
            }
        },
    }
}

/// What the player's turn asks.
pub(super) fn question(page: &mut Page, table: &TableView, turn: &TurnView, times: Times) {
    let player = Player::at(table, turn.seat);
    let hand = player.hand(turn.hand).map(hand_text).unwrap_or_default();
    let (which, upcard, clock) = (player.which(turn.hand), turn.upcard.rank().label(), times.yours(turn.seconds));
    let stake = player.hand(turn.hand).map_or(0.0, |held| held.stake.to_f64());
    match turn.kind {
        TurnKind::Play => {
            page.say(format!("Your turn{which}: {hand} against the dealer's {upcard}.{clock}"));
            stakes(turn).into_iter().for_each(|note| page.say(note));
        }
        TurnKind::EarlySurrender => {
            page.say(format!("Early surrender{which}: {hand} against the dealer's {upcard}.{clock}"));
            page.say("Give up half your bet now, before the dealer checks for blackjack?");
        }
        TurnKind::Insurance if is_even_money(table, turn) => {
            page.say(format!("The dealer shows an ace. Even money for your blackjack{which}?{clock}"));
            let more = 1.5 * stake;
            page.say(format!("Take it, and you win {stake} either way. Decline, and you win {more}, or nothing if the dealer has blackjack too."));
        }
        TurnKind::Insurance => {
            page.say(format!("The dealer shows an ace. Insurance for your {hand}{which}?{clock}"));
            if table.rules.betting() {
                page.say(format!("It costs {}.", counted(stake / 2.0, "chip")));
            }
        }
    }
}

/// What is unusual about the cost of this turn's actions.
fn stakes(turn: &TurnView) -> Option<String> {
    let notes = [
        turn.free_hand.then(|| "This hand has a free bet on it, which can only win.".into()),
        (turn.free != Actions::NONE).then(|| format!("It is free to {}.", turn.free)),
        (turn.doubled && turn.actions.contains(Action::Surrender))
            .then(|| "To surrender now is to rescue the hand, which gives back half of the doubled bet.".into()),
    ];
    notes.into_iter().flatten().reduce(|notes: String, note| format!("{notes} {note}"))
}

fn your_turn(page: &mut Page, table: &TableView, turn: &TurnView, times: Times, explained: &mut Actions) {
    question(page, table, turn, times);
    let hint = if table.settings.hints { " Not sure? Type hint." } else { "" };
    if turn.kind == TurnKind::EarlySurrender {
        return page.say(format!("Type surrender, or decline to play on.{hint}"));
    } else if is_even_money(table, turn) {
        return page.say(format!("Type even money or decline.{hint}"));
    }
    let is_usual = |action| !(turn.free.contains(action) || (turn.doubled && action == Action::Surrender));
    let new = turn.actions.iter().filter(|&action| !explained.contains(action) && is_usual(action));
    page.columns(new.filter_map(|action| Command::find(action.name())).map(|command| {
        [format!("{} ({})", command.name(), command.aliases.first().unwrap_or(&"")), command.does.to_owned()]
    }));
    *explained = explained.iter().chain(turn.actions.iter().filter(|&action| is_usual(action))).collect();
    if turn.actions.contains(Action::Surrender) && !turn.doubled && is_surrender_unsafe(table) {
        page.say("Surrender is late here: a dealer's blackjack would still take the whole bet.");
    }
    page.say(format!("Type {}.{hint}", turn.actions));
}

fn betting(page: &mut Page, table: &TableView, picture: &Picture, times: Times) {
    let mine = || table.you.iter().filter_map(|&seat| table.seat(seat));
    if mine().any(|seat| seat.bet.is_some()) {
        return waiting_for_bets(page, table, times);
    }
    if let Some(short) = picture.shortage() {
        let way_on =
            if short.rebuy { "Type rebuy for more chips, or leave." } else { "Type leave to go to the lobby." };
        return page.say(format!("{} {way_on}", short.message));
    }
    let (min, max) = (table.settings.min_bet, table.settings.max_bet);
    if table.bet_clock.is_some() {
        page.say(format!("The cards come soon.{}", times.yours(table.bet_clock)));
    }
    if !table.rules.betting() {
        return page.say("Type deal to play, or pass to sit this round out.");
    }
    side_bets::offer(page, table);
    page.say(format!("Type a bet from {min} to {max} (as in: bet {min}), or pass, help or leave."));
    if let [_, .., last] = table.you.as_slice() {
        let amounts = (1..).zip(&table.you).map(|(times, _)| min.saturating_mul(times).min(max).to_string());
        let amounts = amounts.collect::<Vec<_>>().join(" ");
        page.say(format!("For each seat its own: bet {amounts}. To give one back: unseat {last}."));
    }
}

pub(super) fn betting_in_turn(page: &mut Page, table: &TableView, picture: &Picture, times: Times) {
    let Some(turn) = picture.bet_turn() else { return };
    if table.you.contains(&turn.seat) {
        let (min, max) = (table.settings.min_bet, table.settings.max_bet);
        let most =
            table.balance.map_or(max.into(), |chips| (chips.tenths() / 10).clamp(min.into(), max.max(min).into()));
        side_bets::offer(page, table);
        let example = if page.is_log() { String::new() } else { format!(" (as in: bet {min})") };
        page.say(format!("Your bet: {min} to {most}{example}.{}", times.yours(turn.seconds)));
    } else if let Some(seat) = table.seat(turn.seat).filter(|seat| !seat.bot) {
        page.say(format!("It is {}'s bet{}.", seat.name, times.theirs(turn.seconds)));
    }
}

pub(super) fn waiting_for_bets(page: &mut Page, table: &TableView, times: Times) {
    let undecided = table.seats.iter().filter(|seat| !(seat.bet.is_some() || seat.passed || seat.bot || seat.away));
    let undecided = undecided.filter(|seat| !seat.sitting_out);
    let others = names(table, undecided.map(|seat| seat.seat));
    if !others.is_empty() {
        let clock = times.theirs(table.bet_clock);
        page.say(format!("Waiting for {}{clock}.", listed(others)));
    }
}

pub(super) fn waiting_for_turns(page: &mut Page, table: &TableView, times: Times) {
    let people = || table.turns.iter().filter(|turn| table.seat(turn.seat).is_some_and(|seat| !seat.bot));
    if let Some(turn) = people().next() {
        let who = listed(names(table, people().map(|turn| turn.seat)));
        let clock = times.theirs(turn.seconds);
        page.say(match table.phase {
            _ if turn.kind == TurnKind::EarlySurrender => {
                format!("Waiting for {who} to decide on surrender{clock}.")
            }
            Phase::Insurance => format!("Waiting for {who} to decide on insurance{clock}."),
            _ => format!("It is {who}'s turn{clock}."),
        });
    }
}

/// The other people in these seats, each once.
fn names(table: &TableView, seats: impl Iterator<Item = u8>) -> Vec<String> {
    let mut names = Vec::new();
    for name in seats.filter(|seat| !table.you.contains(seat)).map(|seat| Player::at(table, seat).name()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
