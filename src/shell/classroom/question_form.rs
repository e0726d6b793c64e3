//! The fields for a step's question, with the answer that the run gives to it.

use bevy_egui::egui::{self, Ui};
use itertools::Itertools;

use crate::{
    lab::{
        lesson::{Ask, Lesson, Pose, Posed, SEED, Step},
        metrics::Metric,
        runner::Runner,
        settings::{Applies, Field, Value},
        task::Following,
        words::sentence,
    },
    shell::{
        panels::TickNames,
        theme,
        widgets::{self, text_field},
    },
};

const KINDS: [(&str, &str); 4] = [
    ("None", "This step asks nothing"),
    (
        "Next",
        "The demo's own question, such as which square is next",
    ),
    ("Number", "What will a metric be?"),
    (
        "Choose",
        "Which value of a setting gives the most, or the least?",
    ),
];

/// For one step.
#[derive(Default)]
pub(super) struct Form {
    metrics: Option<Vec<Metric>>,
    /// About the question without its words, so that typing them costs nothing.
    check: Following<Ask, Posed>,
    /// A choice's values, as they are being typed.
    values: Option<String>,
}

impl Form {
    /// Gives whether the step changed.
    pub fn show(&mut self, ui: &mut Ui, step: &mut Step) -> bool {
        let before = (step.question.clone(), step.own.clone());
        let metrics = self.metrics.get_or_insert_with(|| {
            let readings = Runner::start(&step.scene).map(|mut run| run.readings().0.clone());
            let metrics = readings
                .unwrap_or_default()
                .into_iter()
                .map(|(metric, _)| metric);
            metrics.sorted_by_key(|metric| metric.role).collect()
        });
        let mut settings = step.scene.setup.offered();
        settings.retain(|it| {
            it.setting.applies != Applies::View
                && matches!(
                    it.value,
                    Value::Number(_) | Value::Choice { .. } | Value::Switch(_)
                )
        });
        widgets::section(ui, "Question");
        let kind = step.question.as_ref().map_or(0, |ask| match ask {
            Ask::Next => 1,
            Ask::Number { .. } => 2,
            Ask::Choose { .. } => 3,
        });
        if let Some(picked) = widgets::button_row(ui, &KINDS, Some(kind)).filter(|&it| it != kind) {
            (step.question, self.values) = (fresh(picked, step, metrics, &settings), None);
        }
        let (tick, names) = (step.tick(), TickNames::at(step.scene.setup.rate()));
        match &mut step.question {
            None => return before.0.is_some(),
            Some(Ask::Next) => {}
            Some(Ask::Number {
                prompt,
                metric,
                at,
                within,
            }) => {
                text_field(ui, prompt, "The question", 1);
                pick_reading(ui, metrics, metric, (at, tick), names);
                let field = egui::DragValue::new(within).range(0.0..=100.0).suffix("%");
                widgets::row(ui, "Right if within", "Of the answer", |ui| ui.add(field));
            }
            Some(Ask::Choose {
                prompt,
                setting,
                values,
                metric,
                at,
                least,
            }) => {
                text_field(ui, prompt, "The question", 1);
                let name = settings
                    .iter()
                    .find(|it| it.path == *setting)
                    .map(Field::name);
                widgets::dropdown(
                    ui,
                    &name.unwrap_or(setting.clone()),
                    ui.available_width(),
                    |ui| {
                        for field in settings
                            .iter()
                            .filter(|it| ui.selectable_label(false, it.name()).clicked())
                        {
                            (*setting, *values, self.values) =
                                (field.path.clone(), values_of(field), None);
                        }
                    },
                );
                let typed = self.values.get_or_insert_with(|| values.join(", "));
                if text_field(ui, typed, "Its values, with commas between", 1) {
                    *values = typed
                        .split(',')
                        .map(str::trim)
                        .filter(|it| !it.is_empty())
                        .take(8)
                        .map(str::to_owned)
                        .collect();
                }
                let ends = [("Gives the most", ""), ("Gives the least", "")];
                *least = widgets::button_row(ui, &ends, Some(usize::from(*least)))
                    .map_or(*least, |it| it == 1);
                pick_reading(ui, metrics, metric, (at, tick), names);
            }
        }
        self.show_answer(ui, step);
        let is_retold = text_field(ui, &mut step.afterwards, "Text to show with the answer", 2);
        pick_own(ui, step, &settings);
        is_retold || before != (step.question.clone(), step.own.clone())
    }

