//! Which code answers which request.

use blackjack_engine::Action;
use blackjack_protocol::message::ReportKind;
use blackjack_protocol::request::{Amount, Mode};
use blackjack_protocol::words::{self, Moment};
use blackjack_protocol::{Code, Error, Hex32, Message, Request};
use blackjack_strategy::trainer::Answer;
use tokio::time::Instant;

use super::at_table::{self, make_move};
use super::context::{Context, Ending};
use super::{
    access, account, bots, chat, chips, clubs, hosting, keys, leaving, lobby, moderation, names, place, record,
    rematch, returning, token, trainer, travel, twentyone,
};
use crate::model::{Move, Play, Reply, Wager};

// All but a play is boxed, so that a play does not pay for the state of the largest handler.
pub(super) async fn answer(cx: &mut Context, request: Result<Request, Error>) -> Result<Message, Error> {
    if cx.link().awaits_sign_in()
        && let Err(refusal) = Box::pin(keys::sign_in(cx)).await
    {
        // A banned guest's key can still log in to an account, and go.
        if !matches!(request, Ok(Request::Login { .. } | Request::Quit {})) {
            return Err(refusal);
        }
        cx.link().note_signed_in();
    }
    let made = match (request.as_ref().ok().and_then(Request::action), request) {
        (Some((action, turn)), _) if cx.visit().is_none() => return Box::pin(act_alone(cx, action, turn)).await,
        (Some((action, turn)), _) => Play::Act { action, turn },
        // A bare number that is typed into the page arrives as a bet.
        (_, Ok(Request::Bet { amount: Amount::Number(number), .. })) if trainer::is_in_drill(cx) => {
            let answer = Answer::Number(number.as_f64().unwrap_or_default());
            return Box::pin(trainer::answer_question(cx, answer, None, None)).await;
        }
        (_, Ok(Request::Bet { amount, seat })) => Play::Bet(Wager::Same { amount, seat }),
        (_, Ok(Request::Bets { amounts })) => Play::Bet(Wager::Each(amounts)),
        (_, Ok(Request::SideBet(side_bet))) => Play::SideBet(side_bet),
        (_, Ok(Request::Deal {})) => Play::Bet(Wager::Repeat),
        (_, Ok(Request::Rebet {})) => Play::Bet(Wager::RepeatWithSideBets),
        (_, Ok(Request::Pass {})) => Play::Pass,
        (_, request) => return Box::pin(answer_other(cx, request)).await,
    };
    let (began, table) = (Instant::now(), cx.table()?);
    // A bet may play a whole round before its reply comes.
    let round = match made {
        Play::Bet(_) if trainer::judges_bets(cx) => Box::pin(trainer::next_round(cx, table.spec().lends_chips())).await,
        _ => None,
    };
    let reply = at_table::move_at(cx, &table, Move::Play(made)).await?;
    cx.parts().metrics.acted(began.elapsed());
    at_table::set_overdue(cx, false);
    let game = (table.spec().rules, table.spec().settings.hints);
    match reply {
        Reply::Decided(decision) => trainer::note_play(cx, game, *decision).await,
        Reply::Wagered(wager) if let Some(round) = round => Box::pin(trainer::note_bet(cx, game, round, *wager)).await,
        _ => {}
    }
    Ok(Message::OK)
}

/// After a request that has made the connection another player, or an account.
async fn with_key(welcome: Result<Message, Error>, cx: &mut Context) -> Result<Message, Error> {
    if welcome.is_ok() {
        keys::follow(cx).await;
    }
    welcome
}

/// A play away from any table.
async fn act_alone(cx: &mut Context, action: Action, turn: Option<u64>) -> Result<Message, Error> {
    match cx.game().cloned() {
        Some(game) => twentyone::play(cx, game, action).await,
        None if trainer::is_in_drill(cx) => trainer::answer_question(cx, Answer::Play(action), turn, None).await,
        None => make_move(cx, Move::Play(Play::Act { action, turn })).await,
    }
}

