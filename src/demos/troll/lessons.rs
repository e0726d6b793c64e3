//! What the troll has learned, in plain words, with the events that taught it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    character::manner::Portrait,
    creature::Opinions,
    narration,
    upbringing::{Schooling, Teacher},
};
use crate::{algorithms::troll::Deed, lab::words::signed, shell::prelude::*};

/// Above this it prefers a food even to one that it has never tasted.
const LOVES: f32 = 0.45;

/// What an opinion makes it do.
fn habit(deed: Deed, opinions: &Opinions, courage: f32) -> String {
    let opinion = opinions.of(deed);
    let doing = narration::deed(deed).1;
    let refuses = opinion <= Opinions::REFUSES;
    match (deed, deed.food().map(narration::patch)) {
        (_, Some(food)) if refuses => format!("It will not eat {food}"),
        (_, Some(food)) if opinion > LOVES => format!("It goes out of its way for {food}"),
        (Deed::DisturbWasps, _) if opinions.fears_wasps(courage) => "It goes round wasps".into(),
        (Deed::DisturbWasps, _) if opinion < 0.0 => "It dislikes wasps, but risks them".into(),
        (Deed::Explore, _) if refuses => "It explores only if it must".into(),
        (Deed::Explore, _) if opinion < 0.0 => "It settles sooner".into(),
        (Deed::Explore, _) => "It explores further".into(),
        (Deed::Drink, _) if opinion < 0.0 => "It puts off drinking".into(),
        (Deed::Drink, _) if opinion > LOVES => "It drinks sooner".into(),
        _ if refuses => format!("It avoids {doing}"),
        _ if opinion < 0.0 => format!("It dislikes {doing}"),
        _ => format!("It likes {doing}"),
    }
}

fn cause(deed: Deed, teacher: Teacher) -> &'static str {
    match (teacher, deed) {
        (Teacher::Praise, _) => "you praised it",
        (Teacher::Scolding, _) => "you scolded it",
        (_, Deed::EatBerries) => "they made it ill",
        (_, Deed::EatApples | Deed::EatMushrooms) => "they tasted good",
        (_, Deed::DisturbWasps) => "they stung it",
        (_, Deed::NapInShelter) => "it slept well",
        (_, Deed::NapOutside) => "it slept badly",
        (_, Deed::Drink | Deed::Explore) => "that felt good",
    }
}

/// The causes that agree with the opinion, and then those that it holds in spite of.
fn reasons(deed: Deed, schooling: &Schooling, opinion: f32) -> String {
    let is_pleasant = |teacher| match teacher {
        Teacher::Experience => !matches!(
            deed,
            Deed::EatBerries | Deed::DisturbWasps | Deed::NapOutside
        ),
        _ => teacher == Teacher::Praise,
    };
    let told = |pleasant: bool| {
        let teachers = [Teacher::Praise, Teacher::Scolding, Teacher::Experience].into_iter();
        let mut told = teachers
            .filter(|&it| is_pleasant(it) == pleasant)
            .filter_map(|it| match schooling.times(it) {
                0 => None,
                1 => Some(cause(deed, it).to_owned()),
                2 => Some(format!("{} twice", cause(deed, it))),
                times => Some(format!("{} {} times", cause(deed, it), grouped(times))),
            });
        told.join(" and ")
    };
    match [told(opinion >= 0.0), told(opinion < 0.0)] {
        [agreeing, _] if agreeing.is_empty() => "because its opinion was changed in Inside".into(),
        [agreeing, against] if against.is_empty() => format!("because {agreeing}"),
        [agreeing, against] => format!("because {agreeing}, though {against}"),
    }
}

/// The deeds that it has an opinion of, with the latest lesson first.
pub fn learned(portrait: &Portrait) -> Vec<Deed> {
    let deeds = Deed::ALL.into_iter();
    let deeds = deeds.filter(|&deed| portrait.troll.opinions.of(deed) != 0.0);
    let latest = |&deed: &Deed| Reverse(portrait.upbringing.latest(deed).map(|it| it.event));
    deeds.sorted_by_key(latest).collect()
}

/// A habit, and the reasons for it.
pub fn summary(ui: &mut Ui, portrait: &Portrait, deed: Deed) {
    let opinions = portrait.troll.opinions;
    let colour = if opinions.of(deed) < 0.0 {
        theme::ORANGE
    } else {
        theme::GREEN
    };
    ui.label(widgets::strong(habit(deed, opinions, portrait.setup.courage)).color(colour));
    ui.label(reasons(
        deed,
        portrait.upbringing.of(deed),
        opinions.of(deed),
    ));
}

/// Every habit, each with its latest lessons. A click on one goes to it, in the Events tab.
pub fn in_full(ui: &mut Ui, portrait: &Portrait, why: &mut Why) {
    for deed in learned(portrait) {
        ui.add_space(4.0);
        summary(ui, portrait, deed);
        for lesson in &portrait.upbringing.of(deed).latest {
            let (step, opinion) = (grouped(lesson.tick), signed(lesson.opinion.into()));
            let text = format!("Step {step}: {} → {opinion}", cause(deed, lesson.teacher));
            let help = "Its opinion afterwards, from −1 to +1. Click to go back and see it.";
            if widgets::with_help(ui.link(text), help).clicked() {
                why.wanted = Some(lesson.event);
            }
        }
    }
}

pub fn details(InMut(ui): InMut<Ui>, portrait: Portrait, mut why: ResMut<Why>) {
    if !learned(&portrait).is_empty() {
        widgets::section(ui, "What it has learned");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            in_full(ui, &portrait, &mut why);
        });
    }
}
