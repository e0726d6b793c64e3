//! Finding a way on its map, and what the troll does when there is none.

use std::task::Poll;

use super::{
    TrollSetup,
    creature::{Intent, Opinions, RETRY_AFTER, Territory, curiosity},
    errand::{Errand, News, Task},
    mind::{Mind, MindItem},
    obeying::Orders,
};
use crate::{
    algorithms::troll::{Method, Patch, Personality},
    lab::prelude::*,
};

pub fn needs_a_route(intent: Single<&Intent>) -> bool {
    !matches!(intent.task, Task::Walking | Task::Staying(_))
}

/// Recalls the nearest square that would do for its errand, and searches its map for a route there.
/// A long search is spread over many ticks, and a short one costs no pause.
pub fn plan_route(
    troll: Single<(&Position<Vec2>, &Opinions, &mut Territory, Mind)>,
    setup: Res<TrollSetup>,
    mut orders: ResMut<Orders>,
) {
    let (position, opinions, mut territory, mut mind) = troll.into_inner();
    let Some(here) = mind.memory.square_at(position.0) else {
        return;
    };
    if mind.intent.task == Task::Starting {
        set_out(&mut mind, here, opinions, &setup);
    }
    let outcome = recall(&mut mind, here, setup.search).and_then(|()| search(&mut mind));
    if let Err(NoWay) = outcome {
        find_no_way(&mut mind, &mut territory, opinions, setup.personality());
        if mind.intent.task == Task::Choosing {
            orders.fail(mind.intent.errand, mind.experience.age);
        }
    }
}

struct NoWay;

fn set_out(mind: &mut MindItem, here: IVec2, opinions: &Opinions, setup: &TrollSetup) {
    let fears_wasps = opinions.fears_wasps(setup.courage);
    mind.memory
        .map
        .shun_wasps(fears_wasps && !mind.intent.is_daring);
    let (map, planner) = (&mind.memory.map, &mut mind.route.planner);
    let goal = match mind.intent.errand {
        Errand::Stroll(square) | Errand::Called(square) | Errand::Visit(square) => square,
        Errand::Nap { in_shelter: false } | Errand::Treat(_) | Errand::Spurn(_) => here,
        Errand::Home if !mind.memory.may_seek_shelter(mind.experience.age) => here,
        _ => {
            planner.begin_recall(map, here);
            return mind.intent.task = Task::Recalling;
        }
    };
    planner.begin_route(map, [here, goal], setup.search);
    mind.intent.task = Task::Routing;
}

fn recall(mind: &mut MindItem, here: IVec2, method: Method) -> Result<(), NoWay> {
    let (map, errand) = (&mind.memory.map, mind.intent.errand);
    let would_do = |square: IVec2| match errand {
        Errand::Frontier => map.unknown_beside(square).is_some(),
        Errand::Food(foods) => foods.contains(&map.found(square)),
        Errand::Water => map.found(square) == Some(Patch::Spring),
        Errand::Safety { from, distance } => square.distance_squared(from) >= distance.pow(2),
        _ => map.found(square) == Some(Patch::Shelter),
    };
    if mind.intent.task == Task::Recalling
        && let Poll::Ready(goal) = mind.route.planner.recall(map, would_do)
    {
        mind.route
            .planner
            .begin_route(map, [here, goal.ok_or(NoWay)?], method);
        mind.intent.task = Task::Routing;
    }
    Ok(())
}

fn search(mind: &mut MindItem) -> Result<(), NoWay> {
    let (map, route) = (&mind.memory.map, &mut *mind.route);
    if mind.intent.task == Task::Routing
        && let Poll::Ready(squares) = route.planner.route(map)
    {
        route.ahead = squares.ok_or(NoWay)?.into();
        mind.untold.push(News::Routed {
            steps: route.ahead.len(),
        });
        mind.intent.task = Task::Walking;
        if mind.intent.errand == Errand::Frontier {
            route.ahead.extend(map.unknown_beside(route.planner.goal));
        }
    }
    Ok(())
}

/// Tries again through the wasps if it dares, and otherwise gives the errand up.
fn find_no_way(
    mind: &mut MindItem,
    territory: &mut Territory,
    opinions: &Opinions,
    personality: Personality,
) {
    let (memory, intent) = (&mut *mind.memory, &mut *mind.intent);
    let dares = match intent.errand {
        Errand::Frontier => {
            curiosity(memory, &mind.experience, opinions, personality) + personality.courage >= 1.0
        }
        Errand::Food(_) | Errand::Water | Errand::Called(_) | Errand::Visit(_) => true,
        _ => false,
    };
    if dares && memory.map.is_hemmed_by_wasps() {
        (intent.is_daring, intent.task) = (true, Task::Starting);
        return mind.untold.push(News::Dared);
    }
    intent.task = Task::Choosing;
    let later = mind.experience.age + RETRY_AFTER;
    match intent.errand {
        Errand::Frontier => {
            memory.has_mapped_all = true;
            return mind.untold.push(News::MappedAll);
        }
        Errand::Stroll(_) => return territory.wanted = 0,
        Errand::Safety { .. } => return,
        Errand::Called(_) | Errand::Treat(_) | Errand::Spurn(_) | Errand::Visit(_) => {}
        Errand::Food(_) => memory.retry_at.food = later,
        Errand::Water => memory.retry_at.water = later,
        Errand::Home | Errand::Nap { .. } => memory.retry_at.shelter = later,
    }
    mind.untold.push(News::NoWay(intent.errand));
}
