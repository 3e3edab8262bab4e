//! Why a play is best, in sentences and in the numbers behind them.

use blackjack_engine::twentyone::{BUST_COST, cost};
use blackjack_engine::{Action, Card, Unseen};

use super::words::{self, doing_at, percent};
use crate::odds::{Ending, HandId, Pool, VALUES, value_of};
use crate::position::{Chances, Position};
use crate::{Row, Values, twentyone};

/// Choices within a hundredth of the bet are too close to matter, as are those within a tenth of a point.
const CLOSE: f64 = 0.01;
const CLOSE_IN_POINTS: f64 = 0.1;
const TOO_CLOSE: &str = ", so it is too close to matter";

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub best: Action,
    /// Two or three sentences.
    pub text: String,
    /// Whether the two choices that the text compares are too close to matter.
    pub close: bool,
    /// The chance that one more card busts the hand.
    pub bust: f64,
    /// `None` in Twenty-One.
    pub dealer: Option<DealerOdds>,
    /// For each of stand, hit, double and surrender that is legal; none in Twenty-One.
    pub chances: Vec<(Action, Chances)>,
    /// In opening bets; in Twenty-One, in points.
    pub values: Values,
    /// Whether the hand has doubled, which makes a surrender a rescue.
    pub doubled: bool,
}

/// How the dealer ends if the player takes no card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealerOdds {
    chances: [f64; Ending::COUNT],
    pushes_22: bool,
}

impl DealerOdds {
    /// The chances of `17` to `21`, `blackjack`, `bust` and, where it pushes, `22`.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        ["17", "18", "19", "20", "21", "blackjack", "bust"]
            .into_iter()
            .chain(self.pushes_22.then_some("22"))
            .zip(self.chances)
    }

    pub fn blackjack(&self) -> f64 {
        self.chances[5]
    }

    pub fn bust(&self) -> f64 {
        self.chances[6]
    }
}

/// Sets `best` beside another play that was `taken`, or else the next best, and ends with the sentence `advice`.
pub(super) fn explain(position: &Position, best: Action, taken: Option<Action>, advice: &str) -> Explanation {
    let dealer = DealerOdds { chances: position.dealer(), pushes_22: position.rules().push_22() };
    let (values, bust) = (position.values(), position.bust());
    let others = || values.iter().filter(|&(action, _)| action != best);
    let next = others().find(|&(action, _)| Some(action) == taken).or(others().max_by(|a, b| a.1.total_cmp(&b.1)));
    let value = values.get(best).unwrap_or_default();
    let close = next.is_some_and(|(_, other)| (value - other).abs() < CLOSE);
    let remark = match next {
        _ if close => TOO_CLOSE,
        Some((_, other)) if other > value => ", so these very cards are an exception",
        _ => "",
    };

    let chances = position.chances();
    let worth = |action, value| {
        let how_often =
            chances.iter().find(|(known, _)| *known == action && action != Action::Surrender).map(|(_, chances)| {
                // A token costs nothing to lose.
                let is_costless =
                    position.holding().terms.is_token && (action != Action::Double || position.free().contains(action));
                let cost = if is_costless { ", at no cost" } else { "" };
                format!(" (it wins {} of hands and loses {}{cost})", percent(chances.win), percent(chances.lose))
            });
        format!("{} {}{}", doing_at(position, action), gain(value), how_often.unwrap_or_default())
    };
    let instead = next.map(|(action, value)| format!(", while {}", worth(action, value))).unwrap_or_default();
    let risks = risks(position, &dealer, bust);
    let text = format!("{risks} For each 100 chips bet, {}{instead}{remark}. {advice}", worth(best, value));
    Explanation { best, text, close, bust, dealer: Some(dealer), chances, values, doubled: position.is_doubled() }
}

fn risks(position: &Position, dealer: &DealerOdds, bust: f64) -> String {
    if position.is_insurance() {
        let hidden = percent(dealer.blackjack());
        return format!(
            "Insurance pays only if the ace hides a ten over a third of the time, and here that is {hidden}."
        );
    }
    let hand = words::hand(Row::of(position.hand()));
    let own = match bust {
        _ if position.hand().get().total == 21 => "you have 21".into(),
        _ if position.is_finished() => "you have a Charlie".into(),
        _ if position.is_doubled() && !position.actions().contains(Action::Double) => {
            format!("your doubled {hand} takes no more cards")
        }
        0.0 => format!("no card can bust your {hand}"),
        _ => format!("your {hand} busts on {} of hits", percent(bust)),
    };
    let (upcard, busts) = (words::a_card(position.upcard()), percent(dealer.bust()));
    if position.may_surrender_early() {
        let natural = percent(dealer.blackjack());
        return format!(
            "With {upcard} showing the dealer has blackjack {natural} of the time, which early surrender escapes, and {own}."
        );
    }
    let pushes = if dealer.pushes_22 {
        format!(" and pushes with 22 another {}", percent(dealer.chances[7]))
    } else {
        String::new()
    };
    format!("With {upcard} showing the dealer busts {busts} of the time{pushes}, and {own}.")
}

fn gain(value: f64) -> String {
    match 100.0 * value {
        chips if chips.abs() < 0.05 => "breaks even".into(),
        chips => format!("{} {:.1}", if chips > 0.0 { "gains" } else { "loses" }, chips.abs()),
    }
}

/// Explains a hand of Twenty-One.
pub fn why_twenty_one(cards: &[Card]) -> Explanation {
    let values = twentyone::values(cards);
    let [hit, stand] = [Action::Hit, Action::Stand].map(|action| -values.get(action).unwrap_or_default());
    let close = (hit - stand).abs() < CLOSE_IN_POINTS;
    let (bust, text) = match HandId::of(cards.iter().map(|&card| value_of(card))).map(HandId::get) {
        None => (1.0, format!("That hand is bust. It costs {BUST_COST} points, and has no choice left.")),
        Some(hand) => {
            let left = Pool::new(Unseen::full(1).counts()).without(&hand.cards);
            let bust = VALUES.filter(|&value| hand.next[value].is_none()).fold(0.0, |sum, v| sum + left.chance(v));
            let risk = match bust {
                0.0 => format!("No card can bust your {}.", hand.total),
                _ => format!(
                    "Your {} busts on {} of hits, and a bust costs {BUST_COST} points.",
                    hand.total,
                    percent(bust)
                ),
            };
            let (kept, remark) = (cost(hand.total), if close { TOO_CLOSE } else { "" });
            let points = if kept == 1 { "point" } else { "points" };
            let worth = format!("Standing costs {kept} {points}, and hitting costs {hit:.1} on average{remark}.");
            (bust, format!("{risk} {worth} {}", twenty_one_advice(hand.total, hand.soft, values.best())))
        }
    };
    Explanation { best: values.best(), text, close, bust, dealer: None, chances: Vec::new(), values, doubled: false }
}

fn twenty_one_advice(total: u8, soft: bool, best: Action) -> String {
    let (kind, stand_from) = if soft { ("soft", 17) } else { ("hard", 12) };
    let usual = (total >= stand_from) == (best == Action::Stand);
    let exception = if usual { String::new() } else { format!(", but with these very cards, {best}") };
    format!("As a rule, hit a {kind} total below {stand_from} and stand from there up{exception}.")
}
