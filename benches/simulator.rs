//! The simulator against a loop that is hard-wired for one game: `cargo bench --bench simulator`.
//!
//! Both play basic strategy under `casino` with the same chart and the same generator. They take
//! turns, and the best run of each counts, so that other load on the machine favours neither.
//! A report counts as the rounds of plain play that would give its standard error: (SD / error)².
//! If freebj is on the `PATH` (`cargo install freebj`), it takes its turn too.

use std::process::Command;
use std::time::Instant;

use blackjack_engine::{Action, Rank, Rules};
use blackjack_strategy::{Analysis, Chart, Row};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const ROUNDS: u64 = 5_000_000;
const TURNS: u64 = 12;
const CARDS: usize = 312;

/// By hard total or paired card, and upcard.
type Plays = [[u8; 11]; 32];
const STAND: u8 = 1 << Action::Stand as u8;
const DOUBLE: u8 = 1 << Action::Double as u8;
const SPLIT: u8 = 1 << Action::Split as u8;
const SURRENDER: u8 = 1 << Action::Surrender as u8;

/// Six decks, one seat, no events, no purse and no statistics. Amounts are in half bets.
struct HardWired {
    random: Xoshiro256PlusPlus,
    cards: [u8; CARDS],
    left: usize,
    hard: Plays,
    soft: Plays,
    pair: Plays,
}

impl HardWired {
    fn new(chart: &Chart, seed: u64) -> HardWired {
        let [mut hard, mut soft, mut pair] = [[[STAND; 11]; 32]; 3];
        for row in Row::all() {
            let plays = match row {
                Row::Hard(total) => &mut hard[usize::from(total)],
                Row::Soft(total) => &mut soft[usize::from(total - 10)],
                Row::Pair(card) => &mut pair[usize::from(card)],
            };
            for upcard in Rank::ALL {
                plays[usize::from(upcard.value())] = chart.cell(row, upcard).choices().map(|a| 1 << a as u8).sum();
            }
        }
        let cards = std::array::from_fn(|index| Rank::ALL[index % 13].value());
        HardWired { random: Xoshiro256PlusPlus::seed_from_u64(seed), cards, left: CARDS, hard, soft, pair }
    }

    #[inline(always)]
    fn draw(&mut self) -> u8 {
        let picked = ((u128::from(self.random.next_u64()) * self.left as u128) >> 64) as usize;
        self.left -= 1;
        self.cards.swap(picked, self.left);
        self.cards[self.left]
    }

    fn round(&mut self) -> i64 {
        if self.left <= CARDS / 4 {
            self.left = CARDS;
        }
        let (first, up, mut second, hole) = (self.draw(), self.draw(), self.draw(), self.draw());
        let is_natural = |a: u8, b: u8| (a + b == 11) & ((a == 1) | (b == 1));
        match (is_natural(first, second), is_natural(up, hole)) {
            (true, true) => return 0,
            (true, false) => return 3,
            (false, true) => return -2,
            (false, false) => {}
        }

        let (mut hands, mut done, mut live, mut net) = (1, 0, 0, 0);
        let mut standing = [(0, 0); 4];
        while done < hands {
            if hands > 1 {
                second = self.draw();
            }
            let (mut hard, mut ace, mut stake) = (first + second, (first == 1) | (second == 1), 2);
            if first != 1 || hands == 1 {
                let mut play =
                    if first == second { self.pair[first as usize][up as usize] } else { self.play(hard, ace, up) };
                if play & SURRENDER != 0 && hands == 1 {
                    return -1;
                } else if play & SPLIT != 0 && hands < 4 {
                    hands += 1;
                    continue;
                } else if play & DOUBLE != 0 {
                    (stake, play) = (4, 0);
                }
                while play & STAND == 0 {
                    let card = self.draw();
                    (hard, ace) = (hard + card, ace | (card == 1));
                    play = if stake == 4 { STAND } else { self.play(hard, ace, up) };
                }
            }
            done += 1;
            if hard > 21 {
                net -= stake;
            } else {
                standing[live] = (total(hard, ace), stake);
                live += 1;
            }
        }
        if live == 0 {
            return net;
        }

        let (mut hard, mut ace) = (up + hole, (up == 1) | (hole == 1));
        while (hard < 17) & (total(hard, ace) < 18) {
            let card = self.draw();
            (hard, ace) = (hard + card, ace | (card == 1));
        }
        let dealer = if hard > 21 { 0 } else { total(hard, ace) };
        net + standing[..live].iter().map(|&(total, stake)| stake * total.cmp(&dealer) as i64).sum::<i64>()
    }

    #[inline(always)]
    fn play(&self, hard: u8, ace: bool, up: u8) -> u8 {
        (if ace & (hard <= 11) { &self.soft } else { &self.hard })[hard as usize][up as usize]
    }
}

