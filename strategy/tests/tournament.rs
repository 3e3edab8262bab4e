//! The tournament player, in whole tournaments at the engine's table.

use std::cmp::Reverse;

use blackjack_engine::{Action, BetLimits, Chips, HashShuffler, Purse, Rules, SeatNo, Shuffler, Table, WantedCard};
use blackjack_strategy::players::tournament::{Contest, Cut, Rival};
use blackjack_strategy::{Bot, Playbook};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

struct Dice(Xoshiro256PlusPlus);

impl Shuffler for Dice {
    fn pick(&mut self, count: u32) -> u32 {
        self.0.random_range(0..count)
    }
}

#[derive(Clone, Copy)]
struct Field {
    plays: Bot,
    bets_at_random: bool,
    places: usize,
    rounds: u32,
    /// The rounds after which the lowest stack is dropped.
    eliminations: &'static [u32],
}

const FLAT: Field = Field { plays: Bot::Basic, bets_at_random: false, places: 1, rounds: 15, eliminations: &[] };
const WILD: Field = Field { bets_at_random: true, ..FLAT };

/// Whether the player ends clearly within the places: a tie counts against it.
fn survives(book: &Playbook, field: Field, seed: u64) -> bool {
    let (limits, chart) = (BetLimits::default(), book.analysis().chart());
    let mut table = Table::new(*book.rules(), limits, 7, Dice(Xoshiro256PlusPlus::seed_from_u64(seed)), Vec::new());
    let seats = [(); 7].map(|()| table.sit(Purse::new(Chips::whole(1000)), None).unwrap());
    let ((me, own_seat), mut rival) = (seats[seed as usize % 7], field.plays.player(book, !seed));
    let mut still_in = seats.map(|(player, _)| player).to_vec();
    for round in 0..field.rounds {
        let cut = match field.eliminations.iter().find(|&&after| after > round) {
            Some(after) => Cut::new(after - round, still_in.len() - 1),
            None => Cut::new(field.rounds - round, field.places),
        };
        table.start_from(seats[round as usize % 7].1).unwrap();
        for seat in table.seats_in_turn() {
            let player = table.player_in(seat).unwrap();
            let most = limits.max().min(table.balance(player).to_f64() as u32);
            let bet = match most - limits.min() {
                _ if player == me => Contest::at(&table, seat, cut).unwrap().bet(book.rules(), chart).unwrap(),
                room if field.bets_at_random => limits.min() + table.shuffler_mut().pick(room + 1),
                _ => limits.min(),
            };
            table.bet(player, None, bet, &mut ()).unwrap();
        }
        table.deal(&mut ()).unwrap();
        while let Some(turn) = table.turn() {
            let view = table.view(turn).unwrap();
            let contest = (turn.seat == own_seat).then(|| Contest::at(&table, own_seat, cut).unwrap());
            let action = contest.map_or_else(|| rival.act(&view), |contest| contest.act(&view, chart));
            table.act(turn.seat, action, &mut ()).unwrap();
        }
        table.settle(&mut ()).unwrap();

        still_in.sort_by_key(|&player| (Reverse(table.balance(player)), player == me));
        let solvent = still_in.partition_point(|&player| table.balance(player) >= Chips::whole(limits.min()));
        let kept = solvent.saturating_sub(field.eliminations.contains(&(round + 1)).into());
        for player in still_in.split_off(kept.max(field.places)) {
            if player == me {
                return false;
            }
            table.leave(player).unwrap();
        }
        if still_in.len() == field.places {
            break;
        }
    }
    still_in[..field.places].contains(&me)
}

/// Set `TOURNAMENTS` to measure more closely.
fn share(name: &str, field: Field, tournaments: u64) -> f64 {
    let tournaments = std::env::var("TOURNAMENTS").map_or(tournaments, |count| count.parse().unwrap());
    let book = Playbook::new(Rules::default());
    let share = (0..tournaments).filter(|&seed| survives(&book, field, seed)).count() as f64 / tournaments as f64;
    println!("{name}: {share:.4} of {tournaments}");
    share
}

