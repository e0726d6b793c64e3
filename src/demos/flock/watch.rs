//! The camera, and following a hawk, or a bird with its urges as arrows.

use super::{
    Flock, FlockSetup, Viewpoint,
    birds::{Airspace, Bird, Land},
    evolution::urge_name,
    hawks,
    own_urge::OwnUrges,
    script::SEAT,
};
use crate::{
    algorithms::flock::{Landscape, TICK, Urge},
    shell::prelude::*,
};

const DUSK: Color32 = theme::rgb(0x24405e);
/// How near a click must be to a bird, in points.
const PICKING_REACH: f32 = 24.0;
/// The radius in view round a bird, in metres.
const CLOSE_UP: f32 = 11.0;
/// In radians: over the whole land, and over one bird, where it must clear the hills.
const PITCHES: [f32; 2] = [0.55, 0.8];
/// The length of an arrow, in metres for each metre a second squared.
const ARROW_SCALE: f32 = 0.7;
/// The radius of the ring round the bird, in points.
const RING: f32 = 28.0;
/// About the room that the name of an urge takes, in points.
const NAME: Vec2 = Vec2::new(84.0, 24.0);

#[derive(Resource, Default)]
pub(super) struct Watch {
    /// The bird or the hawk that the camera follows.
    subject: Option<Id>,
    /// What the camera looks at, and the radius that it takes in.
    framed: Option<(Vec3, f32)>,
    /// What was followed in the last frame, and where it was.
    last_seen: Option<(Id, Vec3)>,
}

impl Watch {
    pub fn followed(&self) -> Option<Id> {
        self.subject
    }

    /// The length of a wing as it is drawn, in metres: larger than life from afar, so that birds
    /// can be seen.
    pub fn span(&self) -> f32 {
        self.framed
            .map_or(1.0, |(_, radius)| (radius / 28.0).clamp(0.8, 2.3))
    }
}

fn oldest(birds: &InOrder<(&Id, &Bird)>) -> Option<Id> {
    birds
        .iter()
        .max_by_key(|(_, bird)| bird.age)
        .map(|(&id, _)| id)
}

