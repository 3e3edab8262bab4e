//! The exact odds against every way that a tiny shoe can fall, played through the engine.

use std::collections::BTreeMap;

use blackjack_engine::{
    Action, Actions, BetLimits, Card, Chips, Event, HashShuffler, Phase, Purse, Rank, Rules, SideBet, Table, Turn,
    WantedCard,
};
use blackjack_strategy::trainer::{Coach, Level};
use blackjack_strategy::{Playbook, Situation, side_bets};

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

impl Case {
    fn asks_surrender_first(&self) -> bool {
        self.rules.peek() && self.rules.surrenders_early(self.upcard)
    }
}

/// The top of the shoe, and the chance of it.
type World = (Vec<Rank>, f64);

enum Reached {
    NextCard,
    /// With the cards of the hand that is asked.
    Turn(Turn, Vec<Rank>),
    End(End),
}

#[derive(Clone)]
struct End {
    net: f64,
    /// As an explanation names it.
    dealer: String,
    bust: bool,
}

/// The sum over some ends, each with its chance.
fn sum(ends: &[(f64, End)], of: impl Fn(&End) -> f64) -> f64 {
    ends.iter().map(|(chance, end)| chance * of(end)).sum()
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
        let surrenders = actions.first() == Some(&Action::Surrender);
        while let Some(offer) = table.turn().filter(|turn| turn.actions.contains(Action::Decline)) {
            let accepts = surrenders && offer.actions == Actions::EARLY_SURRENDER;
            table.act(seat, if accepts { Action::Surrender } else { Action::Decline }, &mut count).unwrap();
        }
        // An action that was chosen before the peek may never be asked for.
        if table.phase() != Phase::Over {
            actions.iter().for_each(|&action| table.act(seat, action, &mut count).unwrap());
        }
        match table.turn() {
            _ if drawn > cards.len() => Reached::NextCard,
            Some(turn) => {
                Reached::Turn(turn, table.view(turn).unwrap().hand.cards().iter().map(|c| c.rank()).collect())
            }
            None => {
                let dealer = match (table.dealer().total(), table.dealer().cards().len()) {
                    (21, 2) if self.rules.has_naturals() => "blackjack".into(),
                    (22.., _) => "bust".into(),
                    (total, _) => total.to_string(),
                };
                let bust = table.hands(seat)[0].hand().is_bust();
                table.settle(&mut ()).unwrap();
                Reached::End(End { net: (table.balance(player).to_f64() - 1000.0) / 10.0, dealer, bust })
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

    /// How the worlds end, with each later choice made on the cards that are face up.
    fn ends(&self, mut worlds: Vec<World>, actions: &[Action]) -> Vec<(f64, End)> {
        let (mut ends, mut turns) = (Vec::new(), BTreeMap::new());
        while let Some(world) = worlds.pop() {
            match self.replay(&world.0, actions) {
                Reached::NextCard => worlds.extend(self.with_next_card(&world)),
                Reached::End(end) => ends.push((world.1, end)),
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
            let each = choices.into_iter().map(|action| self.ends(worlds.clone(), &[actions, &[action]].concat()));
            // Of equals the later is taken, which is to stand.
            let gains = |ends: &[_], over: &[_]| sum(ends, |end| end.net) > sum(over, |end| end.net) + 1e-14;
            ends.extend(each.reduce(|best, next| if gains(&best, &next) { best } else { next }).unwrap());
        }
        ends
    }

    /// How CDZ- plays a split hand.
    fn as_unsplit(&self, turn: Turn, hand: &[Rank]) -> Action {
        if turn.actions.contains(Action::Split) {
            return Action::Split;
        }
        let doubles_later = self.rules.double_after_hit() && self.rules.double_after_split();
        let rules =
            self.rules.with([("double_after_hit", doubles_later.to_string()), ("surrender", "no".into())]).unwrap();
        let values = Situation::dealt(&rules, hand, self.upcard, self.shoe).unwrap().values();
        let legal = values.iter().filter(|&(action, _)| turn.actions.contains(action));
        legal.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }
}

fn book(rules: &str) -> Playbook {
    // The engine's shoe only supplies the cards that are asked for.
    Playbook::new(format!("casino decks=8 {rules}").parse().unwrap())
}

fn check(rules: &str, hand: &str, upcard: &str, rest: &str) {
    check_with(&book(rules), false, hand, upcard, rest);
}

fn check_with(book: &Playbook, explained: bool, hand: &str, upcard: &str, rest: &str) {
    let rules = *book.rules();
    let case = Case { rules, upcard: ranks(upcard)[0], shoe: counts(&ranks(&[hand, upcard, rest].concat())) };
    let cards = ranks(hand);
    let mut worlds = case.with_next_card(&(vec![cards[0], case.upcard, cards[1]], 1.0));
    let turn_in =
        |world: &World| if let Reached::Turn(turn, _) = case.replay(&world.0, &[]) { Some(turn) } else { None };
    let actions =
        worlds.iter().find_map(turn_in).unwrap().actions.with_if(Action::Surrender, case.asks_surrender_first());
    worlds.retain(|world| case.asks_surrender_first() || turn_in(world).is_some());
    let asked: f64 = worlds.iter().map(|world| world.1).sum();

    let situation = Situation::dealt(&case.rules, &cards, case.upcard, case.shoe).unwrap();
    let (values, why) = (situation.values(), explained.then(|| Coach::new(book, Level::Exact).why(&situation, None)));
    assert!(values.iter().map(|(action, _)| action).eq(actions.iter()));
    for (action, value) in values.iter() {
        let ends = case.ends(worlds.clone(), &[action]);
        let agree = |what: &str, ours: f64, of: &dyn Fn(&End) -> f64| {
            let played = sum(&ends, of) / asked;
            assert!((ours - played).abs() < 1e-12, "{rules}: {action} {hand} v {upcard}: {what} {played}, not {ours}");
        };
        agree("value", value, &|end| end.net);
        let Some(why) = why.as_ref().filter(|_| action <= Action::Double) else { continue };
        let chances = why.chances.iter().find(|(known, _)| *known == action).unwrap().1;
        agree("win", chances.win, &|end| f64::from(end.net > 0.0));
        agree("push", chances.push, &|end| f64::from(end.net == 0.0));
        agree("lose", chances.lose, &|end| f64::from(end.net < 0.0));
        if action == Action::Double && !case.asks_surrender_first() {
            agree("bust", why.bust, &|end| f64::from(end.bust));
        } else if action == Action::Stand {
            why.dealer.unwrap().iter().for_each(|(name, ours)| agree(name, ours, &|end| f64::from(end.dealer == name)));
        }
    }
}

const DEALERS: [&str; 4] = ["", "soft17=stand", "peek=false", "peek=false insurance=false blackjack_pays=none"];

#[test]
fn unsplit_hands_and_their_explanations_match() {
    for book in DEALERS.map(book) {
        for upcard in ["A", "6", "T"] {
            for hand in ["T6", "A6", "65", "23"] {
                check_with(&book, true, hand, upcard, "AA24569TTT");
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

/// Insurance is off where it would follow an early surrender, since these players always decline it.
const SURRENDERS: [&str; 7] =
    ["es insurance=false", "es10", "enhc ls", "enhc es10", "enhc obo ls", "enhc obo es", "enhc obo ns"];

#[test]
fn each_kind_of_surrender_and_original_bets_only_match() {
    for book in SURRENDERS.map(book) {
        for upcard in ["A", "6", "T"] {
            for hand in ["T6", "65"] {
                check_with(&book, true, hand, upcard, "AA24569TTT");
            }
        }
        check_with(&book, false, "88", "T", "AA38TTTTTTTT");
        check_with(&book, false, "88", "A", "338TTTTTTTT");
    }
}

#[test]
fn charlies_and_later_doubles_match() {
    for rules in ["charlie=5", "charlie=6", "charlie=7", "double_after_hit=true", "double_after_hit=true charlie=5"] {
        for book in ["", "enhc", "enhc obo d9"].map(|dealer| book(&format!("{rules} {dealer}"))) {
            for (hand, upcard) in [("23", "T"), ("A2", "6"), ("24", "A")] {
                check_with(&book, true, hand, upcard, "AA22339TTT");
            }
        }
        for doubling in ["das", "ndas"] {
            check(&format!("{rules} {doubling} split_hands=2"), "22", "6", "A234TTTTTTTTT");
        }
    }
}

#[test]
fn side_bets_match() {
    let shoe = "Qh Qh Qh Qd Qs Kh As 9s 2s 3d".split(' ').map(|card| card.parse::<Card>().unwrap()).collect::<Vec<_>>();
    let counts = Vec::from_iter(Card::deck().map(|card| shoe.iter().filter(|&&held| held == card).count() as u16));
    for dealer in DEALERS {
        let rules: Rules = format!("{dealer} side_pairs=true side_poker=true side_twenty=true").parse().unwrap();
        let orders = (0..10_000usize).map(|number| [1, 10, 100, 1000].map(|place| number / place % 10));
        let (mut nets, mut deals) = (BTreeMap::<SideBet, Chips>::new(), 0.0);
        for order in orders.filter(|order| (1..4).all(|place| !order[..place].contains(&order[place]))) {
            let wanted = order.map(|place| shoe[place].into()).to_vec();
            let mut table = Table::new(rules, BetLimits::default(), 1, HashShuffler::from_number(0), wanted);
            let (player, seat) = table.sit(Purse::new(Chips::whole(1000)), None).unwrap();
            SideBet::all().for_each(|bet| table.side_bet(player, None, bet, 1, &mut ()).unwrap());
            table.bet(player, None, 10, &mut ()).and_then(|()| table.deal(&mut ())).unwrap();
            while let Some(turn) = table.turn() {
                let action = if turn.actions.contains(Action::Split) { Action::Split } else { turn.default_action() };
                table.act(seat, action, &mut ()).unwrap();
            }
            table.side_results().for_each(|result| *nets.entry(result.bet).or_default() += result.net);
            deals += 1.0;
        }
        for bet in SideBet::all() {
            let ours = side_bets::return_percent_from(bet, &rules, counts.as_slice().try_into().unwrap());
            let played = 100.0 * nets[&bet].to_f64() / deals;
            assert!((ours - played).abs() < 1e-9, "{rules}: {bet} returns {played}, not {ours}");
        }
    }
}
