//! Explaining and judging, at each level.

use blackjack_engine::{Action, Actions, BetLimits, Card, Chips, Event, Hand, Rank, SystemName, Unseen, View};
use blackjack_strategy::trainer::{Coach, Decision, Level, Verdict, Wager, why_twenty_one};
use blackjack_strategy::{Count, Impossible, Plan, Playbook, Row, Situation};

use super::{CASINO, GAMES, book, dealt, play, ranks};

#[test]
fn why_gives_the_odds_the_price_and_the_rule() {
    let coach = Coach::new(&CASINO, Level::Basic);
    let why = coach.odds(&ranks("T 3"), Rank::Six).unwrap();
    assert_eq!((why.best, why.close), (Action::Stand, false));
    assert_eq!(
        why.text,
        "With a 6 showing the dealer busts 44% of the time, and your hard 13 busts on 39% of hits. For each 100 chips \
         bet, standing loses 12.1 (it wins 44% of hands and loses 56%), while hitting loses 23.9 (it wins 36% of hands \
         and loses 60%). As a rule, stand on hard 13 to 16 against 2 to 6, because a dealer with a low card must draw \
         and often busts."
    );
    assert!(coach.odds(&ranks("T 2"), Rank::Four).unwrap().text.contains("too close to matter"));
    assert_eq!(coach.odds(&ranks("T 9 5"), Rank::Four), Err(Impossible::Bust));

    let european = book("european");
    let natural = Coach::new(&european, Level::Exact).odds(&ranks("A T"), Rank::Ace).unwrap().chances[0].1;
    assert!((natural.push - 95.0 / 309.0).abs() < 1e-12 && natural.lose < 1e-12, "{natural:?}");
}

#[test]
fn why_sets_the_best_play_beside_the_one_that_was_taken() {
    let (coach, situation) = (Coach::new(&CASINO, Level::Basic), dealt(CASINO.rules(), "T 4", "T", &[]));
    for (taken, rival) in
        [(None, "surrendering"), (Some(Action::Hit), "surrendering"), (Some(Action::Stand), "standing")]
    {
        let text = coach.why(&situation, taken).text;
        assert!(text.contains("bet, hitting loses") && text.contains(&format!("while {rival} loses")), "{text}");
    }
}

