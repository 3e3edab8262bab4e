//! A drill, as its learner sees it.

use crate::Message;
use crate::message::{DrillView, Graded, Question};

#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    view: DrillView,
    question: Option<Question>,
    last: Option<(Question, Graded)>,
}

impl Drill {
    /// The last answer to the drill `before` stays in view, if no question has come since: it led to this one.
    pub(super) fn new(view: DrillView, before: Option<Drill>) -> Drill {
        let last = before.filter(|before| before.question.is_none()).and_then(|before| before.last);
        Drill { view, question: None, last }
    }

    pub fn view(&self) -> &DrillView {
        &self.view
    }

    /// The one that awaits its answer.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// The question last answered, and its grade.
    pub fn last(&self) -> Option<&(Question, Graded)> {
        self.last.as_ref()
    }

    pub(super) fn apply(&mut self, message: &Message) {
        match message {
            Message::Question(question) => self.question = Some(Question::clone(question)),
            Message::Graded(graded) => self.last = self.question.take().map(|question| (question, graded.clone())),
            Message::ExamResult(_) => self.question = None,
            _ => {}
        }
    }
}
