use blackjack_engine::Action;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{ANN, BOB, Bench, CY, address, sitting};
use crate::model::stored::{Missed, Table};
use crate::model::{Command, Move, Play, Wager};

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
        table
            .restart(false)
            .missed
            .iter()
            .any(|(id, missed)| *id == BOB && matches!(missed, Missed::Void { round: 1, .. }))
    );
    let after = table.look(ANN);
    assert_eq!([&after["phase"], &after["balance"], &after["you"]], [&json!("betting"), &json!(1000), &json!([1])]);
    assert!(after["shoe"] != before["shoe"] && after["next_shoe"] != before["next_shoe"]);
}

#[test]
fn a_checkpoint_and_its_progress_have_every_chip_and_every_line_of_the_standings() {
    let (mut random, mut table) = (ChaCha8Rng::seed_from_u64(3), Bench::new(json!({}), "", &[ANN]));
    let gist = |table: &Table| {
        let people: Vec<_> = table.people.iter().map(|it| (it.id, it.seats.clone(), it.chips)).collect();
        let lines: Vec<_> = table.standings.iter().map(|it| (it.name.clone(), it.chips, it.net, it.rounds)).collect();
        (table.round, people, table.bots.clone(), lines, table.seeds.clone())
    };
    for step in 0..3000 {
        table.send(any_command(&mut random));
        assert_eq!(gist(table.stored.as_ref().unwrap()), gist(&table.room.checkpoint()), "step {step}");
    }
}

#[test]
fn only_a_new_shoe_brings_a_checkpoint_while_the_seats_stay_as_they_are() {
    let mut table = Bench::new(json!({ "rules": { "insurance": false } }), "", &[ANN]);
    let play = |table: &mut Bench| table.bet(ANN).all("shuffle").len() + table.stand(ANN).all("shuffle").len();
    play(&mut table);
    let before = table.checkpoints;
    let shuffles: usize = (0..150).map(|_| play(&mut table)).sum();
    assert!(shuffles > 1 && table.checkpoints - before == shuffles, "{shuffles} {}", table.checkpoints);
}
