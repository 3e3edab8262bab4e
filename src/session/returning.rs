//! Coming back with a token, and moving a connection from one player to another.

use blackjack_protocol::message::Departure;
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Message};

use super::context::{Context, Ending};
use super::replay::Replay;
use super::visit::Visit;
use super::{access, at_table, chat, chips, leaving, names, place, token, trainer, travel, twentyone};
use crate::mail::Mail;
use crate::model::stored::{self, Holding, Holdings, TokenHash};
use crate::player::{Player, is_code};
use crate::table::{Parts, Retry};

fn unknown_token() -> Error {
    Error::new(Code::BadLogin, "That token is not known, or has ended. Log in again, or play on as a guest.")
}

/// Goes on as the token's player. A client that resumes may still be showing a table, so it `shows_lobby` too.
pub(super) async fn resume(cx: &mut Context, token: Secret, shows_lobby: bool) -> Result<Message, Error> {
    let found = find(cx, &token).await?;
    if found.password_hash.is_some() {
        cx.link().require_privacy()?;
    }
    access::require_no_ban(cx, &found).await?;
    if found.id == cx.player().id() {
        cx.player_mut().set_token(token, true);
        place::show(cx).await;
        return token::welcome(cx, false).await;
    }
    chips::require_no_stake(cx).await?;
    let (player, holdings) = claim(cx, &found, token).await?;
    let unfinished = player.unfinished();
    let is_in_play = holdings.all().any(|held| held.holding != Holding::Entry)
        || unfinished.game.is_some()
        || unfinished.lesson.is_some();
    let was_in_lobby = cx.is_in_lobby();
    if player.is_account() && !is_in_play {
        // It starts where the connection already is.
        tell_missed(cx, &holdings).await;
        become_player(cx, player).await;
        if was_in_lobby && shows_lobby {
            place::show(cx).await;
        }
    } else {
        go_to_player(cx, player, &holdings).await.inspect_err(|_| cx.end(Ending::LostTouch))?;
        // A bot takes `lobby` to mean that it has lost its seat.
        if shows_lobby || !was_in_lobby || !cx.is_in_lobby() {
            place::show(cx).await;
        }
    }
    chat::tell_missed(cx, found.profile.seen).await;
    cx.log(|| tracing::info!(name = %cx.player().name(), "resumed"));
    token::welcome(cx, false).await
}

async fn find(cx: &mut Context, token: &Secret) -> Result<stored::Player, Error> {
    let found = cx.meanwhile(cx.store().player_with(TokenHash::of(token))).await?;
    // Nothing that others at the address have sent can shut out a token that is right.
    let (wrong_codes, address) = (&cx.parts().limits.wrong_codes, cx.address());
    if found.is_none() && is_code(token) {
        wrong_codes.may_try(&address)?;
        wrong_codes.note_wrong(address);
    }
    found.ok_or_else(unknown_token)
}

/// Ends any other connection that has the player. The store numbers claims, so the later request wins however long
/// either then waits for a table.
async fn claim(cx: &mut Context, found: &stored::Player, token: Secret) -> Result<(Player, Holdings), Error> {
    let (hash, tables) = (TokenHash::of(&token), cx.tables().clone());
    let Parts { store, online, clock, policy, .. } = tables.parts();
    let claim =
        cx.meanwhile(store.claim(found.id, hash, cx.address(), clock.date())).await?.ok_or_else(unknown_token)?;
    let mut player =
        Player::claimed(online.enter(claim, cx.mailbox().clone()), cx.address(), token, store.clone(), *clock);
    online.tell_elsewhere(claim.player, &Mail::Replaced(claim));
    // Read only now, since whoever ended the token or claimed the player meanwhile had no connection to tell.
    player.load(cx.meanwhile(store.player_with(hash)).await?.ok_or_else(unknown_token)?);
    let holdings = cx.meanwhile(store.holdings(claim.player)).await?.ok_or_else(unknown_token)?;
    if holdings.claim() != claim {
        cx.mailbox().send(Mail::Replaced(holdings.claim()));
    }
    // The end of a game is worth showing again only after a reload.
    let is_stale = !found.is_connected && found.profile.seen + policy.return_time.as_secs() < clock.date();
    player.unfinished_mut().game.take_if(|game| is_stale && Replay::of(game).game().is_over());
    Ok((player, holdings))
}

/// Leaves the present player's place, and goes to this one's.
async fn go_to_player(cx: &mut Context, player: Player, holdings: &Holdings) -> Result<(), Error> {
    let from = cx.table().ok();
    leaving::leave_place(cx).await?;
    cx.replace_player(player);
    names::reclaim_name(cx).await?;
    find_place(cx, holdings).await?;
    access::enforce(cx).await;
    if let Some(table) = from.filter(|table| cx.is_at(table)) {
        // Play went on unheard. A client that thought it had stayed would fail the shoe for the cards it missed.
        let message = format!("You have left {}, to come back as {}.", table.spec().name, cx.player().name());
        cx.tell(Message::Lobby { reason: Departure::Left, message });
    }
    tell_missed(cx, holdings).await;
    Ok(())
}

/// A player has two places only if they were cut off on their way from one to the other, and then keeps one.
async fn find_place(cx: &mut Context, holdings: &Holdings) -> Result<(), Error> {
    let mut tables = Vec::new();
    for id in holdings.places() {
        tables.extend(at_table::attach(cx, id, &mut Retry::new()).await?);
    }
    while let [.., first, last] = &tables[..] {
        let gone = tables.len() - if at_table::status_at(cx, first).await?.has_stake { 1 } else { 2 };
        leaving::leave_table(cx, if gone + 1 == tables.len() { last } else { first }).await?;
        tables.remove(gone);
    }
    *cx.visit_mut() = tables.pop().map(Visit::new);
    if holdings.places().nth(1).is_some() { at_table::fund(cx).await } else { Ok(()) }
}

/// Also tells which tournaments are going on without them.
async fn tell_missed(cx: &mut Context, holdings: &Holdings) {
    let _ = at_table::tell_missed(cx, holdings.claim().player).await;
    for name in holdings.all().filter(|held| held.holding == Holding::Entry).map(|held| &held.name) {
        cx.notice(format!("You are still in the tournament {name}. To play on, join {name}."));
    }
}

/// Goes on as another player, in the same seat if they may have it. Neither may have a stake.
pub(super) async fn become_player(cx: &mut Context, player: Player) {
    let _ = twentyone::leave(cx).await;
    trainer::leave_drill(cx);
    let is_seated = at_table::status(cx).await.is_ok_and(|status| status.is_seated);
    let old = cx.replace_player(player);
    let Ok(table) = cx.table() else { return };
    let handed_over = async {
        travel::remember(cx, table.spec()).await?;
        at_table::ask(cx, &table, at_table::introduction(cx, old.id())).await?;
        at_table::fund(cx).await
    };
    if handed_over.await.is_err() {
        // The table has closed or gone.
        *cx.visit_mut() = None;
        cx.end(Ending::LostTouch);
    } else if is_seated {
        token::offer_code(cx).await;
    }
    access::enforce(cx).await;
}
