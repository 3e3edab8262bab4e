//! Whether a message tells the listener anything new.

use crate::message::TurnKind;
use crate::{Message, Picture};

/// How a message stands to the picture from before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum News {
    New,
    /// A turn that is known, whose clock has started or stopped.
    Clock,
    /// The answer to an offer of early surrender.
    AboutSurrender,
    Known,
}

impl News {
    pub(super) fn of(message: &Message, before: &Picture) -> News {
        let Some(table) = before.table() else { return News::New };
        let known = match message {
            Message::Table(view) => view.table == table.table && view.you.is_empty() == table.you.is_empty(),
            // The `lobby` that follows tells of one's own leaving.
            Message::Left { seat, .. } => table.you.contains(seat),
            Message::Betting { round, .. } => *round == table.round,
            Message::Balance { .. } if before.tournament().is_some() => true,
            Message::ShortOfChips(short) => table.short_of_chips.as_ref() == Some(short),
            // One that is sent again for someone who has come back.
            Message::BetTurn(turn) => table.bet_turn == Some(*turn),
            Message::Balance { balance, practice } => table.balance == Some(*balance) || *practice != table.practice,
            &Message::SittingOut { seat, out, .. } => table.is_sitting_out(seat) == out,
            Message::Turn(turn) => match table.turns.iter().find(|open| open.turn == turn.turn) {
                Some(open) if open.seconds.is_some() != turn.seconds.is_some() => return News::Clock,
                open => open.is_some(),
            },
            Message::Acted { seat, .. }
                if table.turns.iter().any(|turn| turn.seat == *seat && turn.kind == TurnKind::EarlySurrender) =>
            {
                return News::AboutSurrender;
            }
            _ => false,
        };
        if known { News::Known } else { News::New }
    }
}
