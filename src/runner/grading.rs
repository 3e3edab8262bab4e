//! Pricing a round's mistakes for the standings. Workers do it, so that no table waits.

use std::sync::Arc;

use blackjack_strategy::trainer::Decision;

use crate::directory::{Order, TableHandle};
use crate::model::{Address, Command, News, PlayerId};
use crate::odds::{OddsCache, Part};

/// Has the rounds in this news graded, and the costs sent to their table.
pub(super) fn grade(news: &[(PlayerId, News)], table: &TableHandle, cache: &Arc<OddsCache>, asker: Option<Address>) {
    let (odds, rules) = (table.odds(), table.spec().rules);
    let chart = odds.has(Part::Analysis).then(|| odds.playbook().analysis().chart());
    let rounds =
        news.iter().filter_map(|(id, news)| if let News::Played(played) = news { Some((*id, played)) } else { None });
    let decisions = rounds.flat_map(|(id, played)| played.decisions.iter().map(move |decision| (id, decision)));
    let is_doubtful = |it: &Decision| chart.is_none_or(|chart| it.situation(&rules).basic_action(chart) != it.action());
    let doubtful: Vec<_> = decisions.filter(|(_, it)| is_doubtful(it)).map(|(id, it)| (id, it.clone())).collect();
    let Some(ticket) = (!doubtful.is_empty()).then(|| table.begin_grading()).flatten() else { return };
    let (table, cache, odds) = (table.clone(), cache.clone(), odds.clone());
    tokio::spawn(async move {
        let _ticket = ticket.await;
        let costs = cache.grade(odds, asker, move |chart| {
            let cost = |it: &Decision| Some(it.situation(&rules).mistake(it.action(), chart)?.cost * it.bet().to_f64());
            doubtful.iter().filter_map(|(id, decision)| Some((*id, cost(decision)?))).collect::<Vec<_>>()
        });
        if let Some(costs) = costs.await.ok().filter(|costs| !costs.is_empty()) {
            table.send(Order::Command(Command::Graded(costs)), None);
        }
    });
}
