//! Lays the window out each frame: the menu, or the bars and the side panel round the stage.

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode, WindowResized},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Margin, Panel, Popup, Sense, Ui},
};

use super::{
    arrangement::{Arrangement, Page, Shape, Sheet},
    capture::Framing,
    classroom::{self, Taken},
    dialogs::{self, Dialogs},
    egui_glue, export,
    frame::Output,
    keyboard::Keyboard,
    light_theme::Lighting,
    menu,
    notices::{self, Toasts},
    panels::{self, bottom_bar, drawer, inside::Inside, side, top_bar},
    script_files,
    stage::{self, Stage, StageInput},
    theme, touch, tournament,
    view::{self, Slot},
    wake::Wake,
    widgets,
};
use crate::{
    lab::session::{Controls, Gesture, Session},
    platform,
};

/// The longest that the second press of a double click comes after the first, in seconds.
const DOUBLE_CLICK: f64 = 0.3;

/// In points.
const NARROWEST_STAGE: f32 = 340.0;
/// Beside a script, the side panel is folded unless it leaves this much.
const STAGE_FOR_CODE: f32 = 520.0;
const FOLDED_SHEET: f32 = 44.0;
/// The share of the room under the top bar that a half raised sheet takes.
const HALF_SHEET: f32 = 0.36;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrangement>()
        .init_resource::<Routing>()
        .init_resource::<Toasts>()
        .add_plugins((
            panels::plugin,
            menu::plugin,
            dialogs::plugin,
            export::plugin,
            script_files::plugin,
            touch::plugin,
        ));
    match app.world().resource() {
        Output::Picture => app.add_systems(EguiPrimaryContextPass, show_picture),
        _ => app
            .add_systems(EguiPrimaryContextPass, show_window)
            .add_systems(
                Update,
                (
                    go_full_screen,
                    follow_size.run_if(on_message::<WindowResized>),
                ),
            ),
    };
}

/// What the last frame means for where this one's keys and clicks go.
#[derive(Resource, Default)]
struct Routing {
    /// A field or a dialog had the keyboard at the end of the last frame.
    keyboard_was_taken: bool,
    /// When the menu was last clicked, by egui's clock.
    menu_clicked: Option<f64>,
    /// The present press closes a list, or ends a double click on the menu.
    press_is_spent: bool,
    gestures: u64,
}

fn show_window(world: &mut World) {
    let Some(mut ui) = egui_glue::root_ui(world) else {
        return;
    };
    let ctx = ui.ctx().clone();
    // egui may lay a frame out twice, and only the first pass carries its input.
    let is_first_pass = ctx.current_pass_index() == 0;
    if is_first_pass {
        *world.resource_mut() = StageInput::default();
        world.resource_mut::<StageInput>().is_typing =
            world.resource::<Routing>().keyboard_was_taken;
        follow_gesture(world, &ctx);
        follow_press(world, &ctx);
    }
    world.resource_mut::<Lighting>().left_dark = 0..0;
    let reads_pointer = is_first_pass && !world.resource::<Routing>().press_is_spent;
    let taken = classroom::show(world, &mut ui);
    if taken == Taken::Surroundings {
        let area = ui.available_rect_before_wrap();
        show_live_stage(world, &mut ui, area, reads_pointer);
        classroom::attend_stage(world, &ui, area);
    } else if taken == Taken::Nothing && tournament::is_showing(world) {
        world.resource_mut::<Stage>().area = default();
        tournament::show(world, &mut ui);
    } else if taken == Taken::Nothing && world.contains_resource::<Session>() {
        show_demo(world, &mut ui, reads_pointer);
    } else {
        // No stage is seen, so let none be drawn.
        if !std::mem::take(&mut world.resource_mut::<Stage>().area).is_empty() {
            world.resource_mut::<Wake>().now();
        }
        // There the page is the menu.
        if !platform::IS_BROWSER && taken == Taken::Nothing {
            menu::show(world, &mut ui);
        }
    }
    dialogs::show(world, &ctx);
    notices::show(world, &ctx);
    if is_first_pass {
        read_keys(world, &ctx);
    }
    if !world.resource::<StageInput>().is_quiet() {
        world.resource_mut::<Wake>().now();
    }
}

