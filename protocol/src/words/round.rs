//! Tells a round as its dealer would: the deal at a glance, each play, and why each hand won or lost.

use blackjack_engine::{Action, Bonus, Card, Chips, Hand, Outcome, Phase};

use super::hands::{Player, hand_text, is_blackjack, is_charlie, pays_even_money};
use super::news::News;
use super::page::{Page, seconds};
use super::prompt::{self, Times};
use crate::Message;
use crate::message::{HandView, Reason, TableView, TurnView};

/// Everyone at the table, with their cards once these are dealt.
pub(super) fn show_seats(page: &mut Page, table: &TableView) {
    let dealt = table.phase != Phase::Betting;
    let mut rows = Vec::new();
    if dealt {
        let note = if table.dealer.cards.contains(&None) { "one card face down" } else { "" };
        rows.push(["Dealer".to_owned(), hand_text(&table.dealer), note.to_owned()]);
    }
    for seat in &table.seats {
        let player = Player::at(table, seat.seat);
        let name = player.name()
            + if seat.bot {
                " (bot)"
            } else if seat.admin {
                " (admin)"
            } else {
                ""
            };
        let on_side = table.side_stakes(seat.seat).map(|side| format!("{} {}", side.name, side.amount));
        let mut on_side = Some(on_side.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty());
        let mut notes = |stake: Option<Chips>, tokens: Chips, blackjack: bool| {
            let notes = [
                stake.filter(|&stake| stake > Chips::ZERO).map(|stake| format!("bet {stake}")),
                (tokens > Chips::ZERO).then(|| format!("free bet {tokens}")),
                on_side.take(),
                seat.insurance.map(|premium| format!("insurance {premium}")),
                blackjack.then(|| "blackjack!".to_owned()),
                seat.away.then(|| "away".to_owned()),
                seat.left.then(|| "has left".to_owned()),
            ];
            notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
        };
        if !dealt || seat.hands.is_empty() {
            let state =
                if dealt || seat.passed { "not in this round".to_owned() } else { format!("in seat {}", seat.seat) };
            rows.push([name.clone(), state, notes(seat.bet, Chips::ZERO, false)]);
            continue;
        }
        for (index, hand) in (0..=u8::MAX).zip(&seat.hands) {
            let blackjack = !player.has_split() && is_blackjack(table, hand);
            rows.push([
                name.clone() + &player.which(index),
                hand_text(hand),
                notes(Some(hand.stake), hand.tokens, blackjack),
            ]);
        }
    }
    page.columns(rows);
}

/// Tells an event, given the table after it. Returns whether to say what can be typed next.
pub(super) fn tell(page: &mut Page, message: &Message, table: &TableView, news: News) -> bool {
    match *message {
        // The face-down card ends the deal, which is shown whole.
        Message::Card { card: None, .. } => {
            page.gap();
            show_seats(page, table);
            page.gap();
        }
        Message::Card { .. } if table.dealer.cards.len() < 2 => {}
        Message::Card { seat: 0, card: Some(card), .. } => {
            let ending = match table.dealer.total {
                22 if table.rules.push_22() => " That pushes.",
                22.. => " Bust!",
                _ => "",
            };
            page.say(drawn("The dealer draws", card, &table.dealer) + ending);
        }
        Message::Card { seat, hand, card: Some(card), .. } => {
            let player = Player::at(table, seat);
            if let Some(held) = player.hand(hand) {
                let charlie = if is_charlie(table, held) { " Charlie!" } else { "" };
                let ending = if held.total > 21 { " Bust!" } else { charlie };
                page.say(drawn(&player.does(hand, "draw", "draws"), card, held) + ending);
            }
        }
        Message::Reveal { card, .. } => {
            let blackjack = if is_blackjack(table, &table.dealer) { " Blackjack!" } else { "" };
            page.say(drawn("The dealer turns over", card, &table.dealer) + blackjack);
        }
        Message::Turn(ref turn) => return announce(page, table, turn, news),
        Message::Acted { seat, hand, action, free, timed_out, .. } => {
            let player = Player::at(table, seat);
            if let Some(play) = play_text(player, hand, action, free, news) {
                let was_waited_for = timed_out && table.seat(seat).is_some_and(|seat| !seat.away);
                page.say(format!("{}{play}.", if was_waited_for { "Time is up. " } else { "" }));
            }
            return player.is_you() && table.phase == Phase::Insurance && !table.turns.is_empty();
        }
        Message::Result { seat, hand, outcome, net, reason } => {
            page.say(result(Player::at(table, seat), hand, (outcome, reason), net))
        }
        _ => {}
    }
    false
}

pub(super) fn void(page: &mut Page, round: u64, reason: &str) {
    page.say(format!("Round {round} is void, and all bets go back. {reason}"));
}

fn drawn(who_draws: &str, card: Card, hand: &HandView) -> String {
    let label = card.rank().label();
    let article = if matches!(label, "A" | "8") { "an" } else { "a" };
    format!("{who_draws} {article} {label}: {}.", hand_text(hand))
}

fn announce(page: &mut Page, table: &TableView, turn: &TurnView, news: News) -> bool {
    let instruction = || format!("Type {}.", turn.actions);
    match (table.my_turn(), news, turn.seconds) {
        (Some(mine), ..) if mine.turn != turn.turn => {}
        (Some(_), News::Clock, Some(left)) => {
            page.instruct(format!("The clock is running: you have {}.", seconds(left)), &instruction());
        }
        (Some(_), News::Clock, None) => page.instruct("The clock has stopped.", &instruction()),
        (Some(_), ..) => return true,
        (None, News::Clock, None) => {}
        // An offer is made to each seat in order, and the listener's own question may be still to come.
        (None, ..) if table.phase == Phase::Insurance && table.you.iter().any(|&seat| seat > turn.seat) => {}
        (None, ..) if table.seat(turn.seat).is_some_and(|seat| seat.bot) => {}
        (None, ..) => prompt::waiting_for_turns(page, table, Times::Fresh),
    }
    false
}

