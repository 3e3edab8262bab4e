//! The request that makes a tournament.

use blackjack_engine::{BetLimits, Description, MAX_SEATS, Rules, WantedCard};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::create::checked;
use super::{Create, RuleChanges};
use crate::message::Settings;
use crate::{Code, Error, Name};

/// Make a tournament and enter it. Either of `cards` and `seed` makes it practice; `chips` does not.
// Numbers are unchecked here so that `plan` can refuse them with their range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateTournament {
    pub name: Option<Name>,
    /// It is open to this club's members alone, and counts toward its season.
    pub club: Option<Name>,
    /// Ask everyone at the sender's table to come. It takes that table's club, and its rules unless others are given.
    pub everyone: Option<bool>,
    pub rounds: Option<f64>,
    pub chips: Option<f64>,
    /// The rounds after which the lowest stack is out.
    pub eliminate: Option<Vec<f64>>,
    pub advance: Option<f64>,
    pub raise: Option<Vec<Raise>>,
    /// People may enter until this round ends.
    pub late_entry: Option<f64>,
    pub preset: Option<String>,
    pub rules: Option<RuleChanges>,
    pub min_bet: Option<f64>,
    pub max_bet: Option<f64>,
    pub seats: Option<f64>,
    pub turn_seconds: Option<f64>,
    pub bet_seconds: Option<f64>,
    pub private: Option<bool>,
    pub hints: Option<bool>,
    pub cards: Option<Vec<WantedCard>>,
    pub seed: Option<u64>,
}

/// From this round on, the lowest bet is this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Raise {
    pub round: u32,
    pub min_bet: u32,
}

const USUAL_ROUNDS: u32 = 15;
const MOST_ROUNDS: u32 = 100;
/// How long a stage goes on after an elimination that the usual length would not reach.
const CLOSING_ROUNDS: u32 = 5;
const USUAL_CHIPS: u32 = 1000;
const USUAL_ADVANCE: u8 = 2;

const ROUNDS: Description = Description::new("Rounds", "The most chips after this many rounds wins.")
    .keyed("rounds")
    .whole(1..=MOST_ROUNDS, "{} rounds")
    .at_lowest("1 round");
const CHIPS: Description = Description::new("Chips", "What everyone starts with, apart from their own balance.")
    .keyed("chips")
    .whole(1..=1000 * BetLimits::HIGHEST, "{} chips");
const ELIMINATE: Description =
    Description::new("Eliminations", "The lowest stack is out after each of these rounds, as in 5,10.")
        .keyed("eliminate");
const ADVANCE: Description =
    Description::new("Players who go on", "How many go on from each table, if there are several.")
        .keyed("advance")
        .whole(1..=MAX_SEATS as u32 - 1, "{} go on");

const RAISE: Description =
    Description::new("Rising bets", "Each is a round and the lowest bet from then on, as in 5:25,10:50.")
        .keyed("raise");
const LATE_ENTRY: Description = Description::new("Late entry", "People may enter until this round ends; 0 is none.")
    .keyed("late_entry")
    .whole(0..=MOST_ROUNDS - 1, "entry until round {}")
    .at_lowest("no late entry");

impl CreateTournament {
    /// The keys that a tournament has beyond a table's rules and settings.
    pub const FORMAT: &[Description] = &[ROUNDS, CHIPS, ELIMINATE, ADVANCE, RAISE, LATE_ENTRY];

    /// Checks every field, and fills in the defaults.
    pub fn plan(&self) -> Result<TournamentPlan, Error> {
        let refuse = |message: String| Err(Error::new(Code::BadRules, message));
        let table = self.table();
        let (rules, settings) = (table.rules()?, table.settings()?);
        if !rules.betting() {
            return refuse("A tournament is played for chips, so it needs a game with betting.".into());
        }
        if settings.seats < 2 {
            return refuse(format!("A tournament's tables need 2 to {MAX_SEATS} seats."));
        }
        let chips = checked(&CHIPS, self.chips, USUAL_CHIPS)? as u32;
        if chips < settings.min_bet {
            return refuse(format!("The chips ({chips}) must cover the lowest bet ({}).", settings.min_bet));
        }
        let advance = checked(&ADVANCE, self.advance, USUAL_ADVANCE.min(settings.seats - 1))? as u8;
        if advance >= settings.seats {
            return refuse(format!("Fewer must go on ({advance}) than a table has seats ({}).", settings.seats));
        }
        let eliminate = self.eliminations()?;
        let last = eliminate.last().copied().unwrap_or_default();
        let usual = if last > USUAL_ROUNDS { (last + CLOSING_ROUNDS).min(MOST_ROUNDS) } else { USUAL_ROUNDS };
        let rounds = checked(&ROUNDS, self.rounds, usual)? as u32;
        if last > rounds {
            return refuse(format!("Nobody can be eliminated after round {last}, since the last is round {rounds}."));
        }
        let (late_entry, first_cut) = (checked(&LATE_ENTRY, self.late_entry, 0)? as u32, eliminate.first());
        let first_cut = first_cut.copied().unwrap_or(rounds);
        if late_entry >= first_cut {
            return refuse(format!("Late entry must end before round {first_cut}, after which someone is out."));
        }
        let raise = self.raises(rounds, &settings)?;
        Ok(TournamentPlan { table, rules, settings, rounds, chips, eliminate, advance, raise, late_entry })
    }

