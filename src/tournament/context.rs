//! The parts that the waiting room and the stages share, for the length of one command.

use blackjack_engine::Chips;
use blackjack_protocol::message::{Departure, TournamentState, TournamentView};
use blackjack_protocol::{Code, Error, Message, Name};

use super::entrants::Entrants;
use super::outbox::Outbox;
use super::visitors::Visitors;
use crate::model::stored::Missed;
use crate::model::{Format, Listening, PlayerId, Policy, Spec, Time};
use crate::room::Chat;

pub(super) struct Context<'a> {
    pub(super) now: Time,
    pub(super) spec: &'a Spec,
    pub(super) format: &'a Format,
    pub(super) policy: &'a Policy,
    pub(super) entrants: &'a mut Entrants,
    pub(super) visitors: &'a mut Visitors,
    pub(super) chat: &'a mut Chat,
    /// Set while it is paused: when it goes on by itself.
    pub(super) paused_until: &'a mut Option<Time>,
    pub(super) out: &'a mut Outbox,
}

pub(super) fn not_allowed<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::new(Code::NotAllowed, message))
}

pub(super) fn chips_each(spec: &Spec) -> Chips {
    spec.lent.as_ref().map_or(Chips::ZERO, |lent| lent.chips)
}

/// What is the same for everyone, from the first entry to the end.
pub(super) fn outline(spec: &Spec, format: &Format, entrants: &Entrants) -> Box<TournamentView> {
    Box::new(TournamentView {
        name: spec.name.clone(),
        club: spec.club_name(),
        state: TournamentState::Entering,
        practice: format.is_practice,
        maker: None,
        rules: spec.rules,
        settings: spec.settings,
        chips: chips_each(spec).to_f64() as u32,
        rounds: format.rounds,
        eliminate: format.eliminate.clone(),
        advance: format.advance,
        raise: format.raise.clone(),
        late_entry: format.late_entry,
        can_enter_late: false,
        paused: false,
        entrants: entrants.all().len() as u32,
        players: Vec::new(),
        admins: Vec::new(),
        starts_in: None,
        stage: 0,
        is_final: false,
        tables: Vec::new(),
        round: 0,
        rounds_left: format.rounds,
        playoff: false,
        button: None,
        leader: None,
        place: None,
        entered: false,
        out: false,
    })
}

impl Context<'_> {
    /// A rematch's old maker, or else the first person to have entered. Any who have been away for long are passed
    /// over, if another has not.
    pub(super) fn maker(&self) -> Option<(PlayerId, &Name)> {
        let is_about = |id| {
            self.visitors
                .get(id)
                .is_ok_and(|it| it.away_since().is_none_or(|since| self.now < since + self.policy.return_time))
        };
        let people = || self.entrants.people().filter(|_| self.format.schedule.is_none());
        let old = self.format.rematch.as_ref().and_then(|rematch| self.entrants.get(rematch.maker?));
        old.into_iter()
            .chain(people())
            .find(|person| is_about(person.id))
            .or(people().next())
            .map(|person| (person.id, &person.name))
    }

    pub(super) fn require_maker(&self, id: PlayerId, to: &str) -> Result<(), Error> {
        match self.maker() {
            Some((maker, _)) if maker == id => Ok(()),
            Some((_, maker)) => not_allowed(format!("Only {maker} can {to}.")),
            None => not_allowed(format!("The host has scheduled this tournament, so nobody can {to}.")),
        }
    }

    pub(super) fn view(&self) -> Box<TournamentView> {
        let mut view = outline(self.spec, self.format, self.entrants);
        view.maker = self.maker().map(|(_, name)| name.clone());
        view.paused = self.paused_until.is_some();
        view
    }

    /// Someone has begun or ended a visit, or now looks at another table.
    pub(super) fn note_visit(&mut self, id: PlayerId) {
        self.out.moved(id);
        self.out.changed();
    }

    /// Ends a visit. With no `farewell`, they are on their way somewhere other than the lobby.
    pub(super) fn see_off(&mut self, id: PlayerId, farewell: Option<(Departure, String)>) {
        let Some(visitor) = self.visitors.remove(id) else { return };
        let unheard = farewell.clone().filter(|(reason, _)| *reason != Departure::Left).map(|(_, message)| message);
        let words = farewell.map(|(reason, message)| Message::Lobby { reason, message }).into_iter().collect();
        self.out.listening(visitor.heat(), id, Listening::Stops(words));
        unheard.into_iter().for_each(|words| self.out.missed(id, Missed::Notice(words)));
        self.note_visit(id);
    }
}
