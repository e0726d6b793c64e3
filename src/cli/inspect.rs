//! `glassbox inspect`: the State, the systems and the entities of a run at one tick.

use std::fmt;

use bevy::prelude::World;
use itertools::Itertools;
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    args::{self, SceneArgs},
    output::{Failure, Outcome, complain, print, print_json, with_progress},
};
use crate::lab::{
    entities::{Id, Roster},
    inspection::{self, Value},
    library::Library,
    runner::{Runner, Until},
    running::Running,
    simulation,
    words::count,
};

/// Without `--json`, this many entities are shown, and this many items of a list.
const MOST_ENTITIES: usize = 40;
const MOST_ITEMS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// Look at this tick [default: a saved scene's own, else 0]
    #[arg(long, value_name = "N", value_parser = args::tick())]
    ticks: Option<u64>,
    /// Print JSON, with every entity
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let scene = args.scene.load(library)?;
    let tick = args
        .ticks
        .or(scene.moment.map(|moment| moment.tick))
        .unwrap_or(0);
    let mut runner = Runner::start(&scene)?;
    let played = with_progress("ticks", |progress| {
        progress.set_total(tick);
        runner.watch(Until::Tick(tick), progress, |_| Ok(()))
    });
    played.map_err(Failure::Other)?;
    runner.skipped.iter().for_each(complain);
    match args.json {
        true => print_json(&Report(&runner.world)),
        false => print(Report(&runner.world)),
    }
}

struct Report<'a>(&'a World);

/// Each is read as it is written, so that a million take no more memory than their text.
struct Entities<'a>(&'a World);

#[derive(Serialize)]
struct Entity {
    id: Id,
    name: Option<String>,
    components: Value,
}

impl Entity {
    fn read(world: &World, id: Id, most_items: usize) -> Self {
        let components = inspection::components(world, id, most_items).into_iter();
        Self {
            id,
            name: inspection::name(world, id),
            components: Value::Fields(
                components
                    .map(|(name, value)| (name.into(), value))
                    .collect(),
            ),
        }
    }
}

impl Serialize for Entities<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let roster = self.0.resource::<Roster>().iter();
        serializer.collect_seq(roster.map(|(id, _)| Entity::read(self.0, id, usize::MAX)))
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let systems = self
            .0
            .resource::<Running>()
            .setup
            .used_systems()
            .into_iter();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("state", simulation::states(self.0).1)?;
        map.serialize_entry("systems", &systems.map(|it| &it.name).collect_vec())?;
        map.serialize_entry("entities", &Entities(self.0))?;
        map.end()
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (world, running) = (self.0, self.0.resource::<Running>());
        write!(
            f,
            "State: {}\n\nSystems, in order:",
            simulation::states(world).1
        )?;
        let width = running
            .setup
            .used_systems()
            .iter()
            .map(|it| it.name.len())
            .max()
            .unwrap_or(0);
        for system in running.setup.used_systems() {
            let status = match (running.setup.off().has(system), running.ran().has(system)) {
                (true, _) => "off",
                (false, true) => "ran",
                (false, false) => "idle",
            };
            write!(
                f,
                "\n  {status:4}  {:width$}  {}",
                system.name,
                system.access()
            )?;
        }
        let roster = world.resource::<Roster>();
        let total = roster.present();
        write!(f, "\n\n{}", count(total as u64, "entity", "entities"))?;
        if total > MOST_ENTITIES {
            write!(f, ", of which --json gives all. The first {MOST_ENTITIES}")?;
        }
        for (id, _) in roster.iter().take(MOST_ENTITIES) {
            let name = inspection::name(world, id).unwrap_or_default();
            write!(f, "\n  {}  {name}", id.index())?;
            for (name, value) in inspection::components(world, id, MOST_ITEMS) {
                write!(f, "\n      {}", format!("{name}  {value}").trim_end())?;
            }
        }
        Ok(())
    }
}
