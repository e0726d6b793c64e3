//! Draws the box, the trails and the particles, and turns the pointer into new particles.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::{
    Particles, panel,
    setup::{ParticlesSetup, TOP_SPEED, Trails},
    sim::{Action, FADE_TICKS, Particle, Stamps},
};
use crate::shell::{prelude::*, stage::LARGEST_SPECK};

/// A throw goes as far as the drag in this many seconds.
const THROW_TIME: f32 = 0.4;
/// More than this on the stage are smaller than a pixel, and only cover each other.
const MOST_DRAWN: usize = 70_000;
/// In points.
const OUTLINE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.show::<Particles>()
        .resource::<Hand>()
        .on_input(throw)
        .on_draw((draw_box, draw_trails, draw_particles, draw_throw).chain())
        .details(panel::kinds)
        .plots(panel::plots)
        .overlay(panel::overlay);
}

#[derive(Resource, Default)]
pub struct Hand {
    /// The kind that is being edited, which is also the kind that a click adds.
    pub kind: usize,
    /// Where a throw began, and where it has been dragged to.
    aim: Option<[Vec2; 2]>,
}

fn throw_velocity([from, to]: [Vec2; 2]) -> Vec2 {
    ((to - from) / THROW_TIME).clamp_length_max(TOP_SPEED - 1.0)
}

fn throw(
    mut input: ResMut<StageInput>,
    stage: Res<Stage>,
    setup: Res<ParticlesSetup>,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
) {
    let inside = Rect::from_corners(Vec2::ZERO, setup.size());
    if let Some(from) = input.press.map(|point| stage.flat_point(point)) {
        hand.aim = inside.contains(from).then_some([from; 2]);
    }
    let Some([from, to]) = hand.aim else {
        return;
    };
    input.drag = Vec2::ZERO;
    input.double_click = false;
    let to = input
        .held
        .or(input.release)
        .map_or(to, |point| stage.flat_point(point));
    hand.aim = input.held.map(|_| [from, to]);
    if input.click.is_some() || input.release.is_some() {
        let velocity = if input.click.is_some() {
            Vec2::ZERO
        } else {
            throw_velocity([from, to])
        };
        controls.act::<Particles>(Action::Add {
            kind: hand.kind.min(setup.kinds.len() - 1) as u8,
            at: from,
            velocity,
        });
    }
}

fn draw_box(mut stage: ResMut<Stage>, setup: Res<ParticlesSetup>) {
    let size = setup.size();
    let mut part = stage.room();
    if setup.histogram {
        part.min.x += panel::overlay_width(&stage);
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

fn draw_particles(
    mut stage: ResMut<Stage>,
    setup: Res<ParticlesSetup>,
    particles: Things<Particle>,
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
    let is_in_view = |Particle { disc, .. }: &&Particle| {
        let nearest = disc.position.clamp(seen.min, seen.max);
        nearest.distance_squared(disc.position) < 4.0 * disc.radius * disc.radius
    };
    let in_view = particles.all().iter().filter(is_in_view).count();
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
    let sample = particles
        .all()
        .iter()
        .enumerate()
        .filter_map(|(index, particle)| is_sampled(index).then_some(particle));
    for particle in sample.filter(is_in_view) {
        let at = particle
            .previous
            .lerp(particle.disc.position, playhead.blend);
        let radius = particle.disc.radius;
        if setup.kinds[usize::from(particle.kind)].fish {
            let heading = (particle.disc.position - particle.previous).try_normalize();
            let ahead = heading.unwrap_or(particle.disc.velocity.normalize_or(Vec2::X)) * radius;
            draw_fish(&mut stage.world, at, ahead, particle.colour.into(), outline);
        } else if radius < largest_speck {
            stage.speck(at, radius, particle.colour.into());
        } else {
            stage
                .world
                .disc(at, radius, particle.colour.into())
                .outline(outline);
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

fn draw_throw(mut stage: ResMut<Stage>, setup: Res<ParticlesSetup>, hand: Res<Hand>) {
    let (Some([from, to]), Some(kind)) = (hand.aim, setup.kinds.get(hand.kind)) else {
        return;
    };
    stage
        .world
        .disc(from, kind.radius, kind.colour.into())
        .outline(OUTLINE);
    if from != to {
        let head = 10.0 / stage.scale();
        stage.world.arrow(from, to, head, 2.0, theme::TEXT);
        let speed = throw_velocity([from, to]).length();
        stage
            .label(to, format!("{speed:.1} m/s"))
            .nudge(Vec2::new(0.0, -22.0))
            .backed();
    }
}
