//! Drills, and the guided hands that lead to them.

use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::message::{Departure, DrillKind, DrillView};
use blackjack_protocol::request::StartDrill;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Answer, Drill, Flash, Kind, Learner, Level, Part};

use super::Standard;
use super::wire::{self, bad_request};
use crate::directory::{LiveDrill, Place};
use crate::model::PlayerId;
use crate::model::stored::{Lesson, Study};
use crate::session::Session;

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

impl Session {
    pub(in crate::session) async fn start_drill(&mut self, asked: StartDrill) -> Result<Message, Error> {
        self.require_hints()?;
        self.require_free_to_go()?;
        self.client.take_costly()?;
        let kind = asked.kind()?;
        let rules = if kind == DrillKind::Learn { Default::default() } else { self.rules_or_own(asked.rules()?) };
        let lesson = Lesson {
            kind: kind_name(kind),
            rules: rules.to_string(),
            system: asked.system.unwrap_or(self.me().system()),
            part: asked.part,
            show: asked.show,
            cards: asked.length,
            millis: asked.seconds.map(|seconds| (seconds * 1000.0).round() as u32),
            ..Lesson::default()
        };
        let live = self.begin(&lesson, asked.seed).await?;
        self.leave_place().await;
        self.me().remember();
        self.offer_code();
        self.enter_drill(lesson, live);
        Ok(Message::OK)
    }

    async fn begin(&mut self, lesson: &Lesson, seed: Option<u64>) -> Result<LiveDrill, Error> {
        let (kind, rules, system) = (kind_of(lesson)?, lesson.rules.parse()?, lesson.system);
        let counter = Standard { level: Level::Counter, system };
        let odds = self.odds_for(rules, matches!(kind, Kind::Indices | Kind::TrueCount).then_some(counter)).await?;
        let study = match self.study_up_to_date().await {
            Ok(study) => study,
            Err(_) => self.study().await?,
        };
        let (lesson, now) = (lesson.clone(), self.services.clock.since_1970());
        let (id, answers) = (self.me().id(), self.me().totals().answers);
        self.think(move || {
            let chosen = |back| seed.unwrap_or(own_seed(id, answers.saturating_sub(back)));
            let drill = drill_at(odds.playbook(), &lesson, chosen, &study.learner, now)?;
            Ok(LiveDrill { drill, odds, is_seeded: seed.is_some(), last_play: None })
        })
        .await?
    }

    fn enter_drill(&mut self, lesson: Lesson, live: LiveDrill) {
        let (kind, rules) = (wire_kind(&lesson), *live.odds.playbook().rules());
        let part = match live.drill.kind() {
            Kind::Basic(part) if part != Part::All => Some(part.to_string()),
            _ => None,
        };
        let system = kind.counts().then_some(lesson.system);
        self.client.tell(Message::Drill(Box::new(DrillView { kind, part, rules, system })));
        self.ask_next(lesson, live);
    }

    fn ask_next(&mut self, lesson: Lesson, live: LiveDrill) {
        live.drill.question().into_iter().for_each(|question| self.client.tell(wire::question(question, &lesson)));
        self.me().drill(Arc::new(lesson), Arc::new(live));
    }

    /// Draws a drill for someone who has come back.
    pub(in crate::session) async fn show_drill(&mut self, lesson: &Lesson, live: Option<Arc<LiveDrill>>) {
        let live = match live {
            Some(live) => Ok(LiveDrill::clone(&live)),
            None => self.begin(lesson, None).await,
        };
        match live {
            Ok(live) => self.enter_drill(lesson.clone(), live),
            Err(_) => self.leave_drill(),
        }
    }

    pub(in crate::session) fn question(&self) -> Result<Message, Error> {
        let Place::Drill(lesson, Some(live)) = self.me().place() else { return Err(no_question()) };
        live.drill.question().map(|question| wire::question(question, &lesson)).ok_or_else(no_question)
    }

    pub(in crate::session) async fn answer_question(
        &mut self,
        answer: Answer,
        number: Option<u64>,
    ) -> Result<Message, Error> {
        let Place::Drill(lesson, Some(live)) = self.me().place() else { return Err(no_question()) };
        if let Some(number) = number.filter(|&number| number != u64::from(lesson.answered) + 1) {
            return Err(Error::new(Code::StaleTurn, format!("Question {number} is not open.")));
        }
        let (study, now) = (self.study().await?, self.services.clock.since_1970());
        let (id, answers) = (self.me().id(), self.me().totals().answers + 1);
        let grade = move || {
            let (mut live, mut study) = (LiveDrill::clone(&live), Study::clone(&study));
            live.last_play = if let Answer::Play(action) = answer { Some((live.drill.clone(), action)) } else { None };
            let grade = live.drill.answer(live.odds.playbook(), answer, &mut study.learner, now);
            let grade = grade.map_err(|bad| Error::new(Code::IllegalAction, bad.to_string()))?;
            let lesson = scored(&lesson, grade.correct);
            if !live.is_seeded && live.drill.kind() != Kind::Learn {
                let seed = |back| own_seed(id, answers.saturating_sub(back));
                live.drill = drill_at(live.odds.playbook(), &lesson, seed, &study.learner, now).unwrap_or(live.drill);
            }
            Ok::<_, Error>((grade, lesson, live, study))
        };
        let (grade, lesson, live, study) = self.think(grade).await??;
        self.me().save_study(Arc::new(study));
        self.me().count_answer();
        self.client.tell(wire::graded(grade));
        if live.drill.question().is_some() {
            self.ask_next(lesson, live);
        } else {
            self.show_drill(
                &Lesson { kind: kind_name(DrillKind::Basic), rules: lesson.rules, ..Lesson::default() },
                None,
            )
            .await;
        }
        Ok(Message::OK)
    }

    /// The open question is the test, so this explains the play before it if there is one.
    pub(super) async fn why_in_drill(&mut self, live: Option<Arc<LiveDrill>>) -> Result<Message, Error> {
        let no_play =
            || Error::new(Code::NotAllowed, "This drill asks for numbers, and each answer's grade gives its reason.");
        let live = live.ok_or_else(no_question)?;
        self.think(move || {
            let (drill, taken) =
                live.last_play.as_ref().map_or((&live.drill, None), |(drill, taken)| (drill, Some(*taken)));
            Ok(wire::why(drill.why(live.odds.playbook(), taken).ok_or_else(no_play)?, taken))
        })
        .await?
    }

    /// Goes back to the lobby if the player is in a drill, and says so.
    pub(in crate::session) fn leave_drill(&mut self) {
        let Place::Drill(lesson, _) = self.me().place() else { return };
        self.me().leave_drill();
        // The guided hands are tried until they are right, so they have no score.
        let message = match *lesson {
            _ if lesson.answered == 0 || wire_kind(&lesson) == DrillKind::Learn => "You are back in the lobby.".into(),
            Lesson { answered, right, .. } => {
                format!("You got {right} of {answered} right.")
            }
        };
        self.client.tell(Message::Lobby { reason: Departure::Left, message });
    }
}