#[inline(always)]
fn total(hard: u8, ace: bool) -> u8 {
    hard + 10 * u8::from(ace & (hard <= 11))
}

/// Rounds a second, and the return in percent.
type Run = (f64, f64);
/// A name, and a run from a seed.
type Contender<'a> = (String, Box<dyn Fn(u64) -> Run + 'a>);

fn hard_wired(chart: &Chart, threads: usize, seed: u64) -> Run {
    let play = |thread: u64| {
        let mut game = HardWired::new(chart, seed << 16 | thread);
        (0..ROUNDS).map(|_| game.round()).sum::<i64>()
    };
    let (started, rounds) = (Instant::now(), ROUNDS as f64 * threads as f64);
    let net: i64 = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads as u64).map(|thread| scope.spawn(move || play(thread))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    (rounds / started.elapsed().as_secs_f64(), 50.0 * net as f64 / rounds)
}

/// It plays the same game.
fn freebj() -> Run {
    let arguments = format!("-j1 -n {ROUNDS} -d6 --ahc --h17 --das --lsurr --db-any2 --max-splits 4 -p 75%");
    let started = Instant::now();
    let output = Command::new("freebj").args(arguments.split(' ')).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    (ROUNDS as f64 / started.elapsed().as_secs_f64(), 100.0 * report["ev"].as_f64().unwrap())
}

fn simulator(rules: &str, player: &str, threads: usize, seed: u64) -> Run {
    let rounds = ROUNDS * threads as u64;
    let arguments = format!(
        "simulate --json --rules {rules} --player {player} --rounds {rounds} --threads {threads} --seed {seed}"
    );
    let output = Command::new(env!("CARGO_BIN_EXE_blackjack-lab")).args(arguments.split(' ')).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    (report["rounds_per_second"].as_f64().unwrap(), report["return_percent"].as_f64().unwrap())
}

/// The whole run is timed, with the odds that it works out first.
fn report(rules: &str, seed: u64) -> Run {
    let (arguments, started) = (format!("report --json --rules {rules} --threads 1 --seed {seed}"), Instant::now());
    let output = Command::new(env!("CARGO_BIN_EXE_blackjack-lab")).args(arguments.split(' ')).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = |path| report.pointer(path).unwrap().as_f64().unwrap();
    let rounds = (figure("/sd_per_round") / figure("/standard_errors/ev_per_round")).powi(2);
    let played = figure("/mean_bet") * figure("/rounds_played") / figure("/rounds");
    (rounds / started.elapsed().as_secs_f64(), 100.0 * figure("/ev_per_round") / played)
}

fn main() {
    let analysis = Analysis::of(&Rules::default());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let chart = analysis.chart();
    let mut contenders: Vec<Contender> = vec![
        ("hard-wired loop, 1 thread".into(), Box::new(|seed| hard_wired(chart, 1, seed))),
        ("basic, 1 thread".into(), Box::new(|seed| simulator("casino", "basic", 1, seed))),
        ("counter, 1 thread".into(), Box::new(|seed| simulator("casino", "counter", 1, seed))),
        ("report, 1 thread".into(), Box::new(|seed| report("casino", seed))),
        (format!("hard-wired loop, {cores} threads"), Box::new(|seed| hard_wired(chart, cores, seed))),
        (format!("basic, {cores} threads"), Box::new(|seed| simulator("casino", "basic", cores, seed))),
    ];
    for game in ["free-bet", "spanish-21"] {
        contenders.push((format!("basic at {game}"), Box::new(move |seed| simulator(game, "basic", 1, seed))));
    }
    for game in ["double-deck", "single-deck", "free-bet", "spanish-21"] {
        contenders.push((format!("report at {game}"), Box::new(move |seed| report(game, seed))));
    }
    if Command::new("freebj").arg("--version").output().is_ok() {
        contenders.push(("freebj, 1 thread".into(), Box::new(|_| freebj())));
    }
    let mut results = vec![(0.0f64, 0.0); contenders.len()];
    for seed in 0..TURNS {
        for ((_, run), (fastest, mean_return)) in contenders.iter().zip(&mut results) {
            let (speed, percent) = run(seed);
            (*fastest, *mean_return) = (fastest.max(speed), *mean_return + percent / TURNS as f64);
        }
    }
    println!("{:<26} {:>16} {:>12} {:>8}", "", "million rounds/s", "of the loop", "return");
    for ((name, _), (speed, percent)) in contenders.iter().zip(&results) {
        println!("{name:<26} {:>16.2} {:>12.2} {percent:>+7.2}%", speed / 1e6, speed / results[0].0);
    }
}
