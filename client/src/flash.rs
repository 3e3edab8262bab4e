//! The server sends the cards of a count or an exam all at once. This says which of them to show when.

use std::time::Duration;

use blackjack_protocol::message::Question;
use tokio::time::Instant;

/// Time to read the last grade, and to look up.
const LEAD_IN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Showing {
    Ready,
    Group(usize),
    Done,
}

#[derive(Clone, Copy)]
pub(crate) struct Flash {
    showing: Showing,
    groups: usize,
    each: Duration,
    due: Instant,
}

impl Flash {
    /// `None` for a question with no cards to count.
    pub(crate) fn of(question: &Question, now: Instant) -> Option<Flash> {
        let each = Duration::try_from_secs_f64(question.seconds?.clamp(0.05, 60.0)).ok()?;
        let due = now + if question.dealt.is_empty() { LEAD_IN } else { each };
        (question.steps() > 0).then(|| Flash { showing: Showing::Ready, groups: question.steps(), each, due })
    }

    pub(crate) fn showing(&self) -> Showing {
        self.showing
    }

    pub(crate) fn due(&self) -> Option<Instant> {
        (self.showing != Showing::Done).then_some(self.due)
    }

    /// Returns whether it has moved on. It moves one group at a time, so a slow terminal misses no card.
    pub(crate) fn advance(&mut self, now: Instant) -> bool {
        let next = match self.showing {
            _ if self.due().is_none_or(|due| now < due) => return false,
            Showing::Group(index) => index + 1,
            _ => 0,
        };
        self.showing = if next < self.groups { Showing::Group(next) } else { Showing::Done };
        self.due = now + self.each;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_group_gets_its_time_however_late_the_one_before() {
        let cards = vec!["2s".parse().unwrap(); 4];
        let question = Question { cards, groups: vec![2, 2], seconds: Some(0.5), ..Question::default() };
        let start = Instant::now();
        let mut flash = Flash::of(&question, start).unwrap();
        let seen = [999, 9000, 9499, 9500, 10_000, 20_000].map(|millis| {
            flash.advance(start + Duration::from_millis(millis));
            flash.showing()
        });
        use Showing::{Done, Group, Ready};
        assert_eq!(seen, [Ready, Group(0), Group(0), Group(1), Done, Done]);
        assert_eq!(flash.due(), None);
    }
}
