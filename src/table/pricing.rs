//! What players' mistakes have cost. Plays that differ from the chart are stored, and priced when someone looks.

use std::sync::Arc;

use super::handle::{Input, Priced, TableHandle};
use super::parts::Parts;
use crate::mail::Sender;
use crate::model::stored::{Doubts, Round};
use crate::model::{Address, Command, PlayerId};
use crate::odds::Part;

/// After this many rounds with doubtful plays they are priced unasked, so that nobody waits long for the standings.
const MOST_UNPRICED: u32 = 2000;

pub(super) type Waiting = (Command, Option<Sender>);

#[derive(Default)]
pub(super) struct Pricing {
    unpriced: u32,
    /// Set while a pricing is under way, with the commands that have come meanwhile and need it.
    waiting: Option<Vec<Waiting>>,
}

impl Pricing {
    /// For a table that has come back, and may have any number stored.
    pub(super) fn restored() -> Pricing {
        Pricing { unpriced: 1, waiting: None }
    }

    /// The plays in these rounds that must be stored to be priced.
    pub(super) fn doubts(&mut self, table: &TableHandle, stage: u32, rounds: &[(PlayerId, Round)]) -> Option<Doubts> {
        let (odds, spec) = (table.odds(), table.spec());
        if rounds.is_empty() || !spec.settings.hints || !spec.rules.betting() {
            return None;
        }
        let chart = odds.has(Part::Analysis).then(|| odds.playbook().analysis().chart());
        let plays = rounds.iter().filter_map(|(id, round)| Some((*id, round.play.as_ref()?)));
        let decisions = plays.flat_map(|(id, play)| play.decisions.iter().map(move |decision| (id, decision)));
        let doubtful = decisions
            .filter(|(_, it)| chart.is_none_or(|chart| it.situation(&spec.rules).basic_action(chart) != it.action()));
        let decisions: Vec<_> = doubtful.map(|(id, decision)| (id, decision.clone())).collect();
        self.unpriced += u32::from(!decisions.is_empty());
        (!decisions.is_empty()).then_some(Doubts { stage, decisions })
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.unpriced == 0 && self.waiting.is_none()
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.unpriced >= MOST_UNPRICED && self.waiting.is_none()
    }

    /// Has the stored doubts priced, and then sends the table its command again.
    pub(super) fn start(
        &mut self,
        parts: &Arc<Parts>,
        table: &TableHandle,
        asker: Option<Address>,
        then: Option<Waiting>,
    ) {
        if let Some(waiting) = &mut self.waiting {
            return waiting.extend(then);
        }
        (self.unpriced, self.waiting) = (0, Some(Vec::new()));
        let (parts, table) = (parts.clone(), table.clone());
        tokio::spawn(async move {
            let priced = price(&parts, &table, asker).await.unwrap_or(Priced { until: 0, costs: Vec::new() });
            table.push(Input::Priced(priced));
            then.into_iter().for_each(|(command, sender)| table.push(Input::Prepared(command, sender)));
        });
    }

    pub(super) fn finish(&mut self, table: &TableHandle) {
        self.waiting
            .take()
            .into_iter()
            .flatten()
            .for_each(|(command, sender)| table.push(Input::Command(command, sender)));
    }
}

async fn price(parts: &Parts, table: &TableHandle, asker: Option<Address>) -> Option<Priced> {
    let rules = table.spec().rules;
    parts.store.flush().await.ok()?;
    let stored = parts.store.doubts(table.id()).await.ok()?;
    let until = stored.last()?.0;
    let costs = parts.odds.grade(table.odds().clone(), asker, move |chart| {
        let plays = stored.iter().flat_map(|(_, doubts)| doubts.decisions.iter().map(|play| (doubts.stage, play)));
        let costs = plays.filter_map(|(stage, (id, decision))| {
            let mistake = decision.situation(&rules).mistake(decision.action(), chart)?;
            Some((stage, *id, mistake.cost * decision.bet().to_f64()))
        });
        costs.collect()
    });
    Some(Priced { until, costs: costs.await.ok()? })
}
