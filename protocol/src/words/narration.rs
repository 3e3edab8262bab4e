//! What happens, for the log of a client that has a screen. They are netcat's sentences, without what to type.

use super::news::News;
use super::page::Page;
use super::prompt::{self, Times};
use super::table;
use super::{coach, drill, people, replies, round, tournament, twentyone};
use crate::{Message, Picture};

/// Folds a message into the picture, and returns one line that tells it, if there is anything to tell.
///
/// There is nothing for a message that has words of its own to show, such as `chat`, `notice` or `error`.
pub fn narrate(picture: &mut Picture, message: &Message) -> Option<String> {
    let (mut log, news) = (Page::log(), News::of(message, picture));
    let page = &mut log;
    twentyone::narrate(page, message, &picture.place);
    let before = picture.tournament().filter(|_| matches!(message, Message::Tournament(_))).cloned();
    picture.apply(message);
    match message {
        Message::Hint { .. } | Message::Entropy { .. } => _ = replies::tell(page, message, picture),
        Message::Invited(_) | Message::Admin { .. } => people::tell(page, message),
        Message::Count(count) => page.say(&count.text),
        Message::Correction(correction) => coach::correction(page, correction, picture),
        Message::Graded(graded) if let Some(open) = picture.drill() => drill::grade(page, graded, open.view()),
        Message::Question(question) => page.say(&question.text),
        Message::ShortOfChips(short) if news != News::Known => page.say(&short.message),
        Message::RoundVoid { round, reason } => round::void(page, *round, reason),
        Message::Tournament(view) => _ = tournament::tell(page, view, before.as_ref(), picture),
        Message::TournamentOver(over) => tournament::places(page, over, picture),
        Message::Table(_) if news == News::Known => {}
        _ if let Some(view) = picture.table() => {
            let asks = table::tell(page, message, view, picture, news);
            if let Some(turn) = view.my_turn().filter(|_| asks) {
                prompt::question(page, view, turn, Times::after(message));
            }
        }
        _ => {}
    }
    Some(log.into_text()).filter(|text| !text.is_empty())
}