fn show_demo(world: &mut World, ui: &mut Ui, reads_pointer: bool) {
    let has_panels = !world.resource::<Arrangement>().projector;
    let shape = Shape::of(ui.ctx());
    let [top, bottom] = match shape {
        Shape::Wide => [frame(12, 8), frame(16, 10)],
        Shape::Low => [frame(12, 4), frame(12, 4)],
        Shape::Narrow => [frame(6, 5), frame(12, 6)],
    };
    if has_panels {
        Panel::top("top")
            .frame(top)
            .show(ui, |ui| top_bar::show(world, ui));
        tournament::show_way_back(world, ui);
    }
    // A result has the side panel's room too.
    let has_sides = has_panels && !panels::what_if::is_on_stage(world);
    if has_sides && shape != Shape::Narrow {
        show_sides(world, ui);
    }
    panels::what_if::attend(world, ui);
    let bar = bottom_bar::height(world, shape) + bottom.inner_margin.sum().y;
    if has_sides && shape == Shape::Narrow {
        show_sheet(world, ui, bar);
    }
    (Panel::bottom("bottom").resizable(false).exact_size(bar))
        .frame(bottom)
        .show(ui, |ui| bottom_bar::show(world, ui, shape));
    let area = panels::what_if::share_stage(world, ui);
    show_live_stage(world, ui, area, reads_pointer);
    if has_panels && world.resource::<Arrangement>().drawer == Some(Page::Inside) {
        panels::inside::attend_stage(world, ui, area);
    }
}

fn show_live_stage(world: &mut World, ui: &mut Ui, area: egui::Rect, reads_pointer: bool) {
    let response = ui.interact(area, "stage".into(), Sense::CLICK | Sense::DRAG);
    if reads_pointer {
        world.resource_mut::<StageInput>().read_pointer(&response);
    }
    show_stage(world, ui, area, true);
}

fn frame(x: i8, y: i8) -> egui::Frame {
    egui::Frame::new().inner_margin(Margin::symmetric(x, y))
}

/// The drawer if it is open, and else the side panel. `bar` is the room to leave for the bottom bar.
fn show_sheet(world: &mut World, ui: &mut Ui, bar: f32) {
    let mut arrangement = world.resource_mut::<Arrangement>();
    let page = arrangement.drawer;
    if page.is_some() {
        arrangement.unfold_sheet();
    }
    let height = match arrangement.sheet {
        Sheet::Folded => FOLDED_SHEET,
        Sheet::Half => (ui.available_height() * HALF_SHEET).round(),
        Sheet::Tall => ui.available_height() - bar,
    };
    let sheet = Panel::bottom("sheet").resizable(false).frame(frame(0, 6));
    (sheet.exact_size(height.max(FOLDED_SHEET))).show(ui, |ui| match page {
        Some(page) => drawer::show(world, ui, page, classroom::show_editor),
        None => side::show(world, ui),
    });
}

/// The drawer and the side panel. Where both would crowd the stage out, the drawer has the room.
fn show_sides(world: &mut World, ui: &mut Ui) {
    let room = ui.available_width().max(0.0);
    let width = |share: f32, least, most| (room * share).clamp(least, most).min(room / 2.0).round();
    let page = world.resource::<Arrangement>().drawer;
    let drawer_width = match page {
        Some(Page::Inside) if world.resource::<Inside>().is_reading() => {
            (room * 0.6).min(920.0).round()
        }
        Some(Page::Code) => (room * 0.485).clamp(440.0, 680.0).min(room * 0.58).round(),
        _ => width(0.33, 340.0, 620.0),
    };
    let side_width = width(0.36, 288.0, 352.0);
    let is_crowded = page.is_some() && room - drawer_width - side_width < NARROWEST_STAGE;
    let mut arrangement = world.resource_mut::<Arrangement>();
    arrangement.side_is_wanted &= page == Some(Page::Code);
    let gives_way = page == Some(Page::Code) && room - drawer_width - side_width < STAGE_FOR_CODE;
    let gives_way = is_crowded || (gives_way && !arrangement.side_is_wanted);
    if let Some(page) = page {
        let panel = Panel::left("drawer")
            .resizable(false)
            .exact_size(drawer_width);
        (panel.frame(frame(0, 8))).show(ui, |ui| {
            drawer::show(world, ui, page, classroom::show_editor)
        });
    }
    if !gives_way && !world.resource::<Arrangement>().side_is_folded {
        let panel = Panel::right("side").resizable(false).exact_size(side_width);
        panel
            .frame(frame(0, 8))
            .show(ui, |ui| side::show(world, ui));
        return;
    }
    let rail = Panel::right("rail").resizable(false).exact_size(36.0);
    rail.frame(frame(4, 8)).show(ui, |ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        let button = ui.add_sized([28.0, 28.0], egui::Button::new("‹"));
        if button.on_hover_text("Show the controls").clicked() {
            let mut arrangement = world.resource_mut::<Arrangement>();
            (arrangement.side_is_folded, arrangement.side_is_wanted) = (false, true);
            arrangement.drawer.take_if(|_| is_crowded);
        }
    });
}

fn show_picture(world: &mut World) {
    if let Some(mut ui) = egui_glue::root_ui(world) {
        let (area, legend) = (ui.max_rect(), world.resource::<Framing>().legend);
        show_stage(world, &mut ui, area, legend);
    }
}

