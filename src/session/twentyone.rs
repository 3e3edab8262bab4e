//! Twenty-One, which a session plays by itself. A ranked game's card is stored before it is shown.

use blackjack_engine::{Action, HashShuffler, WantedCard};
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::context::Context;
use super::replay::{Replay, game_over};
use super::{leaving, trainer};
use crate::model::stored::{Solo, Totals};

fn illegal(message: &str) -> Error {
    Error::new(Code::IllegalAction, message)
}

fn left() -> Message {
    Message::Lobby { reason: Departure::Left, message: "You have left Twenty-One.".into() }
}

pub(super) async fn start(
    cx: &mut Context,
    cards: Option<Vec<WantedCard>>,
    seed: Option<u64>,
) -> Result<Message, Error> {
    leaving::require_free_to_go(cx).await?;
    leaving::leave_place(cx).await?;
    let game = match (cards, seed) {
        (None, None) => next_ranked_game(cx),
        (cards, seed) => {
            let shuffler = seed.map_or_else(|| secret_shuffler(cx), HashShuffler::for_practice);
            Solo { shuffler, wanted: cards.unwrap_or_default(), is_practice: true, hits: Vec::new() }
        }
    };
    deal(cx, game).await
}

pub(super) async fn play_again(cx: &mut Context, last: &Solo) -> Result<Message, Error> {
    let replay = Replay::of(last);
    if !replay.game().is_over() {
        return Err(illegal("Finish this game first: hit or stand."));
    }
    let (shuffler, wanted) = (replay.game().shuffler().clone(), replay.game().wanted().collect());
    let game = if last.is_practice {
        Solo { shuffler, wanted, is_practice: true, hits: Vec::new() }
    } else {
        next_ranked_game(cx)
    };
    deal(cx, game).await
}

fn secret_shuffler(cx: &Context) -> HashShuffler {
    HashShuffler::new(&cx.parts().random.draw(), &[""; 0])
}

fn next_ranked_game(cx: &mut Context) -> Solo {
    let put_aside = cx.player_mut().unfinished_mut().put_aside.take();
    put_aside.unwrap_or_else(|| Solo {
        shuffler: secret_shuffler(cx),
        wanted: Vec::new(),
        is_practice: false,
        hits: Vec::new(),
    })
}

async fn deal(cx: &mut Context, game: Solo) -> Result<Message, Error> {
    save(cx, game).await?.into_latest_events().into_iter().for_each(|event| cx.tell(event));
    Ok(Message::OK)
}

/// Makes this the player's game, and counts it if it has ended.
async fn save(cx: &mut Context, game: Solo) -> Result<Replay, Error> {
    let (replay, is_practice, unfinished) = (Replay::of(&game), game.is_practice, cx.player_mut().unfinished_mut());
    // A new game replaces the one to review only once it has a move of its own.
    if unfinished.last_game.is_none() || !game.hits.is_empty() {
        unfinished.last_game = Some(game.clone());
    }
    unfinished.game = Some(game);
    match (is_practice, replay.game().is_over()) {
        (true, _) => cx.save_player_soon(Totals::default()).await?,
        (false, false) => cx.save_player(Totals::default()).await?,
        (false, true) => cx.save_player(Totals::of_game(replay.game().score())).await?,
    }
    Ok(replay)
}

pub(super) async fn play(cx: &mut Context, mut game: Solo, action: Action) -> Result<Message, Error> {
    let before = Replay::of(&game);
    if before.game().is_over() {
        return Err(game_over());
    } else if !matches!(action, Action::Hit | Action::Stand) {
        return Err(illegal("In Twenty-One you can only hit or stand."));
    }
    game.hits.push(action == Action::Hit);
    let mut events = save(cx, game).await?.into_latest_events();
    events.extend(trainer::note_twentyone_play(cx, before.game().hand().clone(), action).await);
    events.into_iter().for_each(|event| cx.tell(event));
    Ok(Message::OK)
}

/// False if the player is not in a game.
pub(super) fn show(cx: &mut Context) -> bool {
    cx.game().map(|game| Replay::of(game).view()).map(|events| events.into_iter().for_each(|it| cx.tell(it))).is_some()
}

/// Leaves only if that costs nothing.
pub(super) async fn cancel(cx: &mut Context) -> Result<Message, Error> {
    let game = cx.game().ok_or_else(|| illegal("You are not playing Twenty-One."))?;
    if !game.hits.is_empty() && !Replay::of(game).game().is_over() {
        return Err(illegal("You have made a move. Leaving counts each round left as a bust."));
    }
    leave(cx).await.map(|()| Message::OK)
}

/// Goes back to the lobby if the player is in a game, and says so.
pub(super) async fn leave(cx: &mut Context) -> Result<(), Error> {
    if cx.game().is_some() {
        leaving::abandon_game(cx).await?;
        cx.tell(left());
    }
    Ok(())
}
