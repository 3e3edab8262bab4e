//! The exact odds against every way that a tiny shoe can fall, played through the engine.

use std::collections::BTreeMap;

use blackjack_engine::{
    Action, Actions, BetLimits, Card, Chips, Event, HandStake, HashShuffler, Phase, Purse, Rules, RunSuits, SideBet,
    Table, Turn, WantedCard,
};
use blackjack_strategy::trainer::{Coach, Level};
use blackjack_strategy::{Playbook, Situation, side_bets};

/// A character for each rank, and then a small letter for its suit if that matters.
fn cards(text: &str) -> Vec<WantedCard> {
    let each = text.as_bytes().chunk_by(|_, next| next.is_ascii_lowercase());
    each.map(|card| str::from_utf8(card).unwrap().parse().unwrap()).collect()
}

fn counts(cards: &[WantedCard]) -> [u16; 10] {
    std::array::from_fn(|value| {
        cards.iter().filter(|card| usize::from(card.rank().value()) == value + 1).count() as u16
    })
}

struct Case {
    rules: Rules,
    upcard: WantedCard,
    /// With the hand and the upcard still in it.
    shoe: Vec<WantedCard>,
}

impl Case {
    fn asks_surrender_first(&self) -> bool {
        self.rules.peek() && self.rules.surrenders_early(self.upcard.rank())
    }

    fn without(&self, cards: &[WantedCard]) -> Vec<WantedCard> {
        let mut left = self.shoe.clone();
        cards.iter().for_each(|card| _ = left.remove(left.iter().position(|held| held == card).unwrap()));
        left
    }

    fn situation(&self, rules: &Rules, hand: &[WantedCard]) -> Situation {
        let mut suits = RunSuits::default();
        for card in self.without(&[hand, &[self.upcard]].concat()).into_iter().filter_map(WantedCard::card) {
            suits[usize::from(card.value() - 6)][card.suit() as usize] += 1;
        }
        Situation::dealt(rules, hand, self.upcard.rank(), counts(&self.shoe)).unwrap().with_run_suits(Some(suits))
    }
}

/// The top of the shoe, and the chance of it.
type World = (Vec<WantedCard>, f64);

