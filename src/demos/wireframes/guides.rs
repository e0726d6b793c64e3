//! Marks each edge direction's vanishing point, and the guide lines that meet there.

use super::{figure::Form, panel, setup::WireframesSetup, sight::Sight};
use crate::{
    algorithms::wireframe::vanishing::vanishing_point,
    shell::{prelude::*, stage::Lens},
};

const COLOURS: [Color32; 4] = [theme::ORANGE, theme::GREEN, theme::PINK, theme::YELLOW];
/// The most guide lines drawn for one direction.
const MOST_GUIDES: usize = 12;

/// Where lines along `direction` meet on a screen of this size, which may be far off it.
pub fn marked_point(lens: &Lens, size: Vec2, direction: Vec3) -> Option<Vec2> {
    let point = vanishing_point(lens.clip_from_world(size), direction)?;
    Some((point * Vec2::new(1.0, -1.0) + 1.0) / 2.0 * size)
}

pub fn draw(
    mut stage: ResMut<Stage>,
    form: Res<Form>,
    setup: Res<WireframesSetup>,
    sight: Res<Sight>,
) {
    let (lens, size) = (*stage.lens(), stage.size());
    let card = if setup.matrix {
        panel::CARD
    } else {
        Rect::EMPTY
    };
    let families = form.families.iter().take(setup.vanishing_points);
    for ((family, letter), &colour) in families.zip('A'..).zip(COLOURS.iter().cycle()) {
        let point = marked_point(&lens, size, sight.pose.rotation * family.direction);
        for &edge in family
            .edges
            .iter()
            .step_by(family.edges.len().div_ceil(MOST_GUIDES))
        {
            let ends = form.frame.edges[edge]
                .map(|end| stage.project(sight.pose * form.frame.points[end as usize]));
            if let [Some(from), Some(to)] = ends {
                draw_guide(
                    &mut stage.screen,
                    [from, to],
                    point,
                    size.length(),
                    colour.gamma_multiply(0.3),
                );
            }
        }
        if let Some(point) = point {
            mark(&mut stage, point, card, letter, colour);
        }
    }
    if setup.vanishing_points == 0 {
        return;
    }
    let guide = Swatch::Line(COLOURS[0].gamma_multiply(0.5));
    if setup.perspective > 0.0 {
        stage.legend(guide, "an edge, extended");
        stage.legend(Swatch::Disc(COLOURS[0]), "vanishing point");
        stage.legend(Swatch::Text("→", COLOURS[0]), "one out of sight");
    } else {
        stage.legend(guide, "an edge, extended: parallels never meet");
    }
}

/// Extends an edge to its vanishing point, or both ways if it has none, by at most `longest`.
fn draw_guide(
    screen: &mut Batch,
    [from, to]: [Vec2; 2],
    point: Option<Vec2>,
    longest: f32,
    colour: Color32,
) {
    if let Some(point) = point {
        let nearer = if from.distance(point) < to.distance(point) {
            from
        } else {
            to
        };
        screen.line(nearer, nearer.move_towards(point, longest), 1.0, colour);
    } else {
        let along = (to - from).normalize_or_zero() * longest;
        screen.line(to, to + along, 1.0, colour);
        screen.line(from, from - along, 1.0, colour);
    }
}

/// The point itself, or the furthest towards it from the middle of the room that nothing covers.
pub fn last_in_sight(point: Vec2, room: Rect, card: Rect) -> Vec2 {
    if room.contains(point) && !card.contains(point) {
        return point;
    }
    let middle = room.center();
    let overshoot = ((point - middle).abs() / room.half_size()).max_element();
    let mut spot = middle + (point - middle) / overshoot.max(1.0);
    while card.contains(spot) && spot.distance(middle) > 2.0 {
        spot = spot.move_towards(middle, 1.0);
    }
    spot
}

/// Puts a dot on the point, or else an arrow towards it.
fn mark(stage: &mut Stage, point: Vec2, card: Rect, letter: char, colour: Color32) {
    let tip = last_in_sight(point, stage.room(), card);
    let label = if tip == point {
        stage.screen.dot(point, 5.5, colour);
        let above = point - Vec2::Y * 18.0;
        let is_clear = above.y > 20.0 && !card.contains(above);
        if is_clear {
            above
        } else {
            point + Vec2::Y * 18.0
        }
    } else {
        let outwards = (point - tip).normalize_or(Vec2::X);
        stage
            .screen
            .arrow(tip - outwards * 28.0, tip, 10.0, 3.0, colour);
        tip - outwards * 42.0
    };
    stage.screen_label(label, letter).colour(colour).bold();
}
