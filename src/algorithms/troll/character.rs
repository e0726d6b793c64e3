//! A troll's personality, and the things that it can do.

use bevy::reflect::Reflect;
use serde::Serialize;

use super::land::Patch;

/// Each from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Personality {
    pub curiosity: f32,
    pub courage: f32,
    pub laziness: f32,
}

impl Personality {
    /// How many squares it takes to sate its curiosity. At full curiosity, no number does.
    pub fn appetite(self) -> f32 {
        let keenness = self.curiosity / (1.0 - self.curiosity);
        1.0 + 160.0 * keenness * (0.5 + self.courage) * (1.5 - self.laziness)
    }

    /// How many squares it would claim.
    pub fn territory(self) -> usize {
        (12.0 + 200.0 * (self.curiosity + self.courage) * (1.0 - 0.8 * self.laziness)) as usize
    }
}

/// Something that a troll does, and so can have an opinion of.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Deed {
    EatApples,
    EatMushrooms,
    EatBerries,
    Drink,
    NapInShelter,
    NapOutside,
    Explore,
    DisturbWasps,
}

impl Deed {
    pub const ALL: [Self; 8] = [
        Self::EatApples,
        Self::EatMushrooms,
        Self::EatBerries,
        Self::Drink,
        Self::NapInShelter,
        Self::NapOutside,
        Self::Explore,
        Self::DisturbWasps,
    ];

    /// What is eaten, if it is a meal.
    pub fn food(self) -> Option<Patch> {
        let mut foods = Patch::FOODS.into_iter();
        foods.find(|&food| Self::eating(food) == Some(self))
    }

    pub fn eating(patch: Patch) -> Option<Self> {
        match patch {
            Patch::Apples => Some(Self::EatApples),
            Patch::Mushrooms => Some(Self::EatMushrooms),
            Patch::Berries => Some(Self::EatBerries),
            _ => None,
        }
    }
}
