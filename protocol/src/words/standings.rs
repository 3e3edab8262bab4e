//! Who has how many chips.

use blackjack_engine::Phase;

use super::page::{Page, counted};
use crate::Picture;
use crate::message::{Standing, TableView};

/// Every seat's chips on one line, if there is anyone to compare with.
pub(super) fn stacks(page: &mut Page, table: &TableView) {
    let mut stacks = Vec::new();
    for seat in table.seats.iter().filter(|seat| !seat.left && table.rules.betting()) {
        let name = if table.you.contains(&seat.seat) { "you" } else { seat.name.as_str() };
        let stack = Some(format!("{name} {}", seat.chips));
        // Someone with several seats has one stack, but two bots with equal stacks have different names.
        stacks.extend(stack.filter(|stack| !stacks.contains(stack)));
    }
    if stacks.len() > 1 {
        let is_staked = table.phase != Phase::Over && table.seats.iter().any(|seat| seat.bet.is_some());
        page.say(format!("Chips{}: {}.", if is_staked { ", with bets" } else { "" }, stacks.join(", ")));
    }
}

pub(super) fn list(page: &mut Page, players: &[Standing], picture: &Picture) {
    if players.is_empty() {
        return page.say("There are no standings yet.");
    }
    let is_graded = players.iter().any(|player| player.mistakes.is_some());
    let figures = |[chips, net, rounds, rebuys, mistakes]: [String; 5]| {
        let mistakes = if is_graded { format!(" {mistakes:>8}") } else { String::new() };
        format!("{chips:>8} {net:>8} {rounds:>6} {rebuys:>6}{mistakes}")
    };
    let heading = figures(["Chips", "Net", "Rounds", "Rebuys", "Mistakes"].map(str::to_owned));
    let rows = players.iter().map(|player| {
        let Standing { place, name, chips, net, rounds, rebuys, mistakes, .. } = player;
        let mistakes = mistakes.map(|cost| format!("{cost:.1}")).unwrap_or_default();
        let cells = [chips.to_string(), format!("{net:+}"), rounds.to_string(), rebuys.to_string(), mistakes];
        [format!("{place}."), format!("{name}{}", note(player, picture)), figures(cells)]
    });
    page.columns([[String::new(), "Player".to_owned(), heading]].into_iter().chain(rows));
    let played = || players.iter().filter(|player| player.rounds > 0 && !player.bot);
    let per_round = |player: &Standing| player.mistakes.unwrap_or_default() / f64::from(player.rounds);
    if is_graded {
        page.say("Mistakes is what wrong plays cost, in chips, with luck taken out.");
        let best = played().min_by(|a, b| per_round(a).total_cmp(&per_round(b)));
        let is_alone = |best: &&Standing| played().filter(|other| per_round(other) == per_round(best)).count() == 1;
        if let Some(best) = best.filter(|best| played().count() > 1 && is_alone(best)) {
            page.say(format!(
                "{} has played best, with the lowest cost a round, over {}.",
                best.name,
                counted(best.rounds, "round")
            ));
        }
    }
}

fn note(player: &Standing, picture: &Picture) -> &'static str {
    match picture.table() {
        _ if picture.is_me(&player.name) => " (you)",
        _ if player.bot => " (bot)",
        _ if player.admin => " (admin)",
        Some(_) if player.seats.is_empty() && picture.tournament().is_some() => " (out)",
        Some(_) if player.seats.is_empty() => " (left)",
        _ => "",
    }
}
