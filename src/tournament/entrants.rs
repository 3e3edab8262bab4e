//! Those who have entered, in the order that they did, and how each has finished.

use blackjack_engine::Chips;
use blackjack_protocol::message::{Placing, Standing};
use blackjack_protocol::{Code, Error, Name};

use crate::model::stored::{Entrant, Finish, Place};
use crate::model::{BotKind, Identity, PlayerId};

const MOST: usize = 500;
/// Bots play in the tournament's own task, so their work is bounded.
const MOST_BOTS: u8 = 99;

#[derive(Default)]
pub(super) struct Entrants(Vec<Entrant>);

impl Entrants {
    pub(super) fn restore(saved: &[Entrant]) -> Entrants {
        Entrants(saved.to_vec())
    }

    pub(super) fn all(&self) -> &[Entrant] {
        &self.0
    }

    pub(super) fn people(&self) -> impl Iterator<Item = &Entrant> + Clone {
        self.0.iter().filter(|entrant| entrant.bot.is_none())
    }

    pub(super) fn still_in(&self) -> impl Iterator<Item = &Entrant> {
        self.0.iter().filter(|entrant| entrant.finish.is_none())
    }

    pub(super) fn get(&self, id: PlayerId) -> Option<&Entrant> {
        self.0.iter().find(|entrant| entrant.id == id)
    }

