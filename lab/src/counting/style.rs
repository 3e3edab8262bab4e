//! All about how someone plays one game, but the size of their bets.

use std::sync::Arc;

use anyhow::ensure;
use blackjack_engine::Rules;
use blackjack_strategy::players::{Betting, Counter, Ramp};
use blackjack_strategy::{Analysis, Chart, DeckEstimate, Deviation, Indices, Method, Plays, Rounding, System};

use super::{ChosenSystem, CounterFlags, KnownIndices, Precision};
use crate::chart;
use crate::output::{count, printable, warn};

pub(crate) struct Style {
    rules: Rules,
    analysis: Analysis,
    /// Basic strategy, or the user's own.
    chart: Arc<Chart>,
    chart_file: Option<String>,
    method: Arc<Method>,
    /// The system and the method, in words.
    counting: String,
    /// The counts at which to enter and below which to leave.
    limits: Option<(f64, f64)>,
    hands: u8,
    hands_from: Option<f64>,
    mistakes: f64,
    /// `None` for someone who only watches the count.
    index_plays: Option<IndexPlays>,
}

struct IndexPlays {
    indices: Arc<Indices>,
    deviations: Vec<Deviation>,
    /// `None` for every index at its exact true count.
    plays: Option<Arc<Plays>>,
    in_words: String,
}

impl Style {
    /// One hand of basic strategy, with betting on, since a return needs stakes.
    pub(crate) fn basic(rules: Rules) -> anyhow::Result<Style> {
        let rules = rules.with([("betting", "true")])?;
        let analysis = Analysis::of(&rules);
        Ok(Style {
            rules,
            chart: analysis.chart().clone(),
            chart_file: None,
            analysis,
            method: Arc::new(Method::exact(&rules, System::hi_lo())),
            counting: String::new(),
            limits: None,
            hands: 1,
            hands_from: None,
            mistakes: 0.0,
            index_plays: None,
        })
    }

    pub(crate) fn new(
        rules: Rules,
        system: &ChosenSystem,
        counter_flags: &CounterFlags,
        usual: Precision,
    ) -> anyhow::Result<Style> {
        ensure!(
            counter_flags.hands > 1 || counter_flags.hands_from.is_none(),
            "--hands-from needs --hands 2 or --hands 3."
        );
        let (dealt, decks) = (rules.penetration(), rules.decks());
        if (1..decks).contains(&dealt) {
            warn(&format!("A penetration of {dealt} is {dealt}% of the shoe. For decks, write {dealt}/{decks}."));
        }
        let basic = Style::basic(rules)?;
        let (method, counted) = counter_flags.count_flags.method(&basic.rules, system.system(), usual)?;
        let own = counter_flags.strategy.as_deref().map(|path| chart::read(path, &basic.chart, &rules)).transpose()?;
        Ok(Style {
            chart: own.map_or(basic.chart, Arc::new),
            chart_file: counter_flags.strategy.as_ref().map(|path| printable(&path.to_string_lossy())),
            counting: format!("{}, {counted}", system.title()),
            limits: counter_flags.back_counting.limits(&method)?,
            method: Arc::new(method),
            hands: counter_flags.hands as u8,
            hands_from: counter_flags.hands_from,
            mistakes: counter_flags.mistakes,
            ..basic
        })
    }

    /// Works out the indices, and ranks them for this `spread`. Someone with their own chart knows none unless told.
    pub(crate) fn with_indices(self, known: Option<&KnownIndices>, spread: u32) -> anyhow::Result<Style> {
        let known = known.unwrap_or(if self.chart_file.is_some() { &KnownIndices::Top(0) } else { &KnownIndices::All });
        let indices = Arc::new(Indices::derive(&self.rules, *self.method.system()));
        let ranked = indices.ranked(&self.method, &self.chart, spread, self.limits.map(|it| it.1));
        let deviations = known.pick(ranked, &self.chart, &self.method, &indices)?;
        let is_usual = *known == KnownIndices::All && self.method.is_exact() && self.chart_file.is_none();
        let plays = (!is_usual).then(|| Arc::new(Plays::new(&self.chart, &deviations, &self.method)));
        let in_words = match (known, deviations.len()) {
            (_, 0) => "no indices".into(),
            (KnownIndices::All, _) => "all indices".into(),
            (KnownIndices::Top(_), 1) => "the best index".into(),
            (KnownIndices::Top(_), count) => format!("the best {count} indices"),
            (KnownIndices::Own(_), _) => format!("the indices in {known}"),
        };
        Ok(Style { index_plays: Some(IndexPlays { indices, deviations, plays, in_words }), ..self })
    }

