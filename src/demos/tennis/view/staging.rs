//! Setting a shot up by dragging the players, the landing spot and the apex.

use bevy::math::DVec3;

use super::{
    super::{Staged, Tennis, TennisAction, TennisState, parabola::APEXES, play::Play},
    places::{colour_of, ground_at, to_centimetres},
    scenery::OnGround,
};
use crate::{
    algorithms::tennis::{
        GRAVITY,
        court::{Side, on_ground},
        flight::Flight,
    },
    shell::prelude::*,
};

/// How near a handle the pointer must be, in points.
const GRASP: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    let is_staging = || in_state(TennisState::Staging);
    app.show::<Tennis>()
        .resource::<Held>()
        .on_input(drag.run_if(is_staging()))
        .on_draw(draw_handles.run_if(is_staging()).after(OnGround));
}

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Player(Side),
    Spot,
    Apex,
}

/// The handle being dragged, and how far it is from the pointer.
#[derive(Resource, Default)]
struct Held(Option<(Handle, Vec2)>);

fn apex_of(flight: &Flight) -> DVec3 {
    flight.position(flight.launch_velocity().y.max(0.0) / GRAVITY)
}

fn handles(staged: &Staged, flight: &Flight) -> [(Handle, Vec3); 4] {
    [
        (Handle::Player(Side::Near), on_ground(staged.near)),
        (Handle::Player(Side::Far), on_ground(staged.far)),
        (Handle::Spot, on_ground(staged.spot)),
        (Handle::Apex, apex_of(flight)),
    ]
    .map(|(handle, place)| (handle, place.as_vec3()))
}

/// Where a handle is shown: as near to its place as it can be while on the stage and under no card.
fn shown_at(stage: &Stage, place: Vec3) -> Option<Vec2> {
    const CLEAR: f32 = 40.0;
    let at =
        (stage.project(place)?.min(stage.size() - GRASP / 2.0)).max(Vec2::new(GRASP / 2.0, CLEAR));
    let above = stage.cards().iter().filter(|card| card.min.y < CLEAR);
    let over = above.filter(|card| (card.min.x..card.max.x).contains(&at.x));
    Some(at.with_y(over.map(|card| card.max.y + CLEAR).fold(at.y, f32::max)))
}

/// A player can be grasped by the body too.
fn grasped(stage: &Stage, staged: &Staged, flight: &Flight, point: Vec2) -> Option<(Handle, Vec2)> {
    let near = handles(staged, flight)
        .into_iter()
        .filter_map(|(handle, place)| {
            let height = if let Handle::Player(_) = handle {
                1.3
            } else {
                0.0
            };
            let [foot, top] = [
                stage.project(place)?,
                stage.project(place + Vec3::Y * height)?,
            ];
            let distance = shown_at(stage, place)?
                .distance(point)
                .min(top.distance(point));
            (distance < GRASP).then_some((distance, handle, foot - point))
        });
    near.min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, handle, off)| (handle, off))
}

/// The shot with one handle moved to a point of the screen.
fn moved(
    stage: &Stage,
    mut staged: Staged,
    flight: &Flight,
    handle: Handle,
    point: Vec2,
) -> Option<Staged> {
    let ground = || ground_at(stage.lens(), stage.size(), point);
    match handle {
        Handle::Player(Side::Near) => staged.near = Side::Near.ground().clamp(ground()?),
        Handle::Player(Side::Far) => staged.far = Side::Far.ground().clamp(ground()?),
        Handle::Spot => staged.spot = Side::Far.half().clamp(ground()?),
        Handle::Apex => {
            let facing =
                InfinitePlane3d::new(Dir3::new(stage.lens().pose.back().with_y(0.0)).ok()?);
            let place =
                (stage.ray(point)).plane_intersection_point(apex_of(flight).as_vec3(), facing)?;
            staged.apex = to_centimetres(place.xy().as_dvec2())
                .y
                .clamp(*APEXES.start(), *APEXES.end());
        }
    }
    Some(staged)
}

