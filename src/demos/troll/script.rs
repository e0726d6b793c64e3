//! What a script knows as the troll, and what it may tell it to do. All that it learns of the world
//! comes from the troll's own map.

use std::sync::Arc;

use itertools::Itertools;

use super::{errand::Errand, narration};
use crate::{
    algorithms::{
        growing::Area,
        troll::{Deed, MentalMap, Patch},
    },
    lab::{
        prelude::*,
        script::{Api, Array, Dynamic, Hook, Outcome, Question, Vector, examples, one_of, spend},
    },
};

pub const SEAT: &str = "mind";
/// A map may have millions of squares, so a question holds those up to this far off, and this many
/// landmarks of each kind from anywhere.
const REACH: i32 = 48;
const MOST_PLACES: usize = 20;

pub const MIND: &Hook = &Hook {
    title: "a troll's mind",
    functions: &[(
        "choose(troll)",
        "Is called whenever the troll has nothing to do. Gives its next errand: \"explore\", \
         \"drink\", \"eat apples\", \"eat mushrooms\", \"eat berries\", \"nap\", \"nap in hut\", \
         \"settle\" or \"wait\"; or a square to walk to, such as `vec(3, -2)`.",
    )],
    examples: examples!("troll", ["starter", "taster", "planner"]),
    operations: 50_000,
    declare,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Explore,
    Drink,
    Eat(Patch),
    Nap,
    NapInHut,
    Settle,
    Wait,
    Visit(IVec2),
}

pub const WORDS: [(&str, Order); 9] = [
    ("explore", Order::Explore),
    ("drink", Order::Drink),
    ("eat apples", Order::Eat(Patch::Apples)),
    ("eat mushrooms", Order::Eat(Patch::Mushrooms)),
    ("eat berries", Order::Eat(Patch::Berries)),
    ("nap", Order::Nap),
    ("nap in hut", Order::NapInHut),
    ("settle", Order::Settle),
    ("wait", Order::Wait),
];

/// As the map's legend has them. The landmarks come first.
const THINGS: [(&str, Patch); Patch::KINDS] = [
    ("spring", Patch::Spring),
    ("hut", Patch::Shelter),
    ("apples", Patch::Apples),
    ("mushrooms", Patch::Mushrooms),
    ("berries", Patch::Berries),
    ("wasps", Patch::Wasps),
    ("ground", Patch::Ground),
    ("sea", Patch::Sea),
    ("wall", Patch::Wall),
    ("tree", Patch::Tree),
];
const LANDMARKS: usize = 6;

impl Order {
    pub fn word(self) -> Option<&'static str> {
        Some(WORDS.iter().find(|(_, order)| *order == self)?.0)
    }

    pub fn errand(self, here: IVec2) -> Errand {
        match self {
            Self::Explore => Errand::Frontier,
            Self::Drink => Errand::Water,
            Self::Eat(food) => Errand::Food(Patch::FOODS.map(|it| (it == food).then_some(it))),
            Self::Nap => Errand::Nap { in_shelter: false },
            Self::NapInHut => Errand::Nap { in_shelter: true },
            Self::Settle => Errand::Home,
            Self::Wait => Errand::Visit(here),
            Self::Visit(square) => Errand::Visit(square),
        }
    }

    pub fn deed(self) -> Option<Deed> {
        match self {
            Self::Explore => Some(Deed::Explore),
            Self::Drink => Some(Deed::Drink),
            Self::Eat(food) => Deed::eating(food),
            Self::Nap => Some(Deed::NapOutside),
            Self::NapInHut => Some(Deed::NapInShelter),
            Self::Settle | Self::Wait | Self::Visit(_) => None,
        }
    }
}

/// As much of the troll's map as a question holds.
#[derive(Serialize, Deserialize)]
pub struct Recalled {
    /// The least corner and the size of the part near the troll, and of the whole map.
    near: [IVec2; 2],
    whole: [IVec2; 2],
    squares: Vec<Option<Patch>>,
    /// Of each kind of landmark, nearest first.
    places: [Vec<IVec2>; LANDMARKS],
}

