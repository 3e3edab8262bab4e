//! Each casino rule's exact return, against rounds that its chart plays through the engine.
//!
//! `ROUNDS=1e8 cargo test --release -p blackjack-strategy --test simulation -- --nocapture` plays more.

use blackjack_engine::{BetLimits, Chips, Purse, Rules, Shuffler, SideBet, Table};
use blackjack_strategy::{Analysis, side_bets};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const GAMES: [&str; 14] = [
    "es",
    "es10",
    "enhc ls",
    "enhc obo",
    "enhc obo es10 1d",
    "charlie=5",
    "charlie=6 double_after_hit=true",
    "charlie=7",
    "double_after_hit=true ndas",
    "free-bet",
    "free-bet enhc bonus_21s=true",
    "spanish-21 side_match=true",
    "spanish-21 redouble=true bonus_after_split=false",
    "spanish-21 2d enhc push_22=true charlie=7",
];

struct Quick(Xoshiro256PlusPlus);

impl Shuffler for Quick {
    fn pick(&mut self, count: u32) -> u32 {
        self.0.random_range(0..count)
    }
}

/// Results in percent of the stake.
#[derive(Default)]
struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    fn add(&mut self, net: Chips) {
        let percent = 100.0 * net.to_f64();
        *self = Sample { count: self.count + 1.0, sum: self.sum + percent, squares: self.squares + percent * percent };
    }

    fn check(&self, what: &str, exact: f64) {
        let mean = self.sum / self.count;
        let error = ((self.squares / self.count - mean * mean) / self.count).sqrt();
        let errors = (mean - exact) / error;
        println!("{what}: {mean:+.4}% is {errors:+.1} standard errors of {error:.4} from {exact:+.4}%");
        assert!(errors.abs() < 3.5, "{what}");
    }
}

/// Bets 1 on the hand and on each side bet, from a fresh shoe every round.
fn check(game: &str, seed: u64) {
    let rules: Rules = format!("{game} penetration=0").parse().unwrap();
    let (analysis, shuffler) = (Analysis::of(&rules), Quick(Xoshiro256PlusPlus::seed_from_u64(seed)));
    let mut table = Table::new(rules, BetLimits::new(1, 1).unwrap(), 1, shuffler, Vec::new());
    let (player, seat) = table.sit(Purse::new(Chips::whole(u32::MAX)), None).unwrap();
    let mut hands = Sample::default();
    let mut sides: Vec<_> = SideBet::offered(&rules).map(|bet| (bet, Sample::default())).collect();
    for _ in 0..std::env::var("ROUNDS").map_or(2e5, |rounds| rounds.parse::<f64>().unwrap()) as u64 {
        sides.iter().for_each(|(bet, _)| table.side_bet(player, None, *bet, 1, &mut ()).unwrap());
        table.bet(player, None, 1, &mut ()).and_then(|()| table.deal(&mut ())).unwrap();
        while let Some(view) = table.turn().and_then(|turn| table.view(turn)) {
            table.act(seat, analysis.chart().action(&view), &mut ()).unwrap();
        }
        let mut net = Chips::ZERO;
        table.results(|result| net += result.net).unwrap();
        hands.add(net);
        table.side_results().zip(&mut sides).for_each(|(result, (_, sample))| sample.add(result.net));
        table.settle(&mut ()).unwrap();
    }
    let by_chart = analysis.chart().return_percent(&rules);
    assert!((0.0..0.05).contains(&(analysis.return_percent() - by_chart)), "{game}: the chart returns {by_chart}");
    hands.check(game, by_chart);
    sides.iter().for_each(|(bet, sample)| sample.check(bet.name(), side_bets::return_percent(*bet, &rules)));
}

#[test]
fn each_chart_returns_what_it_should_and_nearly_what_best_play_does() {
    GAMES.iter().zip(1..).for_each(|(game, seed)| check(game, seed));
}

#[test]
fn each_side_bet_returns_what_it_should() {
    check("side_pairs=true side_poker=true side_twenty=true", 0);
}
