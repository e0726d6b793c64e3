//! The games so far, and the table that they add up to.

use std::{cmp::Reverse, collections::HashSet, io::Write, sync::Arc};

use itertools::Itertools;

use super::{forfeit::Forfeit, games::Game, rules::Tournament};
use crate::{
    algorithms::games::{Side, tally::Tally, tournament::Fixture},
    lab::{refusal::Refusal, table::guarded},
};

/// Of one entrant's different forfeits. All are counted.
const MOST_KEPT: usize = 20;

pub struct Results {
    pub tournament: Arc<Tournament>,
    games: Vec<Game>,
    /// In the order of the entrants.
    rows: Vec<Standing>,
}

/// How one entrant has done.
#[derive(Debug, Clone)]
pub struct Standing {
    pub entrant: u8,
    pub total: Tally,
    /// In the order of the entrants.
    pub against: Vec<Tally>,
    /// The games that it forfeited.
    pub faults: u32,
    /// Each reason, with the number of games that it cost.
    pub forfeits: Vec<(Forfeit, u32)>,
}

impl Results {
    pub fn new(tournament: Tournament) -> Self {
        let entrants = tournament.entrants.len();
        let blank = |entrant| Standing {
            entrant,
            total: Tally::default(),
            against: vec![Tally::default(); entrants],
            faults: 0,
            forfeits: Vec::new(),
        };
        Self {
            tournament: Arc::new(tournament),
            games: Vec::new(),
            rows: (0..entrants as u8).map(blank).collect(),
        }
    }

    pub fn record(&mut self, game: Game) {
        for side in Side::BOTH {
            let [own, other] = [side, side.other()].map(|it| usize::from(game.fixture.entrant(it)));
            let row = &mut self.rows[own];
            row.total.record(game.outcome(side), side);
            row.against[other].record(game.outcome(side), side);
            let Some(forfeit) = &game.forfeits[side as usize] else {
                continue;
            };
            row.faults += 1;
            match row.forfeits.iter().position(|(known, _)| known == forfeit) {
                Some(place) => row.forfeits[place].1 += 1,
                None if row.forfeits.len() < MOST_KEPT => row.forfeits.push((forfeit.clone(), 1)),
                None => {}
            }
        }
        self.games.push(game);
    }

    /// Takes over those of an earlier tournament's games that would be played again just the same.
    pub fn inherit(&mut self, earlier: Self) {
        let (old, new) = (&earlier.tournament, self.tournament.clone());
        let luck = |it: &Tournament| (it.rules.scene.seed, it.rules.opening);
        if luck(old) != luck(&new) {
            return;
        }
        let place = |entrant| new.entrants.iter().position(|it| it == entrant);
        let places = old.entrants.iter().map(place).collect_vec();
        let mut due: HashSet<_> = new.fixtures().collect();
        for mut game in earlier.games {
            if let [Some(a), Some(b)] = game.fixture.entrants.map(|it| places[usize::from(it)]) {
                game.fixture.entrants = [a as u8, b as u8];
                if due.remove(&game.fixture) {
                    self.record(game);
                }
            }
        }
    }

    pub fn played(&self) -> u64 {
        self.games.len() as u64
    }

    /// The fixtures that have not been played.
    pub fn remaining(&self) -> Vec<Fixture> {
        let played: HashSet<_> = self.games.iter().map(|game| game.fixture).collect();
        let fixtures = self.tournament.fixtures();
        fixtures.filter(|it| !played.contains(it)).collect()
    }

    /// An entrant's games, each with the side that it played.
    pub fn games_of(&self, entrant: u8) -> impl Iterator<Item = (&Game, Side)> {
        (self.games.iter()).filter_map(move |game| Some((game, game.fixture.side_of(entrant)?)))
    }

    pub fn standing(&self, entrant: u8) -> &Standing {
        &self.rows[usize::from(entrant)]
    }

    /// Best first, each with its rank. Those with the same points share one.
    pub fn ranked(&self) -> Vec<(usize, &Standing)> {
        let halves = |row: &Standing| 2 * row.total.wins + row.total.draws;
        let rows = self.rows.iter();
        let rows = rows.sorted_by_key(|row| (Reverse(halves(row)), row.faults));
        let rows = rows.collect_vec();
        let rank = |row| 1 + rows.partition_point(|it| halves(it) > halves(row));
        rows.iter().map(|&row| (rank(row), row)).collect()
    }

    /// A row for each entrant, best first, with its first fault and its points against each other.
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<(), Refusal> {
        const HEADINGS: &str = "rank,name,points,games,wins,draws,losses,faults,line,fault";
        let (ranked, mut csv) = (self.ranked(), csv::Writer::from_writer(out));
        let name = |row: &Standing| self.tournament.name(row.entrant);
        let opponents = ranked.iter().map(|(_, it)| format!("against {}", name(it)));
        csv.write_record(HEADINGS.split(',').map(str::to_owned).chain(opponents))?;
        for &(rank, row) in &ranked {
            let (total, first) = (row.total, row.forfeits.first().map(|(it, _)| it));
            let mut cells = vec![rank.to_string(), guarded(name(row)).into()];
            cells.push(total.points().to_string());
            let counts = [total.games(), total.wins, total.draws, total.losses];
            cells.extend(counts.iter().chain([&row.faults]).map(u32::to_string));
            cells.push(first.and_then(|it| it.line).into_iter().join(""));
            cells.push(guarded(first.map_or("", |it| &it.message)).into());
            for (_, other) in &ranked {
                let tally = row.against[usize::from(other.entrant)];
                let points = (tally.games() > 0).then(|| tally.points().to_string());
                cells.push(points.unwrap_or_default());
            }
            csv.write_record(cells)?;
        }
        Ok(csv.flush()?)
    }
}