fn drag(
    (mut held, mut input, mut controls): (ResMut<Held>, ResMut<StageInput>, ResMut<Controls>),
    (stage, staged, play): (Res<Stage>, If<Res<Staged>>, Res<Play>),
) {
    let Some(stroke) = &play.stroke else { return };
    if input.take(Key::Enter) {
        hit(&mut controls);
    }
    if let Some(point) = input.press {
        held.0 = grasped(&stage, &staged, &stroke.flight, point);
    }
    held.0 = held.0.filter(|_| input.held.is_some());
    if let Some(((handle, off), point)) = held.0.zip(input.held)
        && std::mem::take(&mut input.drag) != Vec2::ZERO
        && let Some(next) = moved(&stage, **staged, &stroke.flight, handle, point + off)
    {
        controls.act::<Tennis>(TennisAction::Stage(next));
    }
}

fn hit(controls: &mut Controls) {
    controls.act::<Tennis>(TennisAction::Hit);
    controls.send(Request::Play);
}

fn draw_handles(
    mut stage: ResMut<Stage>,
    (staged, play): (If<Res<Staged>>, Res<Play>),
    (held, input): (Res<Held>, Res<StageInput>),
) {
    let Some(stroke) = &play.stroke else { return };
    let hovered = input
        .hover
        .and_then(|it| grasped(&stage, &staged, &stroke.flight, it));
    let lit = held.0.or(hovered).map(|(handle, _)| handle);
    for (handle, place) in handles(&staged, &stroke.flight) {
        let (name, colour, below) = match handle {
            Handle::Player(side) => (side.to_string(), colour_of(side), 1.0),
            Handle::Spot => ("Landing spot".to_owned(), theme::PINK, 1.0),
            Handle::Apex => (format!("Apex {:.1} m", place.y), theme::PINK, -1.0),
        };
        (stage.world).dashed([place.with_y(0.0), place], 0.15, 1.0, theme::TEXT);
        let Some(at) = shown_at(&stage, place) else {
            continue;
        };
        let radius = if lit == Some(handle) { 10.0 } else { 7.0 };
        stage.screen.dot(at, radius + 2.0, Color32::WHITE);
        stage.screen.dot(at, radius, colour);
        stage
            .screen_label(at + Vec2::Y * 25.0 * below, name)
            .backed();
    }
}

/// The buttons that begin staging, play the shot, and end it.
pub(super) fn buttons(
    ui: &mut Ui,
    controls: &mut Controls,
    staged: Option<Staged>,
    state: TennisState,
) {
    let Some(staged) = staged else {
        let help = "Place the players, the landing spot and the apex, and see what can be reached";
        if widgets::button_row(ui, &[("Stage a shot", help)], None).is_some() {
            controls.act::<Tennis>(TennisAction::Stage(default()));
        }
        return;
    };
    let is_waiting = state == TennisState::Staging;
    let first = if is_waiting {
        ("Play the shot", "Enter")
    } else {
        ("Set it up again", "")
    };
    match widgets::button_row(
        ui,
        &[first, ("End staging", "Back to the rallies")],
        Some(0),
    ) {
        Some(0) if is_waiting => hit(controls),
        Some(0) => controls.act::<Tennis>(TennisAction::Stage(staged)),
        Some(_) => {
            controls.act::<Tennis>(TennisAction::Resume);
            controls.send(Request::Play);
        }
        None => {}
    }
}

pub(super) fn apex_slider(ui: &mut Ui, controls: &mut Controls, staged: Staged) {
    let slider = widgets::Slider {
        label: "This shot's apex",
        help: "The settings below are for the shots that follow it.",
        unit: "m",
        range: APEXES.into_inner(),
        whole: false,
        logarithmic: false,
    };
    if let Some(apex) = slider.show(ui, staged.apex) {
        controls.act::<Tennis>(TennisAction::Stage(Staged { apex, ..staged }));
    }
}
