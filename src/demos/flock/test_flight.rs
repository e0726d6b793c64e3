//! The founders beside the present generation, each flying over the same ridges.

use itertools::Itertools;

use super::{
    FlockSetup,
    lineage::{LAP, Lineage},
    plumage::{DESCENDANT, FOUNDER, Plumage, Posture},
};
use crate::{
    algorithms::flock::{
        Landscape, TICK,
        trial::{self, ENTRANTS, Track},
    },
    shell::prelude::*,
};

const SKY: Color32 = theme::rgb(0x24405e);
const HILL: Color32 = theme::rgb(0x3d7a46);
/// The stretch of the ridges that is shown, along and up, in metres.
const COURSE: Rect = Rect {
    min: Vec2::new(-12.0, -2.0),
    max: Vec2::new(76.0, 28.0),
};
/// The length of a wing as it is drawn, in metres.
const SPAN: f32 = 2.3;
/// Ticks from one bird setting off to the next.
const STAGGER: usize = 4;
/// The heights of the heading and of a panel's caption, in points.
const HEADING: f32 = 48.0;
const CAPTION: f32 = 24.0;
const GAP: f32 = 12.0;

/// Where the two flights go on a stage of this size, and where the charts go under them.
pub fn arrange(size: Vec2) -> ([Rect; 2], Rect) {
    let is_stacked = size.y > 1.3 * size.x;
    let width = if is_stacked {
        size.x - 2.0 * GAP
    } else {
        (size.x - 3.0 * GAP) / 2.0
    };
    let height = (0.4 * width + CAPTION).min(size.y * if is_stacked { 0.23 } else { 0.42 });
    let panel = vec2(width, height).max(Vec2::ONE);
    let step = (panel + GAP) * if is_stacked { Vec2::Y } else { Vec2::X };
    let panels = [0.0, 1.0].map(|place| {
        let corner = vec2(GAP, HEADING) + step * place;
        Rect::from_corners(corner, corner + panel)
    });
    let corner = vec2(GAP, panels[1].max.y + GAP);
    (panels, Rect::from_corners(corner, (size - GAP).max(corner)))
}

pub fn draw(
    mut stage: ResMut<Stage>,
    lineage: Res<Lineage>,
    setup: Res<FlockSetup>,
    clock: Res<Clock>,
    playhead: Res<Playhead>,
) {
    let (ridges, tick) = (Landscape::ridges(), clock.tick() % LAP);
    let present = match (clock.tick() - tick) as f32 * TICK {
        0.0 => "Still the founders".to_owned(),
        seconds => format!("The flock at {seconds:.0} s"),
    };
    let sides = [
        ("The founders".to_owned(), &lineage.founders, FOUNDER),
        (present, &lineage.present, DESCENDANT),
    ];
    for ((title, entrants, plumage), area) in sides.into_iter().zip(arrange(stage.size()).0) {
        let tracks = trial::fly(entrants, &ridges, &setup.species());
        let panel = Panel(area);
        panel.draw_land(&mut stage.screen, &ridges);
        let mut fallen = 0;
        for (number, track) in tracks.iter().enumerate() {
            let flown = (tick as usize).saturating_sub(STAGGER * number);
            fallen += usize::from(track.has_fallen_by(flown));
            let seconds = (tick as f32 + playhead.blend) * TICK + 0.137 * number as f32;
            panel.draw_flight(&mut stage.screen, track, plumage, (flown, seconds));
        }

        let corner = area.min + vec2(8.0, 4.0);
        let label = stage.screen_label(corner, title).anchor(Align2::LEFT_TOP);
        label.bold().colour(plumage.body);
        let (at, anchor) = match area.width() < 300.0 {
            true => (corner + Vec2::Y * 18.0, Align2::LEFT_TOP),
            false => (corner.with_x(area.max.x - 8.0), Align2::RIGHT_TOP),
        };
        let result = format!("✕ {fallen} of {ENTRANTS} crashed");
        stage
            .screen_label(at, result)
            .anchor(anchor)
            .bold()
            .colour(theme::YELLOW);
    }
}

/// One flight, seen from the side.
struct Panel(Rect);

impl Panel {
    /// Points to the metre, along and up.
    fn scale(&self) -> Vec2 {
        (self.0.size() - Vec2::Y * CAPTION).max(Vec2::ONE) / COURSE.size()
    }

    /// From a little above, so that both wings show.
    fn seen(&self, point: Vec3) -> Vec3 {
        let from_corner = vec2(point.x, point.y - 0.6 * point.z) - COURSE.min;
        let corner = self.0.min.with_y(self.0.max.y);
        (corner + from_corner * self.scale() * vec2(1.0, -1.0)).extend(0.0)
    }

    fn draw_land(&self, marks: &mut Batch, ridges: &Landscape) {
        marks.rect(self.0.center(), self.0.size(), SKY);
        let along = (COURSE.min.x as i32..=COURSE.max.x as i32).map(|x| x as f32);
        let skyline = along.map(|x| self.seen(vec3(x, ridges.height(Vec2::X * x), 0.0)));
        for (left, right) in skyline.tuple_windows() {
            let [under_left, under_right] = [left, right].map(|top| top.with_y(self.0.max.y));
            marks.triangle([left, right, under_left], HILL);
            marks.triangle([right, under_right, under_left], HILL);
            marks.line(left, right, 1.5, HILL);
        }
    }

    fn draw_flight(
        &self,
        marks: &mut Batch,
        track: &Track,
        plumage: Plumage,
        (tick, seconds): (usize, f32),
    ) {
        let flown = &track.places[..track.places.len().min(tick.max(1) + 1)];
        let [.., before, place] = *flown else {
            return;
        };
        let trail = flown.iter().step_by(20).chain([&place]);
        marks.path(
            trail.map(|&at| self.seen(at)),
            1.0,
            plumage.body.gamma_multiply(0.12),
        );
        if track.has_fallen_by(tick) {
            for arm in [vec3(4.0, 4.0, 0.0), vec3(4.0, -4.0, 0.0)] {
                marks.line(
                    self.seen(place) - arm,
                    self.seen(place) + arm,
                    2.0,
                    theme::YELLOW,
                );
            }
            return;
        }
        let posture = Posture {
            place,
            velocity: (place - before) / TICK,
            acceleration: Vec3::ZERO,
            seconds,
            fold: 0.0,
        };
        let points = (SPAN * self.scale().x).max(6.0);
        plumage.draw(marks, &posture, [SPAN, points], |at| self.seen(at));
    }
}
