//! The amounts that Enter would bet, one for each of the player's seats.

use std::collections::HashMap;

use blackjack_engine::{BetLimits, Chips};
use blackjack_protocol::Request;
use blackjack_protocol::message::TableView;
use crossterm::event::KeyCode;

#[derive(Default)]
pub(super) struct Wager {
    last: HashMap<u8, u32>,
    /// Amounts that have been chosen and not yet bet.
    drafts: HashMap<u8, u32>,
    /// The one seat that keys change; otherwise they change all.
    chosen: Option<u8>,
    /// The next digit goes on the end of the amount, and does not replace it.
    is_typing: bool,
}

impl Wager {
    pub(super) fn placed(&mut self, seat: u8, amount: Chips) {
        // No event tells of a seat that is skipped.
        self.last.extend(self.drafts.iter().filter(|&(_, &draft)| draft == 0));
        self.last.extend(u32::try_from(amount.tenths() / 10).ok().map(|amount| (seat, amount)));
        self.clear();
    }

    pub(super) fn clear(&mut self) {
        (self.drafts, self.chosen, self.is_typing) = Default::default();
    }

    pub(super) fn is_drafting(&self) -> bool {
        !self.drafts.is_empty()
    }

    pub(super) fn chosen(&self, table: &TableView) -> Option<u8> {
        self.chosen.filter(|seat| table.you.len() > 1 && table.you.contains(seat))
    }

    /// A new seat starts with the bet of the player's first.
    pub(super) fn amount(&self, seat: u8, table: &TableView) -> u32 {
        let usual = table.you.iter().find_map(|seat| self.last.get(seat).filter(|&&amount| amount > 0));
        let last = usual.and(self.last.get(&seat)).or(usual);
        self.drafts.get(&seat).or(last).copied().unwrap_or(table.settings.min_bet)
    }

    /// `10`, or for two seats `10 [50]`.
    pub(super) fn label(&self, table: &TableView) -> String {
        let shown = |&seat: &u8| match self.amount(seat, table) {
            amount if self.chosen(table) == Some(seat) => format!("[{amount}]"),
            amount => amount.to_string(),
        };
        table.you.iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn request(&self, table: &TableView) -> Request {
        let amounts: Vec<u32> = table.you.iter().map(|&seat| self.amount(seat, table)).collect();
        match amounts.split_first() {
            Some((&first, others)) if others.iter().all(|&other| other == first) => {
                Request::Bet { amount: first.into(), seat: None }
            }
            _ => Request::Bets { amounts: amounts.into_iter().map(Into::into).collect() },
        }
    }

    pub(super) fn adjust(&mut self, key: KeyCode, table: &TableView) {
        if key == KeyCode::Tab {
            // After the last seat come all of them again.
            self.chosen = table.you.iter().copied().find(|&seat| Some(seat) > self.chosen);
            self.is_typing = false;
            return;
        }
        let seats = self.chosen(table).map_or_else(|| table.you.clone(), |seat| vec![seat]);
        let (min, max) = (table.settings.min_bet, table.settings.max_bet);
        for seat in seats {
            let amount = self.amount(seat, table);
            let typed = self.drafts.get(&seat).copied().filter(|_| self.is_typing).unwrap_or(0);
            let draft = match key {
                KeyCode::Char('+' | '=') | KeyCode::Up | KeyCode::Right => Some(amount.saturating_add(min).min(max)),
                KeyCode::Char('-') | KeyCode::Down | KeyCode::Left => Some(amount.saturating_sub(min).max(min)),
                KeyCode::Char(digit @ '0'..='9') if typed <= BetLimits::HIGHEST => {
                    digit.to_digit(10).map(|digit| typed * 10 + digit)
                }
                KeyCode::Backspace => Some(amount / 10).filter(|&rest| rest > 0),
                _ => return,
            };
            match draft {
                Some(draft) => self.drafts.insert(seat, draft),
                None => self.drafts.remove(&seat),
            };
        }
        self.is_typing = matches!(key, KeyCode::Char('0'..='9') | KeyCode::Backspace);
    }

    /// The amounts are on their way, so a digit starts a new one.
    pub(super) fn sent(&mut self) {
        self.is_typing = false;
    }
}
