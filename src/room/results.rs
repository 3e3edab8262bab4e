//! How a round that is over has ended, as everyone is told it.

use blackjack_engine::{Outcome, Settlement, Table};
use blackjack_protocol::Message;
use blackjack_protocol::message::{Reason, SeatNet};

use super::commitments::TableShuffler;
use super::outbox::Outbox;

/// Tells each result, and returns each seat's net. It must come before the round is paid, which clears the cards.
pub(super) fn announce(table: &Table<TableShuffler>, out: &mut Outbox) -> Vec<SeatNet> {
    let mut nets: Vec<SeatNet> = Vec::new();
    let mut add = |seat, net| match nets.iter_mut().find(|sum| sum.seat == seat) {
        Some(sum) => sum.net += net,
        None => nets.push(SeatNet { seat, net }),
    };
    let _ = table.results(|result| {
        let (Settlement { hand, outcome, net, .. }, seat) = (result, result.seat.get());
        out.tell_all(Message::Result { seat, hand, outcome, net, reason: reason(table, result) });
        add(seat, net);
    });
    for result in table.side_results() {
        out.tell_all(Message::SideResult(result.into()));
        add(result.seat.get(), result.net);
    }
    nets
}

fn reason(table: &Table<TableShuffler>, Settlement { seat, hand, outcome, net, .. }: Settlement) -> Reason {
    let (rules, held) = (table.rules(), &table.hands(seat)[usize::from(hand)]);
    let has_blackjack = rules.has_naturals() && table.dealer().cards().len() == 2 && table.dealer().total() == 21;
    let is_spared = has_blackjack && rules.original_bets_only() && (hand > 0 || held.stake() > -net);
    match outcome {
        Outcome::Insurance if has_blackjack => Reason::DealerBlackjack,
        Outcome::Insurance => Reason::NoDealerBlackjack,
        Outcome::Blackjack => Reason::Blackjack,
        Outcome::Surrender if held.is_doubled() => Reason::Rescue,
        Outcome::Surrender => Reason::Surrender,
        Outcome::Win if held.bonus(rules).is_some() => Reason::Bonus,
        Outcome::Win if rules.player_21_wins() && held.hand().total() == 21 => Reason::Player21,
        Outcome::Win if rules.is_charlie(held.hand().cards().len()) => Reason::Charlie,
        Outcome::Win if table.dealer().is_bust() => Reason::DealerBust,
        Outcome::Win => Reason::HigherTotal,
        Outcome::Push if has_blackjack && hand == 0 => Reason::DealerBlackjack,
        _ if is_spared => Reason::OriginalBetsOnly,
        Outcome::Bust => Reason::Bust,
        Outcome::Lose if has_blackjack => Reason::DealerBlackjack,
        Outcome::Push if table.dealer().is_bust() => Reason::Dealer22,
        Outcome::Push => Reason::EqualTotal,
        Outcome::Lose => Reason::LowerTotal,
    }
}
