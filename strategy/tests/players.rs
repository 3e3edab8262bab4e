//! Charts, counts, indices and players, at real tables.

use blackjack_engine::{
    Action, BetLimits, Chips, Event, HashShuffler, Preset, Purse, Rank, Rules, Table, Unseen, WantedCard,
};
use blackjack_strategy::{Analysis, Bot, Count, Indices, Playbook, Row, RunningCount, Situation, System, twentyone};

/// The first turn of a round that is dealt these cards, and the cards then unseen.
fn first_turn(rules: &str, cards: &str) -> (Situation, Unseen) {
    let rules: Rules = rules.parse().unwrap();
    let wanted = cards.split(' ').map(|card| card.parse::<WantedCard>().unwrap()).collect();
    let mut table = Table::new(rules, BetLimits::default(), 1, HashShuffler::from_number(0), wanted);
    let (player, _) = table.sit(Purse::new(Chips::whole(100)), None).unwrap();
    let mut unseen = Unseen::full(rules.decks());
    table.bet(player, None, 10, &mut ()).unwrap();
    table.deal(&mut |event: Event<'_>| unseen.observe(&event)).unwrap();
    (Situation::new(&table.view(table.turn().unwrap()).unwrap(), &unseen), unseen)
}

#[test]
fn the_face_down_card_counts_as_unseen() {
    let (situation, unseen) = first_turn("casino", "5 6 4 K");
    assert_eq!(situation, first_turn("casino", "5 6 4 2").0);
    let count = Count::hi_lo(&unseen);
    assert_eq!((count.running(), count.decks_left(), count.true_count()), (3, 309.0 / 52.0, 3.0 * 52.0 / 309.0));
}

#[test]
fn insurance_is_worth_its_share_of_tens() {
    let values = first_turn("casino decks=1", "5 A 4 K").0.values();
    assert_eq!(
        (values.best(), values.get(Action::Decline), values.get(Action::Hit)),
        (Action::Decline, Some(0.0), None)
    );
    assert!((values.get(Action::Insure).unwrap() - (16.0 - 33.0 / 2.0) / 49.0).abs() < 1e-12);
}

#[test]
fn a_play_is_no_mistake_if_the_chart_or_the_shoe_calls_for_it() {
    let analysis = Analysis::of(&"casino soft17=stand".parse().unwrap());
    // The chart stands on 12 against 4, but ten and two are the wrong cards for that.
    let situation = first_turn("casino soft17=stand", "T 4 2 9").0;
    let mistake = |action| situation.mistake(action, analysis.chart());
    assert_eq!((situation.basic_action(analysis.chart()), situation.values().best()), (Action::Stand, Action::Hit));
    assert_eq!((mistake(Action::Stand), mistake(Action::Hit)), (None, None));
    let doubled = mistake(Action::Double).unwrap();
    assert!(doubled.better == Action::Hit && (doubled.cost - 0.2104).abs() < 1e-3, "{doubled:?}");
}

#[test]
fn a_chart_gives_up_little_and_less_with_more_decks() {
    let [one, eight] = ["casino decks=1", "casino decks=8"].map(|rules| {
        let rules = rules.parse().unwrap();
        let analysis = Analysis::of(&rules);
        analysis.return_percent() - analysis.chart().return_percent(&rules)
    });
    assert!((0.02..0.06).contains(&one) && (0.001..0.004).contains(&eight), "{one} {eight}");
}

#[test]
fn twenty_one_values_are_points_lost() {
    let values = |cards: [&str; 2]| twentyone::values(&cards.map(|card| card.parse().unwrap()));
    let twenty = values(["Ks", "Qs"]);
    assert_eq!((twenty.best(), twenty.get(Action::Stand)), (Action::Stand, Some(-1.0)));
    assert!((twenty.get(Action::Hit).unwrap() + 21.0 * 46.0 / 50.0).abs() < 1e-12);
    assert_eq!(values(["5s", "6s"]).best(), Action::Hit);
}

/// Don Schlesinger's "Illustrious 18" and "Fab 4", for a dealer who stands on soft 17.
#[test]
fn derived_indices_are_within_a_point_of_the_published_ones() {
    use Action::{Double, Split, Stand, Surrender};
    let indices = Indices::derive(&"casino soft17=stand".parse().unwrap(), System::hi_lo());
    let stands = [(16, 10, 0), (15, 10, 4), (16, 9, 5), (12, 2, 3), (12, 3, 2), (12, 4, 0), (12, 5, -2), (12, 6, -1)];
    let published = [
        (Stand, &stands[..]),
        (Stand, &[(13, 2, -1), (13, 3, -2)]),
        (Double, &[(11, 1, 1), (10, 10, 4), (10, 1, 4), (9, 2, 1), (9, 7, 3)]),
        (Split, &[(10, 5, 5), (10, 6, 4)]),
        (Surrender, &[(14, 10, 3), (15, 10, 0), (15, 9, 2), (15, 1, 1)]),
    ];
    for (action, plays) in published {
        for &(hand, upcard, index) in plays {
            let cell = (if action == Split { Row::Pair(hand) } else { Row::Hard(hand) }, Rank::ALL[upcard - 1], action);
            let ours = indices.plays().iter().find(|play| (play.row, play.upcard, play.action) == cell).unwrap();
            assert!(ours.above && (ours.true_count - f64::from(index)).abs() < 1.0, "{ours:?}");
        }
    }
    assert!((indices.insurance().unwrap() - 3.0).abs() < 0.2);
}

#[test]
fn doubling_the_tags_doubles_the_indices() {
    let rules = "casino split_hands=1".parse().unwrap();
    let doubled = System::new(System::hi_lo().tags().map(|tag| 2.0 * tag + 1.0)).unwrap();
    let [plain, doubled] = [System::hi_lo(), doubled].map(|system| Indices::derive(&rules, system));
    assert!((2.0 * plain.insurance().unwrap() - doubled.insurance().unwrap()).abs() < 1e-9);
    assert!((plain.edge(3.0) - doubled.edge(6.0)).abs() < 1e-9);
}

/// Small purses and one deck dealt to the end, so that chips and cards both run short.
#[test]
fn bots_play_legally_and_every_turn_has_values() {
    let deep =
        ["casino decks=1 penetration=90 resplit_aces=true", "european decks=1 penetration=90 hit_split_aces=true"];
    for rules in deep.map(|rules| rules.parse().unwrap()).into_iter().chain([Preset::Classic.rules()]) {
        let (book, limits) = (Playbook::new(rules), BetLimits::default());
        let mut table = Table::new(rules, limits, 5, HashShuffler::from_number(3), Vec::new());
        let mut bots: Vec<_> = Bot::ALL.iter().map(|bot| bot.player(&book, 1)).collect();
        let ids: Vec<_> = bots.iter().map(|_| table.sit(Purse::new(Chips::ZERO), None).unwrap().0).collect();
        let (mut unseen, mut count) = (Unseen::full(1), RunningCount::new(&System::hi_lo(), 1));
        for round in 0..400 {
            for (bot, &id) in bots.iter_mut().zip(&ids) {
                table.replace_purse(id, Purse::new(Chips::from_tenths(50 + round % 40 * 7))).unwrap();
                table.bet(id, None, bot.bet(table.balance(id), limits).unwrap(), &mut ()).unwrap();
            }
            let (rich, newcomer) =
                (Chips::whole(9999), |unseen: &Unseen| Bot::Counter.player_knowing(&book, 1, unseen));
            assert_eq!(newcomer(&unseen).bet(rich, limits), bots[4].bet(rich, limits), "a late counter's bet");
            let mut answer = None;
            loop {
                let mut show = |event: Event<'_>| {
                    unseen.observe(&event);
                    count.observe(&event);
                    assert!((count.true_count() - Count::hi_lo(&unseen).true_count()).abs() < 1e-9);
                    bots.iter_mut().for_each(|bot| bot.observe(&event));
                };
                match answer {
                    None => table.deal(&mut show).unwrap(),
                    Some((seat, action)) => table.act(seat, action, &mut show).unwrap(),
                }
                let Some(turn) = table.turn() else { break table.settle(&mut show).unwrap() };
                let view = table.view(turn).unwrap();
                let situation = Situation::new(&view, &unseen);
                let values = situation.values();
                assert!(values.iter().map(|(action, _)| action).eq(turn.actions.iter()));
                assert!(
                    values
                        .iter()
                        .all(|(action, value)| value.abs() <= if action == Action::Split { 8.0 } else { 2.000001 }),
                    "{situation:?} {values:?}"
                );
                assert_eq!(situation.basic_action(book.analysis().chart()), book.analysis().chart().action(&view));
                assert_eq!(newcomer(&unseen).act(&view), bots[4].act(&view), "a late counter's play");
                answer = Some((turn.seat, bots[usize::from(turn.seat.get() - 1)].act(&view)));
            }
        }
        assert!(bots.iter_mut().all(|bot| bot.bet(Chips::from_tenths(49), limits).is_none()));
    }
}

#[test]
fn bots_are_named_in_any_case_and_described_in_a_line() {
    for bot in Bot::ALL {
        assert_eq!(format!(" {} ", bot.name().to_uppercase()).parse(), Ok(bot));
        assert!(bot.description().len() < 66);
    }
    assert!("shark".parse::<Bot>().unwrap_err().to_string().contains("random, dealer, cautious, basic, counter"));
}
