//! A policy's exact return, against the solver's other sums and against rounds that it plays through the engine.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use blackjack_engine::{Action, BetLimits, Chips, Purse, Rules, Shuffler, Table};
use blackjack_strategy::{Analysis, Evaluation, Observation};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn basic(rules: Rules) -> impl Fn(&Observation) -> Action {
    let analysis = Analysis::of(&rules);
    move |seen| seen.by_chart(analysis.chart(), &rules).unwrap()
}

#[test]
fn a_chart_returns_what_the_solver_says_it_does() {
    for game in ["casino", "classic", "1d rsa hsa", "es", "es10 2d", "enhc ls", "enhc obo", "charlie=5", "free-bet"] {
        let rules = game.parse().unwrap();
        let (analysis, found) = (Analysis::of(&rules), Evaluation::of(&rules, basic(rules)));
        assert!((100.0 * found.best - analysis.return_percent()).abs() < 1e-10, "{game}");
        let by_chart = analysis.chart().return_percent(&rules);
        assert!((100.0 * found.expected - by_chart).abs() < 1e-10, "{game}: {} for {by_chart}", found.expected);
    }
}

#[test]
fn never_to_split_again_is_as_if_the_rules_forbade_it() {
    for game in ["1d", "free-bet", "spanish-21"] {
        let [four, two]: [Rules; 2] = ["", "sp2"].map(|limit| format!("{game} {limit}").parse().unwrap());
        let policy = |seen: &Observation| match seen.total {
            _ if seen.actions.contains(Action::Decline) => Action::Decline,
            _ if seen.actions.contains(Action::Split) && !seen.from_split => Action::Split,
            ..17 if seen.actions.contains(Action::Hit) => Action::Hit,
            _ => Action::Stand,
        };
        let [four, two] = [four, two].map(|rules| Evaluation::of(&rules, policy).expected);
        assert!((four - two).abs() < 1e-12, "{game}: {four} and {two}");
    }
}

#[test]
fn one_wrong_answer_costs_what_the_return_loses() {
    let rules = Rules::default();
    let basic = basic(rules);
    let is_the_one = |seen: &Observation| (seen.total, seen.upcard, seen.cards, seen.from_split) == (11, 6, 2, false);
    let wrong = Evaluation::of(&rules, |seen| if is_the_one(seen) { Action::Stand } else { basic(seen) });
    let leak = wrong.leaks[0];
    assert!(is_the_one(&leak.observation));
    assert_eq!((leak.taken, leak.better), (Action::Stand, Action::Double));
    assert!((leak.frequency - 8.0 * (24.0 / 312.0) * (24.0 / 311.0) * (23.75 / 310.0)).abs() < 1e-12);
    assert!((Evaluation::of(&rules, &basic).expected - wrong.expected - leak.cost).abs() < 1e-12);
}

struct Quick(Xoshiro256PlusPlus);

impl Shuffler for Quick {
    fn pick(&mut self, count: u32) -> u32 {
        self.0.random_range(0..count)
    }
}

/// Splits every pair that is dealt, and otherwise has an answer of its own to each observation.
fn arbitrary(seen: &Observation) -> Action {
    if seen.actions.contains(Action::Split) && !seen.from_split {
        return Action::Split;
    }
    let score = |action: &Action| {
        let mut hasher = DefaultHasher::new();
        (seen, action).hash(&mut hasher);
        hasher.finish()
    };
    seen.actions.iter().max_by_key(score).unwrap()
}

/// `ROUNDS=1e8 cargo test --release -p blackjack-strategy --test evaluation -- --nocapture` plays more.
#[test]
fn an_arbitrary_policy_is_asked_what_the_engine_asks_and_returns_what_it_pays() {
    let games = ["1d rsa", "es hsa", "enhc obo", "enhc ls charlie=5", "free-bet", "spanish-21 redouble=true"];
    for (game, seed) in games.into_iter().zip(1..) {
        let (rules, mut asked) = (format!("{game} csm").parse().unwrap(), HashSet::new());
        let exact = Evaluation::of(&rules, |seen| {
            assert!(asked.insert(*seen));
            arbitrary(seen)
        });
        let shuffler = Quick(Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut table = Table::new(rules, BetLimits::new(1, 1).unwrap(), 1, shuffler, Vec::new());
        let (player, seat) = table.sit(Purse::new(Chips::whole(u32::MAX)), None).unwrap();
        let (rounds, mut sum, mut squares) = (std::env::var("ROUNDS").map_or(1e5, |it| it.parse().unwrap()), 0.0, 0.0);
        for _ in 0..rounds as u64 {
            let before = table.balance(player);
            table.bet(player, None, 1, &mut ()).and_then(|()| table.deal(&mut ())).unwrap();
            while let Some(seen) = table.turn().and_then(|turn| table.view(turn)).map(|view| Observation::of(&view)) {
                assert!(asked.contains(&seen), "{game}: {seen:?}");
                table.act(seat, arbitrary(&seen), &mut ()).unwrap();
            }
            table.settle(&mut ()).unwrap();
            let net = (table.balance(player) - before).to_f64();
            (sum, squares) = (sum + net, squares + net * net);
        }
        let mean = sum / rounds;
        let errors = (mean - exact.expected) / ((squares / rounds - mean * mean) / rounds).sqrt();
        println!("{game}: {mean:+.5} is {errors:+.1} standard errors from {:+.5}", exact.expected);
        assert!(errors.abs() < 3.5, "{game}");
    }
}
