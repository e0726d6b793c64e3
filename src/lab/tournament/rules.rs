//! The fixtures of a tournament, and the scene of each.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::entrants::{Entrant, Player, Source, key, line_up};
use crate::{
    algorithms::games::tournament::{Fixture, fixtures},
    lab::{
        contest::Contest,
        random::Streams,
        refusal::Refusal,
        registry::Entry,
        ron_text::compact,
        scene::Scene,
        script::Script,
        settings::{BY_SCRIPT, Value},
        setup::{Changes, Slot, overlap},
        simulation,
        words::{count, grouped, spaced},
    },
};

const MOST_ENTRANTS: usize = 200;
/// Games between one pair.
pub const MOST_ROUNDS: u32 = 10_000;
const MOST_GAMES: u64 = 1_000_000;
/// The option of a seat that waits for actions.
const BY_HAND: &str = "Person";

/// All about a tournament but who is in it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rules {
    /// Has the settings of every game, and the seed that theirs are made from.
    pub scene: Scene,
    /// Games between each pair.
    pub rounds: u32,
    /// Moves made at random before the players take over.
    pub opening: u8,
}

impl Rules {
    /// For a demo that has a contest.
    pub fn of(demo: &'static Entry) -> Option<Self> {
        let settings = demo.contest?.settings.iter();
        let changes = settings.map(|&(path, value)| (path.to_owned(), value.to_owned()));
        let scene = Scene::new(demo).varied(None, &changes.collect());
        Some(Self {
            scene: scene.expect("a contest's settings are valid"),
            rounds: 2,
            opening: 0,
        })
    }

    pub fn contest(&self) -> Contest {
        self.scene.demo.contest.expect("rules are for a contest")
    }

    /// Where each side's script goes.
    pub fn slots(&self) -> [Slot; 2] {
        let slot = |seat| self.scene.setup.slot(seat).expect("a seat takes a script");
        self.contest().seats.map(slot)
    }

    /// Changes settings, as people type them. Who plays is not among those.
    pub fn set(&mut self, typed: &[(String, String)]) -> Result<(), Refusal> {
        let slots = self.slots();
        let is_seat = |path: &str| {
            (slots.iter()).any(|slot| overlap(path, slot.seat) || overlap(path, &slot.path))
        };
        if let Some((path, _)) = typed.iter().find(|(path, _)| is_seat(path)) {
            return Err(Refusal::of(path, "the entrants take this seat in turn"));
        }
        let changes = self.scene.setup.read_changes(typed)?;
        self.scene = self.scene.clone().varied(None, &changes)?;
        Ok(())
    }

    /// The seat's computer players, and then the example scripts.
    pub fn built_ins(&self) -> Vec<Entrant> {
        let [slot, _] = self.slots();
        let mut fields = self.scene.setup.fields().into_iter();
        let options = fields.find_map(|field| match field.value {
            Value::Choice { options, .. } if field.path == slot.seat => Some(options),
            _ => None,
        });
        let choices = (options.into_iter().flatten())
            .filter(|option| ![BY_HAND, BY_SCRIPT].contains(&option.name))
            .map(|option| (spaced(option.name), Player::Choice(option.name.to_owned())));
        let examples = (slot.hook.examples.iter()).map(|example| {
            (
                example.name.to_owned(),
                Player::Script(example.into(), None),
            )
        });
        let entrant = |(name, player)| Entrant {
            name,
            source: Source::BuiltIn,
            player,
        };
        choices.chain(examples).map(entrant).collect()
    }

    /// By its name in any case, with or without spaces. It enters under the name as it was typed.
    pub fn built_in(&self, typed: &str) -> Option<Entrant> {
        let mut all = self.built_ins().into_iter();
        Some(Entrant {
            name: typed.to_owned(),
            ..all.find(|it| it.key() == key(typed))?
        })
    }
}

/// Entrants are known by their places in its list.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub rules: Rules,
    pub entrants: Vec<Entrant>,
    /// No two are the same.
    pub names: Vec<String>,
}

impl Tournament {
    pub fn new(rules: Rules, mut entrants: Vec<Entrant>) -> Result<Self, Refusal> {
        check_entrants(entrants.len())?;
        let most = rules.contest().opening.map_or(0, |opening| opening.most);
        if rules.opening > most {
            let (demo, moves) = (rules.scene.demo.id(), count(most.into(), "move", "moves"));
            return Err(Refusal::new(match most {
                0 => format!("{demo} has no random opening"),
                _ => format!("a random opening in {demo} may have at most {moves}"),
            }));
        }
        let names = line_up(&mut entrants);
        let tournament = Self {
            rules,
            entrants,
            names,
        };
        match tournament.games() {
            ..=MOST_GAMES => Ok(tournament),
            games => Err(Refusal::new(format!(
                "that is {} games, and a tournament may have at most {}",
                grouped(games),
                grouped(MOST_GAMES)
            ))),
        }
    }

    pub fn games(&self) -> u64 {
        let entrants = self.entrants.len() as u64;
        entrants * entrants.saturating_sub(1) / 2 * u64::from(self.rules.rounds)
    }

    /// Round by round. In each, an entrant starts half of its games.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + use<> {
        fixtures(self.entrants.len() as u8, self.rules.rounds).map(|mut fixture| {
            if fixture.entrants[0] % 2 == fixture.entrants[1] % 2 {
                fixture.entrants.reverse();
            }
            fixture
        })
    }

    pub fn name(&self, entrant: u8) -> &str {
        &self.names[usize::from(entrant)]
    }

    pub fn player(&self, entrant: u8) -> &Player {
        &self.entrants[usize::from(entrant)].player
    }

    /// The game from its start. It depends on no entrant but its two.
    pub fn scene(&self, fixture: Fixture) -> Result<Scene, Refusal> {
        let Rules { scene, opening, .. } = &self.rules;
        let mut changes = Changes::new();
        for (slot, entrant) in self.rules.slots().iter().zip(fixture.entrants) {
            let choice = |name: &str| [(slot.seat.to_owned(), name.to_owned())].into();
            changes.extend(match self.player(entrant) {
                Player::Choice(name) => choice(name),
                Player::Program => choice(BY_HAND),
                Player::Script(script, _) => slot.taking(&Script {
                    name: self.name(entrant).to_owned(),
                    ..script.clone()
                }),
                Player::Unread(why) => return Err(Refusal::new(why.told_of(self.name(entrant)))),
            });
        }
        let keys = (fixture.entrants.iter()).map(|&it| self.entrants[usize::from(it)].key());
        // Short enough to read off the screen.
        let pair = xxh3_64_with_seed(keys.sorted().join("/").as_bytes(), scene.seed) % 10_000_000;
        let round = u64::from(fixture.round);
        if let Some(random) = self.rules.contest().opening.filter(|_| *opening > 0) {
            // Each opening is played from both sides.
            let mut stream = Streams::new(pair).fresh("opening", round / 2);
            let moves = (random.make)(&simulation::start(scene)?, *opening, &mut stream);
            changes.insert(random.path.to_owned(), compact(&moves));
        }
        let [first, second] = fixture.entrants.map(|entrant| self.name(entrant));
        Ok(Scene {
            title: format!("{first} against {second}"),
            seed: pair + round,
            ..scene.afresh(scene.setup.with(&changes)?)
        })
    }
}

pub(super) fn check_entrants(entrants: usize) -> Result<(), Refusal> {
    match entrants {
        ..=MOST_ENTRANTS => Ok(()),
        _ => Err(Refusal::new(format!(
            "a tournament may have at most {MOST_ENTRANTS} entrants"
        ))),
    }
}
