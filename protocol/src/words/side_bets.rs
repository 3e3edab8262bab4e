//! The words for side bets.

use blackjack_engine::{Chips, Phase, Rules, SideBet};

use super::hands::Player;
use super::page::Page;
use crate::message::{SideBets, SideResult, SideStake, TableView};

/// `House edge on the cards left`, to stand before the offers' figures.
pub fn side_edge_heading(side: &SideBets) -> &'static str {
    if side.off_the_top { "House edge off the top" } else { "House edge on the cards left" }
}

pub(super) fn offer(page: &mut Page, table: &TableView) {
    let Some((side, first)) = table.side_bets.as_ref().zip(table.side_offers().first()) else { return };
    let edges: Vec<_> = side.offers.iter().map(|offer| format!("{} {:.2}%", offer.name, offer.house_edge)).collect();
    page.instruct("", &format!("You can make a side bet first, as in: side {} 5. See help side.", first.name));
    page.say(format!("{}: {}.", side_edge_heading(side), edges.join(", ")));
}

pub(super) fn placed(page: &mut Page, table: &TableView, SideStake { seat, name, amount }: &SideStake) {
    let (player, has_bet) = (Player::at(table, *seat), table.seat(*seat).is_some_and(|seat| seat.bet.is_some()));
    let needs_bet = *amount > Chips::ZERO && table.you.last() == Some(seat) && !has_bet;
    let text = match (*amount, table.phase) {
        (Chips::ZERO, Phase::Betting) => format!("{} the {name} side bet back.", player.does(0, "take", "takes")),
        (Chips::ZERO, _) => {
            format!("{} the {name} side bet back, with no main bet beside it.", player.does(0, "get", "gets"))
        }
        _ => format!("{} {amount} on {name}.", player.does(0, "put", "puts")),
    };
    page.instruct(text, if needs_bet { "Now type your main bet." } else { "" });
}

pub(super) fn result(page: &mut Page, table: &TableView, result: &SideResult) {
    let SideResult { seat, name, net, cards, prize } = result;
    let cards = cards.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let upcard = table.dealer.cards.first().copied().flatten().map(|card| format!(" against {card}"));
    let (player, upcard) = (Player::at(table, *seat), upcard.unwrap_or_default());
    page.say(match prize {
        Some(prize) => format!("{} {net} on {name} with {prize}: {cards}{upcard}.", player.seat_does("win", "wins")),
        None => format!("{} {} on {name}: {cards}{upcard}.", player.seat_does("lose", "loses"), -*net),
    });
}

pub(super) fn help(page: &mut Page) {
    page.say("A side bet is on your first two cards, and is settled whatever the hand does. Make it before your main bet, as in: side pairs 5. It lasts for one round (deal does not repeat it), and side pairs 0 takes it back.");
    for bet in SideBet::all() {
        page.say(format!("{bet} ({}), at a table made with side_{bet}=true, pays:", bet.casino_name()));
        page.columns(
            bet.prizes(&Rules::default()).map(|prize| [format!("{:>4} to 1", prize.pays()), prize.name().to_owned()]),
        );
        if let Some(rule) = Rules::DESCRIPTIONS.iter().find(|rule| rule.key() == format!("side_{bet}_pays")) {
            let others: Vec<_> = rule.choices().into_iter().skip(1).map(|(_, named)| named).collect();
            page.say(format!("  Other pay tables, for {}: {}. {}", rule.key(), others.join("; "), rule.help()));
        }
    }
    page.say("For poker, the dealer's upcard is the third card, and an ace is high or low. For match, a card matches if it has the upcard's rank. A table shows each bet's house edge, which is far above the main game's.");
}
