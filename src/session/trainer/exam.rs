//! The exam, whose whole state is its lesson.

use std::sync::Arc;

use blackjack_protocol::message::{Departure, DrillKind};
use blackjack_protocol::request::StartExam;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::trainer::{Answer, Course, Exam, Level};

use super::lesson::{leave_for_drill, no_question, own_seed, usual_lesson};
use super::study::{save_study, study};
use super::wire::{self, bad_request};
use super::{Standard, odds_for, require_hints, think};
use crate::model::stored::{Lesson, Study, Totals};
use crate::odds::Odds;
use crate::session::context::Context;
use crate::session::{leaving, record};

pub(in crate::session) async fn start_exam(cx: &mut Context, asked: StartExam) -> Result<Message, Error> {
    require_hints(cx)?;
    leaving::require_free_to_go(cx).await?;
    cx.take_costly()?;
    let lesson = usual_lesson(cx, DrillKind::Exam, asked.rules()?, None).await?;
    let ((odds, course), now) = (taught(cx, &lesson).await?, cx.parts().clock.since_1970());
    let seed =
        asked.seed.unwrap_or(own_seed(cx.player().id(), record::totals(cx).await?.answers) ^ now.as_secs() << 16);
    let millis = asked.seconds.map(|seconds| (seconds * 1000.0).round() as u32);
    let exam = Exam::new(odds.playbook(), &course, seed, (asked.shoes, asked.players, millis), now);
    let lesson = Lesson { exam: Some(exam.map_err(bad_request)?), ..lesson };
    leave_for_drill(cx).await?;
    show_exam(cx, lesson).await?;
    cx.save_player(Totals::default()).await.map(|()| Message::OK)
}

async fn taught(cx: &mut Context, lesson: &Lesson) -> Result<(Arc<Odds>, Course), Error> {
    let standard = Standard { level: Level::Counter, course: lesson.course(&*study(cx).await?) };
    Ok((odds_for(cx, lesson.rules.parse()?, Some(&standard)).await?, standard.course))
}

pub(super) async fn show_exam(cx: &mut Context, lesson: Lesson) -> Result<(), Error> {
    let ((odds, course), question) = (taught(cx, &lesson).await?, exam_question(cx, &lesson).await?);
    cx.tell(wire::drill(&lesson, *odds.playbook().rules(), &course));
    cx.tell(question);
    cx.player_mut().unfinished_mut().lesson = Some(lesson);
    Ok(())
}

pub(super) async fn exam_question(cx: &mut Context, lesson: &Lesson) -> Result<Message, Error> {
    let ((odds, course), exam) = (taught(cx, lesson).await?, lesson.exam.clone().ok_or_else(no_question)?);
    let question = think(cx, move || exam.question(odds.playbook(), &course)).await?;
    Ok(wire::question(&question.ok_or_else(no_question)?, lesson))
}

pub(super) async fn answer_exam(cx: &mut Context, lesson: &Lesson, answer: Answer) -> Result<Message, Error> {
    let ((odds, course), mut exam) = (taught(cx, lesson).await?, lesson.exam.clone().ok_or_else(no_question)?);
    let (study, now) = (study(cx).await?, cx.parts().clock.since_1970());
    let take = move || {
        let mut study = Study::clone(&study);
        let result = exam.answer(odds.playbook(), &course, answer, &mut study.learner, now);
        let result = result.map_err(|bad| Error::new(Code::IllegalAction, bad.to_string()))?;
        Ok::<_, Error>((exam.question(odds.playbook(), &course), exam, result.map(|result| (result, study))))
    };
    let (question, exam, result) = think(cx, take).await??;
    let lesson = Lesson { exam: Some(exam), answered: lesson.answered.saturating_add(1), ..lesson.clone() };
    question.inspect(|question| cx.tell(wire::question(question, &lesson)));
    match result {
        None => cx.player_mut().unfinished_mut().lesson = Some(lesson),
        Some((result, study)) => {
            save_study(cx, Arc::new(study));
            leaving::end_drill(cx);
            cx.tell(wire::exam_result(result));
            cx.tell(Message::Lobby { reason: Departure::Closed, message: "The exam is over.".into() });
        }
    }
    // Cards that a crash dealt again would be counted twice.
    cx.save_player(Totals::of_answer()).await.map(|()| Message::OK)
}