    fn show_answer(&mut self, ui: &mut Ui, step: &Step) {
        let mut subject = step.question.clone().unwrap_or(Ask::Next);
        if let Ask::Number { prompt, .. } | Ask::Choose { prompt, .. } = &mut subject {
            prompt.clear();
        }
        if !self.check.is_about(&subject) {
            let lesson = Lesson {
                steps: vec![step.clone()],
                ..Lesson::default()
            };
            self.check.ask(
                subject,
                Pose {
                    lesson,
                    place: 0,
                    luck: None,
                },
            );
        }
        if self.check.poll() {
            ui.ctx().request_repaint();
        }
        match (
            self.check.answer().and_then(|it| it.prediction.as_ref()),
            self.check.failure(),
        ) {
            (Some(it), _) if step.question == Some(Ask::Next) => {
                ui.label(format!("{} Answer: {}.", it.prompt, it.key.answer()))
            }
            (Some(it), _) => ui.label(format!("Answer: {}. {}", it.key.answer(), it.why)),
            (_, Some(refusal)) => ui.colored_label(
                theme::ORANGE,
                sentence(refusal.reason.trim_start_matches("step 1: ")),
            ),
            _ => ui.label(widgets::dim("Working out the answer…")),
        };
    }
}

/// A question of one of the [`KINDS`], which keeps the last one's words.
fn fresh(kind: usize, step: &Step, metrics: &[Metric], settings: &[Field]) -> Option<Ask> {
    let prompt = match &step.question {
        Some(Ask::Number { prompt, .. } | Ask::Choose { prompt, .. }) => prompt.clone(),
        _ => String::new(),
    };
    let (metric, at) = (metrics.first().map_or("", |it| it.name).to_owned(), None);
    match kind {
        0 => None,
        1 => Some(Ask::Next),
        2 => Some(Ask::Number {
            prompt,
            metric,
            at,
            within: 10.0,
        }),
        _ => Some(Ask::Choose {
            prompt,
            setting: settings
                .first()
                .map(|it| it.path.clone())
                .unwrap_or_default(),
            values: settings.first().map(values_of).unwrap_or_default(),
            metric,
            at,
            least: false,
        }),
    }
}

fn values_of(field: &Field) -> Vec<String> {
    match (&field.value, field.setting.range) {
        (Value::Number(number), Some((least, most))) => {
            let values = [0.5, 1.0, 2.0].map(|times| (number.value * times).clamp(least, most));
            values
                .map(|it| {
                    if number.whole {
                        it.round()
                    } else {
                        (it * 1e4).round() / 1e4
                    }
                    .to_string()
                })
                .into_iter()
                .dedup()
                .collect()
        }
        (Value::Choice { options, .. }, _) => {
            let names = options
                .iter()
                .map(|it| it.name)
                .filter(|name| !["Script", "Person"].contains(name));
            names.take(8).map(str::to_owned).collect()
        }
        _ => vec![false.to_string(), true.to_string()],
    }
}

/// Which metric is read, and when: `at`, which must be after the step's own tick.
fn pick_reading(
    ui: &mut Ui,
    metrics: &[Metric],
    name: &mut String,
    (at, tick): (&mut Option<u64>, u64),
    names: TickNames,
) {
    let label = metrics
        .iter()
        .find(|it| it.name == *name)
        .map(Metric::full_label);
    widgets::dropdown(
        ui,
        &label.unwrap_or(name.clone()),
        ui.available_width(),
        |ui| {
            for metric in metrics
                .iter()
                .filter(|it| ui.selectable_label(false, it.full_label()).clicked())
            {
                metric.name.clone_into(name);
            }
        },
    );
    let (unit, each) = names.unit();
    if let Some(picked) = widgets::button_row(
        ui,
        &[("At the end", ""), ("A while on", "")],
        Some(at.is_some().into()),
    ) {
        *at = (picked == 1).then(|| at.unwrap_or(tick + 5 * each as u64));
    }
    if let Some(at) = at {
        let mut later = at.saturating_sub(tick) as f64 / each;
        let field = egui::DragValue::new(&mut later)
            .range(0.0..=100_000.0 / each)
            .suffix(format!(" {unit}"));
        if widgets::row(ui, "After", "", |ui| ui.add(field).changed()) {
            *at = tick + (later * each).round() as u64;
        }
    }
}

fn pick_own(ui: &mut Ui, step: &mut Step, settings: &[Field]) {
    let numbers = settings
        .iter()
        .filter(|it| matches!(it.value, Value::Number(_)));
    let seed = step
        .scene
        .demo
        .is_random
        .then(|| (SEED.to_owned(), "Seed".to_owned()));
    let all: Vec<_> = seed
        .into_iter()
        .chain(numbers.map(|it| (it.path.clone(), it.name())))
        .collect();
    let chosen = all
        .iter()
        .filter(|(path, _)| step.own.contains(path))
        .map(|(_, name)| name)
        .join(", ");
    let text = format!(
        "Each pupil's own: {}",
        if chosen.is_empty() {
            "nothing"
        } else {
            &chosen
        }
    );
    let list = widgets::dropdown(ui, &text, ui.available_width(), |ui| {
        for (path, name) in all {
            let is_own = step.own.contains(&path);
            if ui
                .selectable_label(is_own, format!("{name}   {{{path}}}"))
                .clicked()
            {
                step.own.retain(|it| *it != path);
                step.own.extend((!is_own).then_some(path));
            }
        }
    });
    list.on_hover_text(
        "In homework. To show a number in your words, write its name in braces, as in this list",
    );
}