impl Recalled {
    pub fn round(map: &MentalMap, here: IVec2) -> Self {
        let whole = map.squares().used();
        let min = whole.min.max(here - REACH);
        let size = whole.end().min(here + REACH + 1) - min;
        let places = |kind: usize| {
            let all = map.landmarks().iter().filter(|it| it.1 == THINGS[kind].1);
            let order = |at: &IVec2| (at.distance_squared(here), at.y, at.x);
            all.map(|it| it.0)
                .k_smallest_by_key(MOST_PLACES, order)
                .collect()
        };
        Self {
            near: [min, size],
            whole: [whole.min, whole.size],
            squares: Area { min, size }
                .squares()
                .map(|it| map.found(it))
                .collect(),
            places: std::array::from_fn(places),
        }
    }

    /// A thing's name, "unknown" or "far".
    fn at(&self, square: IVec2) -> &'static str {
        let [near, whole] = [self.near, self.whole].map(|[min, size]| Area { min, size });
        let thing = if near.contains(square) {
            let found = self.squares[near.index(square)];
            THINGS.iter().find(|thing| Some(thing.1) == found)
        } else if whole.contains(square) {
            let mut kinds = THINGS.iter().zip(&self.places);
            let landmark = kinds.find(|(_, places)| places.contains(&square));
            return landmark.map_or("far", |(thing, _)| thing.0);
        } else {
            None
        };
        thing.map_or("unknown", |thing| thing.0)
    }

    fn places(&self, thing: &Dynamic) -> Result<&[IVec2], String> {
        Ok(&self.places[look_up(&THINGS[..LANDMARKS], "a thing to look for", thing)?])
    }
}

/// The troll, with nothing to do.
#[derive(Clone, Serialize, Deserialize)]
pub struct Troll {
    pub square: IVec2,
    /// In seconds.
    pub age: f64,
    /// Hunger, thirst, tiredness and fear.
    pub needs: [f32; 4],
    /// For each of [`WORDS`].
    pub opinions: [f32; WORDS.len()],
    pub possible: [bool; WORDS.len()],
    pub last: Option<Order>,
    pub has_failed: bool,
    pub illnesses: u32,
    pub frights: u32,
    pub mapped: u32,
    pub territory: usize,
    pub map: Arc<Recalled>,
}

/// The place of a word among those that will do.
fn look_up<T>(words: &[(&str, T)], what: &str, value: &Dynamic) -> Result<usize, String> {
    let places = words.iter().map(|&(word, _)| word).zip(0..).collect_vec();
    one_of(value, what, &places)
}

fn errand(value: &Dynamic) -> Result<usize, String> {
    look_up(&WORDS, "an errand", value)
}

fn square(value: &Dynamic) -> Result<IVec2, String> {
    const FURTHEST: f64 = 1e6;
    let point = Vector::read(value)?.round();
    Ok(point.map(|it| it.clamp(-FURTHEST, FURTHEST)).as_ivec2())
}

fn vector(square: &IVec2) -> Dynamic {
    Dynamic::from(Vector(square.as_dvec2()))
}

impl Question for Troll {
    const HOOK: &Hook = MIND;
    const FUNCTION: &str = "choose";

    type Answer = Order;

    fn title(&self) -> String {
        format!(
            "At {}, after {:.1} s",
            narration::place(self.square),
            self.age
        )
    }

    fn arguments(&self) -> Vec<Dynamic> {
        vec![Dynamic::from(self.clone())]
    }

    fn read(&self, value: &Dynamic) -> Result<Order, String> {
        if !value.is::<Vector>() {
            return Ok(WORDS[errand(value)?].1);
        }
        let square = square(value)?;
        match self.map.at(square) {
            found @ ("unknown" | "sea" | "wall" | "tree") => Err(format!(
                "The troll cannot walk to {}, where its map says \"{found}\". Look first, with \
                 `troll.map_at(square)`.",
                narration::place(square)
            )),
            _ => Ok(Order::Visit(square)),
        }
    }
}