enum Reached {
    NextCard,
    /// With the cards and the stake of the hand that is asked.
    Turn(Turn, Vec<WantedCard>, HandStake),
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
    fn replay(&self, cards: &[WantedCard], actions: &[Action]) -> Reached {
        let mut table = Table::new(self.rules, BetLimits::default(), 1, HashShuffler::from_number(0), cards.to_vec());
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
                let view = table.view(turn).unwrap();
                let as_given =
                    |&card: &Card| if self.shoe.contains(&card.into()) { card.into() } else { card.rank().into() };
                Reached::Turn(turn, view.hand.cards().iter().map(as_given).collect(), view.stake)
            }
            None => {
                let dealer = match (table.dealer().total(), table.dealer().cards().len()) {
                    (21, 2) if self.rules.has_naturals() => "blackjack".into(),
                    (22, _) if self.rules.push_22() => "22".into(),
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
        let left = self.without(cards);
        assert!(!left.is_empty(), "the shoe ran out");
        let share = |card| left.iter().filter(|&&held| held == card).count() as f64 / left.len() as f64;
        let kinds = left.iter().enumerate().filter(|&(place, card)| !left[..place].contains(card));
        kinds.map(|(_, &card)| ([cards.as_slice(), &[card]].concat(), chance * share(card))).collect()
    }

    /// How the worlds end, with each later choice made on the cards that are face up.
    fn ends(&self, mut worlds: Vec<World>, actions: &[Action]) -> Vec<(f64, End)> {
        let (mut ends, mut turns) = (Vec::new(), BTreeMap::new());
        while let Some(world) = worlds.pop() {
            match self.replay(&world.0, actions) {
                Reached::NextCard => worlds.extend(self.with_next_card(&world)),
                Reached::End(end) => ends.push((world.1, end)),
                Reached::Turn(turn, hand, stake) => {
                    turns
                        .entry(format!("{:?}", &world.0[4..]))
                        .or_insert((turn, hand, stake, Vec::new()))
                        .3
                        .push(world);
                }
            }
        }
        for (turn, hand, stake, worlds) in turns.into_values() {
            let choices = if actions[0] == Action::Split {
                vec![self.as_unsplit(turn, &hand, stake)]
            } else {
                [Action::Double, Action::Surrender, Action::Hit, Action::Stand]
                    .into_iter()
                    .filter(|&action| turn.actions.contains(action))
                    .collect()
            };
            let each = choices.into_iter().map(|action| self.ends(worlds.clone(), &[actions, &[action]].concat()));
            // Of equals the later is taken, which risks less.
            let gains = |ends: &[_], over: &[_]| sum(ends, |end| end.net) > sum(over, |end| end.net) + 1e-14;
            ends.extend(each.reduce(|best, next| if gains(&best, &next) { best } else { next }).unwrap());
        }
        ends
    }

    /// How CDZ- plays a split hand.
    fn as_unsplit(&self, turn: Turn, hand: &[WantedCard], stake: HandStake) -> Action {
        if turn.actions.contains(Action::Split) {
            return Action::Split;
        }
        let doubles_later = self.rules.double_after_hit() && self.rules.double_after_split();
        let changes =
            [("double_after_hit", doubles_later), ("surrender", false), ("bonus_21s", self.rules.pays_bonus(true))];
        let rules = self.rules.with(changes.map(|(key, value)| (key, value.to_string()))).unwrap();
        let values = self.situation(&rules, hand).staked(stake).values();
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
    let case = Case { rules, upcard: cards(upcard)[0], shoe: cards(&[hand, upcard, rest].concat()) };
    let cards = cards(hand);
    let mut worlds = case.with_next_card(&(vec![cards[0], case.upcard, cards[1]], 1.0));
    let turn_in =
        |world: &World| if let Reached::Turn(turn, ..) = case.replay(&world.0, &[]) { Some(turn) } else { None };
    let actions =
        worlds.iter().find_map(turn_in).unwrap().actions.with_if(Action::Surrender, case.asks_surrender_first());
    worlds.retain(|world| case.asks_surrender_first() || turn_in(world).is_some());
    let asked: f64 = worlds.iter().map(|world| world.1).sum();

    let situation = case.situation(&case.rules, &cards);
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
        if action == Action::Double && !case.asks_surrender_first() && !rules.redouble() {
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

const FREE: &str = "free_doubles=true free_splits=true push_22=true ns";
const SPANISH: &str = "player_21_wins=true bonus_21s=true rescue=true double_after_hit=true hsa rsa";

#[test]
fn free_doubles_and_a_pushing_22_match() {
    for rules in ["push_22=true", "free_doubles=true", FREE] {
        for book in ["", "enhc", "enhc obo", "charlie=5 s17"].map(|dealer| book(&format!("{rules} {dealer}"))) {
            for (hand, upcard) in [("64", "T"), ("54", "6"), ("23", "A"), ("T6", "2")] {
                check_with(&book, true, hand, upcard, "AA24569TTT");
            }
        }
    }
}

#[test]
fn free_splits_match() {
    for rules in ["", "enhc", "enhc obo", "ndas", "free_doubles=false push_22=false"] {
        check(&format!("{FREE} {rules} split_hands=3"), "88", "T", "A8833TTTTTTTT");
        check(&format!("{FREE} {rules} rsa"), "AA", "6", "AAA66TTTTTTT");
    }
    check(FREE, "77", "7", "7744TTTTTTTTT");
    check(&format!("{FREE} split_hands=2"), "44", "6", "A567TTTTTTTT");
    check(FREE, "TT", "6", "AA6688TTTTT");
}

#[test]
fn rescues_redoubles_and_sure_21s_match() {
    for rules in
        ["rescue=true", "redouble=true", "player_21_wins=true push_22=true", &format!("{SPANISH} redouble=true")]
    {
        for book in ["", "enhc ls", "es insurance=false"].map(|dealer| book(&format!("{rules} {dealer}"))) {
            for (hand, upcard) in [("23", "T"), ("A2", "4"), ("54", "A")] {
                check_with(&book, true, hand, upcard, "AA22349TTT");
            }
        }
        check(&format!("{rules} split_hands=2"), "55", "9", "2345TTTTTTTTT");
        check(&format!("{rules} split_hands=2 enhc"), "55", "T", "A35TTTTTTTTT");
    }
}

#[test]
fn bonuses_match_in_every_suit() {
    for rules in [SPANISH, "bonus_21s=true", &format!("{SPANISH} enhc"), &format!("{FREE} bonus_21s=true")] {
        let book = book(rules);
        for hand in ["6s8s", "6h8h", "6s7h", "7s7s", "7h8h", "32"] {
            check_with(&book, hand != "7s7s", hand, "T", "A6h7s7h8sTTTTTTT");
        }
        for (hand, more) in [("7s7s", ""), ("7h7s", ""), ("6s6d", ""), ("8h8h", "bonus_after_split=false")] {
            check(&format!("{rules} {more} split_hands=3"), hand, "9", "6s7s7h8s8hTTTTTTTTT");
        }
    }
}

#[test]
fn side_bets_match() {
    let shoe = "Qh Qh Qh Qd Qs Kh As 9s 2s 3d".split(' ').map(|card| card.parse::<Card>().unwrap()).collect::<Vec<_>>();
    let counts = Vec::from_iter(Card::deck().map(|card| shoe.iter().filter(|&&held| held == card).count() as u16));
    for dealer in DEALERS {
        let rules: Rules =
            format!("{dealer} side_pairs=true side_poker=tiered side_twenty=true side_match=true").parse().unwrap();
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
