//! Building with the pointer: the tool and the colour in hand, and what a click does with them.

use super::{CubeWorlds, CubesSetup, Look, sim::Structure};
use crate::{
    algorithms::{
        cubes::{
            Colour,
            walk::{self, Hit},
        },
        wireframe::shapes,
    },
    shell::prelude::*,
};

/// The colours on offer, and the key for each.
pub const PALETTE: [(Key, Colour); 9] = [
    (Key::Num1, Colour::Red),
    (Key::Num2, Colour::Orange),
    (Key::Num3, Colour::Yellow),
    (Key::Num4, Colour::Green),
    (Key::Num5, Colour::Blue),
    (Key::Num6, Colour::Purple),
    (Key::Num7, Colour::Brown),
    (Key::Num8, Colour::Grey),
    (Key::Num9, Colour::White),
];
/// How far off a cube can be pointed at.
const POINTING_RANGE: f32 = 1000.0;
const TO_REMOVE: Color32 = theme::rgb(0xff3010);

/// What a click does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Add,
    Paint,
    Remove,
}

impl Tool {
    pub const ALL: [Self; 3] = [Self::Add, Self::Paint, Self::Remove];
}

/// What the person is building with. It is no part of the run.
#[derive(Resource)]
pub struct Hand {
    pub tool: Tool,
    pub colour: Colour,
    /// The cell that a click would change, and how.
    aim: Option<(IVec3, Tool)>,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            tool: Tool::Add,
            colour: Colour::Red,
            aim: None,
        }
    }
}

impl Hand {
    /// Whoever picks a colour has finished removing.
    pub fn pick(&mut self, colour: Colour) {
        self.colour = colour;
        if self.tool == Tool::Remove {
            self.tool = Tool::Add;
        }
    }
}

/// How a colour is drawn.
pub fn tint(colour: Colour, look: Look) -> Color32 {
    theme::rgb(match colour {
        Colour::Plain if look == Look::Solid => 0xf2c27a,
        Colour::Plain => 0xd9dce2,
        Colour::Red => 0xe8553f,
        Colour::Orange => 0xf79c34,
        Colour::Yellow => 0xfbe25c,
        Colour::Green => 0x4cb85c,
        Colour::Blue => 0x489fee,
        Colour::Purple => 0xb07ae0,
        Colour::Brown => 0xa9754c,
        Colour::Grey => 0xa3abb8,
        Colour::White => 0xfaf7ef,
    })
}

pub fn use_keys(mut input: ResMut<StageInput>, mut hand: ResMut<Hand>) {
    while let Some(colour) = input.take_any(&PALETTE) {
        hand.pick(colour);
    }
    while input.take(Key::B) {
        hand.tool = Tool::ALL[(hand.tool as usize + 1) % Tool::ALL.len()];
    }
}

/// Finds the cell under the pointer, and on a click writes the change into the world.
pub fn build(
    input: Res<StageInput>,
    stage: Res<Stage>,
    structure: Res<Structure>,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
) {
    let tool = match input.modifiers.shift || input.right_click.is_some() {
        true => Tool::Remove,
        false => hand.tool,
    };
    let pointer = (input.hover).filter(|_| input.drag + input.pan == Vec2::ZERO);
    hand.aim = pointer.and_then(|point| {
        let ray = stage.ray(point);
        let Hit { cube, before } =
            walk::cast(&structure.cubes, ray.origin, *ray.direction, POINTING_RANGE)?;
        Some((if tool == Tool::Add { before } else { cube? }, tool))
    });
    let colour = hand.colour;
    if let Some((cell, tool)) = hand.aim
        && input.click.or(input.right_click).is_some()
    {
        controls.edit::<CubeWorlds>(move |setup| match tool {
            Tool::Add | Tool::Paint => setup.world.add(cell, colour),
            Tool::Remove => setup.world.remove(cell),
        });
    }
}

/// Frames the cell that a click would change. A dark edge makes it show against any colour.
pub fn draw_aim(mut stage: ResMut<Stage>, hand: Res<Hand>, setup: Res<CubesSetup>) {
    let Some((cell, tool)) = hand.aim else { return };
    let colour = match tool {
        Tool::Add | Tool::Paint => tint(hand.colour, setup.look),
        Tool::Remove => TO_REMOVE,
    };
    let unit = shapes::cuboid(Vec3::ONE);
    for (width, colour) in [(5.5, Color32::BLACK), (3.0, colour)] {
        for ends in unit.lines() {
            let ends = ends.map(|end| cell.as_vec3() + 0.5 + end);
            match tool {
                Tool::Add | Tool::Paint => stage.world.path(ends, width, colour),
                Tool::Remove => stage.world.dashed(ends, 0.2, width, colour),
            }
        }
    }
}
