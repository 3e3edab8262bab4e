//! What a round is worth after each card, for each unit staked. An error here costs speed, but biases nothing.

use blackjack_engine::{Action, Actions, Hand, Rank, Rules};

use crate::Chart;
use crate::odds::{ACE, HandId, Holding, Pool, Solver, TEN, Terms, VALUES, completes_natural};
use crate::position::Position;

/// The ten values, and zeros to fill whole vectors.
pub(super) const LANES: usize = 12;
/// A number for each value of the next card.
pub(super) type ByCard = [f32; LANES];

const STATES: usize = 64;
const LONGEST: usize = 7;
const CLASSES: usize = STATES * (LONGEST + 1);
const STAND: Actions = Actions::NONE.with(Action::Stand);

/// What a chip on a hand is, since a token's estimates are not a bet's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Chip {
    Paid,
    Token,
}

/// Hands with one total, softness and number of cards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Class(usize);

impl Class {
    /// Two cards that make 21 after a split are classed as three, since they are no natural.
    #[inline(always)]
    pub(super) fn of(hand: &Hand, is_drawn_to: bool) -> Class {
        let cards = hand.size();
        Class::new(hand.total(), hand.is_soft(), cards + usize::from(is_drawn_to & (cards == 2) & (hand.total() == 21)))
    }

    #[inline(always)]
    fn new(total: u8, soft: bool, cards: usize) -> Class {
        Class(state(total, soft) + STATES * cards.min(LONGEST))
    }

    fn of_id(id: HandId) -> Class {
        Class::new(id.get().total, id.get().soft, id.get().size.into())
    }
}

#[inline(always)]
fn state(total: u8, soft: bool) -> usize {
    usize::from(total % 32) + 32 * usize::from(soft)
}

#[inline(always)]
pub(super) fn dealer_state(hand: &Hand) -> usize {
    state(hand.total(), hand.is_soft())
}

fn by_card(of: impl Fn(usize) -> f64) -> ByCard {
    std::array::from_fn(|value| if VALUES.contains(&value) { of(value) as f32 } else { 0.0 })
}

fn mean(row: &ByCard, shoe: &Pool) -> f64 {
    VALUES.map(|value| shoe.chance(value) * f64::from(row[value])).sum()
}

/// For one mix of cards.
#[derive(Debug)]
pub(super) struct Estimates {
    first: ByCard,
    /// By the player's first card.
    upcard: [ByCard; 10],
    against: [Against; 10],
    /// For each class, its place in `dealer`.
    payoffs: [u8; CLASSES],
    /// For each [`Chip`].
    dealer: Vec<[DealerPlay; 2]>,
}

/// The player's cards against one upcard.
#[derive(Debug)]
pub(super) struct Against {
    /// These two are by the hand's first card.
    second: [ByCard; 10],
    swing: [ByCard; 10],
    /// For each [`Chip`] that the rules have.
    later: Vec<Later>,
}

/// The cards that come after the deal.
#[derive(Debug)]
struct Later {
    /// By the hand's first card.
    split: [ByCard; 10],
    /// By class: after a hit, and after a double.
    draws: Box<[[ByCard; 2]]>,
}

/// The dealer's cards against hands that are paid alike.
#[derive(Debug)]
pub(super) struct DealerPlay {
    /// By the upcard. Where the dealer peeks, a natural counts 0.
    hole: [ByCard; 10],
    draws: [ByCard; STATES],
}

/// What standing returns against a dealer's 17 to 26, and a natural.
#[derive(Clone, Copy, PartialEq)]
struct Payoff {
    totals: [f64; 10],
    natural: f64,
}

impl Estimates {
    /// For each shoe, played by its chart.
    pub(super) fn at<const N: usize>(rules: &Rules, shoes: [(Pool, &Chart); N]) -> [Estimates; N] {
        let (payoffs, places) = Payoff::by_class(rules);
        let against_natural = |hand| payoffs[usize::from(places[Class::of_id(hand).0])].natural;
        shoes.map(|(shoe, chart)| {
            let against = std::array::from_fn(|upcard| Against::new(rules, &shoe, chart, upcard, against_natural));
            let against: [Against; 10] = against;
            let upcard = std::array::from_fn(|first| by_card(|upcard| mean(&against[upcard].second[first], &shoe)));
            let dealer =
                payoffs.iter().map(|&it| [it, it.for_token()].map(|it| DealerPlay::new(rules, &shoe, &it))).collect();
            Estimates { first: by_card(|first| mean(&upcard[first], &shoe)), upcard, against, payoffs: places, dealer }
        })
    }

    #[inline(always)]
    pub(super) fn first(&self) -> &ByCard {
        &self.first
    }

    #[inline(always)]
    pub(super) fn upcard(&self, first: usize) -> &ByCard {
        &self.upcard[first]
    }

