//! How someone plays one game: their strategy, their mistakes, and the words for where it all came from.

use std::collections::HashMap;
use std::sync::Arc;

use blackjack_engine::Rules;
use blackjack_protocol::printable;
use blackjack_strategy::{
    Change, DeckEstimate, Entry, Known, Method, Plan, Playbook, Ramp, Rounding, Strategy, System,
};

use super::{Choices, ChosenSystem, CounterFlags, KnownIndices, Precision};
use crate::chart;
use crate::output::{count, warn};

/// Each game's odds, worked out once however many ways it is played. Betting is on, since a return needs stakes.
#[derive(Default)]
pub(crate) struct Books(HashMap<Rules, Arc<Playbook>>);

impl Books {
    pub(crate) fn of(&mut self, rules: Rules) -> anyhow::Result<Arc<Playbook>> {
        let (dealt, decks) = (rules.penetration(), rules.decks());
        if (1..decks).contains(&dealt) {
            warn(&format!("A penetration of {dealt} is {dealt}% of the shoe. For decks, write {dealt}/{decks}."));
        }
        let rules = rules.with([("betting", "true")])?;
        Ok(self.0.entry(rules).or_insert_with(|| Arc::new(Playbook::new(rules))).clone())
    }
}

#[derive(Clone)]
pub(crate) struct Style {
    book: Arc<Playbook>,
    strategy: Strategy,
    system: ChosenSystem,
    /// Which chart and which indices, where that needs saying.
    plays: Vec<String>,
    mistakes: f64,
}

impl Style {
    /// One unit on one hand of basic strategy.
    pub(crate) fn basic(book: Arc<Playbook>) -> Style {
        let plan = Precision::Exact.plan(*book.rules(), System::hi_lo());
        let strategy = Strategy::new(Plan { indices: Known::Listed(Vec::new()), ramp: Ramp::default(), ..plan }, &book);
        Style { book, strategy, system: ChosenSystem::default(), plays: Vec::new(), mistakes: 0.0 }
    }

    /// Someone who bets by `ramp`. With a `spread` they count, and their indices are ranked for it.
    pub(crate) fn new(
        book: Arc<Playbook>,
        choices: &Choices,
        (ramp, spread): (&Ramp, Option<u32>),
        flags: &CounterFlags,
        usual: Precision,
    ) -> anyhow::Result<Style> {
        let (rules, basic, given) = (*book.rules(), book.analysis().chart(), choices.plan.as_ref());
        let system = choices.system.clone().or(given.map(|plan| plan.system.into())).unwrap_or_default();
        let plan = given.cloned().unwrap_or_else(|| usual.plan(rules, system.system()));
        let mut plan = flags.count_flags.change(Plan { rules, system: system.system(), ..plan })?;
        let method = plan.method(&rules);
        plan.entry = flags.back_counting.entry(&method, given)?;
        plan.ramp = flags.with_hands(ramp)?;

        let mut plays = Vec::new();
        if let Some(path) = &flags.strategy {
            plan.chart = Change::between(basic, &chart::read(path, basic, &rules)?);
            plays.push(format!("the chart in {}", printable(&path.to_string_lossy())));
        } else if !plan.chart.is_empty() {
            plays.push("the plan's chart".into());
        }
        let unindexed = |plan: &Plan| Strategy::new(Plan { indices: Known::Listed(Vec::new()), ..plan.clone() }, &book);
        let usual = if flags.has_own_chart() { KnownIndices::Top(0) } else { KnownIndices::All };
        let strategy = match (spread, choices.indices.as_ref().or(given.is_none().then_some(&usual))) {
            (None, _) => unindexed(&plan),
            (Some(_), None) => Strategy::new(plan, &book),
            (Some(spread), Some(known)) => {
                let indices = known.pick(&unindexed(&plan), spread, &book)?;
                Strategy::new(Plan { indices, ..plan }, &book)
            }
        };
        plays.extend(spread.map(|_| match (&choices.indices, strategy.deviations().len()) {
            (_, 0) => "no indices".into(),
            (Some(file @ KnownIndices::Own(_)), _) => format!("the indices in {file}"),
            _ if strategy.plan().indices == Known::All => "all indices".into(),
            (None, _) => "the plan's indices".into(),
            (_, 1) => "the best index".into(),
            (_, count) => format!("the best {count} indices"),
        }));
        Ok(Style { book, strategy, system, plays, mistakes: flags.mistakes })
    }

    /// The same plays with other bets.
    pub(crate) fn betting(&self, ramp: Ramp, entry: Option<Entry>) -> Style {
        Style { strategy: self.strategy.betting(ramp, entry), ..self.clone() }
    }

    pub(crate) fn book(&self) -> &Playbook {
        &self.book
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.book.rules()
    }

    pub(crate) fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    pub(crate) fn plan(&self) -> &Plan {
        self.strategy.plan()
    }

    pub(crate) fn method(&self) -> &Arc<Method> {
        self.strategy.method()
    }

    pub(crate) fn system(&self) -> &ChosenSystem {
        &self.system
    }

    /// As a share of rounds.
    pub(crate) fn mistakes(&self) -> f64 {
        self.mistakes / 100.0
    }

    pub(crate) fn counting_in_words(&self) -> String {
        let [given, used] = [&self.plan().system, self.method().system()].map(|system| system.tags_as_written()[0]);
        let aces = if used == given { String::new() } else { format!(" with aces {} for 48-card decks", count(used)) };
        format!("{}{aces}, {}", self.system.title(), describe(self.plan()))
    }

    /// Which rounds are played.
    pub(crate) fn entry_in_words(&self) -> String {
        match self.plan().entry {
            None => "Plays every round".into(),
            Some(Entry { enter, leave }) if enter == leave => format!("Sits out below {}", count(leave)),
            Some(Entry { enter, leave }) => format!("Enters at {} and leaves below {}", count(enter), count(leave)),
        }
    }

    /// The system and how it is counted, and on a second line how the game is played.
    pub(crate) fn in_words(&self) -> String {
        let hands =
            Some(self.plan().ramp.most_hands()).filter(|&hands| hands > 1).map(|it| format!("up to {it} hands"));
        let mistakes = (self.mistakes > 0.0).then(|| format!("mistakes in {}% of rounds", self.mistakes));
        let parts = [self.entry_in_words()].into_iter().chain(self.plays.clone()).chain(hands).chain(mistakes);
        format!("{}.\n{}.", self.counting_in_words(), parts.collect::<Vec<_>>().join("; "))
    }
}

/// How a count is kept: `by true counts floored from half decks`.
pub(crate) fn describe(plan: &Plan) -> String {
    let rounded = match plan.rounding {
        Rounding::Floor => " floored",
        Rounding::Truncate => " truncated",
        Rounding::Round => " rounded",
        Rounding::Exact => "",
    };
    let kept = match (plan.system.initial_count(plan.rules.decks()), plan.deck_estimate) {
        (Some(start), _) => format!("by the running count, which starts at {}", count(start)),
        (None, DeckEstimate::Exact) => format!("by exact true counts{rounded}"),
        (None, estimate) => format!("by true counts{rounded} from {estimate} decks"),
    };
    if plan.system.in_game(&plan.rules).has_ace_side_count() { format!("{kept}, with an ace side count") } else { kept }
}
