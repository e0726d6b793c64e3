//! Happenings and patterns, in plain sentences.

use itertools::Itertools;

use crate::{
    algorithms::soccer::{
        TICKS_A_SECOND,
        mining::{Pattern, Step},
        possession::Extreme,
        record::{Deed, Restart, Touch},
        tree::Role,
    },
    lab::prelude::*,
};

pub(super) fn kind(deed: Deed) -> EventKind {
    EventKind::plain(match deed {
        Deed::Goal(_) => return EventKind::notable("goal"),
        Deed::Oscillation { .. } => return EventKind::notable("oscillation"),
        Deed::Turn { .. } => "condition",
        Deed::Role { .. } => "role",
        Deed::Touch(_, touch) => touch_words(touch).0,
        Deed::Pass { .. } => "pass",
        Deed::LongPass { .. } => "long pass",
        Deed::Tired(_) => "tired",
        Deed::Recovered(_) => "recovered",
        Deed::Out => "out",
        Deed::Loose => "loose ball",
        Deed::Edit(_) => "tree edit",
        Deed::Placed(_) => "placed",
    })
}

/// Its kind of event, and what the player does.
fn touch_words(touch: Touch) -> (&'static str, &'static str) {
    match touch {
        Touch::Restart(Restart::KickOff) => ("restart", "kicks off"),
        Touch::Restart(Restart::KickIn) => ("restart", "takes the kick-in"),
        Touch::Restart(Restart::Corner) => ("restart", "takes the corner"),
        Touch::Restart(Restart::GoalKick) => ("restart", "takes the goal kick"),
        Touch::Receive => ("reception", "receives the pass"),
        Touch::Collect => ("collection", "collects the ball"),
        Touch::Intercept => ("interception", "intercepts"),
        Touch::Tackle => ("tackle", "wins a tackle"),
        Touch::Break => ("break", "breaks upfield"),
        Touch::Shot => ("shot", "shoots"),
        Touch::Clear => ("clearance", "clears"),
        Touch::Block => ("block", "blocks the shot"),
        Touch::Catch => ("save", "catches the ball"),
        Touch::Parry => ("save", "parries the shot"),
    }
}

fn takes(role: Role) -> &'static str {
    match role {
        Role::Chase => "chases",
        Role::Carry => "carries the ball",
        Role::Support => "goes into support",
        Role::Mark => "marks",
        Role::Defend => "drops back to defend",
        Role::KeepGoal => "keeps goal",
    }
}

pub(super) fn sentence(deed: Deed) -> String {
    match deed {
        Deed::Turn { by, ask, value, .. } => {
            let (fact, holds) = (ask.fact(), ask.holds(value));
            match fact.scale() {
                Some(_) => format!("For {by}, “{ask}” turns {holds}, at {}.", fact.tell(value)),
                None => format!("For {by}, “{ask}” turns {holds}."),
            }
        }
        Deed::Role { by, role, .. } => format!("{by} {}.", takes(role)),
        Deed::Touch(by, touch) => format!("{by} {}.", touch_words(touch).1),
        Deed::Pass { by, to } => format!("{by} passes to {to}."),
        Deed::LongPass { by, to } => format!("{by} lofts a long pass to {to}."),
        Deed::Tired(by) => format!("{by} is tired from sprinting, and has slowed."),
        Deed::Recovered(by) => format!("{by} has their breath back."),
        Deed::Goal(team) => format!("Goal for {team:?}!"),
        Deed::Out => "The ball goes out of play.".into(),
        Deed::Loose => "The ball slows, and is anybody's.".into(),
        Deed::Oscillation { by, role, .. } => format!(
            "{by} keeps coming back to “{}”, each time because of the last.",
            role.name()
        ),
        Deed::Edit(team) => format!("{team:?}'s tree is edited."),
        Deed::Placed(Some(shirt)) => format!("{shirt} is moved by hand."),
        Deed::Placed(None) => "The ball is moved by hand.".into(),
    }
}

/// "Blue: A passes to B, B passes to A".
pub(super) fn pattern(pattern: &Pattern) -> String {
    let letter = |part: u8| char::from(b'A' + part);
    let mut steps = pattern.steps.iter().map(|&step| match step {
        Step::Turn(by, fact, holds) => {
            format!("“{}” turns {holds} for {}", fact.name(), letter(by))
        }
        Step::Role(by, role) => format!("{} {}", letter(by), takes(role)),
        Step::Touch(by, touch) => format!("{} {}", letter(by), touch_words(touch).1),
        Step::Pass(by, to) => format!("{} passes to {}", letter(by), letter(to)),
        Step::LongPass(by, to) => format!("{} passes long to {}", letter(by), letter(to)),
        Step::Tired(by) => format!("{} tires", letter(by)),
        Step::Recovered(by) => format!("{} recovers", letter(by)),
        Step::Goal => "goal".into(),
        Step::Out => "out of play".into(),
        Step::Loose => "the ball slows".into(),
        Step::Oscillation => "oscillation".into(),
        Step::ByHand => "a change by hand".into(),
    });
    let team = pattern.team.map(|team| format!("{team:?}: "));
    team.unwrap_or_default() + steps.join(", ").as_str()
}

pub(super) fn time(tick: u32) -> String {
    let seconds = tick / TICKS_A_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn extreme(extreme: Extreme) -> &'static str {
    match extreme {
        Extreme::Hogger => "hogs the ball",
        Extreme::Starved => "is starved of the ball",
    }
}
