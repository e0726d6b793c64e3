//! The demos, and the one list of them that the menu, the command line and the tests read.

pub mod animation;
pub mod connect_four;
pub mod cubes;
pub mod disease;
pub mod flock;
pub mod lights;
pub mod noughts;
pub mod orbs;
pub mod particles;
pub mod paths;
pub mod shapes;
pub mod soccer;
pub mod tennis;
pub mod text;
pub mod tile_search;
pub mod tiles;
pub mod timetable;
pub mod triangles;
pub mod troll;
pub mod wireframes;

use crate::lab::registry::{Entry, Registry};

/// In the order of the menu.
#[rustfmt::skip]
pub const REGISTRY: Registry = Registry(&[
    Entry::of::<tennis::Tennis>(),
    Entry::of::<soccer::Soccer>(),
    Entry::of::<paths::Paths>(),
    Entry::of::<tiles::Tiles>(),
    Entry::of::<lights::Lights>(),
    Entry::of::<connect_four::ConnectFour>(),
    Entry::of::<particles::Particles>(),
    Entry::of::<wireframes::Wireframes>(),
    Entry::of::<orbs::Orbs>(),
    Entry::of::<shapes::Shapes>(),
    Entry::of::<tile_search::TileSearch>(),
    Entry::of::<noughts::Noughts>(),
    Entry::of::<cubes::CubeWorlds>(),
    Entry::of::<troll::Trolls>(),
    Entry::of::<flock::Flock>(),
    Entry::of::<text::Text>(),
    Entry::of::<disease::Disease>(),
    Entry::of::<triangles::Triangles>(),
    Entry::of::<animation::Animation>(),
    Entry::of::<timetable::Timetable>(),
]);

/// Starts a bundled scene with no window, with settings as `--set` takes them.
#[cfg(test)]
fn start(name: &str, seed: Option<u64>, settings: &[(&str, &str)]) -> crate::lab::runner::Runner {
    let scene = crate::lab::library::Library::for_user(REGISTRY)
        .scene(name)
        .unwrap();
    let typed: Vec<_> = settings
        .iter()
        .map(|&(path, value)| (path.into(), value.into()))
        .collect();
    let changes = scene.setup.read_changes(&typed).unwrap();
    crate::lab::runner::Runner::start(&scene.varied(seed, &changes).unwrap()).unwrap()
}
