//! What someone's own chart costs beside basic strategy.

use std::io::Write;

use blackjack_engine::{Action, Rank, Rules};
use blackjack_strategy::{Chart, Row};
use serde_json::{Value, json};

use super::UPCARDS;
use super::names::row_name;
use crate::output::{self, BOLD, signed};

/// Costs are in percent of the opening bet.
pub(super) struct Price {
    basic_return: f64,
    cost: f64,
    /// The dearest first.
    differences: Vec<Difference>,
}

struct Difference {
    row: Row,
    upcard: Rank,
    own: String,
    basic: String,
    /// If it were the only difference.
    cost: f64,
}

impl Price {
    pub(super) fn of(own: &Chart, basic: &Chart, rules: &Rules) -> Price {
        let returns = UPCARDS.map(|upcard| (upcard, basic.return_percent_against(rules, upcard)));
        let basic_return = returns.iter().map(|(_, percent)| percent).sum();
        let cells = Row::all().flat_map(|row| returns.map(|(upcard, percent)| (row, upcard, percent)));
        let cells = cells.filter(|&(row, up, _)| own.cell(row, up).code() != basic.cell(row, up).code());
        let difference = |(row, upcard, basic_return): (Row, Rank, f64)| {
            let (mut alone, cell) = (basic.clone(), own.cell(row, upcard));
            for action in [Action::Stand, Action::Double, Action::Split, Action::Surrender] {
                alone.set(row, upcard, action, cell.takes(action));
            }
            let cost = basic_return - alone.return_percent_against(rules, upcard);
            Difference { row, upcard, own: cell.code(), basic: basic.cell(row, upcard).code(), cost }
        };
        let mut differences: Vec<_> = cells.map(difference).collect();
        differences.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Price { basic_return, cost: basic_return - own.return_percent(rules), differences }
    }

    pub(super) fn add_to(&self, object: &mut Value) {
        let differences = self.differences.iter().map(|Difference { row, upcard, own, basic, cost }| {
            let ((section, row), up) = (row.place(), upcard.value_label());
            json!({ "section": section, "row": row, "up": up, "yours": own, "basic": basic, "cost_percent": cost })
        });
        object["basic_return_percent"] = self.basic_return.into();
        object["cost_percent"] = self.cost.into();
        object["differences"] = differences.collect();
    }

    pub(super) fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        let (basic, cost, count) = (signed(self.basic_return, 4), self.cost, self.differences.len());
        if count == 0 {
            return writeln!(out, "It is basic strategy in every cell.");
        }
        let cells = if count == 1 { "1 cell that differs costs" } else { &format!("{count} cells that differ cost") };
        writeln!(out, "Basic strategy returns {basic}%, so the {cells} {BOLD}{cost:.4}%{BOLD:#} of each bet.\n")?;
        let mut rows = vec![["hand", "yours", "basic", "cost alone"].map(String::from).to_vec()];
        rows.extend(self.differences.iter().map(|Difference { row, upcard, own, basic, cost }| {
            let hand = format!("{} v {}", row_name(*row), upcard.value_label());
            vec![hand, own.clone(), basic.clone(), format!("{cost:.4}%")]
        }));
        output::table(out, &rows)
    }
}
