//! The chart of basic strategy, with a cursor on one of its cells.

use blackjack_protocol::Request;
use blackjack_protocol::message::{Chart, ChartCell, ChartRow};
use blackjack_protocol::request::{AskOdds, RuleValue};
use crossterm::event::KeyCode;

pub(super) struct OpenChart {
    chart: Box<Chart>,
    row: usize,
    column: usize,
}

impl OpenChart {
    pub(super) fn new(chart: Box<Chart>) -> OpenChart {
        OpenChart { chart, row: 0, column: 0 }
    }

    pub(super) fn chart(&self) -> &Chart {
        &self.chart
    }

    pub(super) fn selection(&self) -> Option<(&ChartRow, &ChartCell)> {
        let row = self.chart.rows.get(self.row)?;
        Some((row, row.cells.get(self.column)?))
    }

    /// Returns whether the key is one that moves the cursor.
    pub(super) fn steer(&mut self, key: KeyCode) -> bool {
        let Some((row, _)) = self.selection() else { return false };
        let (rows, columns) = (self.chart.rows.len(), row.cells.len());
        match key {
            KeyCode::Up => self.row = (self.row + rows - 1) % rows,
            KeyCode::Down => self.row = (self.row + 1) % rows,
            KeyCode::Left => self.column = (self.column + columns - 1) % columns,
            KeyCode::Right => self.column = (self.column + 1) % columns,
            KeyCode::Tab => {
                self.row = (self.row..rows).find(|&later| self.chart.rows[later].section != row.section).unwrap_or(0);
            }
            _ => return false,
        }
        true
    }

    /// Asks for the reason behind the selected cell.
    pub(super) fn why(&self) -> Option<Request> {
        let rules = self.chart.rules.entries().into_iter().map(|(key, value)| (key.to_owned(), RuleValue::Word(value)));
        let cell = Some(self.selection()?.1.cell.clone());
        Some(Request::Odds(Box::new(AskOdds { cell, rules: Some(rules.collect()), ..AskOdds::default() })))
    }
}
