//! Drills, and the guided hands that lead to them.

use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::message::{Departure, DrillKind, DrillView};
use blackjack_protocol::request::StartDrill;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Answer, Drill, Flash, Kind, Learner, Level, Part, taught_game};

use super::study::{save_study, study, study_up_to_date};
use super::wire::{self, bad_request};
use super::{Standard, odds_for, require_hints, rules_or_own, think};
use crate::model::PlayerId;
use crate::model::stored::{Lesson, Study, Totals};
use crate::player::LiveDrill;
use crate::session::context::Context;
use crate::session::{record, token, travel};

const KINDS: [(DrillKind, &str); 5] = [
    (DrillKind::Basic, "basic"),
    (DrillKind::Indices, "indices"),
    (DrillKind::Count, "count"),
    (DrillKind::TrueCount, "truecount"),
    (DrillKind::Learn, "learn"),
];

fn kind_name(kind: DrillKind) -> String {
    KINDS.iter().find(|&&(its, _)| its == kind).map_or("", |&(_, name)| name).into()
}

fn wire_kind(lesson: &Lesson) -> DrillKind {
    KINDS.iter().find(|&&(_, name)| name == lesson.kind).map_or(DrillKind::Basic, |&(kind, _)| kind)
}

fn kind_of(lesson: &Lesson) -> Result<Kind, Error> {
    Ok(match wire_kind(lesson) {
        DrillKind::Indices => Kind::Indices,
        DrillKind::TrueCount => Kind::TrueCount,
        DrillKind::Learn => Kind::Learn,
        DrillKind::Count => {
            let usual = Flash::default();
            let grouping = lesson.show.as_deref().map_or(Ok(usual.grouping()), str::parse).map_err(bad_request)?;
            let flash =
                Flash::new(grouping, lesson.cards.unwrap_or(usual.cards()), lesson.millis.unwrap_or(usual.millis()));
            Kind::Count(flash.map_err(bad_request)?)
        }
        DrillKind::Basic => Kind::Basic(lesson.part.as_deref().map_or(Ok(Part::All), str::parse).map_err(bad_request)?),
    })
}

/// Follows from what is stored of a player, so that their open question can be asked again after a restart.
fn own_seed(player: PlayerId, answers: u64) -> u64 {
    player.0.cast_unsigned().rotate_left(32) ^ answers
}

/// The drill at the lesson's open question. `seed` is given how many answers back that question's run began.
fn drill_at(
    book: &Playbook,
    lesson: &Lesson,
    seed: impl FnOnce(u64) -> u64,
    learner: &Learner,
    now: Duration,
) -> Result<Drill, Error> {
    let kind = kind_of(lesson)?;
    let steps = match kind {
        Kind::Learn => lesson.right,
        // A true count is followed by the bet at that count.
        Kind::TrueCount => lesson.answered % 2,
        _ => 0,
    };
    let mut drill = Drill::start(book, kind, lesson.system, seed(steps.into()), learner, now).map_err(bad_request)?;
    skip_steps(&mut drill, book, steps, now);
    Ok(drill)
}

fn skip_steps(drill: &mut Drill, book: &Playbook, steps: u32, now: Duration) -> Option<()> {
    let mut nobody = Learner::default();
    for _ in 0..steps {
        let guess = drill.question()?.actions.iter().next().map_or(Answer::Number(0.0), Answer::Play);
        let best = drill.clone().answer(book, guess, &mut nobody, now).ok()?.best;
        drill.answer(book, best, &mut nobody, now).ok()?;
    }
    Some(())
}

fn scored(lesson: &Lesson, is_right: bool) -> Lesson {
    Lesson {
        answered: lesson.answered.saturating_add(1),
        right: lesson.right.saturating_add(is_right.into()),
        streak: if is_right { lesson.streak.saturating_add(1) } else { 0 },
        ..lesson.clone()
    }
}

fn no_question() -> Error {
    Error::new(Code::IllegalAction, "There is no question to answer.").advise("drill", "start")
}

