//! How often the tournament bot wins. `BLACKJACK_TOURNAMENTS=20000` plays more of them.

use blackjack_protocol::Message;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{Bench, PLAYBOOK};
use crate::model::{Move, Play, Reply, Wager};

/// Against six people who play basic strategy, and bet like this, with all of a tournament's defaults.
fn share_won(mut bet: impl FnMut(u32) -> u32) -> f64 {
    let count: u64 = std::env::var("BLACKJACK_TOURNAMENTS").map_or(300, |count| count.parse().unwrap());
    let wins = (0..count).filter(|&secret| {
        let mut cup = Bench::new(json!({}), 6, secret);
        cup.make(1, Move::AddBot("tournament".into())).unwrap();
        cup.make(1, Move::Start).unwrap();
        let (mut players, mut chips) = ([0; 8], [0; 8]);
        loop {
            let mut asked = None;
            for event in cup.events.drain(..) {
                match event {
                    Message::TournamentOver(over) => return over.places[0].name.as_str() == "tournament-bot1",
                    Message::Table(table) => table
                        .seats
                        .iter()
                        .for_each(|it| players[usize::from(it.seat)] = it.name.as_str()[1..].parse().unwrap_or(0)),
                    Message::Stacks { seats } => {
                        seats.iter().for_each(|it| chips[usize::from(it.seat)] = it.chips.to_f64() as u32)
                    }
                    Message::BetTurn(turn) => asked = Some(usize::from(turn.seat)),
                    Message::Card { .. } => asked = None,
                    _ => {}
                }
            }
            if let Some(seat) = asked {
                let amount = serde_json::from_value(json!(bet(chips[seat].min(500)))).unwrap();
                cup.make(players[seat], Move::Play(Play::Bet(Wager::Same { amount, seat: None }))).unwrap();
                continue;
            }
            let turn = (1..=6).find_map(|id| Some((id, cup.make(id, Move::Play(Play::Situation)).ok()?)));
            let Some((id, Reply::Situation(situation))) = turn else {
                cup.wait(1);
                continue;
            };
            let action = situation.situation(&Default::default()).basic_action(PLAYBOOK.analysis().chart());
            cup.make(id, Move::Play(Play::Act { action, turn: None })).unwrap();
        }
    });
    let share = wins.count() as f64 / count as f64;
    println!("{:.1}% ± {:.1}", 100.0 * share, 100.0 * (share * (1.0 - share) / count as f64).sqrt());
    share
}

#[test]
fn it_wins_most_tournaments_against_flat_bettors() {
    assert!(share_won(|_| 5) > 0.8);
}

#[test]
fn it_wins_far_more_than_a_seventh_against_random_bettors() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    assert!(share_won(|most| random.random_range(5..=most)) > 0.22);
}