    #[inline(always)]
    pub(super) fn against(&self, upcard: usize) -> &Against {
        &self.against[upcard]
    }

    #[inline(always)]
    pub(super) fn dealer(&self, class: Class, chip: Chip) -> &DealerPlay {
        &self.dealer[usize::from(self.payoffs[class.0 % CLASSES])][chip as usize]
    }
}

impl Against {
    fn new(
        rules: &Rules,
        shoe: &Pool,
        chart: &Chart,
        upcard: usize,
        against_natural: impl Fn(HandId) -> f64,
    ) -> Against {
        let pool = shoe.without_one(upcard);
        let (solver, terms) = (Solver::playing(chart, rules, upcard, pool), Terms::unsplit(rules));
        let with_token = (rules.free_doubles() || rules.free_splits()).then(|| Terms::token(rules));
        let later: Vec<_> =
            [terms].into_iter().chain(with_token).map(|it| Later::new(rules, &solver, &pool, it)).collect();

        // As dealt, and what a natural would change, if a peek is to find it.
        let opening = |first: usize, second: usize| {
            let hand = two(first, second);
            let holding = Holding::new(hand, terms);
            let action = choice(&solver, &holding, holding.actions(rules));
            let played = solver.natural(hand).unwrap_or_else(|| match action {
                Action::Split => {
                    let added = &later[usize::from(hand.get().is_free(action, rules))];
                    mean(&later[0].split[first], &pool) + mean(&added.split[first], &pool)
                }
                _ => value(&solver, &holding, action),
            });
            let is_peeked = rules.peek() && completes_natural(upcard).is_some();
            let swing = if is_peeked { against_natural(hand) - played } else { 0.0 };
            let escapes = action == Action::Surrender && rules.surrenders_early(Rank::ALL[upcard]);
            let chance = if escapes { 0.0 } else { pool.without(&hand.get().cards).chance_of_natural(upcard) };
            (played + chance * swing, swing)
        };
        let second = std::array::from_fn(|first| by_card(|second| opening(first, second).0));
        let swing = std::array::from_fn(|first| by_card(|second| opening(first, second).1));
        Against { second, swing, later }
    }

    #[inline(always)]
    pub(super) fn second(&self, first: usize) -> &ByCard {
        &self.second[first]
    }

    #[inline(always)]
    pub(super) fn swing(&self, first: usize) -> &ByCard {
        &self.swing[first]
    }

    #[inline(always)]
    pub(super) fn after_split(&self, first: usize, chip: Chip) -> &ByCard {
        &self.later[chip as usize].split[first]
    }

    #[inline(always)]
    pub(super) fn after_draw(&self, class: Class, is_doubling: bool, chip: Chip) -> &ByCard {
        &self.later[chip as usize].draws[class.0][usize::from(is_doubling)]
    }
}

fn two(first: usize, second: usize) -> HandId {
    HandId::of([first, second]).unwrap_or(HandId::EMPTY)
}

fn choice(solver: &Solver, holding: &Holding, legal: Actions) -> Action {
    solver.by_chart(holding, legal).unwrap_or(Action::Stand)
}

fn value(solver: &Solver, holding: &Holding, action: Action) -> f64 {
    solver.values(holding, Actions::NONE.with(action), 0).highest()
}

impl Later {
    fn new(rules: &Rules, solver: &Solver, pool: &Pool, terms: Terms) -> Later {
        let played = |holding: Holding| value(solver, &holding, choice(solver, &holding, holding.later_actions(rules)));
        // For each class: one of its hands, how many it has, and their values after a hit and after a double.
        let mut classes = vec![(HandId::EMPTY, 0.0, [0.0; 2]); CLASSES];
        for &hand in solver.hands().iter().filter(|hand| hand.get().size >= 2) {
            let (example, count, sums) = &mut classes[Class::of_id(hand).0];
            let holding = Holding::new(hand, terms);
            let doubled = match rules.has_turn_after_double() {
                true => played(Holding { doubles: 1, ..holding }) / 2.0,
                false => value(solver, &Holding::new(hand, Terms { has_bonus: false, ..terms }), Action::Stand),
            };
            (*example, *count, *sums) = (hand, *count + 1.0, [sums[0] + played(holding), sums[1] + doubled]);
        }
        let bust = if terms.is_token { 0.0 } else { -1.0 };
        let after = |hand: HandId, way: usize| {
            let class = |card: usize| hand.get().next[card].map(|next| classes[Class::of_id(next).0]);
            by_card(|card| class(card).map_or(bust, |(_, count, sums)| sums[way] / f64::max(count, 1.0)))
        };
        let draws = classes.iter().map(|&(hand, ..)| [after(hand, 0), after(hand, 1)]).collect();

        // Solving a split exactly would take longer than all the rest, and twice one hand's value is near enough.
        let split_row = |first: usize, again: Option<f64>| {
            by_card(|second| {
                let (holding, plays) =
                    (Holding::new(two(first, second), terms), first != ACE || rules.hit_split_aces());
                let may = STAND
                    .with_if(Action::Hit, plays)
                    .with_if(Action::Double, plays && rules.double_after_split())
                    .with_if(Action::Split, again.is_some());
                match choice(solver, &holding, holding.actions(rules).and(may)) {
                    Action::Split => again.unwrap_or_default(),
                    action => value(solver, &holding, action),
                }
            })
        };
        let split = std::array::from_fn(|first| {
            let may_resplit = rules.split_hands() > 2 && (first != ACE || rules.resplit_aces());
            split_row(first, may_resplit.then(|| 2.0 * mean(&split_row(first, None), pool)))
        });
        Later { split, draws }
    }
}

