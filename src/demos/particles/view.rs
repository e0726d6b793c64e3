//! Draws the box, the trails and the particles.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::{
    Particles,
    brush::{Brush, OUTLINE, draw_throw, throw},
    panel,
    particle::{Body, Particle},
    setup::{ParticlesSetup, Trails},
    trails::{FADE_TICKS, Stamps},
};
use crate::{
    lab::entities::{Stretch, stretches},
    shell::{prelude::*, stage::LARGEST_SPECK},
};

/// More than this on the stage are smaller than a pixel, and only cover each other.
const MOST_DRAWN: usize = 70_000;

pub fn plugin(app: &mut App) {
    app.show::<Particles>()
        .resource::<Brush>()
        .on_input(throw)
        .on_draw((draw_box, draw_trails, draw_particles, draw_throw).chain())
        .details(panel::kinds)
        .plots(panel::plots)
        .overlay(panel::overlay);
}

fn draw_box(mut stage: ResMut<Stage>, setup: Res<ParticlesSetup>) {
    let size = setup.size();
    let mut part = stage.room();
    if setup.histogram {
        part.min = (part.min + panel::overlay_strip(&stage)).min(part.max - 1.0);
    }
    stage.fit_zoomable_within(Rect::from_corners(Vec2::ZERO, size), part);
    if let Some(colour) = setup.background {
        stage.world.rect(size / 2.0, size, colour.into());
    }
    let [low, high] = [
        Vec2::splat(-1.0 / stage.scale()),
        size + 1.0 / stage.scale(),
    ];
    stage.world.path(
        [low, low.with_x(high.x), high, low.with_y(high.y), low],
        2.0,
        theme::DIM.gamma_multiply(0.6),
    );

    let swatch = if setup.outlined {
        Swatch::Ring
    } else {
        Swatch::Disc
    };
    let mut named = Vec::new();
    for kind in &setup.kinds {
        if !named.contains(&(kind.colour, &kind.name)) {
            named.push((kind.colour, &kind.name));
            stage.legend(swatch(kind.colour.into()), &kind.name);
        }
    }
    if let (Some(&(colour, _)), Trails::Fading | Trails::Lasting) = (named.first(), setup.trails) {
        stage.legend(
            swatch(trail_colour(colour.into(), &setup, 0.0)),
            "where it has been",
        );
    }
}

/// `age` runs from 0 to 1 as a mark fades.
fn trail_colour(colour: Color32, setup: &ParticlesSetup, age: f32) -> Color32 {
    let background = setup.background.map_or(theme::BACKGROUND, Color32::from);
    let strength = if setup.outlined { 0.7 } else { 0.5 };
    background.lerp_to_gamma(colour, strength * (1.0 - age))
}

fn draw_trails(
    mut stage: ResMut<Stage>,
    setup: Res<ParticlesSetup>,
    stamps: Res<Stamps>,
    clock: Res<Clock>,
) {
    let outline = if setup.outlined { 0.75 * OUTLINE } else { 0.0 };
    for stamp in &stamps.0 {
        let age = match setup.trails {
            Trails::Off => return,
            Trails::Fading => ((clock.tick() - stamp.tick) as f32 / FADE_TICKS as f32).min(1.0),
            Trails::Lasting => 0.0,
        };
        stage
            .world
            .disc(
                stamp.position,
                stamp.radius * if setup.outlined { 1.0 } else { 1.0 - age },
                trail_colour(stamp.colour.into(), &setup, age),
            )
            .outline(outline);
    }
}

type Drawn = (
    &'static Particle,
    &'static Body,
    &'static Position<Vec2>,
    &'static Previous<Vec2>,
    &'static Velocity<Vec2>,
);

fn draw_particles(
    mut stage: ResMut<Stage>,
    setup: Res<ParticlesSetup>,
    particles: Query<(&Id, Drawn)>,
    playhead: Res<Playhead>,
) {
    let seen = Rect::from_corners(stage.flat_point(Vec2::ZERO), stage.flat_point(stage.size()));
    let outline = if setup.outlined { OUTLINE } else { 0.0 };
    // A ring that small has no hole.
    let largest_speck = if setup.outlined {
        OUTLINE
    } else {
        LARGEST_SPECK
    } / stage.scale();
    let is_in_view = |position: &Position<Vec2>, body: &Body| {
        let nearest = position.clamp(seen.min, seen.max);
        nearest.distance_squared(position.0) < 4.0 * body.radius * body.radius
    };
    let in_view = (particles.iter())
        .filter(|(_, (_, body, position, ..))| is_in_view(position, body))
        .count();
    // A power of two, so that the choice stays the same as a few come and go.
    let one_in = in_view.div_ceil(MOST_DRAWN).next_power_of_two();
    if one_in > 1 {
        stage.legend(
            Swatch::Text("…", theme::DIM),
            format!("1 in {one_in} drawn: zoom in for all"),
        );
    }
    // By hash, since every so-manyth particle of a lattice would make stripes.
    let is_sampled =
        |index: usize| FixedState::default().hash_one(index) as usize & (one_in - 1) == 0;
    for Stretch {
        first,
        columns,
        rows,
    } in stretches(particles.contiguous_iter().into_iter().flatten())
    {
        let (kinds, bodies, positions, previous, velocities) = columns;
        let sample = rows.zip(first.index()..).filter(|&(_, id)| is_sampled(id));
        for (row, _) in sample.filter(|&(row, _)| is_in_view(&positions[row], &bodies[row])) {
            let (kind, radius) = (kinds[row].kind(&setup), bodies[row].radius);
            let (at, colour) = (
                positions[row].blended(&previous[row], playhead.blend),
                kind.colour.into(),
            );
            if kind.fish {
                let heading = (positions[row].0 - previous[row].0).try_normalize();
                let ahead = heading.unwrap_or(velocities[row].normalize_or(Vec2::X)) * radius;
                draw_fish(&mut stage.world, at, ahead, colour, outline);
            } else if radius < largest_speck {
                stage.speck(at, radius, colour);
            } else {
                stage.world.disc(at, radius, colour).outline(outline);
            }
        }
    }
}

/// `ahead` runs from the middle of the fish to its nose.
fn draw_fish(batch: &mut Batch, at: Vec2, ahead: Vec2, colour: Color32, outline: f32) {
    let (radius, up) = (ahead.length(), ahead.perp() * ahead.x.signum());
    let tail = [
        at - ahead * 0.7,
        at - ahead * 1.4 + up * 0.42,
        at - ahead * 1.4 - up * 0.42,
    ];
    if outline == 0.0 {
        batch.triangle(tail, colour);
    }
    batch.path(tail.into_iter().cycle().take(4), OUTLINE, colour);
    batch
        .oval(at, Vec2::new(radius, radius / 2.0), colour)
        .turned(ahead.to_angle())
        .outline(outline);
    batch.disc(
        at + ahead * 0.58 + up * 0.1,
        radius * 0.09,
        if outline == 0.0 {
            theme::BACKGROUND
        } else {
            colour
        },
    );
}
