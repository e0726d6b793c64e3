//! The labelled drawing, the card that asks and answers, and the table of marks.

use super::{
    Triangles, TrianglesAction, TrianglesState,
    sim::{Corner, Marks, Quiz},
};
use crate::{
    algorithms::triangles::{Measure, Rule, Triangle},
    shell::prelude::*,
};

/// Of the card at the top of the stage, in points.
const CARD_HEIGHT: f32 = 176.0;
const GIVEN: Color32 = theme::ACCENT;
const WANTED: Color32 = theme::ORANGE;

pub(super) fn plugin(app: &mut App) {
    app.show::<Triangles>()
        .resource::<Sheet>()
        .on_draw(draw)
        .overlay(card)
        .details(marks_table);
}

#[derive(Resource, Default)]
struct Sheet {
    typed: String,
    /// The run and the question that `typed` belongs to.
    question: (u64, u32),
    /// Where the corners are drawn, as they ease to where they are.
    corners: [Vec2; 3],
}

fn draw(
    mut stage: ResMut<Stage>,
    mut sheet: ResMut<Sheet>,
    mut wake: ResMut<Wake>,
    corners: Things<Corner>,
    quiz: Res<Quiz>,
    state: Res<State<TrianglesState>>,
    playhead: Res<Playhead>,
) {
    let triangle = Triangle(std::array::from_fn(|corner| corners.all()[corner].0));
    for (drawn, corner) in sheet.corners.iter_mut().zip(triangle.0) {
        *drawn = drawn.lerp(corner.as_vec2(), playhead.ease(0.06));
        if drawn.distance(corner.as_vec2()) > 0.1 {
            wake.now();
        }
    }
    let mut room = stage.room();
    room.min.y += CARD_HEIGHT;
    let bounds = sheet
        .corners
        .iter()
        .fold(Rect::EMPTY, |bounds, &corner| bounds.union_point(corner));
    stage.fit_within(
        bounds,
        Rect::from_center_size(
            room.center(),
            (room.size() - Vec2::new(190.0, 56.0)).max(Vec2::ONE),
        ),
    );
    let points = sheet
        .corners
        .map(|corner| stage.project(corner).unwrap_or_default());
    stage.screen.triangle(points, theme::CARD);

    let (question, is_asking) = (&quiz.question, *state == TrianglesState::Asking);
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
    let middle = (points[0] + points[1] + points[2]) / 3.0;
    for n in 0..3 {
        let [corner, from, to] = [0, 1, 2].map(|step| points[(n + step) % 3]);
        let (text, colour) = caption(Measure::Side(n));
        stage.screen.line(from, to, 3.0, colour);
        let across = (to - from).perp().normalize_or_zero();
        outside(
            &mut stage,
            from.midpoint(to),
            across * across.dot(from - middle).signum(),
            text,
            colour,
        );

        let (text, colour) = caption(Measure::Angle(n));
        let [one, other] = [from, to].map(|end| (end - corner).normalize_or(Vec2::X));
        let arc = (0..=16).map(|step| {
            corner + one.rotate(Vec2::from_angle(one.angle_to(other) * step as f32 / 16.0)) * 26.0
        });
        stage
            .screen
            .path(arc, if colour == theme::DIM { 1.0 } else { 2.5 }, colour);
        outside(
            &mut stage,
            corner,
            -(one + other).normalize_or_zero(),
            text,
            colour,
        );
    }
    let (text, colour) = caption(Measure::Area);
    if !is_asking || colour != theme::DIM {
        stage
            .screen_label(middle, text)
            .colour(colour)
            .size(15.0)
            .backed();
    }
    stage.legend(Swatch::Line(GIVEN), "given");
    stage.legend(Swatch::Text("?", WANTED), "to find");
    stage.legend(Swatch::Line(theme::DIM), "not needed");
}

