//! A troll that maps its world, claims a territory in it and learns as a pet does.

mod arriving;
mod body;
mod cards;
mod character;
mod chart;
mod choosing;
mod close_up;
mod country;
mod creature;
mod errand;
mod events;
mod gauges;
mod ground;
mod layout;
mod lessons;
#[cfg(test)]
mod life_tests;
mod mask;
mod mind;
mod narration;
mod obeying;
mod palette;
mod panel;
mod planning;
mod scenery;
mod script;
mod sim;
mod teaching;
#[cfg(test)]
mod tests;
mod things;
mod trees;
mod upbringing;
mod view;

use std::{collections::BTreeMap, path::PathBuf};

use crate::{
    algorithms::troll::{Landscape, Method, Patch, Personality},
    lab::prelude::*,
};

pub struct Trolls;

impl Demo for Trolls {
    const INFO: Info = Info {
        title: "Troll",
        line: "It maps its world, and learns",
        group: Group::Creatures,
        length: Length::Ticks(6000),
        keys: &[
            ("G; B", "Praise it (good); scold it (bad)"),
            ("Click", "Call the troll there, or paint with the brush"),
            ("Hover, or rest a finger", "What it remembers of a square"),
            ("Drag, wheel", "Turn the world; zoom the world or the map"),
            ("V", "Close up, or the whole map"),
            ("M", "The next search method"),
        ],
        bundled: bundled!(
            "troll",
            [
                "island",
                "blind",
                "woodland",
                "caves",
                "maze",
                "searches",
                "vast",
                "your-mind"
            ]
        ),
    };
    const TOPICS: &str = "machine learning, reinforcement, A*, A star, pathfinding, breadth first, arrays, artificial intelligence, AI";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin, cards::plugin];

    type Setup = TrollSetup;
    type State = TrollState;
    type Action = TrollAction;

    fn rate(_: &TrollSetup) -> f64 {
        TrollSetup::RATE.into()
    }

    fn uses(setup: &TrollSetup, module: &str) -> bool {
        setup.mind == Chooser::Script || !module.ends_with("obeying")
    }
}

/// The kind of errand that it is on.
#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TrollState {
    #[default]
    Explore,
    Settle,
    Forage,
    Drink,
    Rest,
    Flee,
}

/// Squares are counted east and south from where the troll came in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrollAction {
    Praise,
    Scold,
    Call {
        x: i16,
        y: i16,
    },
    Paint {
        x: i16,
        y: i16,
        patch: Patch,
    },
    /// Hands it a food.
    Offer(Patch),
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewpoint {
    /// The troll, and what it has learned.
    CloseUp,
    /// The world, beside the troll's own map of it.
    WholeMap,
}

impl Viewpoint {
    fn other(self) -> Self {
        match self {
            Self::CloseUp => Self::WholeMap,
            Self::WholeMap => Self::CloseUp,
        }
    }
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chooser {
    /// It meets its most pressing need, explores while it is curious, and then settles.
    Instinct,
    /// A mind that you write, in the Code drawer.
    Script,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrollSetup {
    /// What chooses its next errand.
    #[reflect(@Section::new("The troll"), @Setting::new("Mind").live())]
    pub mind: Chooser,
    /// The script that chooses its errands.
    #[reflect(@Setting::script(script::MIND, script::SEAT).live())]
    pub mind_script: Script,
    /// How it finds a route on its map.
    #[reflect(@Setting::new("Search").live())]
    pub search: Method,
    /// How far it sees. At 0 it knows a square only by walking into it.
    #[reflect(@Setting::new("Sight").range(0.0, 10.0).unit("squares").live())]
    pub sight: u8,
    /// How much it maps before it settles. At 100% it maps all that it can reach.
    #[reflect(@Setting::new("Curiosity").share().live())]
    pub curiosity: f32,
    /// A brave troll goes further, claims more, and takes more stings to put off.
    #[reflect(@Setting::new("Courage").share().live())]
    pub courage: f32,
    /// A lazy troll settles sooner, claims less and naps more.
    #[reflect(@Setting::new("Laziness").share().live())]
    pub laziness: f32,
    /// It ambles, lingers over meals and naps, and stops to listen, so there is time to teach it.
    #[reflect(@Setting::new("Takes its time").live())]
    pub unhurried: bool,
    /// What the stage shows.
    #[reflect(@Setting::new("Camera").view())]
    pub camera: Viewpoint,
    /// The kind of world that the seed makes.
    #[reflect(@Section::new("The world"), @Setting::new("Landscape").unless("map"))]
    pub landscape: Landscape,
    /// Its width and its depth.
    #[reflect(@Setting::new("Size").range(16.0, 1024.0).unit("squares").logarithmic().unless("map"))]
    pub size: u16,
    /// A Moving AI map, in place of the landscape.
    #[reflect(@Setting::new("From a file").file(&["map"]))]
    pub map: Option<PathBuf>,
    /// Gives it the whole world by heart, so that you can call it anywhere.
    #[reflect(@Setting::new("Starts with a full map"))]
    pub full_map: bool,
    /// What has been painted over the world, by squares east and south of where it comes in.
    pub painted: Painting,
}

#[derive(Reflect, Debug, Clone, Default, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(transparent)]
pub struct Painting(pub BTreeMap<(i16, i16), Patch>);

impl Default for TrollSetup {
    fn default() -> Self {
        Self {
            mind: Chooser::Instinct,
            mind_script: default(),
            search: Method::AStar,
            sight: 2,
            curiosity: 0.8,
            courage: 0.4,
            laziness: 0.5,
            unhurried: false,
            camera: Viewpoint::WholeMap,
            landscape: Landscape::Island,
            size: 34,
            map: None,
            full_map: false,
            painted: Painting::default(),
        }
    }
}

impl TrollSetup {
    /// Ticks a second.
    const RATE: f32 = 20.0;

    /// How fast it walks and its needs grow, as a share of a hurried troll's.
    fn pace(&self) -> f32 {
        if self.unhurried { 0.45 } else { 1.0 }
    }

    fn personality(&self) -> Personality {
        Personality {
            curiosity: self.curiosity,
            courage: self.courage,
            laziness: self.laziness,
        }
    }
}
