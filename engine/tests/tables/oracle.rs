//! The written rules, put as plainly as can be, to hold the tuned engine to.

use blackjack_engine::{
    Action, Actions, Chips, Doubling, Hand, Outcome, Payout, Phase, SeatNo, Settlement, Shuffler, Table, Turn,
};

pub(crate) fn actions(table: &Table<impl Shuffler>, turn: Turn) -> Actions {
    let (rules, hands) = (table.rules(), table.hands(turn.seat));
    let held = &hands[usize::from(turn.hand)];
    let (cards, total) = (held.hand().cards(), held.hand().total());
    let balance = table.balance(table.player_in(turn.seat).unwrap());
    if table.phase() == Phase::Insurance {
        assert!(rules.insurance() && table.dealer().cards()[0].is_ace() && balance + balance >= held.stake());
        return Actions::INSURANCE;
    }
    assert!(total < 21);
    let was_split = hands.len() > 1;
    let split_ace = was_split && cards[0].is_ace();
    let may_hit = !split_ace || rules.hit_split_aces();
    let second_stake = cards.len() == 2 && balance >= held.stake();
    let doubles = match rules.double() {
        Doubling::Any => true,
        Doubling::NineToEleven => matches!(total, 9..=11),
        Doubling::TenToEleven => matches!(total, 10..=11),
        Doubling::None => false,
    };
    let room = hands.len() < rules.split_hands().into() && (!split_ace || rules.resplit_aces());
    Actions::NONE
        .with(Action::Stand)
        .with_if(Action::Hit, may_hit)
        .with_if(Action::Double, second_stake && may_hit && doubles && (!was_split || rules.double_after_split()))
        .with_if(Action::Split, second_stake && room && cards[0].value() == cards[1].value())
        .with_if(Action::Surrender, rules.surrender() && cards.len() == 2 && !was_split)
}

pub(crate) fn settlements(table: &Table<impl Shuffler>, surrendered: &[SeatNo]) -> Vec<Settlement> {
    let (pays, dealer) = (table.rules().blackjack_pays(), table.dealer());
    let natural = |hand: &Hand| pays != Payout::None && hand.cards().len() == 2 && hand.total() == 21;
    let mut settlements = Vec::new();
    for seat in table.taken_seats() {
        let (player, hands) = (table.player_in(seat).unwrap(), table.hands(seat));
        let mut add = |hand, (outcome, tenths): (Outcome, i64), stake: Chips| {
            let net = Chips::from_tenths(stake.tenths() * tenths / 10);
            settlements.push(Settlement { player, seat, hand, outcome, net });
        };
        for (held, index) in hands.iter().zip(0..) {
            let (total, has_natural) = (held.hand().total(), hands.len() == 1 && natural(held.hand()));
            let ending = match pays {
                _ if surrendered.contains(&seat) => (Outcome::Surrender, -5),
                _ if total > 21 => (Outcome::Bust, -10),
                _ if natural(dealer) && has_natural => (Outcome::Push, 0),
                _ if natural(dealer) => (Outcome::Lose, -10),
                Payout::ThreeToTwo if has_natural => (Outcome::Blackjack, 15),
                Payout::SixToFive if has_natural => (Outcome::Blackjack, 12),
                Payout::Even if has_natural => (Outcome::Blackjack, 10),
                _ if dealer.total() > 21 || total > dealer.total() => (Outcome::Win, 10),
                _ if total == dealer.total() => (Outcome::Push, 0),
                _ => (Outcome::Lose, -10),
            };
            add(index, ending, held.stake());
        }
        if let Some(premium) = table.insurance_on(seat) {
            add(0, (Outcome::Insurance, if natural(dealer) { 20 } else { -10 }), premium);
        }
    }
    settlements
}