    /// `None` for someone who knows no indices because they do not count.
    pub(crate) fn counter(&self, ramp: Ramp, spread: u32) -> Option<Counter> {
        let (IndexPlays { indices, plays, .. }, system) = (self.index_plays.as_ref()?, self.method.system());
        let edges = match ramp {
            Ramp::Kelly(_) if system.has_ace_side_count() => {
                Arc::new(Indices::derive(&self.rules, system.for_betting()))
            }
            _ => indices.clone(),
        };
        let betting = Betting { ramp, spread, sit_out_below: self.limits.map(|(_, leave)| leave) };
        let plays = plays.as_ref().unwrap_or(indices.by_count()).clone();
        let counter = Counter::new(&self.rules, edges, betting).counting(self.method.clone(), plays);
        Some(match self.limits {
            Some((enter, _)) => counter.entering_at(enter),
            None => counter,
        })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub(crate) fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    pub(crate) fn method(&self) -> &Arc<Method> {
        &self.method
    }

    pub(crate) fn limits(&self) -> Option<(f64, f64)> {
        self.limits
    }

    /// The most hands, and the count from which they are played.
    pub(crate) fn hands(&self) -> (u8, Option<f64>) {
        (self.hands, self.hands_from)
    }

    /// As a share of rounds.
    pub(crate) fn mistakes(&self) -> f64 {
        self.mistakes / 100.0
    }

    /// The indices that are known.
    pub(crate) fn deviations(&self) -> &[Deviation] {
        self.index_plays.as_ref().map_or(&[], |plays| &plays.deviations)
    }

    pub(crate) fn counting_in_words(&self) -> &str {
        &self.counting
    }

    /// Which rounds are played.
    pub(crate) fn entry_in_words(&self) -> String {
        match self.limits {
            None => "Plays every round".into(),
            Some((enter, leave)) if enter == leave => format!("Sits out below {}", count(leave)),
            Some((enter, leave)) => format!("Enters at {} and leaves below {}", count(enter), count(leave)),
        }
    }

    /// The system and how it is counted, and on a second line how the game is played.
    pub(crate) fn in_words(&self) -> String {
        let from = self.hands_from.map(|from| format!(" from {}", count(from))).unwrap_or_default();
        let parts = [
            Some(self.entry_in_words()),
            self.chart_file.as_ref().map(|file| format!("the chart in {file}")),
            self.index_plays.as_ref().map(|index_plays| index_plays.in_words.clone()),
            (self.hands > 1).then(|| format!("{} hands{from}", self.hands)),
            (self.mistakes > 0.0).then(|| format!("mistakes in {}% of rounds", self.mistakes)),
        ];
        format!("{}.\n{}.", self.counting, parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

/// How a count is kept: `by true counts floored from half decks`.
pub(crate) fn describe(system: &System, rules: &Rules, rounding: Rounding, estimate: DeckEstimate) -> String {
    let rounded = match rounding {
        Rounding::Floor => " floored",
        Rounding::Truncate => " truncated",
        Rounding::Round => " rounded",
        _ => "",
    };
    let kept = match (system.initial_count(rules.decks()), estimate) {
        (Some(start), _) => format!("by the running count, which starts at {}", count(start)),
        (None, DeckEstimate::Exact) => format!("by exact true counts{rounded}"),
        (None, _) => format!("by true counts{rounded} from {estimate} decks"),
    };
    if system.has_ace_side_count() { format!("{kept}, with an ace side count") } else { kept }
}
