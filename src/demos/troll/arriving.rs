//! What the troll does at the end of its route, and what it learns by it.

use super::{
    TrollSetup,
    creature::{Needs, Opinions, Territory},
    errand::{Errand, News, Task},
    mind::{Mind, MindItem},
};
use crate::{
    algorithms::troll::{Deed, Patch},
    lab::prelude::*,
};

/// It is at a square once it is this near to its middle.
const ARRIVED: f32 = 0.3;

/// At the end of its route it eats, drinks, naps or claims a territory, and stays a while. Its
/// opinion of what it did moves towards how that felt.
pub fn finish_errand(
    troll: Single<(
        &Position<Vec2>,
        &mut Needs,
        &mut Opinions,
        &mut Territory,
        Mind,
    )>,
    setup: Res<TrollSetup>,
) {
    let (position, mut needs, mut opinions, mut territory, mut mind) = troll.into_inner();
    if mind.intent.task == Task::Walking
        && has_arrived(&mut mind, position.0)
        && let Some(here) = mind.memory.square_at(position.0)
    {
        mind.route.ahead.clear();
        mind.intent.task = Task::Staying(mind.intent.errand.stay(&setup));
        match mind.intent.errand {
            Errand::Home => {
                let size = setup.personality().territory();
                claim(&mut mind, &mut territory, here, size);
            }
            Errand::Food(_) => {
                let food = mind.memory.map.found(here);
                eat(&mut mind, &mut needs, &mut opinions, here, food);
            }
            Errand::Treat(food) => eat(&mut mind, &mut needs, &mut opinions, here, Some(food)),
            Errand::Spurn(food) => mind.untold.push(News::Spurned(food)),
            Errand::Water => {
                mind.memory.tally(here, |it| &mut it.drinks);
                needs.thirst = 0.0;
                mind.finish(Deed::Drink, &mut opinions, 0.25, 0.3);
            }
            Errand::Nap { in_shelter } => {
                mind.memory.tally(here, |it| &mut it.naps);
                let (deed, felt, left) = match in_shelter {
                    true => (Deed::NapInShelter, 0.3, 0.0),
                    false => (Deed::NapOutside, -0.1, 0.25),
                };
                needs.tiredness = left;
                mind.finish(deed, &mut opinions, felt, 0.3);
            }
            Errand::Frontier
            | Errand::Safety { .. }
            | Errand::Called(_)
            | Errand::Stroll(_)
            | Errand::Visit(_) => {}
        }
    }
    if let Task::Staying(ticks) = mind.intent.task {
        // A deed that it lingers over is still what it "just did" for a while after it ends.
        let is_long = setup.unhurried || matches!(mind.intent.errand, Errand::Treat(_));
        if is_long && ticks == 0 && mind.intent.errand != Errand::Frontier {
            mind.experience.last_deed_at = mind.experience.age;
        }
        mind.intent.task = ticks.checked_sub(1).map_or(Task::Choosing, Task::Staying);
    }
}

fn has_arrived(mind: &mut MindItem, position: Vec2) -> bool {
    let ahead = &mut mind.route.ahead;
    ahead.pop_front_if(|next| next.as_vec2().distance(position) < ARRIVED);
    // To see the unknown square is as good as to stand in it.
    let is_seen = |&end: &IVec2| mind.memory.map.found(end).is_some();
    ahead.is_empty() || mind.intent.errand == Errand::Frontier && ahead.back().is_some_and(is_seen)
}

fn eat(
    mind: &mut MindItem,
    needs: &mut Needs,
    opinions: &mut Opinions,
    here: IVec2,
    food: Option<Patch>,
) {
    let Some(deed) = food.and_then(Deed::eating) else {
        return;
    };
    mind.memory.tally(here, |it| &mut it.meals);
    if deed == Deed::EatBerries {
        mind.memory.tally(here, |it| &mut it.illnesses);
        mind.experience.illnesses += 1;
        needs.tiredness = (needs.tiredness + 0.2).min(1.0);
        mind.finish(deed, opinions, -1.0, 0.8);
        mind.untold.push(News::FellIll(deed));
    } else {
        needs.hunger = 0.0;
        mind.finish(deed, opinions, 0.25, 0.4);
    }
}

/// Takes the squares that are the shortest walk from home.
fn claim(mind: &mut MindItem, territory: &mut Territory, home: IVec2, size: usize) {
    let (map, planner) = (&mut mind.memory.map, &mut mind.route.planner);
    for square in territory.squares.drain(..) {
        map.revise(square, |it| it.is_claimed = false);
    }
    planner.begin_recall(map, home);
    while territory.squares.len() < size
        && let Some(square) = planner.next_nearest(map)
    {
        map.revise(square, |it| it.is_claimed = true);
        territory.squares.push(square);
    }
    territory.wanted = size;
    mind.untold.push(News::Claimed);
}