#[test]
fn it_mostly_beats_six_who_bet_the_minimum() {
    assert!(share("flat", FLAT, 500) > 0.75);
}

#[test]
fn it_wins_about_twice_its_share_against_six_who_bet_at_random() {
    // A fair share is 0.143, and the standard error of so few tournaments is 0.01.
    assert!(share("random bets", WILD, 2000) > 0.26);
}

#[test]
fn it_mostly_beats_six_who_bet_and_play_at_random() {
    assert!(share("random bets and plays", Field { plays: Bot::Random, ..WILD }, 300) > 0.5);
}

#[test]
fn it_does_as_well_over_thirty_rounds_with_or_without_eliminations() {
    for (name, field, least) in [("flat", FLAT, 0.5), ("random bets", WILD, 0.2)] {
        let long = Field { rounds: 30, ..field };
        assert!(share(&format!("{name}, 30 rounds"), long, 300) > least);
        assert!(share(&format!("{name}, eliminations"), Field { eliminations: &[8, 16, 25], ..long }, 300) > least);
    }
}

#[test]
fn it_plays_for_the_places_that_survive() {
    assert!(share("two places", Field { places: 2, ..WILD }, 500) > 0.4);
    assert!(share("six places", Field { places: 6, ..WILD }, 500) > 0.95);
}

#[test]
fn a_leader_who_bets_last_stays_ahead_if_both_win_or_both_lose() {
    let book = Playbook::new(Rules::default());
    let rival = Rival::new(Chips::whole(900), Some(Chips::whole(400)));
    let contest = Contest::new(Chips::whole(1000), vec![rival], BetLimits::default(), Cut::new(1, 1));
    let bet = contest.bet(book.rules(), book.analysis().chart()).unwrap();
    assert!((301..500).contains(&bet), "{bet}");
}

#[test]
fn it_doubles_a_stiff_hand_when_nothing_else_can_win() {
    let book = Playbook::new(Rules::default());
    let cards = "T T 6 T 3 9".split(' ').map(|card| card.parse::<WantedCard>().unwrap()).collect();
    let mut table = Table::new(*book.rules(), BetLimits::default(), 2, HashShuffler::from_number(0), cards);
    for (chips, bet) in [(1700, 5), (1000, 500)] {
        let (player, _) = table.sit(Purse::new(Chips::whole(chips)), None).unwrap();
        table.bet(player, None, bet, &mut ()).unwrap();
    }
    table.deal(&mut ()).unwrap();
    table.act(SeatNo::new(1).unwrap(), Action::Stand, &mut ()).unwrap();
    let turn = table.turn().unwrap();
    let act = |rounds| {
        let contest = Contest::at(&table, turn.seat, Cut::new(rounds, 1)).unwrap();
        contest.act(&table.view(turn).unwrap(), book.analysis().chart())
    };
    assert_eq!((act(15), act(1)), (Action::Stand, Action::Double));
}

#[test]
fn its_bet_is_legal_in_any_contest() {
    let (book, mut dice) = (Playbook::new("classic".parse().unwrap()), HashShuffler::from_number(2));
    for _ in 0..500 {
        let lowest = 1 + dice.pick(20);
        let limits = BetLimits::new(lowest, lowest + dice.pick(3) * dice.pick(300)).unwrap();
        let cut = Cut::new(dice.pick(4), dice.pick(9) as usize);
        let mut chips = || Chips::from_tenths((dice.pick(4) * dice.pick(3000)).into());
        let (own, bet) = (chips(), Some(Chips::whole(lowest)));
        let rivals = (0..lowest % 7).map(|number| Rival::new(chips(), bet.filter(|_| number < 2))).collect();
        match Contest::new(own, rivals, limits, cut).bet(book.rules(), book.analysis().chart()) {
            Some(bet) => assert!((lowest..=limits.max()).contains(&bet) && Chips::whole(bet) <= own),
            None => assert!(own < Chips::whole(lowest)),
        }
    }
}
