//! The camera, and following one bird with its urges as arrows.

use super::{
    birds::{Airspace, Bird, Land},
    evolution::urge_name,
    scenery,
};
use crate::{
    algorithms::flock::{Landscape, TICK, Urge},
    shell::prelude::*,
};

const DUSK: Color32 = theme::rgb(0x16202f);
/// How near a click must be to a bird, in points.
const PICKING_REACH: f32 = 24.0;
/// The radius in view round a bird, in metres.
const CLOSE_UP: f32 = 11.0;
/// In radians: over the whole land, and over one bird, where it must clear the hills.
const PITCHES: [f32; 2] = [0.55, 0.9];
/// The length of an arrow, in metres for each metre a second squared.
const ARROW_SCALE: f32 = 0.7;
/// About the room that the name of an urge takes, in points.
const NAME: Vec2 = Vec2::new(84.0, 24.0);

#[derive(Resource, Default)]
pub(super) struct Watch {
    /// The number of the bird that the camera follows.
    pub bird: Option<usize>,
    /// What the camera looks at, and the radius that it takes in.
    pub framed: Option<(Vec3, f32)>,
    /// The bird that was followed in the last frame, and where it was.
    followed: Option<(usize, Vec3)>,
}

pub fn choose(
    mut input: ResMut<StageInput>,
    mut watch: ResMut<Watch>,
    stage: Res<Stage>,
    birds: InOrder<(&Id, &Bird, &Position<Vec3>)>,
) {
    if let Some(click) = input.click {
        let distances = birds.iter().filter_map(|(id, _, position)| {
            Some((id.index(), stage.project(position.0)?.distance(click)))
        });
        let nearest = distances
            .filter(|&(_, distance)| distance < PICKING_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        watch.bird = nearest.map(|(number, _)| number);
    }
    if input.take(Key::F) {
        watch.follow_oldest(birds.iter().map(|(id, bird, _)| (id, bird)));
    }
}

impl Watch {
    /// Or lets go of the bird that is being followed.
    fn follow_oldest<'a>(&mut self, birds: impl Iterator<Item = (&'a Id, &'a Bird)>) {
        let oldest = birds.max_by_key(|(_, bird)| bird.age);
        self.bird = oldest
            .map(|(id, _)| id.index())
            .filter(|_| self.bird.is_none());
    }
}

pub fn button(InMut(ui): InMut<Ui>, mut watch: ResMut<Watch>, birds: InOrder<(&Id, &Bird)>) {
    let button = match watch.bird {
        None => (
            "Follow the oldest bird",
            "Or click any bird to follow it (F)",
        ),
        Some(_) => ("Let the bird go", "Back to the whole land (F)"),
    };
    if widgets::button_row(ui, &[button], None).is_some() {
        watch.follow_oldest(birds.iter());
    }
}

type Places<'w, 's> =
    InOrder<'w, 's, (&'static Position<Vec3>, &'static Previous<Vec3>), With<Bird>>;

pub fn aim(
    mut stage: ResMut<Stage>,
    mut watch: ResMut<Watch>,
    mut easing: Easing,
    places: Places,
    land: Res<Land>,
    playhead: Res<Playhead>,
) {
    let place = watch.bird.and_then(|number| places.get(Id::nth(number)));
    watch.bird.take_if(|_| place.is_none());
    // The land is seen aslant, so it needs more width than height.
    let width = stage.size().x / stage.size().min_element();
    let whole = scenery::reach(&land.0) * (1.5 / width).max(1.04);
    let (target, radius) = match place {
        Some((position, previous)) => (position.blended(previous, playhead.blend), CLOSE_UP),
        None => (
            Vec3::Y * (Landscape::RELIEF / 2.0 - 0.21 * scenery::reach(&land.0)),
            whole,
        ),
    };
    let followed = watch.bird.map(|number| (number, target));
    let before = std::mem::replace(&mut watch.followed, followed);
    // The camera flies with its bird at any speed, and eases only from one subject to the next.
    let flown = (before.filter(|&(number, _)| Some(number) == watch.bird))
        .map_or(Vec3::ZERO, |(_, was)| target - was);
    let (seen, span) = watch.framed.get_or_insert((target, radius));
    *seen += flown;
    easing.approach(seen, target, 0.12);
    easing.approach(span, radius, 0.2);
    stage.backdrop = DUSK;
    stage.orbit(Orbit {
        target: *seen,
        radius: *span,
        yaw: 0.5,
        pitch: span
            .remap(whole, CLOSE_UP, PITCHES[0], PITCHES[1])
            .clamp(PITCHES[0], PITCHES[1]),
        above_ground: true,
        ..default()
    });
}

pub fn draw_urges(
    mut stage: ResMut<Stage>,
    mut airspace: Airspace,
    places: Places,
    watch: Res<Watch>,
    playhead: Res<Playhead>,
) {
    let Some(number) = watch.bird else {
        return;
    };
    let Some((position, previous)) = places.get(Id::nth(number)) else {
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
    stage.screen.dot(from, 9.0, theme::TEXT).outline(1.5);
    let pulls = sky.urges(number, &neighbours, land);
    let mut names = Vec::new();
    for (urge, pull) in Urge::ALL.into_iter().zip(pulls) {
        let tip = stage.project(head + pull * ARROW_SCALE);
        if let Some(to) = tip.filter(|to| to.distance(from) > 14.0) {
            let colour = theme::DATA[urge as usize];
            stage.screen.arrow(from, to, 9.0, 3.0, colour);
            let at = spot_for_name(from, to, &names);
            names.push(at);
            let name = urge_name(urge).to_lowercase();
            stage.screen_label(at, name).colour(colour).backed();
        }
    }
}

/// Past an arrow's tip, and further out if other names are there.
fn spot_for_name(from: Vec2, tip: Vec2, others: &[Vec2]) -> Vec2 {
    let way = (tip - from).normalize();
    let mut spot = tip + way * (NAME / 2.0 + 4.0);
    while others
        .iter()
        .any(|other| (spot - *other).abs().cmplt(NAME).all())
    {
        spot += way * 2.0;
    }
    spot
}
