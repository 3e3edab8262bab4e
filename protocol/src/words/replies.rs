//! The words for replies: who you are, the lobby, and your record.

use blackjack_engine::{Chips, Outcome};

use super::page::{Page, counted, listed, marked};
use super::twentyone::ranks;
use super::{EDGE_NOTE, club, coach, exam, game_name, moderation, people, progress, standings, tournament};
use crate::message::{Key, Leader, RetiredShoe, RoundRecord, Stats, TableInfo};
use crate::request::Ranking;
use crate::{Message, Name, Picture};

/// The words for a reply, such as a hint, a review or an error, with no prompt after them.
/// `None` for an event, a `table` or a bare `ok`.
pub fn reply(message: &Message, picture: &Picture) -> Option<String> {
    let mut page = Page::default();
    tell(&mut page, message, picture).then(|| page.into_text())
}

/// Returns whether the message was a reply with something to say.
pub(super) fn tell(page: &mut Page, message: &Message, picture: &Picture) -> bool {
    match message {
        Message::Ok { message: Some(message), .. } => page.say(message),
        Message::Error(error) => page.say(error.in_words("")),
        Message::Help { text } => page.text(text),
        Message::Welcome { name, balance, token, account, admin, barred, clubs } => {
            let who = if *account {
                format!("logged in as {}", marked(name, *admin))
            } else {
                format!("playing as {name}, without an account")
            };
            let lending = picture.table().filter(|table| table.practice || picture.tournament().is_some());
            match lending.and_then(|table| table.balance) {
                Some(lent) => {
                    let unit = if picture.tournament().is_some() { "tournament chip" } else { "practice chip" };
                    page.say(format!("You are {who}."));
                    page.say(format!("You have {}. Your own balance, {balance}, is not in play.", counted(lent, unit)));
                }
                None => page.say(format!("You are {who}. You have {}.", counted(balance, "chip"))),
            }
            if let [first, ..] = &clubs[..] {
                page.instruct(format!("You are a member of {}.", listed(clubs)), &format!("See it with: club {first}"));
            }
            barred.iter().for_each(|why| page.say(why));
            if let Some(token) = token {
                page.say("If you lose the connection, connect again and type this. Keep it secret.");
                page.say(format!("  resume {}", token.expose()));
            }
        }
        Message::Tables { tables, total, next, tournaments, clubs } => {
            if !clubs.is_empty() {
                club::list(page, clubs);
                page.gap();
            }
            if !tournaments.is_empty() {
                tournament::list(page, tournaments);
                page.gap();
            }
            lobby(page, tables, *total, next.as_ref());
        }
        Message::Club(view) => club::show(page, view, picture),
        Message::Clubs { clubs } => club::list(page, clubs),
        Message::Season(season) => club::season(page, season),
        Message::Reports { reports, next } => moderation::list(page, reports, *next),
        Message::Who { people, watchers, removed } => people::list(page, people, *watchers, removed, picture),
        Message::Standings { players } => standings::list(page, players, picture),
        Message::Tournaments { tournaments } => tournament::list(page, tournaments),

        Message::Keys { keys } if keys.is_empty() => {
            page.say("Your account has no SSH key. Log in over ssh to add one.")
        }
        Message::Keys { keys } => {
            let note = |key: &Key| match key.idle_days {
                _ if key.current => "in use now".into(),
                0 => "used in the last day".into(),
                days => format!("used {} ago", counted(days, "day")),
            };
            page.columns(keys.iter().map(|key| [key.fingerprint.clone(), note(key)]));
            page.say("Type keys remove and the start of a fingerprint, to log that key out.");
        }
        Message::Bots { bots } => {
            page.columns(bots.iter().map(|bot| [bot.name.clone(), bot.description.clone()]));
            page.say("At a table, bot NAME seats one, and kick NAME sends it away.");
        }
        Message::Hint { best, values, basic } => coach::hint(page, *best, values, *basic, picture),

        Message::Review(review) => coach::review(page, review),
        Message::Why(why) => coach::why(page, why),
        Message::Coach(coaching) => coach::level(page, *coaching),
        Message::Count(count) => [&count.text, &count.tags].into_iter().for_each(|text| page.say(text)),
        Message::Plan(plan) => exam::plan(page, plan),
        Message::ExamResult(result) => exam::result(page, result),
        Message::Progress(progress) => progress::tell(page, progress),
        Message::Chart(chart) => {
            chart.text.lines().for_each(|line| if line.is_empty() { page.gap() } else { page.say(line) });
            page.say("For the reason behind a cell, type why and its hand: why soft 18 vs 9");
        }
        Message::Stats(stats) => statistics(page, stats),
        Message::History { rounds, next } => history(page, rounds, *next),
        Message::Leaderboard { by, players, you } => leaderboard(page, *by, players, you.as_ref()),
        Message::Entropy { value, .. } => page.say(format!("Your {value} will go into the next shuffle.")),
        Message::Shoe(shoe) => seed(page, shoe),
        _ => return false,
    }
    true
}

