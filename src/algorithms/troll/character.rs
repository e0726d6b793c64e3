//! What sets one troll apart from another: its personality, its needs and its opinions.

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
    pub(super) fn appetite(self) -> f32 {
        let keenness = self.curiosity / (1.0 - self.curiosity);
        1.0 + 160.0 * keenness * (0.5 + self.courage) * (1.5 - self.laziness)
    }

    /// How many squares it would claim.
    pub fn territory(self) -> usize {
        (12.0 + 200.0 * (self.curiosity + self.courage) * (1.0 - 0.8 * self.laziness)) as usize
    }
}

/// Each from 0, content, to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Needs {
    pub hunger: f32,
    pub thirst: f32,
    pub tiredness: f32,
    pub fear: f32,
}

impl Needs {
    pub(super) const ON_ARRIVAL: Self = Self {
        hunger: 0.55,
        thirst: 0.3,
        tiredness: 0.2,
        fear: 0.0,
    };

    pub(super) fn tick(&mut self, personality: Personality) {
        let grow = |need: &mut f32, by: f32| *need = (*need + by).clamp(0.0, 1.0);
        grow(&mut self.hunger, 1.0 / 600.0);
        grow(&mut self.thirst, 1.0 / 520.0);
        grow(&mut self.tiredness, (0.5 + personality.laziness) / 900.0);
        grow(&mut self.fear, -1.0 / 80.0);
    }
}

/// Something that a troll does, and so can have an opinion of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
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

    pub(super) fn eating(patch: Patch) -> Option<Self> {
        match patch {
            Patch::Apples => Some(Self::EatApples),
            Patch::Mushrooms => Some(Self::EatMushrooms),
            Patch::Berries => Some(Self::EatBerries),
            _ => None,
        }
    }
}

/// From −1 to 1 for each deed, and 0 until it has been tried.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Opinions([f32; Deed::ALL.len()]);

impl Opinions {
    /// It will not choose a deed of which it thinks less than this.
    pub const REFUSES: f32 = -0.3;

    pub fn of(&self, deed: Deed) -> f32 {
        self.0[deed as usize]
    }

    /// Moves an opinion a share of the way to how the deed felt this time.
    pub(super) fn learn(&mut self, deed: Deed, felt: f32, share: f32) {
        self.0[deed as usize] += (felt - self.of(deed)) * share;
    }
}