fn show_stage(world: &mut World, ui: &mut Ui, area: egui::Rect, legend: bool) {
    let area = egui::Rect::from_min_size(area.min, area.size().max(egui::Vec2::ZERO));
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt("stage").max_rect(area));
    ui.set_clip_rect(area);
    // A tall sheet leaves only the line between two panels.
    if area.height() < 4.0 {
        ui.painter().rect_filled(area, 0.0, theme::PANEL);
        ui.set_invisible();
    }
    let is_light = world.resource::<Lighting>().is_light && view::follows_theme(world);
    let shapes = |ui: &Ui| {
        ui.ctx()
            .graphics_mut(|layers| layers.entry(ui.layer_id()).next_idx().0)
    };
    let first_shape = shapes(&ui);
    let mut stage = world.resource_mut::<Stage>();
    let before = (
        stage.area,
        stage.room(),
        std::mem::replace(&mut stage.is_light, is_light),
    );
    stage.area = Rect::new(area.min.x, area.min.y, area.max.x, area.max.y);
    stage.pixels_per_point = ui.ctx().pixels_per_point();
    stage::show_labels(&stage, &ui);
    view::fill(world, Slot::Overlay, &mut ui);

    let can_fold = *world.resource::<Output>() != Output::Picture;
    let mut stage = world.resource_mut::<Stage>();
    let new_cards = |ui: &Ui| {
        let cards = widgets::take_cards(ui).into_iter();
        let cards = cards.map(move |card| card.translate(-area.min.to_vec2()));
        cards.map(|card| Rect::new(card.min.x, card.min.y, card.max.x, card.max.y))
    };
    let cards_before = std::mem::replace(&mut stage.cards, new_cards(&ui).collect());
    if legend {
        stage::show_legend(&mut stage, &mut ui, can_fold);
        stage.cards.extend(new_cards(&ui));
    }
    // This frame's stage was drawn for the last frame's layout.
    if before != (stage.area, stage.room(), is_light) || cards_before != stage.cards {
        world.resource_mut::<Wake>().now();
    }
    if !is_light {
        world.resource_mut::<Lighting>().left_dark = first_shape..shapes(&ui);
    }
}

fn read_keys(world: &mut World, ctx: &egui::Context) {
    let is_taken =
        ctx.text_edit_focused() || Popup::is_any_open(ctx) || world.resource::<Dialogs>().is_open();
    // Esc ends typing or closes a dialog before this runs, and must do nothing more.
    let was_taken = std::mem::replace(
        &mut world.resource_mut::<Routing>().keyboard_was_taken,
        is_taken,
    );
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let held = world.resource::<Keyboard>().places_held().collect();
    let mut input = world.resource_mut::<StageInput>();
    ctx.input(|state| input.read_keys(state, held, is_taken || was_taken));
    if has_focus {
        // These work the control that Tab has reached.
        for key in [
            Key::Space,
            Key::Enter,
            Key::ArrowLeft,
            Key::ArrowRight,
            Key::ArrowUp,
            Key::ArrowDown,
        ] {
            input.withhold(key);
        }
    }
}

/// A press that is spent stays so until the frame after its release.
fn follow_press(world: &mut World, ctx: &egui::Context) {
    let (now, clicked, goes_on) = ctx.input(|input| {
        let pointer = &input.pointer;
        let goes_on = !pointer.any_pressed() && (pointer.any_down() || pointer.any_released());
        (input.time, pointer.any_click(), goes_on)
    });
    let is_on_menu = !world.contains_resource::<Session>();
    let mut routing = world.resource_mut::<Routing>();
    if is_on_menu && clicked {
        routing.menu_clicked = Some(now);
    }
    routing.press_is_spent = Popup::is_any_open(ctx)
        || routing
            .menu_clicked
            .is_some_and(|then| now - then < DOUBLE_CLICK)
        || (routing.press_is_spent && goes_on);
}

/// A gesture lasts from a press to the frame after its release, or while a field has focus.
fn follow_gesture(world: &mut World, ctx: &egui::Context) {
    let (pressed, held) = ctx.input(|input| {
        (
            input.pointer.any_pressed(),
            input.pointer.any_down() || input.pointer.any_released(),
        )
    });
    let present = world.resource::<Controls>().gesture;
    let goes_on = held || ctx.text_edit_focused();
    let mut routing = world.resource_mut::<Routing>();
    routing.gestures += u64::from(pressed || present.is_none());
    let gesture = (pressed || goes_on).then_some(Gesture(routing.gestures));
    world.resource_mut::<Controls>().gesture = gesture;
}

/// egui hears of a new size, such as a turned phone's, a frame after the window does.
fn follow_size(mut wake: ResMut<Wake>) {
    wake.now();
}

fn go_full_screen(
    arrangement: Res<Arrangement>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut was: Local<bool>,
) {
    let is_wanted = arrangement.projector || arrangement.is_presenting;
    if std::mem::replace(&mut *was, is_wanted) != is_wanted {
        window.mode = match is_wanted {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}