fn declare(api: &mut Api) {
    let can =
        |troll: &mut Troll, word: Dynamic| -> Outcome<bool> { Ok(troll.possible[errand(&word)?]) };
    let opinion = |troll: &mut Troll, word: Dynamic| -> Outcome<f64> {
        Ok(troll.opinions[errand(&word)?].into())
    };
    let last = |troll: &Troll| match troll.last {
        Some(Order::Visit(square)) => vector(&square),
        order => order.and_then(Order::word).unwrap_or_default().into(),
    };
    api.heading("The troll")
        .kind::<Troll>("troll", |it| format!("the troll at {}", narration::place(it.square)))
        .property("troll.hunger", "From 0, content, to 1.", |it: &Troll| f64::from(it.needs[0]))
        .property("troll.thirst", "From 0 to 1.", |it: &Troll| f64::from(it.needs[1]))
        .property("troll.tiredness", "From 0 to 1.", |it: &Troll| f64::from(it.needs[2]))
        .property("troll.fear", "From 0 to 1. It runs from a sting without asking you.", |it: &Troll| f64::from(it.needs[3]))
        .function(
            "troll.can(errand)",
            "Whether it knows where to do that, and has not just found no way there: `troll.can(\"drink\")`.",
            can,
        )
        .function(
            "troll.opinion(errand)",
            "From −1 to 1, by how that has felt and by your praise and scolding. 0 if untried.",
            opinion,
        )
        .property("troll.last", "Your last answer, or \"\" at first.", last)
        .property("troll.failed", "Whether its map showed no way to do that.", |it: &Troll| it.has_failed)
        .property("troll.illnesses", "How often food has made it ill.", |it: &Troll| i64::from(it.illnesses))
        .property("troll.frights", "How often it has been stung.", |it: &Troll| i64::from(it.frights))
        .property("troll.age", "In seconds.", |it: &Troll| it.age);

    let nearest = |troll: &mut Troll, thing: Dynamic| -> Outcome<Dynamic> {
        Ok(troll
            .map
            .places(&thing)?
            .first()
            .map(vector)
            .unwrap_or_default())
    };
    let places = |troll: &mut Troll, thing: Dynamic| -> Outcome<Array> {
        spend(MOST_PLACES as u64)?;
        Ok(troll.map.places(&thing)?.iter().map(vector).collect())
    };
    let knows = |troll: &mut Troll, thing: Dynamic| -> Outcome<bool> {
        Ok(!troll.map.places(&thing)?.is_empty())
    };
    let at = |troll: &mut Troll, point: Dynamic| -> Outcome<Dynamic> {
        Ok(troll.map.at(square(&point)?).into())
    };
    api.heading("Its map")
        .property("troll.square", "Where it is, in squares east and south of where it came in.", |it: &Troll| Vector(it.square.as_dvec2()))
        .function(
            "troll.knows(thing)",
            "Whether its map has a \"spring\", a \"hut\", \"apples\", \"mushrooms\", \"berries\" or \"wasps\".",
            knows,
        )
        .function("troll.nearest(thing)", "The nearest one's square, in a straight line, or `()` if it knows of none.", nearest)
        .function("troll.places(thing)", "A list of the squares of the nearest 20, nearest first.", places)
        .function(
            "troll.map_at(square)",
            "One of those things, or \"ground\", \"sea\", \"wall\", \"tree\" or \"unknown\". Over 48 squares off, it may say only \"far\".",
            at,
        )
        .property("troll.mapped", "How many squares it knows.", |it: &Troll| i64::from(it.mapped))
        .property("troll.territory", "How many it has claimed, by \"settle\".", |it: &Troll| it.territory as i64)
        .vectors();
}
