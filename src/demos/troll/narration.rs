//! The troll's life in sentences.

use itertools::Itertools;

use super::{
    creature::{CreatureItem, Opinions},
    errand::{Errand, News, Task},
};
use crate::{
    algorithms::troll::{Deed, Method, Patch, Personality, Recollection},
    lab::{prelude::*, words::signed},
};

pub fn patch(patch: Patch) -> &'static str {
    match patch {
        Patch::Ground => "open ground",
        Patch::Sea => "deep water",
        Patch::Wall => "a wall",
        Patch::Tree => "a tree",
        Patch::Spring => "a spring",
        Patch::Shelter => "a hut",
        Patch::Apples => "apples",
        Patch::Mushrooms => "mushrooms",
        Patch::Berries => "purple berries",
        Patch::Wasps => "wasps",
    }
}

/// A deed's short name, and what doing it is called.
pub fn deed(deed: Deed) -> (&'static str, &'static str) {
    match deed {
        Deed::EatApples => ("Apples", "eating apples"),
        Deed::EatMushrooms => ("Mushrooms", "eating mushrooms"),
        Deed::EatBerries => ("Berries", "eating purple berries"),
        Deed::Drink => ("Drinking", "drinking"),
        Deed::NapInShelter => ("Hut naps", "napping in a hut"),
        Deed::NapOutside => ("Open naps", "napping in the open"),
        Deed::Explore => ("Exploring", "exploring"),
        Deed::DisturbWasps => ("Wasps", "disturbing wasps"),
    }
}

pub fn method(method: Method) -> &'static str {
    match method {
        Method::AStar => "A*",
        Method::Wavefront => "The wavefront",
        Method::JumpPoints => "Jump point search",
    }
}

/// What drives it, each with its name as a metric and its label.
pub fn drives(
    troll: &CreatureItem,
    personality: Personality,
) -> [(&'static str, &'static str, f32); 5] {
    [
        ("curiosity", "Curiosity", troll.curiosity(personality)),
        ("hunger", "Hunger", troll.needs.hunger),
        ("thirst", "Thirst", troll.needs.thirst),
        ("tiredness", "Tiredness", troll.needs.tiredness),
        ("fear", "Fear", troll.needs.fear),
    ]
}

pub fn place(square: IVec2) -> String {
    format!("({}, {})", square.x, square.y).replace('-', "−")
}

pub fn size(size: IVec2) -> String {
    format!("{}×{}", size.x, size.y)
}

fn squares(number: usize) -> String {
    count(number as u64, "square", "squares")
}

pub fn goal(errand: Errand) -> String {
    match errand {
        Errand::Frontier => "the nearest edge of its map".into(),
        Errand::Home => "a place to call home".into(),
        Errand::Stroll(_) => "another part of its territory".into(),
        Errand::Called(square) | Errand::Visit(square) => place(square),
        Errand::Food(foods) => {
            let foods = foods.into_iter().flatten().map(patch).collect_vec();
            match &foods[..] {
                [one, two, three] => format!("{one}, {two} or {three}"),
                fewer => fewer.join(" or "),
            }
        }
        Errand::Treat(food) | Errand::Spurn(food) => patch(food).into(),
        Errand::Water => "a spring".into(),
        Errand::Nap { in_shelter: true } => "a hut".into(),
        Errand::Nap { in_shelter: false } => "a patch of ground".into(),
        Errand::Safety { .. } => "somewhere safe".into(),
    }
}

fn motive(errand: Errand) -> &'static str {
    match errand {
        Errand::Frontier => "Wanting to know more",
        Errand::Home => "Done with exploring",
        Errand::Stroll(_) => "Wanting for nothing",
        Errand::Called(_) => "Hearing your call",
        Errand::Visit(_) => "Following its script",
        Errand::Food(_) => "Hungry",
        Errand::Treat(_) => "Offered food",
        Errand::Spurn(_) => "Remembering its lesson",
        Errand::Water => "Thirsty",
        Errand::Nap { .. } => "Tired",
        Errand::Safety { .. } => "Frightened",
    }
}

fn intention(errand: Errand) -> String {
    let verb = match errand {
        Errand::Treat(_) => "takes the",
        Errand::Spurn(_) => "turns away from the",
        _ => "makes for",
    };
    format!("{}, the troll {verb} {}.", motive(errand), goal(errand))
}

fn opinion(of: Deed, opinions: &Opinions) -> String {
    let opinion = signed(opinions.of(of).into());
    format!("Its opinion of {} is now {opinion}.", deed(of).1)
}

pub fn verdict(is_praise: bool, of: Deed, opinions: &Opinions) -> String {
    let verb = if is_praise { "praise" } else { "scold" };
    format!("You {verb} the troll. {}", opinion(of, opinions))
}

