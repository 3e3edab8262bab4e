//! A game of Twenty-One.

use blackjack_engine::twentyone::ROUNDS;
use blackjack_protocol::TwentyOne;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};

use super::cards::{self, Face, Spread};
use super::{centred, fitting, theme};

pub(super) fn draw(buffer: &mut Buffer, felt: Rect, game: &TwentyOne) {
    let size = if felt.height >= 24 { cards::HUGE } else { cards::LARGE };
    let rows = Layout::vertical([1, 1, size.height, 1, 1, 1].map(Length)).spacing(u16::from(felt.height >= 17));
    let [title, score, hand, total, ending, finished] = felt.layout(&rows.flex(Flex::Center));
    centred(buffer, title, "T W E N T Y - O N E", theme::GOLD);
    centred(buffer, score, &format!("Round {} of {ROUNDS}   ·   Score: {}", game.round, game.score), theme::STRONG);
    let faces: Vec<Face> = game.cards.iter().copied().map(Face::Up).collect();
    Spread::new(&faces, size, hand.as_size()).draw(buffer, hand);
    if game.bust {
        centred(buffer, total, &format!("Your hand: {}   Bust!", game.total), theme::BAD);
    } else if !game.cards.is_empty() {
        centred(buffer, total, &format!("Your hand: {}", game.total), theme::STRONG);
    }
    centred(buffer, finished, &scorecard(game, finished.width), theme::STRONG);
    match &game.rank {
        Some(rank) => {
            centred(buffer, ending, &format!("  Final score: {},  Your rank: {rank}  ", game.score), theme::CHOSEN)
        }
        None => centred(buffer, ending, "Standing costs 21 minus your total. Going bust costs 21.", theme::PRINT),
    }
}

/// Each finished round's total, and what it took from the score.
fn scorecard(game: &TwentyOne, width: u16) -> String {
    let rounds = |between: &str| {
        let each = game.rounds.iter().map(|it| format!("{} ({})", it.total, it.cost.saturating_neg()));
        each.collect::<Vec<_>>().join(between)
    };
    if game.rounds.is_empty() {
        return String::new();
    }
    fitting(width, [format!("Rounds: {}", rounds("  ·  ")), rounds("  ")])
}