    pub(super) fn is_in(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|entrant| entrant.finish.is_none())
    }

    /// Returns their seat: the one that fewest have.
    fn add(&mut self, who: Identity, bot: Option<String>, seats: u8) -> Result<u8, Error> {
        if self.0.len() == MOST {
            return Err(Error::new(
                Code::TableFull,
                format!("That tournament has all its {MOST} entrants. You can watch it."),
            ));
        }
        let seat =
            (1..=seats).min_by_key(|&seat| self.0.iter().filter(|other| other.seat == seat).count()).unwrap_or(1);
        let (Identity { id, name, is_account, marks, .. }, (finish, finished_in, byes, has_withdrawn)) =
            (who, Default::default());
        self.0.push(Entrant { id, name, is_account, marks, seat, bot, finish, finished_in, byes, has_withdrawn });
        Ok(seat)
    }

    pub(super) fn add_person(&mut self, who: &Identity, seats: u8) -> Result<u8, Error> {
        self.get(who.id).map(|entrant| entrant.seat).map_or_else(|| self.add(who.clone(), None, seats), Ok)
    }

    pub(super) fn add_bot(&mut self, kind: BotKind, seats: u8) -> Result<u8, Error> {
        let id = |number: u8| PlayerId(-i64::from(number));
        let number = (1..=MOST_BOTS).find(|&number| self.get(id(number)).is_none());
        let number =
            number.ok_or_else(|| Error::new(Code::TableFull, format!("A tournament takes {MOST_BOTS} bots.")))?;
        self.add(Identity::absent(id(number), kind.numbered(number)), Some(kind.name().into()), seats)
    }

    /// Before the start.
    pub(super) fn remove(&mut self, id: PlayerId) {
        self.0.retain(|entrant| entrant.id != id);
    }

    /// After it.
    pub(super) fn withdraw(&mut self, id: PlayerId) {
        let still_in = self.0.iter_mut().filter(|entrant| entrant.id == id && entrant.finish.is_none());
        still_in.for_each(|entrant| entrant.has_withdrawn = true);
    }

    pub(super) fn has_withdrawn(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|entrant| entrant.has_withdrawn)
    }

    pub(super) fn identify(&mut self, was: PlayerId, who: &Identity) {
        for entrant in self.0.iter_mut().filter(|entrant| entrant.id == was) {
            (entrant.id, entrant.name, entrant.is_account) = (who.id, who.name.clone(), who.is_account);
            entrant.marks = who.marks;
        }
    }

    /// `when` is the stage and the round.
    pub(super) fn finish(&mut self, id: PlayerId, place: u32, chips: Chips, when: (u32, u32)) {
        for entrant in self.0.iter_mut().filter(|entrant| entrant.id == id) {
            (entrant.finish, entrant.finished_in) = (Some((place, chips)), when);
        }
    }

    pub(super) fn note_bye(&mut self, id: PlayerId) {
        self.0.iter_mut().filter(|entrant| entrant.id == id).for_each(|entrant| entrant.byes += 1);
    }

    /// Another entrant with this one's name, as they would be called without it.
    pub(super) fn namesake(&self, id: PlayerId) -> Option<Identity> {
        let name = &self.get(id)?.name;
        let other = self.people().find(|other| other.id != id && other.name == *name)?;
        Some(Identity { name: other.id.guest_name(), ..other.identity() })
    }

    /// A table's places are given before the other tables have finished. This makes each follow from those ahead.
    pub(super) fn close_gaps(&mut self) {
        let mut places: Vec<_> = self.0.iter().filter_map(|entrant| Some(entrant.finish?.0)).collect();
        places.sort_unstable();
        for (place, _) in self.0.iter_mut().filter_map(|entrant| entrant.finish.as_mut()) {
            *place = 1 + places.partition_point(|other| other < place) as u32;
        }
    }

    /// Of those who have finished, best first. A stage has so many `rounds` before any playoff.
    pub(super) fn places(&self, rounds: u32) -> Vec<Placing> {
        let end = self.0.iter().map(|entrant| entrant.finished_in).max().unwrap_or_default();
        let place = |entrant: &Entrant| {
            let ((place, chips), (stage, round)) = (entrant.finish?, entrant.finished_in);
            let note = match (stage, end.0) {
                _ if entrant.has_withdrawn && place > 1 => Some("withdrew".into()),
                _ if (stage, round) == end => None,
                // They went out under a release that did not keep when.
                (0, _) => Some("out earlier".into()),
                _ if stage == end.0 && round == rounds => Some("not in the playoff".into()),
                _ if stage == end.0 && round > rounds => Some("out in the playoff".into()),
                (_, 1) => Some(format!("out in round {round}")),
                _ if stage == end.0 => Some(format!("out in round {round} of the final")),
                _ => Some(format!("out in round {round} of stage {stage}")),
            };
            Some(Placing { place, name: entrant.name.clone(), admin: entrant.marks.admin, chips, stage, round, note })
        };
        let mut places: Vec<_> = self.0.iter().filter_map(place).collect();
        places.sort_by_key(|placing| (placing.place, -placing.chips));
        places
    }

    /// Has one table's standings agree with the podium about those who are out.
    pub(super) fn give_places(&self, lines: &mut [Standing]) {
        for line in &mut *lines {
            let finish = self.0.iter().find(|entrant| entrant.name == line.name).and_then(|entrant| entrant.finish);
            line.place = finish.map_or(line.place, |(place, _)| place);
        }
        lines.sort_by_key(|line| line.place);
    }

    /// What a club's season keeps, best first.
    pub(super) fn season_places(&self) -> Vec<Place> {
        let record = |entrant: &Entrant| {
            let ((place, chips), player) = (entrant.finish?, entrant.bot.is_none().then_some(entrant.id));
            Some(Place { player, name: Some(entrant.name.clone()), is_admin: entrant.marks.admin, place, chips })
        };
        let mut places: Vec<_> = self.0.iter().filter_map(record).collect();
        places.sort_by_key(|it| (it.place, -it.chips));
        places
    }

    /// What each person's record keeps.
    pub(super) fn finishes(&self, tournament: &Name) -> Vec<(PlayerId, Finish)> {
        let accounts = || self.people().filter(|person| person.is_account).filter_map(|account| account.finish);
        let record = |person: &Entrant| {
            let ((place, chips), entrants) = (person.finish?, self.0.len() as u32);
            let beaten = accounts().filter(|&(theirs, _)| theirs > place).count() as u32;
            Some((person.id, Finish { tournament: tournament.clone(), time: 0, place, entrants, chips, beaten }))
        };
        self.people().filter_map(record).collect()
    }
}