pub(in crate::session) async fn start_drill(cx: &mut Context, asked: StartDrill) -> Result<Message, Error> {
    require_hints(cx)?;
    travel::require_free_to_go(cx).await?;
    cx.take_costly()?;
    let kind = asked.kind()?;
    let rules = rules_or_own(cx, asked.rules()?);
    let rules = if kind == DrillKind::Learn { taught_game(&rules).rules() } else { rules };
    let lesson = Lesson {
        kind: kind_name(kind),
        rules: rules.to_string(),
        system: asked.system.unwrap_or(cx.player().unfinished().system),
        part: asked.part,
        show: asked.show,
        cards: asked.length,
        millis: asked.seconds.map(|seconds| (seconds * 1000.0).round() as u32),
        ..Lesson::default()
    };
    let live = begin(cx, &lesson, asked.seed).await?;
    travel::leave_place(cx).await?;
    token::offer_code(cx).await;
    enter_drill(cx, lesson, live);
    cx.save_player_soon(Totals::default()).await.map(|()| Message::OK)
}

async fn begin(cx: &mut Context, lesson: &Lesson, seed: Option<u64>) -> Result<LiveDrill, Error> {
    let (kind, rules, system) = (kind_of(lesson)?, lesson.rules.parse()?, lesson.system);
    let counter = Standard { level: Level::Counter, system };
    let odds = odds_for(cx, rules, matches!(kind, Kind::Indices | Kind::TrueCount).then_some(counter)).await?;
    let study = match study_up_to_date(cx).await {
        Ok(study) => study,
        Err(_) => study(cx).await?,
    };
    let (lesson, now) = (lesson.clone(), cx.parts().clock.since_1970());
    let (id, answers) = (cx.player().id(), record::totals(cx).await?.answers);
    think(cx, move || {
        let chosen = |back| seed.unwrap_or(own_seed(id, answers.saturating_sub(back)));
        let drill = drill_at(odds.playbook(), &lesson, chosen, &study.learner, now)?;
        Ok(LiveDrill { drill, odds, is_seeded: seed.is_some(), answers, last_play: None })
    })
    .await?
}

fn enter_drill(cx: &mut Context, lesson: Lesson, live: LiveDrill) {
    let (kind, rules) = (wire_kind(&lesson), *live.odds.playbook().rules());
    let part = match live.drill.kind() {
        Kind::Basic(part) if part != Part::All => Some(part.to_string()),
        _ => None,
    };
    let system = kind.counts().then_some(lesson.system);
    cx.tell(Message::Drill(Box::new(DrillView { kind, part, rules, system })));
    ask_next(cx, lesson, live);
}

fn ask_next(cx: &mut Context, lesson: Lesson, live: LiveDrill) {
    live.drill.question().into_iter().for_each(|question| cx.tell(wire::question(question, &lesson)));
    cx.player_mut().unfinished_mut().lesson = Some(lesson);
    cx.player_mut().learning_mut().drill = Some(Arc::new(live));
}

pub(in crate::session) fn is_in_drill(cx: &Context) -> bool {
    cx.player().unfinished().lesson.is_some() && cx.visit().is_none()
}

fn open_drill(cx: &Context) -> Result<(Lesson, Arc<LiveDrill>), Error> {
    cx.player().unfinished().lesson.clone().zip(cx.player().learning().drill.clone()).ok_or_else(no_question)
}

/// Draws a drill for someone who has come back. False if they are in none.
pub(in crate::session) async fn show_drill(cx: &mut Context) -> bool {
    let Some(lesson) = cx.player().unfinished().lesson.clone() else { return false };
    match open_drill(cx) {
        Ok((_, live)) => enter_drill(cx, lesson, LiveDrill::clone(&live)),
        Err(_) => begin_or_leave(cx, lesson).await,
    }
    true
}

async fn begin_or_leave(cx: &mut Context, lesson: Lesson) {
    match begin(cx, &lesson, None).await {
        Ok(live) => enter_drill(cx, lesson, live),
        Err(_) => leave_drill(cx),
    }
}

