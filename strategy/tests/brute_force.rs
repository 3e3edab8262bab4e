//! The exact odds against every way that a tiny shoe can fall, played through the engine.

use std::collections::BTreeMap;

use blackjack_engine::{
    Action, BetLimits, Chips, Event, HashShuffler, Phase, Purse, Rank, Rules, Table, Turn, WantedCard,
};
use blackjack_strategy::Situation;

fn ranks(text: &str) -> Vec<Rank> {
    text.chars().map(|rank| rank.to_string().parse::<WantedCard>().unwrap().rank()).collect()
}

fn counts(cards: &[Rank]) -> [u16; 10] {
    std::array::from_fn(|value| cards.iter().filter(|rank| usize::from(rank.value()) == value + 1).count() as u16)
}

struct Case {
    rules: Rules,
    upcard: Rank,
    /// With the hand and the upcard still in it.
    shoe: [u16; 10],
}

/// The top of the shoe, and the chance of it.
type World = (Vec<Rank>, f64);

enum Reached {
    NextCard,
    /// With the cards of the hand that is asked.
    Turn(Turn, Vec<Rank>),
    End(f64),
}

impl Case {
    fn replay(&self, cards: &[Rank], actions: &[Action]) -> Reached {
        let wanted = cards.iter().map(|&rank| rank.into()).collect();
        let mut table = Table::new(self.rules, BetLimits::default(), 1, HashShuffler::from_number(0), wanted);
        let (player, seat) = table.sit(Purse::new(Chips::whole(1000)), None).unwrap();
        let mut drawn = 0;
        let mut count = |event: Event<'_>| {
            drawn +=
                usize::from(matches!(event, Event::Card { .. } | Event::DealerCard { .. } | Event::FaceDown { .. }));
        };
        table.bet(player, None, 10, &mut count).unwrap();
        table.deal(&mut count).unwrap();
        if table.phase() == Phase::Insurance {
            table.act(seat, Action::Decline, &mut count).unwrap();
        }
        actions.iter().for_each(|&action| table.act(seat, action, &mut count).unwrap());
        match table.turn() {
            _ if drawn > cards.len() => Reached::NextCard,
            Some(turn) => {
                Reached::Turn(turn, table.view(turn).unwrap().hand.cards().iter().map(|c| c.rank()).collect())
            }
            None => {
                table.settle(&mut ()).unwrap();
                Reached::End((table.balance(player).to_f64() - 1000.0) / 10.0)
            }
        }
    }

    fn with_next_card(&self, (cards, chance): &World) -> Vec<World> {
        let left: Vec<_> = self.shoe.iter().zip(counts(cards)).map(|(held, drawn)| f64::from(held - drawn)).collect();
        let size: f64 = left.iter().sum();
        assert!(size > 0.0, "the shoe ran out");
        let possible = Rank::ALL.into_iter().zip(left).filter(|&(_, count)| count > 0.0);
        possible.map(|(rank, count)| ([cards.as_slice(), &[rank]].concat(), chance * count / size)).collect()
    }

    /// The net summed over the worlds, with each later choice made on the cards that are face up.
    fn value(&self, mut worlds: Vec<World>, actions: &[Action]) -> f64 {
        let (mut sum, mut turns) = (0.0, BTreeMap::new());
        while let Some(world) = worlds.pop() {
            match self.replay(&world.0, actions) {
                Reached::NextCard => worlds.extend(self.with_next_card(&world)),
                Reached::End(net) => sum += world.1 * net,
                Reached::Turn(turn, hand) => {
                    turns.entry(world.0[4..].to_vec()).or_insert((turn, hand, Vec::new())).2.push(world);
                }
            }
        }
        for (turn, hand, worlds) in turns.into_values() {
            let choices = if actions[0] == Action::Split {
                vec![self.as_unsplit(turn, &hand)]
            } else {
                turn.actions.iter().collect()
            };
            let values = choices.into_iter().map(|action| self.value(worlds.clone(), &[actions, &[action]].concat()));
            sum += values.fold(f64::NEG_INFINITY, f64::max);
        }
        sum
    }

    /// How CDZ- plays a split hand.
    fn as_unsplit(&self, turn: Turn, hand: &[Rank]) -> Action {
        if turn.actions.contains(Action::Split) {
            return Action::Split;
        }
        let values = Situation::dealt(&self.rules, hand, self.upcard, self.shoe).unwrap().values();
        let legal = values.iter().filter(|&(action, _)| turn.actions.contains(action));
        legal.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }
}

fn check(rules: &str, hand: &str, upcard: &str, rest: &str) {
    let case = Case {
        // The engine's shoe only supplies the cards that are asked for.
        rules: format!("casino decks=8 {rules}").parse().unwrap(),
        upcard: ranks(upcard)[0],
        shoe: counts(&ranks(&[hand, upcard, rest].concat())),
    };
    let cards = ranks(hand);
    let mut worlds = case.with_next_card(&(vec![cards[0], case.upcard, cards[1]], 1.0));
    worlds.retain(|world| matches!(case.replay(&world.0, &[]), Reached::Turn(..)));
    let asked: f64 = worlds.iter().map(|world| world.1).sum();
    let Reached::Turn(turn, _) = case.replay(&worlds[0].0, &[]) else { unreachable!() };

    let values = Situation::dealt(&case.rules, &cards, case.upcard, case.shoe).unwrap().values();
    assert!(values.iter().map(|(action, _)| action).eq(turn.actions.iter()));
    for (action, ours) in values.iter() {
        let played = case.value(worlds.clone(), &[action]) / asked;
        assert!((ours - played).abs() < 1e-12, "{rules}: {action} on {hand} v {upcard} is {played}, not {ours}");
    }
}

const DEALERS: [&str; 4] = ["", "soft17=stand", "peek=false", "peek=false insurance=false blackjack_pays=none"];

#[test]
fn unsplit_hands_match() {
    for rules in DEALERS {
        for upcard in ["A", "6", "T"] {
            for hand in ["T6", "A6", "65", "23"] {
                check(rules, hand, upcard, "AA24569TTT");
            }
        }
    }
}

#[test]
fn split_aces_match() {
    for rules in DEALERS {
        for upcard in ["A", "T"] {
            check(rules, "AA", upcard, "AA679TTTTT");
            check(&format!("{rules} resplit_aces=true"), "AA", upcard, "AAAA77TTTTTT");
            check(&format!("{rules} hit_split_aces=true"), "AA", upcard, "A5599TTTTTTT");
        }
    }
    check("hit_split_aces=true resplit_aces=true split_hands=3", "AA", "6", "AAA555TTTTTTTTTT");
}

#[test]
fn other_splits_match() {
    for hands in 2..=4 {
        check(&format!("split_hands={hands}"), "88", "6", "888833TTTTTTTT");
        check(&format!("split_hands={hands} peek=false"), "99", "T", "AA9999TTTTTT");
        check(&format!("split_hands={hands}"), "TT", "A", "AA8888TTTTTTT");
    }
    for doubling in ["double_after_split=false", "double=10-11", "double=none"] {
        check(&format!("split_hands=2 {doubling}"), "77", "6", "2347TTTTTTTT");
    }
}
