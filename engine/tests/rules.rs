//! Rules as they are typed, and those that do not go together.

use blackjack_engine::{Preset, Rules, SideBet};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

#[test]
fn each_spelling_reads_back() {
    for (typed, spelled) in [
        ("free-bet s17", "free-bet soft17=stand"),
        ("free-bet double=none", "free-bet double=none free_doubles=false"),
        ("Spanish-21 redouble=true", "spanish-21 redouble=true"),
        ("six-to-five", "casino blackjack_pays=6:5 surrender=false"),
        (
            "casino rsa hsa ns double_after_hit=true",
            "casino double_after_hit=true resplit_aces=true hit_split_aces=true surrender=false",
        ),
        ("csm", "casino penetration=0"),
        ("penetration=5.5/6", "casino penetration=92"),
        ("side_poker=Tiered", "casino side_poker=true side_poker_pays=100-40-30-10-5"),
        ("side_pairs_pays=30/12/5", "casino side_pairs=true side_pairs_pays=30-12-5"),
        ("side_pairs_pays=steep side_pairs=false", "casino"),
    ] {
        assert_eq!((rules(typed).to_string().as_str(), rules(spelled)), (spelled, rules(typed)));
    }
    assert_eq!(Preset::matching(&rules("6d h17 das 6:5")), Some(Preset::SixToFive));
}

#[test]
fn rules_that_do_not_go_together_are_refused_with_the_reason() {
    for (typed, reason) in [
        ("free-bet redouble=true", "token"),
        ("spanish-21 free_splits=true", "token"),
        ("spanish-21 enhc obo", "original_bets_only"),
        ("classic free_doubles=true", "needs doubling"),
        ("1d penetration=91", "leaves 4 of its 52 cards"),
        ("side_poker=9-9", "5 prizes"),
        ("side_pairs=5-10-30", "the best first"),
    ] {
        let refusal = typed.parse::<Rules>().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{typed}: {refusal}");
    }
}

#[test]
fn a_pay_table_lists_the_prizes_that_it_pays() {
    let pays =
        |bet: &str, typed| Vec::from_iter(bet.parse::<SideBet>().unwrap().prizes(&rules(typed)).map(|it| it.pays()));
    assert_eq!(pays("21+3", "casino"), [9, 9, 9]);
    assert_eq!(pays("21+3", "side_poker=xtreme"), [30, 20, 10, 5]);
    assert_eq!(pays("match", "spanish-21"), [18, 13, 9, 8, 4]);
}
