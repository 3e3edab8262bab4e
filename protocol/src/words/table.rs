//! Tells what happens around a table: arriving, people coming and going, and bets.

use blackjack_engine::{Chips, Phase};

use super::hands::Player;
use super::news::News;
use super::page::{Page, counted, listed, ordinal, seconds};
use super::prompt::{self, Times};
use super::round;
use super::{rules, side_bets, standings, tournament};
use crate::message::TableView;
use crate::{Message, Picture};

/// Tells an event, given the table after it. Returns whether to say what can be typed next.
pub(super) fn tell(page: &mut Page, message: &Message, table: &TableView, picture: &Picture, news: News) -> bool {
    let mine = || table.you.iter().filter_map(|&seat| table.seat(seat));
    let has_bet = mine().any(|seat| seat.bet.is_some());
    let has_side_bet = mine().any(|seat| table.side_stakes(seat.seat).next().is_some());
    match *message {
        Message::Table(_) => {
            describe(page, table, picture, news);
            return true;
        }
        _ if news == News::Known => {}

        Message::Rebought { ref name, chips } if !picture.is_me(name) => {
            page.say(format!("{name} rebuys, and has {}.", counted(chips, "chip")));
        }
        Message::BetTurn(turn) if turn.seconds == Some(0.0) => {}
        Message::BetTurn(_) => prompt::betting_in_turn(page, table, picture, Times::Fresh),
        Message::LastRound { .. } => {
            page.gap();
            page.say("Last round!");
        }
        Message::Eliminated { ref name, place, ref message } => {
            page.say(message);
            if picture.is_me(name) {
                page.instruct(format!("You finish {}.", ordinal(place)), "You can stay to watch, or type leave.");
            }
        }
        Message::Seated { seat, you: true, .. } => page.say(format!("You take seat {seat}.")),
        Message::Seated { seat, bot, admin, .. } => {
            let bot = if bot {
                " (a bot)"
            } else if admin {
                " (admin)"
            } else {
                ""
            };
            page.say(format!("{}{bot} sits down in seat {seat}.", Player::at(table, seat).name()));
        }
        Message::Left { seat, ref name } => page.say(format!("{name} leaves seat {seat}.")),
        Message::Renamed { ref from, ref to } => page.say(format!("{from} is now called {to}.")),
        Message::SittingOut { seat, out, .. } if table.you.contains(&seat) => {
            if out {
                prompt::sitting_out(page)
            } else {
                page.say("You are back in the game.")
            }
            return !out && !has_bet;
        }
        Message::SittingOut { ref name, out, .. } => {
            page.say(format!("{name} is {}.", if out { "sitting out" } else { "back in the game" }));
        }
        // Otherwise a `betting` or a `table` is about to bring the prompt.
        Message::ShortOfChips(_) => return table.phase == Phase::Betting,
        Message::Away { seat, away, .. } if !table.you.contains(&seat) => {
            let what = match (away, picture.tournament()) {
                (true, Some(_)) => "is away, and bets the minimum and stands unless back in time",
                (true, None) => "has lost the connection, and may be back",
                (false, _) => "is back",
            };
            page.say(format!("{} {what}.", Player::at(table, seat).name()));
        }
        Message::Betting { .. } => {
            page.gap();
            round_heading(page, table, picture);
            return !table.you.is_empty() && picture.tournament().is_none();
        }
        Message::BetClock { seconds: Some(left) } => {
            let can_bet = picture.shortage().is_none() && !picture.am_sitting_out();
            let undecided = can_bet && !has_bet && mine().any(|seat| !seat.passed);
            let urge = match (undecided, table.rules.betting()) {
                (false, _) => "",
                (true, true) => "Type your bet, or pass.",
                (true, false) => "Type deal, or pass.",
            };
            page.instruct(format!("The cards come in {} at most.", seconds(left)), urge);
        }
        Message::Bet { seat, amount } => {
            let player = Player::at(table, seat);
            page.say(match amount {
                Chips::ZERO => format!("{} ready.", player.does(0, "are", "is")),
                _ => format!("{} {amount}.", player.does(0, "bet", "bets")),
            });
            if table.you.last() == Some(&seat) && picture.tournament().is_none() {
                prompt::waiting_for_bets(page, table, Times::Old);
            }
        }
        Message::SideBet(ref stake) => side_bets::placed(page, table, stake),
        Message::SideResult(ref result) => side_bets::result(page, table, result),
        Message::Waiting { seconds: Some(left), .. } => {
            let held = format!("A seat is held for you, for {}.", seconds(left));
            page.instruct(held, &format!("Type join {} to take it.", table.table));
        }
        Message::Waiting { place: Some(place), .. } => {
            page.say(format!("You are {} in line for a seat.", ordinal(place)))
        }
        Message::Waiting { .. } => {
            page.instruct("You did not take the seat in time.", "Type wait to get in line again.")
        }
        Message::Maker { ref name } if picture.is_me(name) => page.say("The table's maker has gone, so you take over."),
        Message::Maker { ref name } => page.say(format!("The table's maker has gone, so {name} takes over.")),
        Message::Cleared { seat } => {
            page.say(format!("{} the bet back.", Player::at(table, seat).does(0, "take", "takes")));
            return table.you.contains(&seat) && !has_bet;
        }
        Message::Passed { seat } => {
            page.say(format!("{} this round out.", Player::at(table, seat).does(0, "sit", "sits")));
            return table.you.last() == Some(&seat) && table.seats.len() == table.you.len();
        }
        // Any other change of balance is part of a round, and is told when the next one opens.
        Message::Balance { .. } if table.phase == Phase::Betting && !has_bet && !has_side_bet => {
            round_heading(page, table, picture)
        }
        Message::Shuffle { discards: true, .. } => page.say("The shoe has run out. The dealer shuffles the discards."),
        Message::Shuffle { .. } => page.say("The dealer shuffles."),
        _ => return round::tell(page, message, table, news),
    }
    false
}

