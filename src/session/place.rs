//! Drawing where the player is: at a table, in Twenty-One, in a drill or in the lobby.

use blackjack_protocol::Message;
use blackjack_protocol::message::Departure;

use super::context::Context;
use super::{at_table, trainer, twentyone};
use crate::model::{Move, Reply};

pub(super) async fn show(cx: &mut Context) {
    let show = Move::Show { address: cx.address(), is_arrival: false };
    if let Ok(table) = cx.table()
        && let Ok(reply) = at_table::move_at(cx, &table, show).await
    {
        return at_table::set_overdue(cx, reply == Reply::Overdue);
    }
    if !twentyone::show(cx) && !Box::pin(trainer::show_drill(cx)).await {
        cx.tell(Message::Lobby { reason: Departure::Left, message: "You are in the lobby.".into() });
    }
}