pub(in crate::session) fn question(cx: &Context) -> Result<Message, Error> {
    let (lesson, live) = open_drill(cx)?;
    live.drill.question().map(|question| wire::question(question, &lesson)).ok_or_else(no_question)
}

pub(in crate::session) async fn answer_question(
    cx: &mut Context,
    answer: Answer,
    number: Option<u64>,
    seconds: Option<f64>,
) -> Result<Message, Error> {
    let (lesson, live) = open_drill(cx)?;
    if let Some(number) = number.filter(|&number| number != u64::from(lesson.answered) + 1) {
        return Err(Error::new(Code::StaleTurn, format!("Question {number} is not open.")));
    }
    let (study, now) = (study(cx).await?, cx.parts().clock.since_1970());
    let (id, answers) = (cx.player().id(), live.answers + 1);
    let grade = move || {
        let (mut live, mut study) = (LiveDrill::clone(&live), Study::clone(&study));
        live.answers = answers;
        live.last_play = if let Answer::Play(action) = answer { Some((live.drill.clone(), action)) } else { None };
        if let Some(took) = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            live.drill.time_from(now.saturating_sub(took));
        }
        let grade = live.drill.answer(live.odds.playbook(), answer, &mut study.learner, now);
        let grade = grade.map_err(|bad| Error::new(Code::IllegalAction, bad.to_string()))?;
        let lesson = scored(&lesson, grade.correct);
        if !live.is_seeded && live.drill.kind() != Kind::Learn {
            let seed = |back| own_seed(id, answers.saturating_sub(back));
            live.drill = drill_at(live.odds.playbook(), &lesson, seed, &study.learner, now).unwrap_or(live.drill);
        }
        Ok::<_, Error>((grade, lesson, live, study))
    };
    let (grade, lesson, live, study) = think(cx, grade).await??;
    save_study(cx, Arc::new(study));
    cx.tell(wire::graded(grade));
    let next = live.drill.question().is_none().then(|| Lesson {
        kind: kind_name(DrillKind::Basic),
        rules: lesson.rules.clone(),
        ..Lesson::default()
    });
    ask_next(cx, lesson, live);
    cx.save_player_soon(Totals::of_answer()).await?;
    // The guided hands lead to the basic drill.
    if let Some(lesson) = next {
        begin_or_leave(cx, lesson).await;
        cx.save_player_soon(Totals::default()).await?;
    }
    Ok(Message::OK)
}

/// The open question is the test, so this explains the play before it if there is one.
pub(super) async fn why_in_drill(cx: &mut Context) -> Result<Message, Error> {
    let no_play =
        || Error::new(Code::NotAllowed, "This drill asks for numbers, and each answer's grade gives its reason.");
    let (_, live) = open_drill(cx)?;
    think(cx, move || {
        let (drill, taken) =
            live.last_play.as_ref().map_or((&live.drill, None), |(drill, taken)| (drill, Some(*taken)));
        Ok(wire::why(drill.why(live.odds.playbook(), taken).ok_or_else(no_play)?, taken))
    })
    .await?
}

pub(in crate::session) fn end_drill(cx: &mut Context) -> Option<Lesson> {
    let lesson = cx.player_mut().unfinished_mut().lesson.take()?;
    cx.player_mut().learning_mut().drill = None;
    cx.player_mut().save_soon(Totals::default());
    Some(lesson)
}

/// Goes back to the lobby if the player is in a drill, and says so.
pub(in crate::session) fn leave_drill(cx: &mut Context) {
    let Some(lesson) = end_drill(cx) else { return };
    // The guided hands are tried until they are right, so they have no score.
    let message = match lesson {
        _ if lesson.answered == 0 || wire_kind(&lesson) == DrillKind::Learn => "You are back in the lobby.".into(),
        Lesson { answered, right, .. } => {
            format!("You got {right} of {answered} right.")
        }
    };
    cx.tell(Message::Lobby { reason: Departure::Left, message });
}