fn round_heading(page: &mut Page, table: &TableView, picture: &Picture) {
    if let Some(view) = picture.tournament() {
        return tournament::round_heading(page, view, table, picture);
    }
    let balance = table.balance.filter(|_| table.rules.betting()).map(|balance| {
        format!(" You have {}.", counted(balance, if table.practice { "practice chip" } else { "chip" }))
    });
    page.say(format!("Round {}.{}", table.round, balance.unwrap_or_default()));
    standings::stacks(page, table);
}

/// The whole table, on arriving (which is `New`) and for `look`.
fn describe(page: &mut Page, table: &TableView, picture: &Picture, news: News) {
    let settings = &table.settings;
    let kind = match (table.practice, settings.private, table.ranked) {
        _ if picture.tournament().is_some() => " (tournament)",
        (true, ..) => " (practice: nothing here counts)",
        (_, true, true) => " (private, ranked)",
        (_, true, false) => " (private, not ranked)",
        (_, false, true) => " (ranked)",
        (_, false, false) => " (not ranked)",
    };
    let seats = match table.you.as_slice() {
        [] => String::new(),
        [seat] => format!(" You are in seat {seat}."),
        seats => format!(" You are in seats {}.", listed(seats)),
    };
    page.gap();
    let club = table.club.as_ref().map(|club| format!(" of the club {club}")).unwrap_or_default();
    page.say(format!("Table {}{club}{kind}.{seats}", table.table));
    // A screen shows the rest.
    if page.is_log() {
        return round::show_seats(page, table);
    }
    if news == News::New && !table.you.is_empty() {
        if picture.tournament().is_none() {
            page.say(format!("Friends can come with: join {}", table.table));
        }
        page.say("Get closer to 21 than the dealer, without going over. J, Q and K count 10.");
        page.say("An ace counts 11 (the hand is then soft), or 1 if 11 is too much.");
    }
    page.say(format!("Rules: {}.", rules::rules_in_full(&table.rules)));
    let limits = table.rules.betting().then(|| format!("Bets are {} to {}. ", settings.min_bet, settings.max_bet));
    let clock = match settings.turn_seconds {
        0.0 => "Turns have no clock.".to_owned(),
        time => format!("With others at the table, a turn lasts {}.", counted(time, "second")),
    };
    page.say(limits.unwrap_or_default() + &clock);
    if let (News::Known, Some(shoe)) = (news, table.shoe) {
        page.say(format!("Shoe: {}", shoe.shoe));
    }
    page.gap();
    round_heading(page, table, picture);
    let has_side_bets = table.you.iter().any(|&seat| table.side_stakes(seat).next().is_some());
    if table.phase != Phase::Betting || table.seats.len() > table.you.len() || has_side_bets {
        round::show_seats(page, table);
    }
}
