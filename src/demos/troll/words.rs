//! The troll's life in sentences.

use itertools::Itertools;

use crate::{
    algorithms::troll::{
        Deed, Errand, Memory, Method, Mind, News, Patch, Personality, Task, Troll,
    },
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
pub fn drives(mind: &Mind, personality: Personality) -> [(&'static str, &'static str, f32); 5] {
    [
        ("curiosity", "Curiosity", mind.curiosity(personality)),
        ("hunger", "Hunger", mind.needs.hunger),
        ("thirst", "Thirst", mind.needs.thirst),
        ("tiredness", "Tiredness", mind.needs.tiredness),
        ("fear", "Fear", mind.needs.fear),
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

fn goal(errand: Errand) -> String {
    match errand {
        Errand::Frontier => "the nearest edge of its map".into(),
        Errand::Home => "a place to call home".into(),
        Errand::Stroll(_) => "another part of its territory".into(),
        Errand::Called(square) => place(square),
        Errand::Food(foods) => {
            let foods = foods.into_iter().flatten().map(patch).collect_vec();
            match &foods[..] {
                [one, two, three] => format!("{one}, {two} or {three}"),
                fewer => fewer.join(" or "),
            }
        }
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
        Errand::Food(_) => "Hungry",
        Errand::Water => "Thirsty",
        Errand::Nap { .. } => "Tired",
        Errand::Safety { .. } => "Frightened",
    }
}

fn intention(errand: Errand) -> String {
    format!("{}, the troll makes for {}.", motive(errand), goal(errand))
}

fn opinion(of: Deed, mind: &Mind) -> String {
    let opinion = signed(mind.opinions.of(of).into());
    format!("Its opinion of {} is now {opinion}.", deed(of).1)
}

pub fn verdict(is_praise: bool, of: Deed, mind: &Mind) -> String {
    let verb = if is_praise { "praise" } else { "scold" };
    format!("You {verb} the troll. {}", opinion(of, mind))
}

pub fn news(news: News, mind: &Mind) -> String {
    match news {
        News::Turned(errand) => intention(errand),
        News::Found(found) => format!("The troll finds {} for the first time.", patch(found)),
        News::Regrew => format!(
            "The map outgrows its array, and moves to the middle of one of {}.",
            size(mind.map.squares().allocated().size)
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
            method(mind.planner.method),
            squares(mind.planner.examined.len())
        ),
        News::NoWay(errand) => format!("Its map shows no way to {}.", goal(errand)),
        News::Dared => "With no safe way on its map, it looks for one through the wasps.".into(),
        News::Did(sting @ Deed::DisturbWasps) => format!("Stung! {}", opinion(sting, mind)),
        News::Did(done) => format!("The troll is {}.", deed(done).1),
        News::FellIll(meal) => format!("That made it ill. {}", opinion(meal, mind)),
        News::MappedAll => format!(
            "It can reach no edge of its map, which holds {}.",
            squares(mind.map.known() as usize)
        ),
        News::Claimed => format!(
            "It claims the {} nearest home.",
            squares(mind.territory.len())
        ),
    }
}

pub fn narration(troll: &Troll) -> String {
    let mind = &troll.mind;
    match (mind.task, mind.errand, mind.last_deed) {
        _ if mind.map.known() == 1 => "The troll knows only the square that it stands in.".into(),
        (Task::Routing, errand, _) => format!(
            "{} has examined {} of its map, looking for a way to {}.",
            method(mind.planner.method),
            squares(mind.planner.examined.len()),
            goal(errand)
        ),
        (Task::Staying(_), Errand::Food(_), Some(meal @ Deed::EatBerries)) => {
            format!(
                "The purple berries make the troll ill. {}",
                opinion(meal, mind)
            )
        }
        (Task::Staying(_), Errand::Food(_) | Errand::Water | Errand::Nap { .. }, Some(done)) => {
            format!("The troll is {}. {}", deed(done).1, opinion(done, mind))
        }
        (Task::Staying(_), Errand::Home, _) => news(News::Claimed, mind),
        (Task::Staying(_), ..) => "The troll stops and looks about.".into(),
        (_, Errand::Called(square), _) if mind.planner.goal == square => format!(
            "Called, the troll makes for {}. {} examined {} to find the way.",
            place(square),
            method(mind.planner.method),
            squares(mind.planner.examined.len())
        ),
        (_, errand, _) => intention(errand),
    }
}

pub fn summary(troll: &Troll) -> String {
    let (mind, array) = (&troll.mind, troll.mind.map.squares());
    format!(
        "The troll mapped {} and claimed {}, with {} and {}. Its map was regrown {}, \
         copying {} cells where shifting would have copied {}.",
        squares(mind.map.known() as usize),
        grouped(mind.territory.len() as u64),
        count(mind.frights.into(), "fright", "frights"),
        count(mind.illnesses.into(), "illness", "illnesses"),
        count(array.outgrown().len() as u64, "time", "times"),
        grouped(array.copied()),
        grouped(array.shifted()),
    )
}

/// A line for each thing that it remembers of a square.
pub fn memory(square: IVec2, memory: Memory) -> String {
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