/// Nothing for a hit, which its card tells.
fn play_text(player: Player, index: u8, action: Action, is_free: bool, news: News) -> Option<String> {
    let hand = player.hand(index)?;
    let does = |you_do, they_do| player.does(index, you_do, they_do);
    Some(match action {
        Action::Hit => return None,
        Action::Stand => format!("{} on {}", does("stand", "stands"), hand.total),
        Action::Double if hand.stake + hand.tokens == Chips::ZERO => does("double", "doubles"),
        Action::Double if is_free => format!("{} for free, and now {} on it", does("double", "doubles"), rides(hand)),
        Action::Double if hand.tokens > Chips::ZERO => {
            format!("{}, and now {} on it", does("double", "doubles"), rides(hand))
        }
        Action::Double => format!("{} the bet to {}", does("double", "doubles"), hand.stake),
        Action::Split => {
            let verb = if player.is_you() { "split" } else { "splits" };
            let (cost, token) = if is_free { (" for free", ". The new hand has a free bet on it") } else { ("", "") };
            format!("{} {verb} the pair{cost}, making {} hands{token}", player.name(), player.view()?.hands.len())
        }
        Action::Surrender if hand.cards.len() > 2 => format!("{} the doubled hand", does("rescue", "rescues")),
        Action::Surrender => does("surrender", "surrenders"),
        Action::Insure if pays_even_money(player.table(), hand) => {
            format!("{} even money, by insuring for {}", does("take", "takes"), player.view()?.insurance?)
        }
        Action::Insure => format!("{} insurance for {}", does("take", "takes"), player.view()?.insurance?),
        Action::Decline if news == News::AboutSurrender => does("play on", "plays on"),
        Action::Decline => format!("{} insurance", does("decline", "declines")),
    })
}

/// `a bet of 10 and a free bet of 10 ride`.
fn rides(hand: &HandView) -> String {
    match hand.stake {
        Chips::ZERO => format!("free bets of {} ride", hand.tokens),
        stake => format!("a bet of {stake} and a free bet of {} ride", hand.tokens),
    }
}

fn result(player: Player, index: u8, (outcome, reason): (Outcome, Reason), net: Chips) -> String {
    let (table, hand) = (player.table(), player.hand(index));
    let (total, dealer) = (hand.map_or(0, |hand| hand.total), table.dealer.total);
    let amount = if net == Chips::ZERO { String::new() } else { format!(" {net}").replace('-', "") };
    let is_free = hand.is_some_and(|hand| hand.stake == Chips::ZERO && hand.tokens > Chips::ZERO);
    let ends = match (outcome, reason) {
        (Outcome::Push, _) => player.does(index, "push", "pushes"),
        (Outcome::Blackjack | Outcome::Win, _) | (Outcome::Insurance, Reason::DealerBlackjack) => {
            player.does(index, "win", "wins") + &amount
        }
        _ if is_free => player.does(index, "lose", "loses") + " only a free bet",
        _ => player.does(index, "lose", "loses") + &amount,
    };
    let stake_back = if table.rules.betting() && !is_free { " The bet goes back." } else { "" };
    match reason {
        Reason::Blackjack if amount.is_empty() => format!("{ends} with blackjack!"),
        Reason::Blackjack => format!("{ends}: blackjack pays {}!", table.rules.blackjack_pays()),
        Reason::HigherTotal => format!("{ends}: {total} beats the dealer's {dealer}."),
        Reason::EqualTotal => format!("{ends}: {total} ties with the dealer's {dealer}.{stake_back}"),
        Reason::LowerTotal => format!("{ends}: the dealer's {dealer} beats {total}."),
        Reason::Bust => format!("{ends}: bust with {total}, which is over 21."),
        Reason::DealerBust => format!("{ends}: the dealer is bust with {dealer}."),
        Reason::DealerBlackjack if outcome == Outcome::Insurance => {
            format!("{ends} on insurance: the dealer has blackjack.")
        }
        Reason::DealerBlackjack if outcome == Outcome::Push => {
            format!("{ends}: blackjack ties with blackjack.{stake_back}")
        }
        Reason::DealerBlackjack => format!("{ends}: the dealer's blackjack beats {total}."),
        Reason::NoDealerBlackjack => format!("{ends} on insurance: the dealer has no blackjack."),
        Reason::Charlie => {
            format!("{ends}: {} cards without a bust are a Charlie.", hand.map_or(0, |hand| hand.cards.len()))
        }
        Reason::Surrender if amount.is_empty() => format!("{ends} by surrender."),
        Reason::Surrender => format!("{ends}: surrender costs half the bet."),
        Reason::OriginalBetsOnly => format!("{ends}: the dealer's blackjack takes only the opening bet."),
        Reason::Dealer22 => format!("{ends}: a dealer's 22 is a push here.{stake_back}"),
        Reason::Player21 => format!("{ends}: a player's 21 always wins here."),
        Reason::Bonus => {
            let cards: Vec<_> = hand.iter().flat_map(|hand| &hand.cards).flatten().copied().collect();
            let bonus = Hand::of(&cards).as_ref().and_then(Bonus::of).map(|bonus| (bonus.name(), bonus.pays()));
            bonus.map_or(format!("{ends} with a bonus!"), |(name, (won, staked))| {
                format!("{ends}: {name} pays {won}:{staked}!")
            })
        }
        Reason::Rescue => format!("{ends}: a rescue costs half the doubled bet."),
    }
}
