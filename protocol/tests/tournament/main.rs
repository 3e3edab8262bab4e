//! Standings and tournaments: what a request comes to, and how their events are folded and told.

mod cup;
#[path = "../support/mod.rs"]
mod support;

use blackjack_engine::Chips;
use blackjack_protocol::request::TournamentPlan;
use blackjack_protocol::words::{Dialogue, Heard, parse};
use blackjack_protocol::{Error, Request};
use cup::*;
use serde_json::{Value, json};
use support::tell;

fn ann(events: impl IntoIterator<Item = Value>) -> Dialogue {
    let mut ann = Dialogue::default();
    tell(&mut ann, [json!({"type": "welcome", "name": "ann", "balance": 777, "account": false})]);
    tell(&mut ann, events);
    ann
}

fn plan(options: &str) -> Result<TournamentPlan, Error> {
    match parse(&format!("tournament {options}"))? {
        Request::Tournament(wanted) => wanted.plan(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_plan_fills_in_what_fits_the_rest() {
    let usual = plan("cup chips=500").unwrap();
    assert_eq!((usual.rounds(), usual.chips(), usual.advance()), (15, 500, 2));
    assert!(!usual.is_practice() && !usual.settings().hints && !usual.settings().private);
    assert!(plan("seed=1").unwrap().is_practice() && plan("cards=A").unwrap().settings().private);
    assert_eq!(plan("seats=2").unwrap().advance(), 1);
    let long = plan("eliminate=25,8,16,8").unwrap();
    assert_eq!((long.rounds(), long.eliminate()), (30, [8, 16, 25].as_slice()));
}

#[test]
fn a_tournament_that_cannot_be_played_is_refused_with_the_reason() {
    for (options, expected) in [
        ("classic", "needs a game with betting"),
        ("seats=1", "2 to 7 seats"),
        ("seats=3 advance=3", "Fewer must go on"),
        ("chips=20 min_bet=25", "must cover the lowest bet"),
        ("rounds=101", "1 to 100"),
        ("rounds=10 eliminate=11", "the last is round 10"),
        ("eliminate=2.5", "whole rounds"),
        ("eliminate=soon", "takes numbers"),
        ("round=5", "The nearest is rounds."),
    ] {
        let refusal = plan(options).unwrap_err().message;
        assert!(refusal.contains(expected), "{options}: {refusal}");
    }
}

#[test]
fn the_waiting_room_is_not_the_lobby_and_tells_who_comes() {
    let mut ann = ann([with(table(1), json!({"table": "den"}))]);
    let told = tell(&mut ann, [entering(1)]);
    assert!(told.contains("Friends can enter with: join cup") && told.contains("Type start"), "{told}");
    assert!(ann.picture().table().is_none() && !ann.picture().is_in_lobby());
    assert_eq!(tell(&mut ann, [entering(2)]), "Entered: bob. That makes 2 entrants.\n");
    assert_eq!(tell(&mut ann, [entering(1)]), "Withdrawn: bob. That makes 1 entrant.\n");
    assert!(matches!(ann.hear("good luck"), Heard::Say(text) if text.contains("Type say")));
    assert_eq!(ann.hear("help"), Heard::Request(parse("help tournament").unwrap()));
    ann.hear("look");
    assert!(tell(&mut ann, [with(entering(2), json!({"maker": "bob"}))]).contains("Waiting for bob to start."));
}

#[test]
fn a_guest_who_was_never_told_their_name_is_still_the_maker_and_a_finisher() {
    let mut guest = Dialogue::default();
    guest.hear("tournament cup");
    assert!(tell(&mut guest, [entering(1)]).contains("Type start"));
    let mut guest = Dialogue::default();
    tell(&mut guest, [playing(1), table(1), with(table(2), json!({"you": []}))]);
    assert!(tell(&mut guest, over(3)).contains("ann (you)"));
}

#[test]
fn each_round_opens_with_all_that_a_bet_depends_on() {
    let mut ann = ann([entering(7), playing(7), table(7), stacks()]);
    let expected = "
Round 8 of 15, with 7 more to come. bob leads with 1250. You are 2nd.
Chips: you 300, bob 1250, Zoë 297.5, dmitri 200, esperanza_the_bold 150, farid
  100, gus 50.
bob has the button, and bets and plays first.
The lowest stack is out after this round.
It is bob's bet (30 seconds at most).
bob bets 40.
Your bet: 5 to 300 (as in: bet 5). You have 30 seconds.
";
    assert_eq!(tell(&mut ann, [stacks(), playing(8), betting(8), bet_turn(2), bet(2, 40), bet_turn(1)]), expected);
    ann.hear("look");
    let look = with(table(8), json!({"bet_turn": {"seat": 1, "seconds": 12}}));
    assert!(tell(&mut ann, [look]).ends_with("Your bet: 5 to 300 (as in: bet 5). You have 12 seconds.\n"));
    ann.hear("10");
    assert_eq!(tell(&mut ann, [bet(1, 10), json!({"type": "ok"})]), "You bet 10.\n");
    assert_eq!(ann.picture().bet_turn(), None);
}

#[test]
fn an_early_bet_is_said_to_be_held() {
    let mut ann = ann([playing(1), table(1), bet_turn(2)]);
    ann.hear("bet 10");
    assert_eq!(tell(&mut ann, [json!({"type": "ok"})]), "Your bet is held until your turn.\n");
}

#[test]
fn an_entrant_who_goes_is_not_said_to_have_lost_the_connection() {
    let away = json!({"type": "away", "seat": 2, "name": "bob", "away": true});
    let told = tell(&mut ann([playing(1), table(1)]), [away]);
    assert_eq!(told, "bob is away, and bets the minimum and stands unless back in time.\n");
}

#[test]
fn a_tournaments_chips_are_never_taken_for_the_players_own() {
    let ann = ann([playing(1), table(1), json!({"type": "balance", "balance": 290, "practice": true})]);
    let picture = ann.picture();
    assert_eq!((picture.balance, picture.table().unwrap().balance), (Some(Chips::whole(777)), Some(Chips::whole(290))));
}

#[test]
fn the_tournament_is_forgotten_on_going_anywhere_else() {
    let twentyone = json!({"type": "twentyone_round", "round": 1, "score": 100});
    for away in [with(table(1), json!({"table": "den"})), twentyone, over(7)[1].clone()] {
        assert_eq!(ann([playing(1), table(1), away]).picture().tournament(), None);
    }
}

#[test]
fn someone_waiting_or_out_is_told_where_to_look() {
    let stage = with(playing(15), json!({"is_final": false, "tables": ["cup", "cup-2"]}));
    let mut ann = ann([stage.clone(), table(15)]);
    assert!(tell(&mut ann, [with(stage.clone(), json!({"state": "waiting"}))]).contains("cup-2"));
    let out = json!({"type": "eliminated", "name": "ann", "place": 12, "message": "ann is out."});
    assert!(tell(&mut ann, [out]).starts_with("ann is out.\nYou finish 12th."));
    let told = tell(&mut ann, [with(stage, json!({"out": true})), with(table(15), json!({"you": []}))]);
    assert!(told.contains("You are out, and watching.") && !told.contains("join"), "{told}");
}

#[test]
fn the_final_places_show_the_top_and_ones_own() {
    let told = tell(&mut ann([playing(15), table(15)]), over(500));
    assert!(told.contains("bob wins the tournament cup!") && told.contains("500th  ann (you)"), "{told}");
    assert!(told.lines().count() < 20);
}

#[test]
fn standings_tell_the_best_player_from_the_luckiest() {
    let mut ann = ann([table(3)]);
    let told = tell(&mut ann, [standings()]);
    let row = |name| told.lines().find(|line| line.contains(name)).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(row("bob"), ["1.", "bob", "1250", "+250", "12", "0", "40.0"]);
    assert!(told.contains("bold (left)") && told.contains("ann has played best"), "{told}");
    assert_eq!(
        tell(&mut ann, [json!({"type": "rebought", "name": "bob", "chips": 1000})]),
        "bob rebuys, and has 1000 chips.\n"
    );
}

#[test]
fn tournaments_come_before_the_tables_with_one_prompt() {
    let mut ann = ann([]);
    ann.hear("tables");
    let told = tell(&mut ann, [listed()]);
    assert!(told.contains("in 5 minutes") && told.matches("Type play").count() == 1, "{told}");
}
