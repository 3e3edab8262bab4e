//! The written rules, put as plainly as can be, to hold the tuned engine to.

use std::collections::BTreeMap;

use blackjack_engine::{
    Action, Actions, Chips, Doubling, EarlySurrender, Hand, Outcome, Payout, Phase, SeatNo, Settlement, Shuffler, Suit,
    Table, Turn,
};

/// By seat, the real bets and the tokens on each hand. A seat that has not acted has one real bet.
type Stakes = BTreeMap<SeatNo, Vec<(i64, i64)>>;

/// In tenths of the bet.
fn bonus(hand: &Hand) -> i64 {
    let mut values: Vec<_> = hand.cards().iter().map(|card| card.value()).collect();
    values.sort();
    let all = |suit| hand.cards().iter().all(|card| card.suit() == suit);
    match values[..] {
        [6, 7, 8] | [7, 7, 7] if all(Suit::Spades) => 30,
        [6, 7, 8] | [7, 7, 7] if Suit::ALL.into_iter().any(all) => 20,
        [6, 7, 8] | [7, 7, 7] => 15,
        _ => [10, 10, 10, 10, 10, 15, 20, 30][values.len().min(7)],
    }
}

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

pub(crate) fn actions(table: &Table<impl Shuffler>, turn: Turn, declined: &[SeatNo], stakes: &Stakes) -> Actions {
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
    let (real, tokens) = stakes.get(&turn.seat).map_or((1, 0), |stakes| stakes[usize::from(turn.hand)]);
    let can_pay = balance.tenths() >= (real + tokens) * table.bet_on(turn.seat).unwrap().tenths();
    let free_double = rules.free_doubles() && cards.len() == 2 && matches!(total, 9..=11);
    let second_stake = (cards.len() == 2 || rules.double_after_hit()) && (can_pay || free_double);
    let split_stake = can_pay || (rules.free_splits() && cards[0].value() < 10);
    let doubles = match rules.double() {
        Doubling::Any => true,
        Doubling::NineToEleven => matches!(total, 9..=11),
        Doubling::TenToEleven => matches!(total, 10..=11),
        Doubling::None => false,
    };
    if real + tokens > 1 {
        let again = rules.redouble() && real < 8 && can_pay && doubles;
        return Actions::NONE
            .with(Action::Stand)
            .with_if(Action::Double, again)
            .with_if(Action::Surrender, rules.rescue());
    }
    let room = hands.len() < rules.split_hands().into() && (!split_ace || rules.resplit_aces());
    Actions::NONE
        .with(Action::Stand)
        .with_if(Action::Hit, may_hit)
        .with_if(Action::Double, second_stake && may_hit && doubles && (!was_split || rules.double_after_split()))
        .with_if(Action::Split, split_stake && room && cards.len() == 2 && cards[0].value() == cards[1].value())
        .with_if(Action::Surrender, rules.surrender() && cards.len() == 2 && !was_split && !surrenders_first)
}

pub(crate) fn settlements(
    table: &Table<impl Shuffler>,
    surrendered: &[(SeatNo, u8)],
    stakes: &Stakes,
) -> Vec<Settlement> {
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
            let (real, tokens) = stakes.get(&seat).map_or((1, 0), |stakes| stakes[usize::from(index)]);
            let (rules, is_doubled) = (table.rules(), real + tokens > 1);
            let is_sure = total == 21 && rules.player_21_wins();
            let earns_bonus =
                total == 21 && rules.bonus_21s() && !is_doubled && (hands.len() == 1 || rules.bonus_after_split());
            let win = (Outcome::Win, if earns_bonus { bonus(held.hand()) } else { 10 });
            let is_safe = !natural(dealer) || is_surrender_early(table) || is_doubled;
            let spares = spares && !is_sure;
            let ending = match pays {
                _ if surrendered.contains(&(seat, index)) && is_safe => (Outcome::Surrender, -5),
                _ if spares && index > 0 => (Outcome::Push, 0),
                _ if total > 21 => (Outcome::Bust, -10),
                _ if natural(dealer) && has_natural && !is_sure => (Outcome::Push, 0),
                _ if natural(dealer) && !is_sure => (Outcome::Lose, -10),
                Payout::ThreeToTwo if has_natural => (Outcome::Blackjack, 15),
                Payout::SixToFive if has_natural => (Outcome::Blackjack, 12),
                Payout::Even if has_natural => (Outcome::Blackjack, 10),
                _ if is_charlie(table, held.hand()) || is_sure => win,
                _ if dealer.total() == 22 && rules.push_22() => (Outcome::Push, 0),
                _ if dealer.total() > 21 || total > dealer.total() => win,
                _ if total == dealer.total() => (Outcome::Push, 0),
                _ => (Outcome::Lose, -10),
            };
            let bets = if spares { 1 } else { real + if ending.1 > 0 { tokens } else { 0 } };
            add(index, ending, Chips::from_tenths(bets * table.bet_on(seat).unwrap().tenths()));
        }
        if let Some(premium) = table.insurance_on(seat) {
            add(0, (Outcome::Insurance, if natural(dealer) { 20 } else { -10 }), premium);
        }
    }
    settlements
}
