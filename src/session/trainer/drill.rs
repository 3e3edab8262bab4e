//! Drills, and the guided hands that lead to them.

use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::SystemName;
use blackjack_protocol::message::{Departure, DrillKind};
use blackjack_protocol::request::{StartDrill, StartExam};
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Answer, Drill, Flash, Kind, Learner, Level, Miss, Part};

use super::exam::{answer_exam, exam_question, show_exam, start_exam};
use super::lesson::{leave_for_drill, no_question, own_seed, usual_lesson};
use super::study::{save_study, study, study_as_far_as_possible};
use super::wire::{self, bad_request, kind_name};
use super::{Standard, odds_for, require_hints, think};
use crate::model::PlayerId;
use crate::model::stored::{Lesson, Study, Totals};
use crate::player::LiveDrill;
use crate::session::context::Context;
use crate::session::{leaving, record};

fn kind_of(lesson: &Lesson) -> Result<Kind, Error> {
    Ok(match wire::kind(lesson) {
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
        DrillKind::Weak if let Some(&(cell, is_index)) = lesson.spots.first() => Kind::Weak { cell, is_index },
        DrillKind::Basic | DrillKind::Weak | DrillKind::Exam => {
            Kind::Basic(lesson.part.as_deref().map_or(Ok(Part::All), str::parse).map_err(bad_request)?)
        }
    })
}

/// The seed of the question that was asked `back` answers ago, to a player who has now given `answers` in all.
fn question_seed(lesson: &Lesson, player: PlayerId, answers: u64, back: u64) -> u64 {
    match lesson.seed {
        Some(seed) => seed ^ u64::from(lesson.answered).saturating_sub(back) << 32,
        None => own_seed(player, answers.saturating_sub(back)),
    }
}