pub(super) fn lobby(page: &mut Page, tables: &[TableInfo], total: usize, next: Option<&Name>) {
    if tables.is_empty() {
        return page.say(if total == 0 { "No public table is open yet." } else { "There are no more tables." });
    }
    let rows = tables.iter().map(|info| {
        let (min, max) = (info.settings.min_bet, info.settings.max_bet);
        [
            info.table.to_string(),
            format!("{}/{}", info.players.len(), info.settings.seats),
            if info.rules.betting() { format!("{min}-{max}") } else { "none".to_owned() },
            info.house_edge.map_or("...".to_owned(), |edge| format!("{edge:.2}%")),
            game_name(&info.rules) + if info.ranked { " (ranked)" } else { "" } + &tournament::for_club(&info.club),
        ]
    });
    page.columns([["Table", "Players", "Bets", "House edge", "Game"].map(str::to_owned)].into_iter().chain(rows));
    page.say(EDGE_NOTE);
    if let Some(next) = next {
        page.say(format!("There are {total} in all. For more, type: tables after={next}"));
    }
    page.say("Sit at one with join TABLE, or look on with watch TABLE.");
}

fn statistics(page: &mut Page, stats: &Stats) {
    let Stats { rounds, wins, losses, pushes, naturals, net, best_win, rebuys, twentyone, .. } = stats;
    let scores = twentyone.best.zip(twentyone.mean).map(|(best, mean)| format!(", best {best}, mean {mean:.1}"));
    let rows = [
        ("Rounds", rounds.to_string()),
        ("Hands", format!("{wins} won, {losses} lost, {pushes} pushed")),
        ("Blackjacks", naturals.to_string()),
        ("Net chips", format!("{net:+}")),
        ("Best win", best_win.to_string()),
        ("Rebuys", rebuys.to_string()),
        ("Twenty-One", counted(twentyone.games, "game") + &scores.unwrap_or_default()),
    ];
    page.say("Your record, not counting practice:");
    page.columns(rows.map(|(label, value)| [label.to_owned(), value]));
    page.say("The leaderboard counts only what an account wins at ranked tables.");
    if stats.tournaments.played > 0 {
        tournament::record(page, &stats.tournaments);
    }
}

fn history(page: &mut Page, rounds: &[RoundRecord], next: Option<u64>) {
    if rounds.is_empty() {
        page.say("There are no rounds to show. Practice rounds are not kept.");
    }
    for round in rounds {
        let RoundRecord { number, table, dealer, dealer_total, net, .. } = round;
        page.say(format!("#{number} at {table}: {net:+}. The dealer had {} ({dealer_total}).", ranks(dealer)));
        page.columns(round.hands.iter().map(|hand| {
            let outcome = match hand.outcome {
                Outcome::Blackjack => "blackjack",
                Outcome::Win => "won",
                Outcome::Push => "pushed",
                Outcome::Lose | Outcome::Insurance => "lost",
                Outcome::Bust => "bust",
                Outcome::Surrender => "surrendered",
            };
            let actions: Vec<&str> = hand.actions.iter().map(|action| action.name()).collect();
            let cards = format!("{} ({})", ranks(&hand.cards), hand.total);
            let tokens = if hand.tokens > Chips::ZERO { format!(", free bet {}", hand.tokens) } else { String::new() };
            [
                cards,
                format!("bet {}{tokens}", hand.stake),
                outcome.to_owned(),
                format!("{:+}", hand.net),
                actions.join(", "),
            ]
        }));
        if let Some(insurance) = round.insurance {
            page.say(format!("  insurance {insurance:+}"));
        }
        if round.side_net() != Chips::ZERO {
            page.say(format!("  side bets {:+}", round.side_net()));
        }
    }
    if let Some(next) = next {
        page.say(format!("For earlier rounds, type: history before={next}"));
    }
}

fn leaderboard(page: &mut Page, by: Ranking, players: &[Leader], you: Option<&Leader>) {
    page.say(match by {
        Ranking::Net => "The leaders by net chips won at ranked tables:",
        Ranking::Twentyone => "The leaders at Twenty-One, by the mean of their last 20 games:",
        Ranking::Tournaments => "The leaders by accounts beaten in tournaments:",
    });
    if by == Ranking::Twentyone && players.iter().any(|leader| leader.played < 20) {
        page.say("  Those who have played 20 come first.");
    }
    if players.is_empty() {
        page.say("  Nobody yet. To be ranked, register and play.");
    }
    let further_down = you.filter(|you| !players.contains(you));
    page.columns(players.iter().chain(further_down).map(|Leader { rank, name, admin, value, played }| {
        let (value, played) = match by {
            Ranking::Net => (format!("{value:>+9.1}"), counted(played, "round")),
            Ranking::Twentyone => (format!("{value:>5.1}"), counted(played, "game")),
            Ranking::Tournaments => (format!("{value:>5.0} beaten"), counted(played, "tournament")),
        };
        [format!("{rank:>2}."), marked(name, *admin), value, played]
    }));
}

fn seed(page: &mut Page, shoe: &RetiredShoe) {
    let without: Vec<String> = shoe.without.iter().map(ToString::to_string).collect();
    let rows = [
        ("Shoe", shoe.shoe.to_string()),
        ("Seed", shoe.seed.to_string()),
        ("Shuffle", format!("version {}, {}", shoe.version, counted(shoe.decks, "deck"))),
        ("Entropy", shoe.entropy.join(" ")),
        ("Without", without.join(" ")),
    ];
    page.columns(rows.into_iter().filter(|row| !row.1.is_empty()).map(|(label, value)| [label.to_owned(), value]));
}
