//! A round that is over: what goes to the store, and what each player's record is told once it is there.

use blackjack_engine::{Outcome, Settlement};
use blackjack_strategy::trainer::Decision;

use super::game::Game;
use super::outbox::Outbox;
use super::people::People;
use super::person::Person;
use crate::model::stored::{Hand, Play, Round, Totals};
use crate::model::{Commit, News, Played, PlayerId, Spec};

const UNSAVED: &str = "The server could not save this round, so it does not count.";

/// The news of a round, held back until it is committed.
pub(super) struct Unpaid(Vec<(PlayerId, Played)>);

impl Unpaid {
    /// `None` unless a round is over. `mover` is the player whose command ended it.
    pub(super) fn of(
        spec: &Spec,
        mover: Option<PlayerId>,
        people: &mut People,
        game: &Game,
        out: &Outbox,
    ) -> Option<(Unpaid, Commit)> {
        let mut results = Vec::new();
        game.table().results(|result| results.push(result)).ok()?;
        let (mut unpaid, mut commit) = (Vec::new(), Commit { rounds: Vec::new(), must_wait: false });
        for person in people.all_mut() {
            let (id, decisions) = (person.id(), person.end_round());
            let for_standings = if spec.settings.hints { decisions.clone() } else { Vec::new() };
            let Some(round) = record(spec, person, decisions, &results, game) else { continue };
            let has_left = person.has_left() && !out.is_parting(id);
            let summary = (mover != Some(id) || has_left).then(|| summary(spec, &round, has_left));
            let played = Played {
                totals: Totals::of_lent_round(),
                decisions: for_standings,
                lent_round: None,
                summary,
                has_left,
            };
            if spec.lends_chips() {
                unpaid.push((id, Played { lent_round: Some(round), ..played }));
            } else {
                unpaid.push((id, Played { totals: Totals::of_round(&round), ..played }));
                commit.rounds.push((id, round));
                commit.must_wait |= person.is_account();
            }
        }
        Some((Unpaid(unpaid), commit))
    }

    /// Pays the round if it is stored, and otherwise makes it void.
    pub(super) fn settle(self, is_stored: bool, game: &mut Game, out: &mut Outbox) {
        for (id, played) in self.0 {
            let (round, has_left) = (game.table().round(), played.has_left);
            let void = || News::Void { round, reason: UNSAVED.into(), has_left };
            out.news(id, if is_stored { News::Played(Box::new(played)) } else { void() });
        }
        if !is_stored {
            out.changed();
        }
        game.end_round((!is_stored).then_some(UNSAVED), out).expect("no command comes between a commit and its answer");
    }
}

/// `None` for someone who had no cards. The store gives it its time.
fn record(
    spec: &Spec,
    person: &Person,
    decisions: Vec<Decision>,
    results: &[Settlement],
    game: &Game,
) -> Option<Round> {
    let theirs = || results.iter().filter(|result| result.player == person.slot());
    let is_insurance = |result: &&Settlement| result.outcome == Outcome::Insurance;
    let on_side = || game.table().side_results().filter(|result| result.player == person.slot());
    let hands = theirs().filter(|result| !is_insurance(result)).map(|result| {
        let held = &game.table().hands(result.seat)[usize::from(result.hand)];
        Hand {
            seat: result.seat.get(),
            cards: held.hand().cards().to_vec(),
            total: held.hand().total(),
            actions: game.actions_of(result.seat, result.hand),
            stake: held.stake(),
            outcome: result.outcome,
            net: result.net,
        }
    });
    let bets = || game.table().seats_of(person.slot()).filter_map(|seat| game.table().bet_on(seat));
    let (round, rules) = (game.table().round(), game.rules_text().clone());
    let side_bets = on_side().map(|result| (result.bet.name().into(), result.stake)).collect();
    theirs().next().map(|_| Round {
        play: Some(Play { round, rules, seats: bets().count() as u8, bets: bets().sum(), side_bets, decisions }),
        time: 0,
        table: spec.name.clone(),
        dealer: game.table().dealer().cards().to_vec(),
        dealer_total: game.table().dealer().total(),
        hands: hands.collect(),
        insurance: theirs().filter(is_insurance).map(|result| result.net).reduce(|a, b| a + b),
        net: theirs().map(|result| result.net).chain(on_side().map(|result| result.net)).sum(),
    })
}

fn summary(spec: &Spec, round: &Round, has_left: bool) -> String {
    let which = if has_left { "The round that you left" } else { "Your last round" };
    let chips = match (spec.rules.betting(), spec.is_practice()) {
        (false, _) => String::new(),
        (true, false) => format!(": {:+} chips", round.net),
        (true, true) => format!(": {:+} practice chips", round.net),
    };
    let hands = round.hands.iter().map(|hand| match hand.outcome {
        Outcome::Blackjack => "won with a blackjack".into(),
        Outcome::Win => format!("won with {}", hand.total),
        Outcome::Push => format!("tied with {}", hand.total),
        Outcome::Bust => format!("went bust with {}", hand.total),
        Outcome::Surrender => "surrendered".into(),
        Outcome::Lose | Outcome::Insurance => format!("lost with {}", hand.total),
    });
    let (table, hands, dealer) = (&spec.name, hands.collect::<Vec<_>>().join(" and "), round.dealer_total);
    format!("{which} at {table} is settled{chips}. You {hands}; the dealer had {dealer}.")
}
