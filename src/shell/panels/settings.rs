//! A control for each setting, made from what the setting states.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::send;
use crate::{
    lab::{
        ron_text,
        running::Running,
        scene::path_to_ron,
        session::{Loading, Request},
        settings::{Applies, Choice, Field, Number, Value},
        setup::is_switch,
        words::spaced,
    },
    shell::{arrangement::Arrangement, dialogs::Dialogs, theme, widgets},
};

/// Shows the sections that matter most, and gives back the fields of the others.
pub(super) fn show_main(world: &mut World, ui: &mut Ui) -> Vec<Field> {
    let restarting = world
        .get_resource::<Loading>()
        .and_then(Loading::restart_setup);
    let fields = restarting
        .unwrap_or(&world.resource::<Running>().setup)
        .offered()
        .into_iter()
        .filter(|field| !is_switch(&field.path));
    let (folded, main): (_, Vec<_>) = fields.partition(|field| field.section.folded);
    for section in sections(&main) {
        if !section[0].section.title.is_empty() {
            widgets::section(ui, section[0].section.title);
        }
        show_fields(world, ui, section);
    }
    folded
}

pub(super) fn show_folded(world: &mut World, ui: &mut Ui, fields: &[Field]) {
    for section in sections(fields) {
        let title = widgets::strong(section[0].section.title.to_uppercase()).color(theme::DIM);
        egui::CollapsingHeader::new(title)
            .show_unindented(ui, |ui| show_fields(world, ui, section));
    }
}

fn sections(fields: &[Field]) -> impl Iterator<Item = &[Field]> {
    fields.chunk_by(|a, b| a.section.title == b.section.title)
}

pub(super) fn show_fields(world: &mut World, ui: &mut Ui, fields: &[Field]) {
    for field in fields {
        if let Some(value) = ui
            .push_id(&field.path, |ui| control(world, ui, field))
            .inner
        {
            send(world, Request::Set([(field.path.clone(), value)].into()));
        }
    }
}

/// Gives the new value as RON, if there is one.
pub(super) fn control(world: &mut World, ui: &mut Ui, field: &Field) -> Option<String> {
    let Field { setting, .. } = field;
    let help = match setting.applies {
        Applies::Restart => &format!("{} Changing it restarts the run.", field.help),
        Applies::Live | Applies::View => &field.help,
    };
    match &field.value {
        &Value::Number(Number { value, whole }) => {
            let slider = widgets::Slider {
                help,
                ..widgets::Slider::of(field)?
            };
            let value = slider.show(ui, value)?;
            Some(if whole {
                value.to_string()
            } else {
                ron_text::compact(&value)
            })
        }
        &Value::Switch(mut on) => {
            widgets::switch(ui, &mut on, setting.label, help).then(|| on.to_string())
        }
        Value::Choice { chosen, options } => {
            let picked = choice(ui, setting.label, help, options, *chosen)?;
            Some(options[picked].name.to_owned())
        }
        Value::Text(text) => {
            text_field(ui, setting.label, help, text).map(|text| ron_text::compact(&text))
        }
        Value::File(file) => widgets::row(ui, setting.label, help, |ui| {
            let cleared = file.is_some() && ui.button("×").on_hover_text("Use no file").clicked();
            let name = file.as_ref().and_then(|file| file.file_name());
            let name = name.map_or("Choose…".into(), |name| name.to_string_lossy());
            if ui
                .add_sized([140.0, 28.0], egui::Button::new(name).truncate())
                .clicked()
            {
                let path = field.path.clone();
                world.resource_mut::<Dialogs>().open_file(
                    setting.extensions,
                    move |file, world| {
                        send(world, Request::Set([(path, path_to_ron(&file))].into()));
                    },
                );
            }
            cleared.then(|| "None".to_owned())
        }),
        Value::Script(script) => {
            let text = format!("Edit {}", script.name);
            if widgets::button_row(ui, &[(&text, &field.help)], None).is_some() {
                world
                    .resource_mut::<Arrangement>()
                    .open_code(setting.when?.0);
            }
            None
        }
        Value::Other => None,
    }
}

/// A row of buttons if the names are short enough, else a list that drops down.
fn choice(
    ui: &mut Ui,
    label: &str,
    help: &str,
    options: &[Choice],
    chosen: usize,
) -> Option<usize> {
    let names: Vec<_> = options.iter().map(|option| spaced(option.name)).collect();
    let needed: f32 = (names
        .iter()
        .map(|name| widgets::text_width(ui, name) + 16.0))
    .sum();
    let fits = |width: f32| needed <= width;
    let buttons: Vec<_> = names
        .iter()
        .zip(options)
        .map(|(name, option)| (&**name, &*option.help))
        .collect();
    if label.is_empty() && fits(ui.available_width()) {
        return widgets::button_row(ui, &buttons, Some(chosen));
    }
    let width = if label.is_empty() {
        ui.available_width()
    } else {
        ui.available_width() * 0.58
    };
    widgets::row(ui, label, help, |ui| {
        if fits(width) {
            let layout = egui::Layout::top_down(egui::Align::Min);
            let row = |ui: &mut Ui| widgets::button_row(ui, &buttons, Some(chosen));
            return ui
                .allocate_ui_with_layout(egui::vec2(width, 28.0), layout, row)
                .inner;
        }
        let mut picked = None;
        widgets::dropdown(ui, &names[chosen], width, |ui| {
            for (index, &(name, help)) in buttons.iter().enumerate() {
                if widgets::with_help(ui.selectable_label(index == chosen, name), help).clicked() {
                    picked = Some(index);
                }
            }
        });
        picked
    })
}

/// Half-typed text is often not valid, so it is given only when the field is left.
fn text_field(ui: &mut Ui, label: &str, help: &str, value: &str) -> Option<String> {
    widgets::with_help(ui.label(label), help);
    widgets::text_entry(ui, label, value, ui.available_width()).1
}
