//! How everyone who has played at a table is doing, those who have left included.

use blackjack_engine::{Chips, PlayerId as Slot};
use blackjack_protocol::Name;
use blackjack_protocol::message::Standing;

use super::game::Game;
use super::outbox::Outbox;
use crate::model::stored::{self, Point};
use crate::model::{Identity, Marks, PlayerId};

/// Past this many, whoever played here longest ago is forgotten.
const MOST_PLAYERS: usize = 50;
/// A checkpoint is written with every shoe, so it has a coarser history.
const POINTS_IN_CHECKPOINT: usize = 12;

/// A person or a bot with seats.
#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    /// None for a bot.
    pub(super) id: Option<PlayerId>,
    pub(super) name: &'a Name,
    pub(super) marks: Marks,
    pub(super) slot: Slot,
    pub(super) has_left: bool,
}

impl Player<'_> {
    fn owns(self, entry: &stored::Standing) -> bool {
        self.id == entry.player && (self.id.is_some() || *self.name == entry.name)
    }

    fn newcomer(self, chips: Chips) -> stored::Standing {
        let (player, name) = (self.id, self.name.clone());
        stored::Standing {
            player,
            name,
            chips,
            net: Chips::ZERO,
            rounds: 0,
            rebuys: 0,
            mistakes: 0.0,
            history: Vec::new(),
        }
    }
}

#[derive(Default)]
pub(super) struct Standings(Vec<stored::Standing>);

/// At most this many points, evenly spaced, with the first and the last.
fn thinned(history: &[Point], most: usize) -> Vec<Point> {
    match history.len() {
        length if length <= most => history.to_vec(),
        length => (0..most).map(|point| history[point * (length - 1) / (most - 1)]).collect(),
    }
}

impl Standings {
    pub(super) fn restore(saved: &[stored::Standing]) -> Standings {
        Standings(saved.to_vec())
    }

    pub(super) fn snapshot(&self) -> Vec<stored::Standing> {
        self.0.clone()
    }

    pub(super) fn checkpoint(&self) -> Vec<stored::Standing> {
        let coarse = |entry: &stored::Standing| stored::Standing {
            name: entry.name.clone(),
            history: thinned(&entry.history, POINTS_IN_CHECKPOINT),
            ..*entry
        };
        self.0.iter().map(coarse).collect()
    }

    /// These players' lines, as [`stored::Progress`] has them.
    pub(super) fn progress<'a>(&self, players: impl Iterator<Item = Player<'a>>) -> Vec<(usize, Chips, Chips, u32)> {
        let lines = players.filter_map(|player| self.0.iter().enumerate().find(|(_, entry)| player.owns(entry)));
        lines.map(|(index, entry)| (index, entry.chips, entry.net, entry.rounds)).collect()
    }

    fn entry(&mut self, player: Player<'_>, chips: Chips) -> &mut stored::Standing {
        let index = self.0.iter().position(|entry| player.owns(entry)).unwrap_or_else(|| {
            let stalest = (0..self.0.len()).min_by_key(|&index| self.0[index].history.last().map(|point| point.0));
            if let Some(index) = stalest.filter(|_| self.0.len() == MOST_PLAYERS) {
                self.0.remove(index);
            }
            self.0.push(player.newcomer(chips));
            self.0.len() - 1
        });
        let entry = &mut self.0[index];
        if entry.name != *player.name {
            entry.name = player.name.clone();
        }
        entry.chips = chips;
        entry
    }

    /// Counts a round that is over and not yet paid.
    pub(super) fn add_round<'a>(&mut self, players: impl Iterator<Item = Player<'a>>, game: &Game, out: &mut Outbox) {
        let (table, round) = (game.table(), game.table().round());
        for player in players.filter(|player| table.is_dealt_in(player.slot)) {
            let (before, after) = (game.stack(player.slot), game.chips_of(player.slot));
            let entry = self.entry(player, after);
            (entry.net, entry.rounds) = (entry.net + after - before, entry.rounds + 1);
            if entry.history.is_empty() {
                entry.history.push(Point(round - 1, before, Some(Chips::ZERO)));
                out.changed();
            }
            entry.add_point(round);
        }
    }

    pub(super) fn add_rebuy(&mut self, player: Player<'_>, chips: Chips) {
        self.entry(player, chips).rebuys += 1;
    }

    pub(super) fn add_mistakes(&mut self, id: PlayerId, cost: f64) {
        self.0.iter_mut().filter(|entry| entry.player == Some(id)).for_each(|entry| entry.mistakes += cost);
    }

    /// What someone had after their last round or rebuy here.
    pub(super) fn chips_of(&self, id: PlayerId) -> Option<Chips> {
        self.0.iter().find(|entry| entry.player == Some(id)).map(|entry| entry.chips)
    }

    /// A line stays with the seat, unless its new player has a line of their own.
    pub(super) fn follow(&mut self, was: PlayerId, who: &Identity) {
        let is_free = was == who.id || self.chips_of(who.id).is_none();
        for entry in self.0.iter_mut().filter(|entry| is_free && entry.player == Some(was)) {
            (entry.player, entry.name) = (Some(who.id), who.name.clone());
        }
    }

    /// The most won first. Mistakes are given only where they are `graded`.
    pub(super) fn list<'a>(
        &self,
        players: impl Iterator<Item = Player<'a>>,
        game: &Game,
        graded: bool,
    ) -> Vec<Standing> {
        let present: Vec<_> = players.filter(|player| !player.has_left).collect();
        let newcomers = present.iter().filter(|player| !self.0.iter().any(|entry| player.owns(entry)));
        let entries = self.0.iter().cloned().chain(newcomers.map(|player| player.newcomer(Chips::ZERO)));
        let describe = |entry: stored::Standing| {
            let mut line = match present.iter().find(|player| player.owns(&entry)) {
                None => Standing::new(entry.name, entry.chips),
                Some(player) => {
                    let mut line = Standing::new(player.name.clone(), game.stack(player.slot));
                    line.seats = game.seats_of(player.slot).collect();
                    (line.admin, line.bot) = (player.marks.admin, player.marks.bot);
                    line
                }
            };
            (line.net, line.rounds, line.rebuys, line.bot) =
                (entry.net, entry.rounds, entry.rebuys, line.bot || entry.player.is_none());
            line.mistakes = (graded && entry.player.is_some()).then_some(entry.mistakes);
            let points = entry.history.iter().map(|&Point(round, chips, net)| {
                ((round, chips), (round, net.unwrap_or(entry.net + chips - entry.chips)))
            });
            (line.history, line.nets) = points.unzip();
            line
        };
        let mut lines: Vec<_> = entries.map(describe).collect();
        lines.sort_by_key(|line| (-line.net, line.rebuys));
        lines
    }
}
