//! The troll's eyes and legs. They are the only systems that read the `Country`: the rest decide
//! from its map alone.

use super::{
    TrollSetup, TrollState,
    country::Country,
    creature::{Eyes, Legs, Memory, Needs, Opinions, Route, square_at},
    errand::{Errand, Task},
    mind::{Mind, MindItem},
};
use crate::{
    algorithms::troll::{Deed, Patch},
    lab::prelude::*,
};

/// In squares a tick.
const WALK: f32 = 0.22;
const RUN: f32 = 0.33;
/// It cuts straight across to a square of its route that is up to this far off.
const SHORT_CUT: f32 = 5.0;

/// On coming into a new square, puts all that it can see from there on its map.
pub fn look_around(
    troll: Single<(&Position<Vec2>, &mut Eyes, Mind)>,
    land: Res<Country>,
    setup: Res<TrollSetup>,
) {
    let (position, mut eyes, mut mind) = troll.into_inner();
    let here = square_at(position.0);
    if eyes.looked_from == Some(here) || !land.area.contains(land.entrance + here) {
        return;
    }
    // No step is this long, so it has been picked up and put down away from its route.
    if eyes
        .looked_from
        .replace(here)
        .is_some_and(|from| from.distance_squared(here) > 2)
    {
        mind.plan_again();
    }
    let seen = land.in_sight(land.entrance + here, setup.sight.into());
    seen.for_each(|(offset, patch)| mind.notice(here + offset, patch));
}

/// Takes a step along the route. It learns of a wall by walking into it, and of wasps by a sting.
pub fn walk(
    troll: Single<(
        &mut Position<Vec2>,
        &mut Legs,
        &mut Needs,
        &mut Opinions,
        Mind,
    )>,
    land: Res<Country>,
    setup: Res<TrollSetup>,
) {
    let (mut position, mut legs, mut needs, mut opinions, mut mind) = troll.into_inner();
    let start = position.0;
    if legs.halted > 0 {
        legs.halted -= 1;
        return;
    }
    if mind.intent.task != Task::Walking {
        return;
    }
    let Some((mut from, aim)) =
        mind.memory
            .square_at(start)
            .zip(aim(&mut mind.route, &mind.memory, start))
    else {
        return;
    };
    let is_fleeing = mind.intent.errand.state() == TrollState::Flee;
    let speed = setup.pace() * if is_fleeing { RUN } else { WALK };
    let step = (aim - start).clamp_length_max(speed);
    legs.facing = step.normalize_or(legs.facing);
    // One axis at a time, so that it cannot slip between two corners.
    for part in [step.with_y(0.0), step.with_x(0.0)] {
        let to = square_at(position.0 + part);
        let patch = land.patch(land.entrance + to);
        mind.notice(to, patch);
        if !patch.is_walkable() {
            break;
        }
        position.0 += part;
        if to != from && patch == Patch::Wasps {
            needs.fear = 1.0 - 0.6 * setup.courage;
            sting(&mut mind, &mut opinions, to, needs.fear);
        }
        from = to;
    }
    legs.walked += position.distance(start);
}

/// The furthest square of the route that it can walk straight to.
fn aim(route: &mut Route, memory: &Memory, position: Vec2) -> Option<Vec2> {
    while let Some(further) = route.ahead.get(1).map(|square| square.as_vec2())
        && further.distance(position) < SHORT_CUT
        && memory.map.is_clear(position, further)
    {
        route.ahead.pop_front();
    }
    route.ahead.front().map(|square| square.as_vec2())
}

fn sting(mind: &mut MindItem, opinions: &mut Opinions, from: IVec2, fear: f32) {
    mind.memory.tally(from, |it| &mut it.frights);
    mind.experience.frights += 1;
    mind.finish(Deed::DisturbWasps, opinions, -1.0, 0.5);
    if !mind.intent.is_daring && mind.intent.errand.state() != TrollState::Flee {
        let distance = (9.0 * fear) as i32;
        mind.take_up(Errand::Safety { from, distance });
    }
}
