//! Draws the birds and the hawks.

use super::{
    Flock,
    birds::Bird,
    evolution::{MOURNING, Population},
    hawks::Chase,
    watch::{self, Watch},
};
use crate::shell::prelude::*;

/// With more birds than this, each is a speck.
const MOST_WINGED: usize = 1500;

pub(super) fn plugin(app: &mut App) {
    app.show::<Flock>()
        .resource::<Watch>()
        .on_input(watch::choose)
        .controls(watch::button)
        .on_draw((watch::aim, draw_fliers, watch::draw_urges).chain());
}

/// Two wings, swept back from the head and lifted by `beat`.
fn wings(
    marks: &mut Batch,
    head: Vec3,
    velocity: Vec3,
    span: f32,
    beat: f32,
    width: f32,
    colour: Color32,
) {
    let ahead = velocity.normalize_or(Vec3::X);
    let (side, behind) = (
        ahead.cross(Vec3::Y).normalize_or(Vec3::Z) * span,
        head + (Vec3::Y * beat - ahead) * span * 0.7,
    );
    marks.path([behind - side, head, behind + side], width, colour);
}

type Motion = (
    &'static Position<Vec3>,
    &'static Previous<Vec3>,
    &'static Velocity<Vec3>,
);

fn draw_fliers(
    mut stage: ResMut<Stage>,
    birds: InOrder<(&Id, &Bird, Motion)>,
    hawks: Query<(&Chase, Motion)>,
    population: Res<Population>,
    watch: Res<Watch>,
    clock: Res<Clock>,
    playhead: Res<Playhead>,
) {
    // Larger than life from afar, so that they can be seen.
    let span = watch
        .framed
        .map_or(1.0, |(_, radius)| (radius / 65.0).clamp(0.45, 2.0));
    let are_specks = birds.query.iter().len() > MOST_WINGED && watch.bird.is_none();
    for (id, bird, (position, previous, velocity)) in &birds.query {
        let head = position.blended(previous, playhead.blend);
        if are_specks {
            stage.speck(head, span * 0.45, theme::TEXT);
        } else if watch
            .framed
            .is_none_or(|(seen, radius)| seen.distance(head) < 6.0 * radius)
        {
            let beat = 0.5 * ops::sin((bird.age as f32 + playhead.blend) * 0.3 + id.index() as f32);
            wings(
                &mut stage.world,
                head,
                velocity.0,
                span,
                beat,
                1.7,
                theme::TEXT,
            );
        }
    }
    for (chase, (position, previous, velocity)) in &hawks {
        let head = position.blended(previous, playhead.blend);
        wings(
            &mut stage.world,
            head,
            velocity.0,
            span * 2.2,
            0.15,
            3.5,
            theme::RED,
        );
        if let Some((.., (quarry, ..))) = chase.quarry.and_then(|bird| birds.get(bird)) {
            stage.world.dashed([head, quarry.0], span, 1.2, theme::RED);
        }
    }
    for &(spot, tick) in &population.mourned {
        let since = (clock.tick() - tick).min(MOURNING) as f32 / MOURNING as f32;
        stage
            .world
            .disc(
                spot + Vec3::Y,
                span * (0.6 + 1.6 * since),
                theme::YELLOW.gamma_multiply(1.0 - since),
            )
            .outline(1.5);
    }
    let bird = if are_specks { "•" } else { "∧" };
    stage.legend(Swatch::Text(bird, theme::TEXT), "bird");
    stage.legend(Swatch::Dashed(theme::RED), "hawk and its quarry");
    stage.legend(Swatch::Ring(theme::YELLOW), "a death");
}