/// The drill at the lesson's open question. `seed` is given how many answers back that question's run began.
fn drill_at(
    book: &Playbook,
    lesson: &Lesson,
    seed: impl FnOnce(u64) -> u64,
    study: &Study,
    now: Duration,
) -> Result<Drill, Error> {
    let kind = kind_of(lesson)?;
    let steps = match kind {
        Kind::Learn => lesson.right,
        // A true count is followed by the bet at that count.
        Kind::TrueCount if !lesson.course(study).system().goes_by_running_count() => lesson.answered % 2,
        _ => 0,
    };
    let mut drill =
        Drill::start(book, kind, lesson.course(study), seed(steps.into()), &study.learner, now).map_err(bad_request)?;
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

/// The lesson at its first weak spot, under the rules and the count in which that was missed. With none left, it is
/// the basic drill in the game that the player has planned for.
fn at_next_spot(lesson: Lesson, study: &Study, system: SystemName) -> Lesson {
    let (own, spot) = (study.course(system), lesson.spots.first());
    let miss = spot.and_then(|&(cell, is_index)| study.learner.miss(cell, is_index));
    let course = miss.map_or(own.clone(), |miss| miss.course(&own));
    let rules = miss.map(Miss::rules).or(own.own().map(|plan| plan.rules));
    Lesson {
        kind: kind_name(if spot.is_some() { DrillKind::Weak } else { DrillKind::Basic }),
        rules: rules.map_or(lesson.rules.clone(), |rules| rules.to_string()),
        system: course.system().name().unwrap_or(system),
        planned: course.own().is_some(),
        ..lesson
    }
}

pub(in crate::session) async fn start_drill(cx: &mut Context, asked: StartDrill) -> Result<Message, Error> {
    let kind = asked.kind()?;
    if kind == DrillKind::Exam {
        let StartDrill { preset, rules, seed, .. } = asked;
        return start_exam(cx, StartExam { preset, rules, seed, ..StartExam::default() }).await;
    }
    require_hints(cx)?;
    leaving::require_free_to_go(cx).await?;
    cx.take_costly()?;
    let (rules, millis) = (asked.rules()?, asked.seconds.map(|seconds| (seconds * 1000.0).round() as u32));
    let usual = usual_lesson(cx, kind, rules, asked.system).await?;
    let mut lesson =
        Lesson { part: asked.part, show: asked.show, cards: asked.length, millis, seed: asked.seed, ..usual };
    if kind == DrillKind::Weak {
        let study = study_as_far_as_possible(cx).await?;
        lesson.spots = study.learner.progress().weakest.iter().map(|it| (it.record.id, it.is_index)).collect();
        lesson = at_next_spot(lesson, &study, cx.player().unfinished().system);
    }
    let live = begin(cx, &lesson).await?;
    leave_for_drill(cx).await?;
    if kind == DrillKind::Weak && lesson.spots.is_empty() {
        cx.notice("You have no weak spots on record, so this is the basic drill.");
    }
    enter_drill(cx, lesson, live);
    cx.save_player_soon(Totals::default()).await.map(|()| Message::OK)
}

async fn begin(cx: &mut Context, lesson: &Lesson) -> Result<LiveDrill, Error> {
    let (kind, study) = (kind_of(lesson)?, study_as_far_as_possible(cx).await?);
    let counts = matches!(kind, Kind::Indices | Kind::TrueCount | Kind::Weak { is_index: true, .. });
    let counter = Standard { level: Level::Counter, course: lesson.course(&study) };
    let odds = odds_for(cx, lesson.rules.parse()?, counts.then_some(&counter)).await?;
    let (lesson, now) = (lesson.clone(), cx.parts().clock.since_1970());
    let (id, answers) = (cx.player().id(), record::totals(cx).await?.answers);
    think(cx, move || {
        let chosen = |back| question_seed(&lesson, id, answers, back);
        let drill = drill_at(odds.playbook(), &lesson, chosen, &study, now)?;
        Ok(LiveDrill { drill, odds, answers, last_play: None })
    })
    .await?
}

fn enter_drill(cx: &mut Context, lesson: Lesson, live: LiveDrill) {
    cx.tell(wire::drill(&lesson, *live.odds.playbook().rules(), live.drill.course()));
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

/// An exam has no live drill.
fn open_drill(cx: &Context) -> Result<(Lesson, Option<Arc<LiveDrill>>), Error> {
    Ok((cx.player().unfinished().lesson.clone().ok_or_else(no_question)?, cx.player().learning().drill.clone()))
}

/// Draws a drill for someone who has come back. False if they are in none.
pub(in crate::session) async fn show_drill(cx: &mut Context) -> bool {
    let Ok((lesson, live)) = open_drill(cx) else { return false };
    match live {
        Some(live) => enter_drill(cx, lesson, LiveDrill::clone(&live)),
        None => begin_or_leave(cx, lesson).await,
    }
    true
}

async fn begin_or_leave(cx: &mut Context, lesson: Lesson) {
    let shown = match lesson.exam {
        Some(_) => show_exam(cx, lesson).await,
        None => begin(cx, &lesson).await.map(|live| enter_drill(cx, lesson, live)),
    };
    shown.unwrap_or_else(|_| leave_drill(cx));
}

pub(in crate::session) async fn question(cx: &mut Context) -> Result<Message, Error> {
    match open_drill(cx)? {
        (lesson, Some(live)) => live.drill.question().map(|it| wire::question(it, &lesson)).ok_or_else(no_question),
        (lesson, None) => exam_question(cx, &lesson).await,
    }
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
    let Some(live) = live else { return answer_exam(cx, &lesson, answer).await };
    let (study, now) = (study(cx).await?, cx.parts().clock.since_1970());
    let (id, answers) = (cx.player().id(), live.answers + 1);
    let grade = move || {
        let (mut live, mut study) = (LiveDrill::clone(&live), Study::clone(&study));
        live.answers = answers;
        let asked = (live.drill.clone(), live.odds.clone());
        live.last_play = if let Answer::Play(action) = answer { Some((asked.0, asked.1, action)) } else { None };
        if let Some(took) = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            live.drill.time_from(now.saturating_sub(took));
        }
        let grade = live.drill.answer(live.odds.playbook(), answer, &mut study.learner, now);
        let grade = grade.map_err(|bad| Error::new(Code::IllegalAction, bad.to_string()))?;
        let lesson = scored(&lesson, grade.correct);
        if !matches!(live.drill.kind(), Kind::Learn | Kind::Weak { .. }) {
            let seed = |back| question_seed(&lesson, id, answers, back);
            live.drill = drill_at(live.odds.playbook(), &lesson, seed, &study, now).unwrap_or(live.drill);
        }
        Ok::<_, Error>((grade, lesson, live, study))
    };
    let (grade, lesson, live, study) = think(cx, grade).await??;
    save_study(cx, Arc::new(study));
    cx.tell(wire::graded(grade));
    let is_over = live.drill.question().is_none();
    ask_next(cx, lesson.clone(), live.clone());
    cx.save_player_soon(Totals::of_answer()).await?;
    if is_over {
        move_on(cx, lesson, live).await?;
        cx.save_player_soon(Totals::default()).await?;
    }
    Ok(Message::OK)
}

/// Each weak spot leads to the next. The last of them, and the guided hands, lead to the basic drill.
async fn move_on(cx: &mut Context, lesson: Lesson, live: LiveDrill) -> Result<(), Error> {
    let Some((_, spots)) = lesson.spots.split_first() else {
        begin_or_leave(cx, Lesson { kind: kind_name(DrillKind::Basic), rules: lesson.rules, ..Lesson::default() })
            .await;
        return Ok(());
    };
    let (later, study) = (Lesson { spots: spots.to_vec(), ..lesson.clone() }, study(cx).await?);
    let later = at_next_spot(later, &study, cx.player().unfinished().system);
    match begin(cx, &later).await.map(|next| LiveDrill { last_play: live.last_play, ..next }) {
        Ok(next) if (&later.kind, &later.rules) == (&lesson.kind, &lesson.rules) => ask_next(cx, later, next),
        Ok(next) => enter_drill(cx, later, next),
        Err(_) => leave_drill(cx),
    }
    Ok(())
}

/// The open question is the test, so this explains the play before it if there is one.
pub(super) async fn why_in_drill(cx: &mut Context) -> Result<Message, Error> {
    let no_play =
        || Error::new(Code::NotAllowed, "This drill asks for numbers, and each answer's grade gives its reason.");
    let live = open_drill(cx)?.1.ok_or_else(no_question)?;
    think(cx, move || {
        let last = live.last_play.as_ref().map(|(drill, odds, taken)| (drill, odds, Some(*taken)));
        let (drill, odds, taken) = last.unwrap_or((&live.drill, &live.odds, None));
        Ok(wire::why(drill.why(odds.playbook(), taken).ok_or_else(no_play)?, taken))
    })
    .await?
}

/// Goes back to the lobby if the player is in a drill, and says so.
pub(in crate::session) fn leave_drill(cx: &mut Context) {
    let Some(lesson) = leaving::end_drill(cx) else { return };
    // The guided hands are tried until they are right, so they have no score.
    let message = match lesson {
        _ if lesson.exam.is_some() => "You have left the exam, so it is not marked.".into(),
        _ if lesson.answered == 0 || wire::kind(&lesson) == DrillKind::Learn => "You are back in the lobby.".into(),
        Lesson { answered, right, .. } => {
            format!("You got {right} of {answered} right.")
        }
    };
    cx.tell(Message::Lobby { reason: Departure::Left, message });
}
