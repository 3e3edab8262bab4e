//! The time that the exact odds take: `cargo bench --bench odds`.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use blackjack_engine::{BetLimits, Chips, Event, HashShuffler, Purse, Rules, Table, Unseen};
use blackjack_strategy::{Analysis, Situation};

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

/// The best of several runs of the whole process, which starts with no tables built.
fn command(arguments: &[&str], threads: usize) -> Duration {
    let mut lab = Command::new(env!("CARGO_BIN_EXE_blackjack-lab"));
    lab.args(arguments).args(["--threads", &threads.to_string()]);
    (0..9).map(|_| time(|| assert!(lab.output().unwrap().status.success()))).min().unwrap()
}

/// The turns that basic strategy meets at a real table.
fn turns(rules: Rules, rounds: u32) -> Vec<Situation> {
    let analysis = Analysis::of(&rules);
    let mut table = Table::new(rules, BetLimits::default(), 1, HashShuffler::from_number(1), Vec::new());
    let (player, seat) = table.sit(Purse::new(Chips::whole(1_000_000)), None).unwrap();
    let (mut unseen, mut situations) = (Unseen::of(&rules), Vec::new());
    for _ in 0..rounds {
        table.bet(player, None, 5, &mut ()).unwrap();
        table.deal(&mut |event: Event<'_>| unseen.observe(&event)).unwrap();
        while let Some(view) = table.turn().and_then(|turn| table.view(turn)) {
            situations.push(Situation::new(&view, &unseen));
            table.act(seat, analysis.chart().action(&view), &mut |event: Event<'_>| unseen.observe(&event)).unwrap();
        }
        table.settle(&mut |event: Event<'_>| unseen.observe(&event)).unwrap();
    }
    situations
}

fn main() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("{:<34} {:>10} {:>10} {:>9}", "", "1 thread", format!("{cores} threads"), "speed-up");
    for (name, arguments) in [
        ("all of casino", &["edge"][..]),
        ("the same with no splits", &["edge", "--rules", "casino split_hands=1"]),
        ("the counter's indices", &["indices"]),
    ] {
        let (one, all) = (command(arguments, 1), command(arguments, cores));
        println!("{name:<34} {one:>10.1?} {all:>10.1?} {:>9.2}", one.div_duration_f64(all));
    }

    let hint = |situation: &Situation| (0..3).map(|_| time(|| situation.values())).min().unwrap();
    let mut hints: Vec<_> = turns(Rules::default(), 10_000).iter().map(hint).collect();
    hints.sort_unstable();
    let [median, rare, worst] = [50, 99, 100].map(|percent| hints[(hints.len() - 1) * percent / 100]);
    println!("\n{} hints: median {median:.1?}, 99th percentile {rare:.1?}, slowest {worst:.1?}", hints.len());
}
