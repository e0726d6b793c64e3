//! The thought bubble: what the troll wants, as a picture and in its own words.

use egui::{Painter, Pos2, Shape, Stroke, vec2};

use super::{
    super::{creature::CreatureItem, errand::Errand, narration, palette},
    effects::HEART,
    figure::{Head, points_in_a_metre},
    manner::{Doing, Portrait},
};
use crate::{
    algorithms::troll::{Deed, Patch},
    shell::prelude::*,
};

const PAPER: Color32 = theme::rgb(0xfdfcf7);
const INK: Color32 = theme::rgb(0x1c2230);
const BROWN: Color32 = theme::rgb(0xb5652e);
/// A troll smaller than this, in points to the metre, has a small bubble.
const NEAR: f32 = 60.0;

#[derive(Clone, Copy)]
enum Picture {
    Thing(Patch),
    Sign(&'static str, Color32),
}

const UNKNOWN: Picture = Picture::Sign("?", theme::rgb(0x2d7fc1));
const SLEEP: Picture = Picture::Sign("Z", theme::rgb(0x6657c9));
const LOVE: Picture = Picture::Sign("♥", HEART);

fn picture_of(deed: Deed) -> Picture {
    match (deed, deed.food()) {
        (_, Some(food)) => Picture::Thing(food),
        (Deed::Drink, _) => Picture::Thing(Patch::Spring),
        (Deed::NapInShelter, _) => Picture::Thing(Patch::Shelter),
        (Deed::DisturbWasps, _) => Picture::Thing(Patch::Wasps),
        (Deed::NapOutside, _) => SLEEP,
        _ => UNKNOWN,
    }
}

fn thought(doing: Doing, troll: &CreatureItem) -> (Picture, String) {
    let food = |food, [before, after]: [&str; 2]| {
        let words = format!("{before}{}{after}", narration::patch(food));
        (Picture::Thing(food), words)
    };
    let judged = |deed, as_what| {
        let words = capitalised(narration::deed(deed).1);
        (picture_of(deed), format!("{words} is {as_what}"))
    };
    let thing = |patch, words: &str| (Picture::Thing(patch), words.to_owned());
    match (doing, troll.intent.errand) {
        (Doing::Waving, _) => (LOVE, "Hello!".into()),
        (Doing::Cheering(deed), _) => judged(deed, "good!"),
        (Doing::Cringing(deed), _) => judged(deed, "bad…"),
        (Doing::Eating(meal, _), _) => food(meal, ["Mmm, ", "!"]),
        (Doing::Retching, _) => thing(Patch::Berries, "Ugh, my belly!"),
        (Doing::Drinking, _) => thing(Patch::Spring, "Glug, glug"),
        (Doing::Sleeping, _) => (SLEEP, "Fast asleep".into()),
        (_, Errand::Spurn(offered)) => food(offered, ["No ", " for me!"]),
        (_, Errand::Treat(offered)) => food(offered, ["Ooh, ", "!"]),
        (_, Errand::Food(foods)) => {
            let ahead = troll.memory.map.found(troll.route.planner.goal);
            let wanted = ahead.filter(|_| foods.contains(&ahead));
            let wanted = wanted.or(foods.into_iter().flatten().next());
            food(wanted.unwrap_or(Patch::Apples), ["I want ", ""])
        }
        (_, Errand::Water) => thing(Patch::Spring, "I want a drink"),
        (_, Errand::Nap { in_shelter: true }) => thing(Patch::Shelter, "I want my bed"),
        (_, Errand::Nap { .. }) => (SLEEP, "I want a nap".into()),
        (_, Errand::Safety { .. }) => thing(Patch::Wasps, "Ow! Run!"),
        (_, Errand::Frontier) => (UNKNOWN, "What’s over there?".into()),
        (_, Errand::Home) => thing(Patch::Shelter, "I want a home"),
        (_, Errand::Stroll(_)) => (LOVE, "All this is mine".into()),
        (_, Errand::Visit(_)) => (UNKNOWN, "I have a plan".into()),
        (_, Errand::Called(_)) => (LOVE, "Coming!".into()),
    }
}

/// Over its head, and within `world`, which is the part of the stage that it is seen in.
pub fn show(ui: &mut Ui, stage: &Stage, world: Rect, head: &Head, portrait: &Portrait) {
    let seen = stage.project(head.translation);
    let Some(seen) = seen.filter(|&at| world.contains(at)) else {
        return;
    };
    let (doing, metre) = (portrait.manner().doing, points_in_a_metre(stage, head));
    let (picture, words) = thought(doing, &portrait.troll);
    let (text_size, radius) = if metre > NEAR {
        (18.0, 17.0)
    } else {
        (14.0, 9.0)
    };
    let room = widgets::page(ui, world).max_rect().shrink(radius / 2.0);
    let painter = ui.painter();
    let text = painter.layout(words, theme::bold(text_size), INK, 11.0 * text_size);

    let size = vec2(
        text.size().x + 4.4 * radius,
        text.size().y.max(2.0 * radius) + radius,
    );
    let crown = ui.max_rect().min + vec2(seen.x + 0.35 * metre, seen.y - 0.5 * metre);
    let foot = crown + vec2(1.2, -1.9) * radius;
    let corner = (foot - vec2(0.3 * size.x, size.y)).min(room.max - size);
    let mut cloud = egui::Rect::from_min_size(corner.max(room.min), size);
    for card in stage.cards() {
        let on_window = |point: Vec2| ui.max_rect().min + vec2(point.x, point.y);
        let card = egui::Rect::from_min_max(on_window(card.min), on_window(card.max));
        let overlap = cloud.intersect(card.expand(radius / 2.0));
        if overlap.is_positive() {
            // Back from a card beside it, or else down beside its head.
            let aside = (crown.x + radius - cloud.left()).min(room.right() - cloud.right());
            cloud = cloud.translate(match card.left() > crown.x {
                true => vec2(-overlap.width(), 0.0),
                false if card.top() < cloud.top() => vec2(aside, overlap.bottom() - cloud.top()),
                false => vec2(0.0, 0.0),
            });
        }
    }
    painter.rect_filled(cloud, size.y / 2.0, PAPER);
    let puffs = ((size.x - size.y) / (1.5 * radius)).round().max(1.0);
    for puff in 0..=puffs as u32 {
        let x = cloud.left() + size.y / 2.0 + (size.x - size.y) * puff as f32 / puffs;
        for y in [cloud.top() + 0.7 * radius, cloud.bottom() - 0.7 * radius] {
            painter.circle_filled(Pos2::new(x, y), radius, PAPER);
        }
    }
    for (share, puff) in [(0.0, 0.2), (0.45, 0.36)] {
        painter.circle_filled(crown.lerp(foot, share), puff * radius, PAPER);
    }

    let middle = cloud.left_center() + vec2(1.8 * radius, 0.0);
    picture.paint(painter, middle, radius);
    if matches!(
        doing,
        Doing::Cringing(_) | Doing::Refusing(_) | Doing::Retching
    ) {
        let (ban, slash) = (Stroke::new(0.18 * radius, INK), vec2(0.85, 0.85) * radius);
        painter.circle_stroke(middle, slash.length(), ban);
        painter.line_segment([middle - slash, middle + slash], ban);
    }
    painter.galley(middle + vec2(1.6 * radius, -text.size().y / 2.0), text, INK);
}

impl Picture {
    fn paint(self, painter: &Painter, middle: Pos2, radius: f32) {
        let at = |[x, y]: [f32; 2]| middle + vec2(x, y) * radius;
        let oval = |centre, [x, y]: [f32; 2], colour| {
            painter.add(Shape::ellipse_filled(
                at(centre),
                vec2(x, y) * radius,
                colour,
            ));
        };
        let shape = |corners: &[[f32; 2]], colour| {
            let corners = corners.iter().copied().map(at).collect();
            painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
        };
        match self {
            Self::Sign(sign, colour) => {
                let font = theme::bold(2.0 * radius);
                painter.text(middle, Align2::CENTER_CENTER, sign, font, colour);
            }
            Self::Thing(Patch::Mushrooms) => {
                oval([0.0, 0.3], [0.3, 0.65], palette::colour(Patch::Shelter));
                oval([0.0, -0.3], [0.95, 0.5], BROWN);
                oval([-0.3, -0.4], [0.2, 0.13], PAPER);
            }
            Self::Thing(Patch::Berries) => {
                for centre in [[-0.45, 0.4], [0.45, 0.4], [0.0, -0.38]] {
                    oval(centre, [0.44; 2], theme::rgb(0x9247d6));
                }
            }
            Self::Thing(Patch::Spring) => {
                shape(&[[0.0, -1.0], [0.56, 0.0], [-0.56, 0.0]], theme::ACCENT);
                oval([0.0, 0.3], [0.64; 2], theme::ACCENT);
            }
            Self::Thing(Patch::Shelter) => {
                let walls = [[-0.7, 0.0], [0.7, 0.0], [0.7, 0.9], [-0.7, 0.9]];
                shape(&walls, palette::colour(Patch::Shelter));
                shape(&[[0.0, -0.95], [1.0, 0.05], [-1.0, 0.05]], BROWN);
                oval([0.0, 0.58], [0.22, 0.32], INK);
            }
            Self::Thing(Patch::Wasps) => {
                oval([0.0, -0.55], [0.35, 0.45], theme::ACCENT);
                oval([0.0, 0.2], [0.9, 0.55], theme::ORANGE);
                for x in [-0.35, 0.1] {
                    oval([x, 0.2], [0.12, 0.52], INK);
                }
                oval([0.75, 0.15], [0.3; 2], INK);
            }
            Self::Thing(fruit) => {
                for x in [-0.25, 0.25] {
                    oval([x, 0.18], [0.6, 0.75], palette::colour(fruit));
                }
                oval([0.28, -0.75], [0.36, 0.18], theme::GREEN);
            }
        }
    }
}