#[test]
fn every_turn_is_explained_by_chances_that_make_up_its_values() {
    for book in GAMES.map(book) {
        play(book.rules(), 1, &[], 300, |round, view, unseen| {
            let (level, situation) = (Level::all()[2 * (round as usize % 2)], Situation::new(view, unseen));
            let coach = Coach::new(&book, level);
            let (why, hint) = (coach.why(&situation, None), coach.hint(&situation));
            assert_eq!((why.best, why.values), (hint.best, hint.values));
            assert!(level != Level::Exact || why.values == situation.values());
            assert_eq!(why.text.matches(". ").count(), 2, "{}", why.text);
            assert!((why.dealer.unwrap().iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
            let has_chances = |action: &Action| ![Action::Split, Action::Insure, Action::Decline].contains(action);
            assert_eq!(why.chances.len(), view.actions.iter().filter(has_chances).count());
            for (action, chances) in why.chances {
                let stakes = if action == Action::Double { 2.0 } else { 1.0 };
                let value = why.values.get(action).unwrap();
                if action == Action::Surrender {
                    assert!(chances.lose == 1.0 && value <= -0.5);
                    continue;
                }
                assert!((stakes * (chances.win - chances.lose) - value).abs() < 1e-9, "{situation:?} {action}");
            }
            view.actions.iter().cycle().nth(round as usize).unwrap()
        });
    }
}

#[test]
fn nothing_depends_on_the_hole_card() {
    for (&level, upcard) in Level::all().iter().flat_map(|level| [(level, "T"), (level, "A")]) {
        let [low, high] = ["5", "K"].map(|hole| {
            let mut told = Vec::new();
            play(CASINO.rules(), 1, &ranks(&format!("9 {upcard} 7 {hole}")), 1, |_, view, unseen| {
                let action = view.actions.last().unwrap();
                told.push((
                    Coach::new(&CASINO, level).why(&Situation::new(view, unseen), None),
                    Decision::new(view, unseen, action),
                ));
                action
            });
            told.remove(0)
        });
        assert_eq!(low, high);
    }
}

/// How many mistakes a way of playing scores in some rounds.
fn mistakes(book: &Playbook, level: Level, choose: impl Fn(&View, &Unseen) -> Action) -> usize {
    let mut mistakes = 0;
    play(book.rules(), 2, &[], 4000, |_, view, unseen| {
        let action = choose(view, unseen);
        let verdict = Coach::new(book, level).judge(&Situation::new(view, unseen), action);
        assert_eq!([verdict.cost == 0.0, verdict.text.is_empty()], [verdict.correct; 2]);
        mistakes += usize::from(!verdict.correct);
        action
    });
    mistakes
}

/// The chart, changed by the default plan's indices, at the true count floored from the decks that are judged left.
fn by_the_plan(book: &Playbook, view: &View, unseen: &Unseen) -> Action {
    let (hi_lo, parts) = (Count::hi_lo(unseen), if book.rules().decks() > 2 { 2.0 } else { 4.0 });
    let count = (f64::from(hi_lo.running()) * parts / (parts * hi_lo.decks_left()).round() + 1e-9).floor();
    let listed = book.usual(SystemName::HiLo).deviations();
    if view.actions == Actions::INSURANCE {
        let insures = listed.iter().any(|it| it.row.is_none() && count >= it.index);
        return if insures { Action::Insure } else { Action::Decline };
    }
    let row = match view.hand {
        hand if hand.is_pair() => Row::Pair(hand.cards()[0].value()),
        hand if hand.is_soft() => Row::Soft(hand.total()),
        hand => Row::Hard(hand.total()),
    };
    let wanted = |action| {
        let is_total = matches!((row, action), (Row::Pair(2..), Action::Stand | Action::Double));
        let meant = (Some(if is_total { Row::Hard(view.hand.total()) } else { row }), view.upcard.value(), action);
        let index = listed.iter().find(|it| (it.row, it.upcard.value(), it.action) == meant);
        let by_chart = book.analysis().chart().cell(row, view.upcard.rank()).takes(action);
        index.map_or(by_chart, |play| (count >= play.index) == play.above)
    };
    view.actions.iter().filter(|&action| wanted(action)).last().unwrap_or(view.actions.iter().next().unwrap())
}

#[test]
fn each_level_accepts_its_own_play_and_expects_more_than_the_one_below() {
    for book in [&*CASINO, &book("double-deck"), &book("european")] {
        let by_chart = |view: &View, _: &Unseen| book.analysis().chart().action(view);
        assert_eq!(mistakes(book, Level::Basic, by_chart), 0);
        assert!(mistakes(book, Level::Counter, by_chart) > 50);
        assert_eq!(
            mistakes(book, Level::Counter, |view, unseen| by_the_plan(book, view, unseen)),
            0,
            "{}",
            book.rules()
        );
    }
    assert!(mistakes(&CASINO, Level::Exact, |view, unseen| by_the_plan(&CASINO, view, unseen)) > 20);
    assert_eq!(mistakes(&CASINO, Level::Exact, |view, unseen| Situation::new(view, unseen).values().best()), 0);
}

#[test]
fn a_rich_shoe_changes_the_advice_for_all_but_a_beginner() {
    let situation = dealt(CASINO.rules(), "T 2", "2", &[2, 3, 4, 5, 6].map(|pips| (pips, 8)));
    let [basic, counter, exact] = [Level::Basic, Level::Counter, Level::Exact].map(|level| Coach::new(&CASINO, level));
    assert_eq!(
        [&basic, &counter, &exact].map(|coach| coach.hint(&situation).best),
        [Action::Hit, Action::Stand, Action::Stand]
    );
    let told = basic.judge(&situation, Action::Stand).text;
    assert!(
        told.starts_with("Hitting is better: standing costs ") && told.contains("hit hard 12 against 2, 3,"),
        "{told}"
    );
    let told = counter.judge(&situation, Action::Hit).text;
    assert!(told.starts_with("Standing is better") && told.ends_with("at a true count of +8, stand."), "{told}");
    let values = situation.values();
    let lost = values.get(Action::Stand).unwrap() - values.get(Action::Hit).unwrap();
    assert_eq!(exact.judge(&situation, Action::Hit).cost, lost);
    assert!(!basic.judge(&situation, Action::Split).correct);
}

#[test]
fn a_counter_is_held_to_the_ramp() {
    let (mut rich, full, hand) = (Unseen::full(6), Unseen::full(6), Hand::default());
    for card in Card::deck().filter(|card| (2..=6).contains(&card.value())) {
        rich.observe(&Event::DealerCard { card, hand: &hand });
    }
    let judge = |level, bet, chips, unseen: &Unseen| {
        Coach::new(&CASINO, level).judge_bet(&Wager::new(bet, Chips::whole(chips), BetLimits::default(), unseen))
    };
    let [timid, right, short, rash] = [(5, 1000, &rich), (20, 1000, &rich), (7, 7, &rich), (100, 1000, &full)]
        .map(|(bet, chips, unseen)| judge(Level::Counter, bet, chips, unseen).unwrap());
    assert!(right.correct && short.correct && !timid.correct && !rash.correct);
    assert_eq!((timid.best, rash.best), (20, 5));
    assert!(judge(Level::Counter, 500, 1000, &rich).is_some_and(|bold| !bold.correct && bold.cost == 0.0));
    assert!((rash.cost + 0.95 * CASINO.analysis().return_percent()).abs() < 0.01, "{rash:?}");
    assert_eq!(judge(Level::Basic, 100, 1000, &full), None);
}

#[test]
fn a_stored_decision_is_short_and_is_valued_as_it_was() {
    for book in GAMES.map(book) {
        play(book.rules(), 3, &[], 1000, |round, view, unseen| {
            let action = view.actions.iter().cycle().nth(round as usize).unwrap();
            let stored = serde_json::to_string(&Decision::new(view, unseen, action)).unwrap();
            let read: Decision = serde_json::from_str(&stored).unwrap();
            assert!(stored.len() < 130, "{stored}");
            assert_eq!(
                (read.hand(), read.upcard(), read.action(), read.bet()),
                (view.hand, view.upcard, action, view.bet)
            );
            assert_eq!(read.situation(book.rules()).values(), Situation::new(view, unseen).values());
            action
        });
    }
    let stored = r#"[["Th","6s"],"Td",23,1,10,"hit",[24,24,24,24,24,23,24,24,24,94],null]"#;
    let read = |text: &str| serde_json::from_str::<Decision>(text).ok().map(|read| read.situation(CASINO.rules()));
    assert_eq!(read(stored), Some(dealt(CASINO.rules(), "T 6", "T", &[])));
    assert_eq!([read(&stored.replace("hit", "split")), read(&stored.replace(r#""6s""#, r#""6s","9s""#))], [None, None]);
}

#[test]
fn twenty_one_is_explained_in_points() {
    let why = why_twenty_one(&["Ks", "5h"].map(|card| card.parse().unwrap()));
    assert_eq!((why.best, why.dealer), (Action::Stand, None));
    assert!((why.bust - 27.0 / 50.0).abs() < 1e-12);
    assert!(why.text.contains("Standing costs 6 points, and hitting costs 12.5 on average."), "{}", why.text);
    for (first, second) in Card::deck().flat_map(|first| Card::deck().map(move |second| (first, second))) {
        let why = why_twenty_one(&[first, second]);
        assert!(why.text.ends_with("and stand from there up."), "the rule of thumb fails: {why:?}");
    }
}

#[test]
fn levels_are_read_as_people_type_them() {
    assert_eq!(" Counter\r\n".parse(), Ok(Level::Counter));
    assert_eq!("expert".parse::<Level>().unwrap_err().to_string(), "'expert' is not one of basic, counter, exact.");
}

/// What a counter's coach says of a play by this plan, off the top of the shoe.
fn by_plan(plan: &str, hand: &str, upcard: &str, taken: Action) -> Verdict {
    let plan: Plan = plan.parse().unwrap();
    let book = Playbook::new(plan.rules);
    let situation = dealt(book.rules(), hand, upcard, &[]);
    Coach::new(&book, Level::Counter).counting(plan).judge(&situation, taken)
}

#[test]
fn a_pair_follows_its_totals_index_unless_it_is_split_or_has_a_play_of_its_own() {
    for (plan, hand, best) in [
        ("6d ls sp2 indices=14vT:surrender@-5", "7 7", Action::Surrender),
        ("6d ls sp2 indices=77vT:surrender@5,14vT:surrender@-5", "7 7", Action::Hit),
        ("6d ls sp2 indices=16vT:surrender@-5", "8 8", Action::Split),
        ("1d h17 sp2 indices=14vT:stand@9", "7 7", Action::Stand),
    ] {
        assert_eq!(by_plan(plan, hand, "T", Action::Hit).best, best, "{plan}");
    }
}

#[test]
fn a_hand_near_a_bonus_is_told_why_its_totals_index_is_not_for_it() {
    let plan = "spanish-21 sp2 indices=14v2:stand@-5";
    assert_eq!(by_plan(plan, "9 5", "2", Action::Hit).best, Action::Stand);
    for hand in ["6 8", "2 3 4 5"] {
        let verdict = by_plan(plan, hand, "2", Action::Stand);
        assert!(verdict.best == Action::Hit && verdict.text.contains("never stops hitting"), "{verdict:?}");
    }
}