async fn answer_other(cx: &mut Context, request: Result<Request, Error>) -> Result<Message, Error> {
    // Some of these take long enough that a script full of them must take turns with the tables.
    tokio::task::yield_now().await;
    at_table::catch_up(cx).await;
    let request = request?;
    access::admit_request(cx, &request).await?;
    match request {
        Request::Look {} if trainer::is_in_drill(cx) => trainer::question(cx).await,
        Request::Look {} => make_move(cx, Move::Look).await,
        Request::Who {} => make_move(cx, Move::Who(cx.player().unfinished().mutes.clone())).await,
        Request::Back {} => make_move(cx, Move::Play(Play::Back)).await,
        Request::Clear {} => make_move(cx, Move::Play(Play::Clear)).await,
        Request::Unseat { seat } => make_move(cx, Move::Play(Play::GiveUpSeat(seat))).await,
        Request::Entropy { value, shoe } => make_move(cx, Move::Play(Play::Entropy { value, shoe })).await,
        Request::Standings {} => make_move(cx, Move::Standings).await,
        Request::ResetStandings {} => {
            cx.take_chat("resets")?;
            make_move(cx, Move::ResetStandings).await
        }
        Request::Start {} => make_move(cx, Move::Start).await,
        Request::Pause {} | Request::Unpause {} => {
            cx.take_chat("pauses")?;
            make_move(cx, Move::Pause(request == Request::Pause {})).await
        }
        Request::Withdraw {} => leaving::withdraw(cx).await,
        Request::Shoe { shoe } => retired_shoe(cx, shoe).await,

        Request::Tables { after, count } => lobby::list_tables(cx, after, count).await,
        Request::Create(create) => hosting::create(cx, &create).await,
        Request::Tournament(create) => hosting::create_tournament(cx, *create).await,
        Request::Tournaments {} => lobby::list_tournaments(cx).await,
        Request::Join { table, seat } => travel::join(cx, table, seat).await,
        Request::Wait { table } => travel::wait(cx, table).await,
        Request::Watch { table } => travel::watch(cx, &table).await,
        Request::Leave {} => travel::leave(cx).await,
        Request::Twentyone { cards, seed } => twentyone::start(cx, cards, seed).await,
        Request::Again {} => match cx.game().cloned() {
            Some(last) => twentyone::play_again(cx, &last).await,
            None => rematch::rematch(cx).await,
        },
        Request::Cancel {} => twentyone::cancel(cx).await,

        Request::Me {} => token::welcome(cx, true).await,
        Request::Name { name } => names::rename(cx, name).await,
        Request::Register { name, password } => with_key(account::register(cx, name, password).await, cx).await,
        Request::Login { name, password } => with_key(account::log_in(cx, name, password).await, cx).await,
        Request::Resume { token } => returning::resume(cx, token, true).await,
        Request::Password { password, new_password } => account::change_password(cx, password, new_password).await,
        Request::Keys { remove } => keys::list(cx, remove).await,
        Request::Logout {} => with_key(account::log_out(cx).await, cx).await,
        Request::DeleteAccount { password } => with_key(account::delete(cx, password).await, cx).await,

        Request::Club(asked) => clubs::answer(cx, asked).await,
        Request::Clubs {} => clubs::list(cx).await,
        Request::Season(asked) => clubs::season(cx, asked).await,

        Request::Kick(asked) => moderation::kick(cx, asked).await,
        Request::Unkick { name } => moderation::unkick(cx, name).await,
        Request::Silence(asked) => moderation::sanction(cx, ReportKind::Silence, asked).await,
        Request::Ban(asked) => moderation::sanction(cx, ReportKind::Ban, asked).await,
        Request::Unban { name } => moderation::unban(cx, &name).await,
        Request::Announce { text } => moderation::announce(cx, &text).await,
        Request::Report { name, reason } => moderation::report(cx, &name, reason).await,
        Request::Reports { count, before } => moderation::reports(cx, count, before).await,

        Request::Say { text, club: None } => chat::say(cx, &text).await,
        Request::Say { text, club } => {
            let club = clubs::own(cx, club).await?;
            chat::say_to_club(cx, &club, &text).await
        }
        Request::Mute { name } => chat::mute(cx, &name).await,
        Request::Unmute { name } => chat::unmute(cx, &name).await,

        Request::Bot { player } => bots::add(cx, player).await,
        Request::Bots {} => Ok(bots::describe(cx)),
        Request::Hint {} => trainer::hint(cx).await,
        Request::Count { system } => trainer::count(cx, system).await,
        Request::Review(asked) => trainer::review(cx, asked).await,
        Request::Why { last } => trainer::why(cx, last).await,
        Request::Odds(asked) => trainer::odds(cx, *asked).await,
        Request::Coach(asked) => trainer::set_coach(cx, asked).await,
        Request::Plan(asked) => trainer::set_plan(cx, asked).await,
        Request::Exam(asked) => trainer::start_exam(cx, *asked).await,
        Request::Drill(asked) => trainer::start_drill(cx, *asked).await,
        Request::Answer(given) => {
            trainer::answer_question(cx, Answer::Number(given.value), given.turn, given.seconds).await
        }
        Request::Progress {} => trainer::progress(cx).await,
        Request::Chart(asked) => trainer::chart(cx, &asked).await,

        Request::Stats {} => record::stats(cx).await,
        Request::History { count, before } => record::history(cx, count, before).await,
        Request::Leaderboard { by } => record::leaderboard(cx, by.unwrap_or_default()).await,
        Request::Rebuy {} => chips::rebuy(cx).await,

        Request::Hello { bot, .. } => names::declare_bot(cx, bot).await,
        Request::Mode { mode } => set_mode(cx, mode).await,
        Request::Help { topic } => words::help(moment(cx).await?, topic.as_deref()).map(|text| Message::Help { text }),
        Request::Ping {} => Ok(Message::done("Pong.")),
        Request::Quit {} => {
            let _ = leaving::leave_place(cx).await;
            cx.end(Ending::Quit);
            Ok(Message::OK)
        }
        _ => Err(Error::new(Code::BadRequest, "This server does not answer that request.")),
    }
}

async fn retired_shoe(cx: &mut Context, hash: Hex32) -> Result<Message, Error> {
    let unknown = || Error::new(Code::NoSuchShoe, "That shoe is still in use, or is not one that this server keeps.");
    record::flush(cx).await;
    Ok(cx.meanwhile(cx.store().shoe(hash)).await?.ok_or_else(unknown)?.revealed())
}

async fn set_mode(cx: &mut Context, mode: Mode) -> Result<Message, Error> {
    cx.link().set_mode(mode)?;
    // Words are told from a picture of the table, which a connection that spoke JSON has not kept.
    if mode == Mode::Words {
        place::show(cx).await;
    }
    Ok(Message::OK)
}

async fn moment(cx: &mut Context) -> Result<Moment, Error> {
    Ok(match (at_table::status(cx).await?.is_seated, cx.visit(), cx.game()) {
        (true, ..) => Moment::Seated,
        (_, Some(_), _) => Moment::Watching,
        (_, _, Some(_)) => Moment::TwentyOne,
        _ => Moment::Lobby,
    })
}
