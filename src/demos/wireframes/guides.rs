//! Marks each edge direction's vanishing point, and the guide lines that meet there.

use super::{setup::WireframesSetup, sim::Form, view::Sight};
use crate::{
    algorithms::wireframe::vanishing::vanishing_point,
    shell::{prelude::*, stage::Lens},
};

const COLOURS: [Color32; 4] = [theme::ORANGE, theme::GREEN, theme::PINK, theme::YELLOW];
/// The most guide lines drawn for one direction.
const MOST_GUIDES: usize = 12;
/// How far inside the stage's edge an arrow ends, in points.
const INSET: f32 = 12.0;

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
    let mut any_off_screen = false;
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
            any_off_screen |= !mark(&mut stage, point, letter, colour);
        }
    }
    if setup.vanishing_points > 0 {
        stage.legend(
            Swatch::Line(COLOURS[0].gamma_multiply(0.5)),
            "an edge, extended",
        );
        let meaning = if setup.perspective > 0.0 {
            "vanishing point"
        } else {
            "none: parallels never meet"
        };
        stage.legend(Swatch::Disc(COLOURS[0]), meaning);
    }
    if any_off_screen {
        stage.legend(Swatch::Text("→", COLOURS[0]), "one off the screen");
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

/// Puts a dot on the point, or else an arrow towards it. Says whether it is on the screen.
fn mark(stage: &mut Stage, point: Vec2, letter: char, colour: Color32) -> bool {
    let middle = stage.size() / 2.0;
    let overshoot = ((point - middle).abs() / (middle - INSET).max(Vec2::ONE)).max_element();
    let outwards = (point - middle).normalize_or(Vec2::X);
    let label = if overshoot <= 1.0 {
        stage.screen.dot(point, 5.5, colour);
        point + Vec2::new(0.0, if point.y < 40.0 { 18.0 } else { -18.0 })
    } else {
        let tip = middle + (point - middle) / overshoot;
        stage
            .screen
            .arrow(tip - outwards * 28.0, tip, 10.0, 3.0, colour);
        tip - outwards * 42.0
    };
    stage.screen_label(label, letter).colour(colour).bold();
    overshoot <= 1.0
}