pub fn news(news: News, troll: &CreatureItem) -> String {
    match news {
        News::Turned(errand) => intention(errand),
        News::Found(found) => format!("The troll finds {} for the first time.", patch(found)),
        News::Regrew => format!(
            "The map outgrows its array, and moves to the middle of one of {}.",
            size(troll.memory.map.squares().allocated().size)
        ),
        News::Surprised {
            square,
            expected,
            found,
        } => format!(
            "The troll remembered {} at {}, but finds {}.",
            patch(expected),
            place(square),
            patch(found)
        ),
        News::Routed { steps } => format!(
            "{} examines {} and finds a route of {steps} steps.",
            method(troll.route.planner.method),
            squares(troll.route.planner.examined.len())
        ),
        News::NoWay(errand) => format!("Its map shows no way to {}.", goal(errand)),
        News::Dared => "With no safe way on its map, it looks for one through the wasps.".into(),
        News::Did(sting @ Deed::DisturbWasps) => {
            format!("Stung! {}", opinion(sting, troll.opinions))
        }
        News::Did(done) => format!("The troll is {}.", deed(done).1),
        News::FellIll(meal) => format!("That made it ill. {}", opinion(meal, troll.opinions)),
        News::Spurned(food) => format!("The troll refuses the {}.", patch(food)),
        News::MappedAll => format!(
            "It can reach no edge of its map, which holds {}.",
            squares(troll.memory.map.known() as usize)
        ),
        News::Claimed => format!(
            "It claims the {} nearest home.",
            squares(troll.territory.squares.len())
        ),
    }
}

pub fn narrate(troll: &CreatureItem) -> String {
    let footing = troll.memory.map.found(troll.square());
    match (
        troll.intent.task,
        troll.intent.errand,
        troll.experience.last_deed,
    ) {
        _ if !footing.is_some_and(Patch::is_walkable) => {
            "The troll knows of no ground under its feet, and cannot move.".into()
        }
        _ if troll.is_greeting() => "The troll has just landed, and waves to you.".into(),
        _ if troll.memory.map.known() == 1 => {
            "The troll knows only the square that it stands in.".into()
        }
        (.., Some(done)) if troll.legs.halted > 0 => {
            format!(
                "The troll stops to listen. {}",
                opinion(done, troll.opinions)
            )
        }
        (Task::Routing, errand, _) => format!(
            "{} has examined {} of its map, looking for a way to {}.",
            method(troll.route.planner.method),
            squares(troll.route.planner.examined.len()),
            goal(errand)
        ),
        (Task::Staying(_), Errand::Food(_) | Errand::Treat(_), Some(meal @ Deed::EatBerries)) => {
            format!(
                "The purple berries make the troll ill. {}",
                opinion(meal, troll.opinions)
            )
        }
        (
            Task::Staying(_),
            Errand::Food(_) | Errand::Treat(_) | Errand::Water | Errand::Nap { .. },
            Some(done),
        ) => {
            format!(
                "The troll is {}. {}",
                deed(done).1,
                opinion(done, troll.opinions)
            )
        }
        (Task::Staying(_), errand @ Errand::Spurn(_), _) => intention(errand),
        (Task::Staying(_), Errand::Home, _) => news(News::Claimed, troll),
        (Task::Staying(_), ..) => "The troll stops and looks about.".into(),
        (_, Errand::Called(square), _) if troll.route.planner.goal == square => format!(
            "Called, the troll makes for {}. {} examined {} to find the way.",
            place(square),
            method(troll.route.planner.method),
            squares(troll.route.planner.examined.len())
        ),
        (_, errand, _) => intention(errand),
    }
}

pub fn summary(troll: &CreatureItem) -> String {
    let array = troll.memory.map.squares();
    format!(
        "The troll mapped {} and claimed {}, with {} and {}. Its map was regrown {}, \
         copying {} cells where shifting would have copied {}.",
        squares(troll.memory.map.known() as usize),
        grouped(troll.territory.squares.len() as u64),
        count(troll.experience.frights.into(), "fright", "frights"),
        count(troll.experience.illnesses.into(), "illness", "illnesses"),
        count(array.outgrown().len() as u64, "time", "times"),
        grouped(array.copied()),
        grouped(array.shifted()),
    )
}

/// A line for each thing that it remembers of a square.
pub fn memory(square: IVec2, memory: Recollection) -> String {
    let found = memory.found.map_or("unknown", patch);
    let tallies = [
        (memory.meals, "meal", "meals"),
        (memory.drinks, "drink", "drinks"),
        (memory.naps, "nap", "naps"),
        (memory.frights, "fright", "frights"),
        (memory.illnesses, "illness", "illnesses"),
    ];
    let happened = tallies.into_iter().filter(|tally| tally.0 > 0);
    std::iter::once(format!("{}: {found}", place(square)))
        .chain(happened.map(|(times, one, many)| count(times.into(), one, many)))
        .chain(memory.is_claimed.then(|| "in its territory".into()))
        .join("\n")
}