    fn raises(&self, rounds: u32, settings: &Settings) -> Result<Vec<Raise>, Error> {
        let mut raises = self.raise.clone().unwrap_or_default();
        raises.sort_by_key(|raise| raise.round);
        let mut before = Raise { round: 1, min_bet: settings.min_bet };
        for &raise @ Raise { round, min_bet } in &raises {
            let fault = if round <= before.round || round > rounds {
                format!("The lowest bet can rise once in each round from 2 to {rounds}, and so not in round {round}.")
            } else if min_bet <= before.min_bet || min_bet > settings.max_bet {
                let (least, most) = (before.min_bet, settings.max_bet);
                format!("In round {round} the lowest bet must rise above {least}, and to no more than {most}.")
            } else {
                before = raise;
                continue;
            };
            return Err(Error::new(Code::BadRules, fault));
        }
        Ok(raises)
    }

    fn eliminations(&self) -> Result<Vec<u32>, Error> {
        let given = || self.eliminate.iter().flatten();
        if given().any(|round| round.fract() != 0.0 || !(1.0..=f64::from(MOST_ROUNDS)).contains(round)) {
            let message = format!("Eliminations come after whole rounds from 1 to {MOST_ROUNDS}, as in 5,10.");
            return Err(Error::new(Code::BadRules, message));
        }
        let mut rounds: Vec<u32> = given().map(|&round| round as u32).collect();
        rounds.sort_unstable();
        rounds.dedup();
        Ok(rounds)
    }

    fn table(&self) -> Create {
        let &CreateTournament { min_bet, max_bet, seats, turn_seconds, bet_seconds, private, hints, seed, .. } = self;
        Create {
            table: self.name.clone(),
            club: self.club.clone(),
            preset: self.preset.clone(),
            rules: self.rules.clone(),
            min_bet,
            max_bet,
            seats,
            turn_seconds,
            bet_seconds,
            private,
            hints: hints.or(Some(false)),
            cards: self.cards.clone(),
            seed,
            chips: None,
        }
    }
}

/// A tournament of the usual format, with a table's name, rules and settings.
impl From<Create> for CreateTournament {
    fn from(create: Create) -> CreateTournament {
        CreateTournament {
            name: create.table,
            club: create.club,
            chips: create.chips,
            preset: create.preset,
            rules: create.rules,
            min_bet: create.min_bet,
            max_bet: create.max_bet,
            seats: create.seats,
            turn_seconds: create.turn_seconds,
            bet_seconds: create.bet_seconds,
            private: create.private,
            hints: create.hints,
            cards: create.cards,
            seed: create.seed,
            ..CreateTournament::default()
        }
    }
}

/// A tournament that can be played, from [`CreateTournament::plan`].
#[derive(Clone, Debug, PartialEq)]
pub struct TournamentPlan {
    table: Create,
    rules: Rules,
    settings: Settings,
    rounds: u32,
    chips: u32,
    eliminate: Vec<u32>,
    advance: u8,
    raise: Vec<Raise>,
    late_entry: u32,
}

impl TournamentPlan {
    /// What makes each of its tables. Its `table` is the tournament's name, and it lends no `chips`.
    pub fn table(&self) -> &Create {
        &self.table
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn is_practice(&self) -> bool {
        self.table.is_practice()
    }

    /// The length of each stage.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// What everyone starts each stage with. It covers the lowest bet.
    pub fn chips(&self) -> u32 {
        self.chips
    }

    /// In rising order, and none after the last round.
    pub fn eliminate(&self) -> &[u32] {
        &self.eliminate
    }

    /// At least one, and fewer than a table's seats.
    pub fn advance(&self) -> u8 {
        self.advance
    }

    /// Both the rounds and the bets rise.
    pub fn raise(&self) -> &[Raise] {
        &self.raise
    }

    /// It ends before anyone can be out for having the lowest stack.
    pub fn late_entry(&self) -> u32 {
        self.late_entry
    }
}