pub fn choose(
    mut input: ResMut<StageInput>,
    mut watch: ResMut<Watch>,
    stage: Res<Stage>,
    fliers: InOrder<(&Id, &Position<Vec3>)>,
    birds: InOrder<(&Id, &Bird)>,
) {
    if let Some(click) = input.click {
        let distances = (fliers.iter())
            .filter_map(|(&id, position)| Some((id, stage.project(position.0)?.distance(click))));
        let nearest = distances
            .filter(|&(_, distance)| distance < PICKING_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        watch.subject = nearest.map(|(id, _)| id);
    }
    if input.take(Key::F) {
        watch.subject = oldest(&birds).filter(|_| watch.subject.is_none());
    }
}

pub fn buttons(
    InMut(ui): InMut<Ui>,
    mut watch: ResMut<Watch>,
    mut controls: ResMut<Controls>,
    birds: InOrder<(&Id, &Bird)>,
    setup: Res<FlockSetup>,
) {
    if watch.subject.is_some() {
        if widgets::button_row(ui, &[("Let it go", "Back to the whole land (F)")], None).is_some() {
            watch.subject = None;
        }
        return;
    }
    let buttons = [
        ("Follow the oldest", "Or click any bird to follow it (F)"),
        ("Follow a hawk", "Or click any hawk"),
    ];
    if let Some(button) = widgets::button_row(ui, &buttons[..=setup.hawks.min(1)], None) {
        watch.subject = [oldest(&birds), hawks::ids(&setup).next()][button];
        if setup.camera != Viewpoint::Sky {
            controls.edit::<Flock>(|setup| setup.camera = Viewpoint::Sky);
        }
    }
}

type Places<'w, 's> =
    InOrder<'w, 's, (&'static Position<Vec3>, &'static Previous<Vec3>, Has<Bird>)>;

pub fn aim(
    mut stage: ResMut<Stage>,
    mut watch: ResMut<Watch>,
    mut easing: Easing,
    places: Places,
    land: Res<Land>,
    playhead: Res<Playhead>,
) {
    let place = watch.subject.and_then(|id| places.get(id));
    watch.subject.take_if(|_| place.is_none());
    // The land is seen aslant, so it needs more width than height.
    let width = stage.size().x / stage.size().min_element();
    let whole = (land.0.half_side + 4.0) * (1.2 / width).max(0.86);
    let (target, radius) = match place {
        Some((position, previous, is_bird)) => (
            position.blended(previous, playhead.blend),
            if is_bird { CLOSE_UP } else { 2.0 * CLOSE_UP },
        ),
        None => (Vec3::Y * (Landscape::RELIEF - 0.08 * whole), whole),
    };
    let seen_now = watch.subject.map(|id| (id, target));
    let before = std::mem::replace(&mut watch.last_seen, seen_now);
    // The camera flies with its bird at any speed, and eases only from one subject to the next.
    let flown = (before.filter(|&(id, _)| Some(id) == watch.subject))
        .map_or(Vec3::ZERO, |(_, was)| target - was);
    let (seen, span) = watch.framed.get_or_insert((target, radius));
    *seen += flown;
    easing.approach(seen, target, 0.12);
    easing.approach(span, radius, 0.2);
    stage.backdrop = DUSK;
    // From higher up, the land fills more of an upright screen.
    let lowest = if stage.size().y > 1.3 * stage.size().x {
        PITCHES[1]
    } else {
        PITCHES[0]
    };
    stage.orbit(Orbit {
        target: *seen,
        radius: *span,
        yaw: 0.1,
        pitch: span
            .remap(2.0 * CLOSE_UP, CLOSE_UP, lowest, PITCHES[1])
            .clamp(lowest, PITCHES[1]),
        fov: 0.5,
        above_ground: true,
    });
}

pub fn draw_urges(
    mut stage: ResMut<Stage>,
    mut airspace: Airspace,
    places: Places,
    watch: Res<Watch>,
    playhead: Res<Playhead>,
    (scripts, own): (Res<Scripts>, Res<OwnUrges>),
) {
    let subject = watch
        .subject
        .and_then(|id| Some((id.index(), places.get(id)?)));
    let Some((number, (position, previous, true))) = subject else {
        return;
    };
    let head = position.blended(previous, playhead.blend);
    let (sky, land) = airspace.survey();
    let neighbours: Vec<_> = sky.neighbours(number).collect();
    for other in &neighbours {
        let drawn = other.position - other.velocity * TICK * (1.0 - playhead.blend);
        stage.world.line(head, drawn, 1.0, theme::DIM);
    }
    stage.legend(Swatch::Line(theme::DIM), "neighbours heeded");
    // On the screen, so that a hill never hides the ring or an arrow.
    let Some(from) = stage.project(head) else {
        return;
    };
    stage.screen.dot(from, RING, theme::TEXT).outline(1.5);
    let pulls = sky.urges(number, &neighbours, land);
    let mut taken = stage.cards().to_vec();
    let inborn = Urge::ALL.map(|urge| (urge_name(urge), theme::DATA[urge as usize]));
    let own = own.0.get(number).filter(|_| scripts.is_running(SEAT));
    let own = own.map(|&pull| (("Your urge", theme::TEXT), pull));
    for ((name, colour), pull) in inborn.into_iter().zip(pulls).chain(own) {
        let tip = stage.project(head + pull * ARROW_SCALE);
        if let Some(to) = tip.filter(|to| to.distance(from) > 14.0) {
            stage.screen.arrow(from, to, 9.0, 3.0, colour);
            let at = spot_for_name(from, to, &taken, stage.size());
            taken.push(Rect::from_center_size(at, NAME));
            let name = name.to_lowercase();
            stage.screen_label(at, name).colour(colour).backed();
        }
    }
}

/// Past an arrow's tip if that is on the stage and clear of cards and other names, and otherwise
/// the nearest such spot above or below it.
fn spot_for_name(from: Vec2, tip: Vec2, taken: &[Rect], stage: Vec2) -> Vec2 {
    let on_stage = |spot: Vec2| spot.min(stage - NAME / 2.0).max(NAME / 2.0);
    let wanted = on_stage(tip + (tip - from).normalize() * (NAME / 2.0 + 4.0));
    let shifts = (0..100).flat_map(|step| [4.0, -4.0].map(|points| points * step as f32));
    let is_clear = |&spot: &Vec2| {
        let name = Rect::from_center_size(spot, NAME);
        taken.iter().all(|other| other.intersect(name).is_empty())
    };
    let mut spots = shifts.map(|shift| on_stage(wanted + Vec2::Y * shift));
    spots.find(is_clear).unwrap_or(wanted)
}
