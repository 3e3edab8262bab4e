//! Bets and plays, each the one that leaves the best [`Outlook`] once this round is settled.
//!
//! Everyone plays against one dealer, so their results go together. Once the dealer's ending is
//! given they are nearly independent, so every sum here is over those endings.

use blackjack_engine::{Action, Actions, Chips, HandStake, PlayerHand, Rules, View};

use super::forecast::{Count, Forecaster, Spread, card_chance, net};
use super::outlook::Outlook;
use super::{Contest, Rival};
use crate::odds::{Ending, Pool, VALUES, value_of};
use crate::{Chart, Values};

/// Bets are tried at this many even steps, besides those that just pass or just stay ahead of a rival.
const STEPS: u32 = 5;
/// The forecast is rough, so a smaller gain in the chance of surviving is no reason to leave the chart.
const WORTH_IT: f64 = 0.0007;
/// What staking everything is held to cost, as a share of the chance, for each later round that could be used instead.
const PATIENCE: f64 = 0.0023;
/// What a last bet gains, in the same measure, by leaving the chips to double it out of need.
const RESERVE: f64 = 0.08;

pub(super) fn bet(contest: &Contest, rules: &Rules, chart: &Chart) -> f64 {
    let (own, worlds) = (contest.chips.to_f64(), before_the_deal(rules, chart));
    let rivals = worlds.each_ref().map(|(_, nets)| {
        Outlook::new(contest, contest.rivals.iter().map(|rival| after_betting(contest, rival, nets)).collect())
    });
    let chance = |bet: f64| -> f64 {
        let each = worlds
            .iter()
            .zip(&rivals)
            .map(|((chance, nets), rivals)| chance * nets.mean_of(|net| rivals.chance(settled(own, bet, net))));
        each.sum::<f64>() * (1.0 + leaning(contest, bet) * bet / own.max(1.0))
    };
    let rated = bets_to_try(contest).into_iter().map(|bet| (bet, chance(bet)));
    rated.reduce(|best, next| if next.1 > best.1 + Values::TIE { next } else { best }).map_or(0.0, |(bet, _)| bet)
}

pub(super) fn act(contest: &Contest, view: &View, chart: &Chart) -> Action {
    let upcard = value_of(view.upcard);
    let forecaster = Forecaster::new(view.rules, chart, upcard);
    let chances = if view.actions == Actions::INSURANCE { Ending::chances } else { Ending::chances_in_play };
    let chances = chances(view.rules, upcard, &Pool::full(view.rules));
    let ends =
        |rival: &Rival| after_playing(rival.chips, rival.hands.iter().map(|hand| (hand, rival.has_played)), forecaster);
    let ends: Vec<_> = contest.rivals.iter().map(ends).collect();
    let rivals: [_; Ending::COUNT] =
        std::array::from_fn(|n| Outlook::new(contest, ends.iter().map(|ends| ends[n].clone()).collect()));
    let own = after_playing(contest.chips, contest.other_hands.iter().map(|(hand, done)| (hand, *done)), forecaster);
    let survives = |ending: usize, net: f64| {
        chances[ending] * own[ending].mean_of(|chips| rivals[ending].chance(chips + net * view.bet.to_f64()))
    };
    let by_total = |stake: HandStake| -> [f64; 23] {
        let net = |total, end| match if total == 21 && view.rules.player_21_wins() { 1.0 } else { net(total, end) } {
            won if won > 0.0 => won * f64::from(stake.bets()),
            lost => lost * f64::from(stake.paid()),
        };
        let sum = |total| Ending::ALL.iter().enumerate().map(|(n, &end)| survives(n, net(total, end))).sum();
        let low = sum(16);
        std::array::from_fn(|total| if total <= 16 { low } else { sum(total as u8) })
    };
    let (count, stood) = (Count::of(view.hand), by_total(view.stake));
    let values = Values::of(view.actions, |action| match action {
        Action::Hit => after_hitting(view.rules, count, &stood),
        Action::Double => {
            let doubled = by_total(view.stake.doubled(view.free().contains(Action::Double)));
            one_card(view.rules, count, |next| doubled[usize::from(next.total())])
        }
        Action::Split => {
            let each = forecaster.played(Count::default().with(value_of(view.hand.cards()[0])), true);
            each.iter().enumerate().map(|(n, nets)| nets.plus(nets, 1.0).mean_of(|net| survives(n, net))).sum()
        }
        Action::Surrender => {
            let is_caught = |end| end == Ending::Natural && !view.rules.surrenders_early(view.upcard.rank());
            Ending::ALL.iter().enumerate().map(|(n, &end)| survives(n, if is_caught(end) { -1.0 } else { -0.5 })).sum()
        }
        Action::Insure | Action::Decline => {
            let premium = if action == Action::Insure { 0.5 } else { 0.0 };
            let side_bet = |ending| if Ending::ALL[ending] == Ending::Natural { 2.0 * premium } else { -premium };
            let each = forecaster.played(count, false);
            each.iter().enumerate().map(|(n, nets)| nets.mean_of(|net| survives(n, net + side_bet(n)))).sum()
        }
        Action::Stand => stood[usize::from(count.total())],
    });
    let usual = chart.action(view);
    if values.get(usual).is_some_and(|value| value + WORTH_IT >= values.highest()) { usual } else { values.best() }
}