/// A label beside a point, on the side that `away` points to.
fn outside(stage: &mut Stage, point: Vec2, away: Vec2, text: String, colour: Color32) {
    let align = |way: f32| match way {
        0.35.. => egui::Align::Min,
        ..-0.35 => egui::Align::Max,
        _ => egui::Align::Center,
    };
    stage
        .screen_label(point + away * 9.0, text)
        .anchor(Align2([align(away.x), align(away.y)]))
        .colour(colour)
        .size(16.0)
        .bold();
}

fn card(
    InMut(ui): InMut<Ui>,
    mut sheet: ResMut<Sheet>,
    mut controls: ResMut<Controls>,
    quiz: Res<Quiz>,
    state: Res<State<TrianglesState>>,
    playhead: Res<Playhead>,
) {
    let number = (playhead.run, quiz.total(|marks| marks.asked));
    let is_new = std::mem::replace(&mut sheet.question, number) != number;
    if is_new {
        sheet.typed.clear();
    }
    let (question, is_asking) = (&quiz.question, *state == TrianglesState::Asking);
    let large = |text: String| egui::RichText::new(text).size(16.0);
    egui::Frame::new().inner_margin(egui::Margin::symmetric(24, 18)).show(ui, |ui| {
        ui.label(large(format!("{}. {question}", number.1)));
        ui.horizontal(|ui| {
            ui.label(large(format!("{} =", question.wanted)).color(WANTED));
            let field = egui::TextEdit::singleline(&mut sheet.typed).font(theme::font(16.0)).margin(egui::Margin::same(5));
            let field = ui.add(field.background_color(theme::CARD).desired_width(110.0).char_limit(24).return_key(None));
            // Typing a digit starts an answer; until then, Esc and the other keys are free.
            let is_digit = |event: &egui::Event| matches!(event, egui::Event::Text(text) if text.starts_with(|c: char| c.is_ascii_digit()));
            if !ui.ctx().egui_wants_keyboard_input()
                && !field.lost_focus()
                && let Some(egui::Event::Text(digit)) = ui.input(|input| input.events.iter().find(|event| is_digit(event)).cloned())
            {
                sheet.typed += &digit;
                field.request_focus();
            }
            let is_ours = field.has_focus() || !ui.ctx().egui_wants_keyboard_input();
            let entered = is_ours && !is_new && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add_enabled(is_asking, widgets::lit_button("Check", is_asking)).clicked() || (entered && is_asking) {
                controls.act(TrianglesAction::Check(sheet.typed.clone()));
            }
            if ui.add(widgets::lit_button("Next", !is_asking)).clicked() || (entered && !is_asking) {
                controls.act(TrianglesAction::Next);
            }
            match state.get() {
                TrianglesState::Asking => {}
                TrianglesState::Right => _ = ui.label(widgets::strong("✓ Right").color(theme::GREEN)),
                TrianglesState::Wrong => _ = ui.label(widgets::strong("✗ Not quite").color(theme::RED)),
            }
        });
        if !is_asking {
            let [formula, figures] = &question.working;
            ui.label(large(format!("{:?} rule:  {formula}", question.rule)));
            ui.label(large(format!("{figures} = {}", question.wanted.show(question.answer))));
        }
    });
}

fn marks_table(InMut(ui): InMut<Ui>, quiz: Res<Quiz>) {
    widgets::section(ui, "Marks");
    let all = Marks {
        asked: quiz.total(|m| m.asked),
        right: quiz.total(|m| m.right),
        wrong: quiz.total(|m| m.wrong),
    };
    let rows = Rule::ALL.map(|rule| (format!("{rule:?}"), quiz.marks[rule as usize]));
    let rows = rows.into_iter().chain([("In all".to_owned(), all)]);
    let rows = rows.map(|(name, marks)| {
        [
            name,
            marks.asked.to_string(),
            marks.right.to_string(),
            marks.wrong.to_string(),
        ]
    });
    widgets::table(ui, ["", "Asked", "Right", "Wrong"], rows);
}
