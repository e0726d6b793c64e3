//! The labelled drawing of the triangle.

use super::{
    Triangles, TrianglesState,
    panel::{Card, WANTED, lettering},
    sim::Quiz,
};
use crate::{algorithms::triangles::Measure, shell::prelude::*};

const GIVEN: Color32 = theme::ACCENT;
/// In seconds.
const HALF_LIFE: f32 = 0.06;

pub(super) fn plugin(app: &mut App) {
    app.show::<Triangles>()
        .follows_theme()
        .resource::<Drawn>()
        .on_draw((frame, draw).chain());
}

/// Where things are drawn, as they ease to where they are.
#[derive(Resource, Default)]
struct Drawn {
    corners: [Vec2; 3],
    /// The room left for the card above the drawing, in points.
    card_height: f32,
}

/// Fits the triangle below the card, with a margin for its labels.
fn frame(
    mut stage: ResMut<Stage>,
    mut drawn: ResMut<Drawn>,
    mut easing: Easing,
    quiz: Res<Quiz>,
    card: Res<Card>,
) {
    easing.approach(&mut drawn.card_height, card.height, HALF_LIFE);
    for (drawn, corner) in drawn.corners.iter_mut().zip(quiz.triangle.0) {
        easing.approach(drawn, corner.as_vec2(), HALF_LIFE);
    }
    let mut room = stage.room();
    room.min.y += drawn.card_height;
    let margin = Vec2::new(11.0, 5.0) * lettering(&stage);
    let part = Rect::from_center_size(room.center(), (room.size() - margin).max(Vec2::ONE));
    let bounds = drawn
        .corners
        .iter()
        .fold(Rect::EMPTY, |bounds, &corner| bounds.union_point(corner));
    stage.fit_within(bounds, part);
}

fn draw(
    mut stage: ResMut<Stage>,
    drawn: Res<Drawn>,
    quiz: Res<Quiz>,
    state: Res<State<TrianglesState>>,
) {
    let triangle = quiz.triangle;
    let points = drawn
        .corners
        .map(|corner| stage.project(corner).unwrap_or_default());
    stage.screen.triangle(points, theme::CARD);

    let question = &quiz.question;
    let is_asking = match stage.is_presented {
        true => stage.is_asking,
        false => *state == TrianglesState::Asking,
    };
    let caption =
        |measure: Measure| match question.given.iter().find(|(given, _)| *given == measure) {
            Some(&(_, value)) => (format!("{measure} = {}", measure.show(value)), GIVEN),
            None if measure == question.wanted && is_asking => (format!("{measure} = ?"), WANTED),
            None if measure == question.wanted => (
                format!("{measure} = {}", measure.show(question.answer)),
                WANTED,
            ),
            None if is_asking => (measure.to_string(), theme::DIM),
            None => (
                format!("{measure} = {}", measure.show(triangle.measure(measure))),
                theme::DIM,
            ),
        };
    let middle = incentre(points);
    let round_from = |n: usize| [0, 1, 2].map(|step| points[(n + step) % 3]);
    let mut taken = Vec::new();
    for n in 0..3 {
        let ([_, from, to], label) = (round_from(n), caption(Measure::Side(n)));
        stage.screen.line(from, to, 3.0, label.1);
        let across = (to - from).perp().normalize_or_zero();
        let away = across * across.dot(from - middle).signum();
        outside(&mut stage, &mut taken, from.midpoint(to), away, label);
    }
    for n in 0..3 {
        let ([corner, from, to], label) = (round_from(n), caption(Measure::Angle(n)));
        let [one, other] = [from, to].map(|end| (end - corner).normalize_or(Vec2::X));
        let arc = (0..=16).map(|step| {
            corner + one.rotate(Vec2::from_angle(one.angle_to(other) * step as f32 / 16.0)) * 26.0
        });
        let width = if label.1 == theme::DIM { 1.0 } else { 2.5 };
        stage.screen.path(arc, width, label.1);
        outside(
            &mut stage,
            &mut taken,
            corner,
            -(one + other).normalize_or_zero(),
            label,
        );
    }
    let (text, colour) = caption(Measure::Area);
    if !is_asking || colour != theme::DIM {
        // On two lines it fits between the sides, unless the triangle is small.
        let size = lettering(&stage) - 2.0;
        let [a, b, _] = points;
        let clearance = (middle - a).reject_from(b - a).length();
        let middle = match clearance < 3.0 * size {
            true => stage.room().min + Vec2::new(2.5 * size, drawn.card_height + 2.0 * size),
            false => middle,
        };
        for (line, down) in text.split(" = ").zip([-0.6, 0.6]) {
            let label = stage.screen_label(middle + Vec2::Y * down * size, line);
            label.colour(colour).size(size).bold();
        }
    }
    stage.legend(Swatch::Line(GIVEN), "given");
    stage.legend(Swatch::Text("?", WANTED), "to find");
    stage.legend(Swatch::Line(theme::DIM), "not needed");
}

/// A label beside a point, on the side that `away` points to. It keeps clear of a line across that
/// way, and moves further out if its place is `taken`.
fn outside(
    stage: &mut Stage,
    taken: &mut Vec<Rect>,
    point: Vec2,
    away: Vec2,
    (text, colour): (String, Color32),
) {
    let size = lettering(stage);
    let half = Vec2::new(text.chars().count() as f32 * 0.29, 0.55) * size;
    let place = |step: u8| {
        let distance = 6.0 + half.dot(away.abs()) + 4.0 * f32::from(step);
        Rect::from_center_half_size(point + away * distance, half)
    };
    let is_free = |place: &Rect| {
        taken
            .iter()
            .all(|other| other.inflate(3.0).intersect(*place).is_empty())
    };
    let place = (0..10).map(place).find(is_free).unwrap_or(place(0));
    taken.push(place);
    stage
        .screen_label(place.center(), text)
        .colour(colour)
        .size(size)
        .bold();
}

/// The point furthest from all three sides.
fn incentre([a, b, c]: [Vec2; 3]) -> Vec2 {
    let sides = [b.distance(c), c.distance(a), a.distance(b)];
    (a * sides[0] + b * sides[1] + c * sides[2]) / sides.iter().sum::<f32>()
}