impl DealerPlay {
    /// As if no card that the dealer draws changed the chances of the next.
    fn new(rules: &Rules, shoe: &Pool, payoff: &Payoff) -> DealerPlay {
        let shown = |hard: u8, has_ace: bool| if has_ace && hard <= 11 { (hard + 10, true) } else { (hard, false) };
        // By the hard total, and whether there is an ace.
        let mut values = [[0.0; 2]; 27];
        let mut draws = [[0.0; LANES]; STATES];
        let next = |values: &[[f64; 2]; 27], hard: u8, has_ace: bool| {
            by_card(|card| values[usize::from(hard) + card + 1][usize::from(has_ace || card == ACE)])
        };
        for (hard, has_ace) in (2..=26).rev().flat_map(|hard| [(hard, false), (hard, true)]) {
            let (total, soft) = shown(hard, has_ace);
            values[usize::from(hard)][usize::from(has_ace)] = if rules.dealer_hits(total, soft) {
                draws[state(total, soft)] = next(&values, hard, has_ace);
                mean(&draws[state(total, soft)], shoe)
            } else {
                payoff.totals[usize::from(total - 17)]
            };
        }
        let hole = std::array::from_fn(|upcard| {
            let mut row = next(&values, upcard as u8 + 1, upcard == ACE);
            if let Some(card) = completes_natural(upcard) {
                row[card] = if rules.peek() { 0.0 } else { payoff.natural as f32 };
            }
            row
        });
        DealerPlay { hole, draws }
    }

    #[inline(always)]
    pub(super) fn hole(&self, upcard: usize) -> &ByCard {
        &self.hole[upcard]
    }

    #[inline(always)]
    pub(super) fn draw(&self, state: usize) -> &ByCard {
        &self.draws[state % STATES]
    }
}

impl Payoff {
    const BUST: Payoff = Payoff { totals: [-1.0; 10], natural: -1.0 };

    fn for_token(self) -> Payoff {
        Payoff { totals: self.totals.map(|net| net.max(0.0)), natural: self.natural.max(0.0) }
    }

    /// The payoffs that differ, and each class's place among them.
    fn by_class(rules: &Rules) -> (Vec<Payoff>, [u8; CLASSES]) {
        let rules = rules.with([("peek", "false")]).unwrap_or(*rules);
        let (mut payoffs, mut places) = (vec![Payoff::BUST], [0; CLASSES]);
        for (total, cards) in (16..=21).flat_map(|total| (2..=LONGEST).map(move |cards| (total, cards))) {
            let hand = HandId::all().find(|hand| (hand.get().total, usize::from(hand.get().size)) == (total, cards));
            let Some(payoff) = hand.map(|hand| Payoff::of(&rules, hand)) else { continue };
            let place = payoffs.iter().position(|known| *known == payoff).unwrap_or_else(|| {
                payoffs.push(payoff);
                payoffs.len() - 1
            });
            for total in if total == 16 { 2 } else { total }..=total {
                [false, true].into_iter().for_each(|soft| places[Class::new(total, soft, cards).0] = place as u8);
            }
        }
        (payoffs, places)
    }

    /// Asks the solver about shoes of one value, which leave the dealer a single way to end.
    fn of(rules: &Rules, hand: HandId) -> Payoff {
        let stand = |upcard: u8, rest: usize| {
            let left = Pool::new(std::array::from_fn(|value| if value == rest { 64.0 } else { 0.0 }));
            let value = Position::new(rules, hand, usize::from(upcard - 1), STAND, 0, left).values().highest();
            (value * 1e6).round() / 1e6
        };
        let totals = [7, 8, 9, 10, 7, 2, 3, 4, 5, 6];
        let totals = std::array::from_fn(|place| stand(totals[place], if place == 21 - 17 { 6 } else { TEN }));
        Payoff { totals, natural: stand(1, TEN) }
    }
}
