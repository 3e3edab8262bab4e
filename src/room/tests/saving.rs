use blackjack_engine::Action;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{ANN, BOB, Bench, CY, address, sitting};
use crate::model::{Command, Move, News, Play, Wager};

fn any_command(random: &mut ChaCha8Rng) -> Command {
    let id = *[ANN, BOB, CY].choose(random).unwrap();
    let actions = [Action::Hit, Action::Stand, Action::Double, Action::Split, Action::Insure, Action::Decline];
    let made = match random.random_range(0..40) {
        0..3 => return sitting(id, address(id)),
        3 if id != ANN => Move::Leave { to_lobby: true },
        4 => Move::Play(Play::Pass),
        5 => Move::TakeSeat(None),
        6 => Move::AddBot("dealer".into()),
        7..15 => Move::Play(Play::Bet(Wager::Repeat)),
        _ => Move::Play(Play::Act { action: *actions.choose(random).unwrap(), turn: None }),
    };
    Command::Move(id, made)
}

#[test]
fn commands_that_have_been_written_down_replay_a_room() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let [mut first, mut second] = [(); 2].map(|()| Bench::new(json!({}), "", &[ANN]));
    for _ in 0..2000 {
        let command = any_command(&mut random);
        assert_eq!(second.send(serde_json::from_value(json!(command)).unwrap()), first.send(command));
    }
    assert!(first.look(ANN)["round"].as_u64().unwrap() > 20);
}

#[test]
fn a_room_that_is_stopped_at_any_moment_plays_on_like_one_that_never_was() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let [mut stopped, mut twin] = [(); 2].map(|()| Bench::new(json!({ "seed": 7 }), "", &[ANN]));
    for step in 0..2000 {
        if random.random_bool(0.2) {
            stopped.restart(true);
            [ANN, BOB, CY].into_iter().for_each(|id| drop(stopped.come_back(id)));
        }
        let command = any_command(&mut random);
        assert_eq!(stopped.send(command.clone()).events, twin.send(command).events, "step {step}");
        assert_eq!(stopped.look(ANN), twin.look(ANN), "step {step}");
    }
}

#[test]
fn a_crash_voids_the_open_round_and_retires_its_shoe() {
    let mut table = Bench::new(json!({}), "", &[ANN, BOB]);
    table.bet(ANN);
    assert!(table.bet(BOB).has("turn"));
    let before = table.look(ANN);
    assert!(
        table.restart(false).news.iter().any(|(id, news)| *id == BOB && matches!(news, News::Void { round: 1, .. }))
    );
    let after = table.look(ANN);
    assert_eq!([&after["phase"], &after["balance"], &after["you"]], [&json!("betting"), &json!(1000), &json!([1])]);
    assert!(after["shoe"] != before["shoe"] && after["next_shoe"] != before["next_shoe"]);
}

#[test]
fn a_round_that_cannot_be_stored_is_void() {
    let mut table = Bench::new(json!({}), "A 9 K 9", &[ANN]);
    let held = table.room.handle(table.now, Command::Move(ANN, Move::Play(Play::Bet(Wager::Repeat))));
    assert!(held.commit.is_some() && held.deliveries.is_empty());
    let end = table.send(Command::Committed(false));
    assert!(end.has("round_void") && !end.has("result"));
    assert_eq!(end.last("balance")["balance"], 1000);
}