/// Makes up for what a forecast of one round, played by the chart, cannot see.
fn leaning(contest: &Contest, bet: f64) -> f64 {
    match contest.cut.rounds - 1 {
        0 if 2.0 * bet <= contest.chips.to_f64() => RESERVE,
        later => -PATIENCE * f64::from(later.min(15)),
    }
}

/// For each of the dealer's endings: its chance, and what a bet then wins.
fn before_the_deal(rules: &Rules, chart: &Chart) -> [(f64, Spread); Ending::COUNT] {
    let endings: Vec<_> = VALUES.map(|upcard| Ending::chances(rules, upcard, &Pool::full(rules))).collect();
    let nets: Vec<_> = VALUES.map(|up| Forecaster::new(rules, chart, up).played(Count::default(), false)).collect();
    std::array::from_fn(|ending| {
        let with = |upcard: usize| card_chance(rules, upcard) * endings[upcard][ending];
        let (chance, mut spread) = (VALUES.map(with).sum(), Spread::default());
        for upcard in VALUES.filter(|&upcard| with(upcard) > 0.0) {
            nets[upcard][ending].iter().for_each(|(net, also)| spread.add(net, also * with(upcard) / chance));
        }
        (chance, spread)
    })
}

/// The chips that a bet leaves, for someone who may lack those to double it.
fn settled(chips: f64, bet: f64, net: f64) -> f64 {
    chips + bet * if net.abs() == 2.0 && chips < 2.0 * bet { net / 2.0 } else { net }
}

/// A rival's chips at the end. One who has yet to bet most likely stakes about what the others do.
fn after_betting(contest: &Contest, rival: &Rival, nets: &Spread) -> Spread {
    let (chips, usual, highest) = (rival.chips.to_f64(), contest.usual_bet(), f64::from(contest.limits.max()));
    let usual = usual.min(chips / 2.0);
    let bets = match rival.bet {
        Some(bet) => vec![(bet.to_f64(), 1.0)],
        None if contest.cut.rounds > 1 => vec![(usual, 1.0)],
        None => {
            [0.2, 0.6, 1.0, 1.4, 1.8].map(|times| (times * usual, 0.19)).into_iter().chain([(highest, 0.05)]).collect()
        }
    };
    let mut ends = Spread::default();
    for (bet, chance) in bets {
        let bet = bet.clamp(contest.limits.min().into(), highest).min(chips);
        nets.iter().for_each(|(net, also)| ends.add(settled(chips, bet, net), chance * also));
    }
    ends
}

/// For each of the dealer's endings, a player's chips once these hands are settled. Each says whether it is final.
fn after_playing<'a>(
    chips: Chips,
    hands: impl Iterator<Item = (&'a PlayerHand, bool)>,
    forecaster: Forecaster,
) -> [Spread; Ending::COUNT] {
    let mut ends = Ending::ALL.map(|_| Spread::certain(chips.to_f64()));
    for (held, is_final) in hands {
        for (end, nets) in ends.iter_mut().zip(forecaster.held(held, is_final)) {
            let (paid, tokens, mut won) = (held.stake().to_f64(), held.tokens().to_f64(), Spread::default());
            nets.iter().for_each(|(net, chance)| won.add(paid * net + tokens * net.max(0.0), chance));
            *end = end.plus(&won, 1.0);
        }
    }
    ends
}

/// Legal bets, from the lowest up.
fn bets_to_try(contest: &Contest) -> Vec<f64> {
    let (own, lowest) = (contest.chips.to_f64(), f64::from(contest.limits.min()));
    let highest = own.floor().min(contest.limits.max().into());
    let mut bets: Vec<_> = (0..=STEPS).map(|step| highest * f64::from(step) / f64::from(STEPS)).collect();
    bets.push(own / 2.0);
    for rival in contest.rivals.iter().filter(|&r| contest.cut.rounds == 1 || Some(r) == contest.rival_to_beat()) {
        let (lead, theirs) = (own - rival.chips.to_f64(), rival.bet.map_or(0.0, Chips::to_f64));
        bets.extend([theirs - lead + 1.0, theirs + lead - 1.0, lead - 1.0, 1.0 - lead]);
    }
    bets.iter_mut().for_each(|bet| *bet = bet.floor().min(highest).max(lowest));
    bets.sort_by(f64::total_cmp);
    bets.dedup();
    bets
}

fn one_card(rules: &Rules, count: Count, then: impl Fn(Count) -> f64) -> f64 {
    VALUES.map(|value| card_chance(rules, value) * then(count.with(value))).sum()
}

/// The worth of one card and the best play after it, given the worth of standing on each total.
fn after_hitting(rules: &Rules, start: Count, stood: &[f64; 23]) -> f64 {
    let mut best = [0.0; Count::KINDS];
    let hit = |count, best: &[f64]| one_card(rules, count, |next| best.get(next.index()).copied().unwrap_or(stood[22]));
    for count in Count::all().rev() {
        let stand = stood[usize::from(count.total())];
        best[count.index()] = if count.total() == 21 { stand } else { stand.max(hit(count, &best)) };
    }
    hit(start, &best)
}
