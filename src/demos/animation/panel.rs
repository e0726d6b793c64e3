//! The buttons under the pages, the inks, and the plot of the frames' durations.

use egui_plot::{Line, Points};

use super::{
    Animation, AnimationAction, AnimationSetup, Circle,
    editor::{Edit, Tool},
    layout::Layout,
    sim::Playback,
};
use crate::{lab::colour::Colour, shell::prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.show::<Animation>()
        .overlay(frame_buttons)
        .controls(inks)
        .details(durations);
}

fn frame_buttons(
    InMut(ui): InMut<Ui>,
    stage: Res<Stage>,
    setup: Res<AnimationSetup>,
    mut tool: ResMut<Tool>,
    mut controls: ResMut<Controls>,
) {
    let layout = Layout::new(&stage, &setup);
    if let Some(place) = tool.chosen(&setup) {
        let corner = layout.drawing.0.max.with_y(layout.drawing.0.min.y - 2.0);
        let mut ui = widgets::page(
            ui,
            Rect::from_corners(corner - Vec2::new(64.0, 28.0), corner),
        );
        let delete = [("Delete", "Delete the chosen circle (Delete)")];
        if widgets::button_row(&mut ui, &delete, None).is_some() {
            tool.delete(place, &mut controls);
        }
    }
    let buttons = [
        (("‹ Back", "The previous frame (←)"), Some(Edit::Previous)),
        (
            ("Next ›", "The next frame, or a new one after the last (→)"),
            Some(Edit::Next),
        ),
        (
            ("Insert", "An empty frame after this one (N)"),
            Some(Edit::Insert),
        ),
        (
            ("Copy", "A duplicate of this frame after it (D)"),
            Some(Edit::Duplicate),
        ),
        (("Remove", "Take this frame out"), Some(Edit::Remove)),
        (
            ("Reset", "Take every frame out. This too can be undone"),
            Some(Edit::Reset),
        ),
        (("Replay", "Play from the first frame"), None),
    ];
    let mut ui = widgets::page(ui, layout.buttons);
    match widgets::button_row(&mut ui, &buttons.map(|(button, _)| button), None)
        .map(|picked| buttons[picked].1)
    {
        Some(Some(edit)) => edit.send(&mut controls),
        Some(None) => {
            controls.act::<Animation>(AnimationAction::Replay);
            controls.send(Request::Play);
        }
        None => {}
    }
}

fn inks(
    InMut(ui): InMut<Ui>,
    mut tool: ResMut<Tool>,
    setup: Res<AnimationSetup>,
    mut controls: ResMut<Controls>,
) {
    widgets::section(ui, "Ink");
    ui.horizontal(|ui| {
        for ink in Colour::NAMED {
            let (rect, response) =
                ui.allocate_exact_size(egui::vec2(30.0, 30.0), egui::Sense::click());
            ui.painter()
                .circle_filled(rect.center(), 11.0, Color32::from(ink));
            if tool.pen.ink == ink || response.has_focus() {
                ui.painter()
                    .circle_stroke(rect.center(), 14.0, (2.0, theme::TEXT));
            }
            if response
                .on_hover_text(format!("{ink:?}, for the chosen circle and the next ones"))
                .clicked()
            {
                tool.pen.ink = ink;
                if let Some(place) = tool.chosen(&setup) {
                    Edit::Change(
                        place,
                        Circle {
                            ink,
                            ..setup.frames[setup.present()][place]
                        },
                    )
                    .send(&mut controls);
                }
            }
        }
    });
}

fn durations(InMut(ui): InMut<Ui>, setup: Res<AnimationSetup>, playback: Res<Playback>) {
    widgets::section(ui, "Each frame's stay, in ms");
    let points: Vec<_> = setup
        .durations()
        .into_iter()
        .zip(1_u32..)
        .map(|(stay, frame)| [frame, stay * 10].map(f64::from))
        .collect();
    widgets::plot("durations")
        .include_y(0.0)
        .include_x(0.5)
        .include_x(points.len() as f64 + 0.5)
        .x_axis_formatter(|mark, _| match mark.value.fract() {
            0.0 => widgets::axis_figure(mark.value),
            _ => String::new(),
        })
        .show(ui, |plot| {
            plot.line(widgets::series(0, Line::new("", points.clone())));
            plot.points(
                Points::new("", points[playback.frame])
                    .radius(5.0)
                    .color(theme::TEXT),
            );
            plot.points(Points::new("", points).radius(2.5).color(theme::ACCENT));
        });
}
