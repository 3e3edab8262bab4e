//! A table's one timer.

use std::pin::Pin;
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

const NO_DEADLINE: Duration = Duration::from_secs(3600);
/// When a suspended process wakes, its timers fire before its sockets are read. So an alarm that is this late waits
/// as long again, up to [`GRACE`], in case an answer had arrived in time.
const LATE: Duration = Duration::from_millis(10);
const GRACE: Duration = Duration::from_millis(250);

pub(super) struct Alarm {
    timer: Pin<Box<Sleep>>,
    /// Until when an alarm that came late is held back.
    held_until: Option<Instant>,
}

impl Alarm {
    pub(super) fn new() -> Alarm {
        Alarm { timer: Box::pin(sleep(NO_DEADLINE)), held_until: None }
    }

    /// Returns at the deadline. Dropping it loses nothing.
    pub(super) async fn ring(&mut self, deadline: Option<Instant>) {
        let Some(deadline) = deadline else { return std::future::pending().await };
        loop {
            let due = self.held_until.map_or(deadline, |held| held.max(deadline));
            // Most deadlines are met and replaced by later ones, so the timer is only ever brought forward.
            if due < self.timer.deadline() || self.timer.is_elapsed() {
                self.timer.as_mut().reset(due);
            }
            self.timer.as_mut().await;
            let now = Instant::now();
            if now >= due {
                let has_waited = self.held_until.take().is_some_and(|held| held >= deadline);
                if has_waited || now < due + LATE {
                    return;
                }
                self.held_until = Some(now + GRACE.min(now - due));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_alarm_that_is_late_leaves_time_to_read_the_sockets() {
        let (mut alarm, start, second) = (Alarm::new(), Instant::now(), Duration::from_secs(1));
        alarm.ring(Some(start + second)).await;
        assert_eq!(start.elapsed(), second);
        tokio::time::advance(5 * second).await;
        alarm.ring(Some(start + 2 * second)).await;
        assert_eq!(start.elapsed(), 6 * second + GRACE);
        let busy = Instant::now();
        alarm.ring(Some(busy - 2 * LATE)).await;
        assert_eq!(busy.elapsed(), 2 * LATE);
    }
}
