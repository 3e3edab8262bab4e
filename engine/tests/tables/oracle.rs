//! The written rules, put as plainly as can be, to hold the tuned engine to.

use blackjack_engine::{
    Action, Actions, Chips, Doubling, EarlySurrender, Hand, Outcome, Payout, Phase, SeatNo, Settlement, Shuffler,
    Table, Turn,
};

fn is_surrender_early(table: &Table<impl Shuffler>) -> bool {
    let upcard = table.dealer().cards().first().map(|card| card.value());
    matches!(
        (table.rules().early_surrender(), upcard),
        (EarlySurrender::Any, Some(1 | 10)) | (EarlySurrender::Ten, Some(10))
    )
}

fn is_charlie(table: &Table<impl Shuffler>, hand: &Hand) -> bool {
    hand.cards().len() == usize::from(table.rules().charlie())
}

pub(crate) fn actions(table: &Table<impl Shuffler>, turn: Turn, declined: &[SeatNo]) -> Actions {
    let (rules, hands) = (table.rules(), table.hands(turn.seat));
    let held = &hands[usize::from(turn.hand)];
    let (cards, total) = (held.hand().cards(), held.hand().total());
    let balance = table.balance(table.player_in(turn.seat).unwrap());
    let surrenders_first = rules.peek() && is_surrender_early(table);
    assert!(!held.is_surrendered() && !is_charlie(table, held.hand()));
    if surrenders_first && !declined.contains(&turn.seat) && total < 21 {
        assert_eq!(table.phase(), Phase::Insurance);
        return Actions::EARLY_SURRENDER;
    }
    if table.phase() == Phase::Insurance {
        assert!(rules.insurance() && table.dealer().cards()[0].is_ace() && balance + balance >= held.stake());
        return Actions::INSURANCE;
    }
    assert!(total < 21);
    let was_split = hands.len() > 1;
    let split_ace = was_split && cards[0].is_ace();
    let may_hit = !split_ace || rules.hit_split_aces();
    let second_stake = (cards.len() == 2 || rules.double_after_hit()) && balance >= held.stake();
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
        .with_if(Action::Split, second_stake && room && cards.len() == 2 && cards[0].value() == cards[1].value())
        .with_if(Action::Surrender, rules.surrender() && cards.len() == 2 && !was_split && !surrenders_first)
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
            let spares = natural(dealer) && table.rules().original_bets_only();
            let ending = match pays {
                _ if surrendered.contains(&seat) && (!natural(dealer) || is_surrender_early(table)) => {
                    (Outcome::Surrender, -5)
                }
                _ if spares && index > 0 => (Outcome::Push, 0),
                _ if total > 21 => (Outcome::Bust, -10),
                _ if natural(dealer) && has_natural => (Outcome::Push, 0),
                _ if natural(dealer) => (Outcome::Lose, -10),
                Payout::ThreeToTwo if has_natural => (Outcome::Blackjack, 15),
                Payout::SixToFive if has_natural => (Outcome::Blackjack, 12),
                Payout::Even if has_natural => (Outcome::Blackjack, 10),
                _ if is_charlie(table, held.hand()) => (Outcome::Win, 10),
                _ if dealer.total() > 21 || total > dealer.total() => (Outcome::Win, 10),
                _ if total == dealer.total() => (Outcome::Push, 0),
                _ => (Outcome::Lose, -10),
            };
            add(index, ending, if spares { table.bet_on(seat).unwrap() } else { held.stake() });
        }
        if let Some(premium) = table.insurance_on(seat) {
            add(0, (Outcome::Insurance, if natural(dealer) { 20 } else { -10 }), premium);
        }
    }
    settlements
}
