//! A step as one person meets it: with their own numbers, and with the answer that the run gives.

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::contents::{Ask, Lesson, SEED, Step};
use crate::lab::{
    metrics::Metric,
    prediction::{Key, Prediction},
    random::Streams,
    refusal::Refusal,
    runner::{Runner, Until},
    scene::{Moment, Scene},
    settings::{Field, Value},
    setup::Changes,
    simulation,
    task::{Job, Progress},
    words::{amount, sentence},
};

/// A pupil's own number is within this share of the teacher's.
const SPREAD: f64 = 0.3;
/// Draws of a pupil's numbers, before they get the teacher's.
const TRIES: u64 = 12;
/// How far a question may look ahead: an hour, at 60 ticks a second.
const FURTHEST: u64 = 216_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Posed {
    pub heading: String,
    pub text: String,
    pub afterwards: String,
    pub scene: Scene,
    pub prediction: Option<Prediction>,
    /// The run that shows the answer, if that is not the step's own.
    pub proof: Option<Scene>,
}

/// Poses one step of a lesson. `luck` is a pupil's, for homework.
#[derive(Serialize, Deserialize)]
pub struct Pose {
    pub lesson: Lesson,
    pub place: usize,
    pub luck: Option<u64>,
}

impl Job for Pose {
    type Answer = Posed;
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Posed, Refusal> {
        self.lesson.pose(self.place, self.luck, progress)
    }

    fn is_quick(&self) -> bool {
        self.lesson.steps[self.place].question.is_none()
    }
}

impl Lesson {
    pub fn pose(
        &self,
        place: usize,
        luck: Option<u64>,
        progress: &Progress,
    ) -> Result<Posed, Refusal> {
        let step = &self.steps[place];
        // With some numbers, the run is over before the moment, or the question has no answer.
        let draws = luck
            .filter(|_| !step.own.is_empty())
            .into_iter()
            .cartesian_product(0..TRIES);
        for (luck, attempt) in draws {
            let scene = step.with_own_numbers(Streams::new(luck), place as u64 * TRIES + attempt);
            match scene.and_then(|scene| step.pose(scene, progress)) {
                Ok(posed) => return Ok(posed),
                Err(_) => progress.advance(0)?,
            }
        }
        let posed = step.pose(step.scene.clone(), progress);
        posed.map_err(|refusal| refusal.within(format!("step {}", place + 1)))
    }
}

impl Step {
    fn with_own_numbers(&self, streams: Streams, draw: u64) -> Result<Scene, Refusal> {
        let (mut scene, mut changes) = (self.scene.clone(), Changes::new());
        let seed = (self.own.iter().any(|it| it == SEED))
            .then(|| streams.fresh(SEED, draw).random_range(0..100_000));
        for field in scene
            .setup
            .fields()
            .iter()
            .filter(|it| self.own.contains(&it.path))
        {
            if let (Value::Number(number), Some((least, most))) =
                (&field.value, field.setting.range)
            {
                let share = streams
                    .fresh(&field.path, draw)
                    .random_range(1.0 - SPREAD..=1.0 + SPREAD);
                let value = format!("{:.1e}", number.value * share)
                    .parse()
                    .unwrap_or(number.value);
                let value = if number.whole { value.round() } else { value };
                changes.insert(field.path.clone(), value.clamp(least, most).to_string());
            }
        }
        if seed.is_some() {
            scene.setup = scene.setup.reseeded();
        }
        scene.varied(seed, &changes)
    }

    fn pose(&self, scene: Scene, progress: &Progress) -> Result<Posed, Refusal> {
        let fields = scene.setup_at(self.tick()).fields();
        let asked = self
            .question
            .as_ref()
            .map(|ask| ask.of(&scene, self.tick(), progress));
        let (mut prediction, proof) = asked.transpose()?.unzip();
        if let Some(prediction) = &mut prediction {
            prediction.prompt = filled(&prediction.prompt, &fields);
        }
        Ok(Posed {
            heading: filled(&self.heading, &fields),
            text: filled(&self.text, &fields),
            afterwards: filled(&self.afterwards, &fields),
            scene,
            prediction,
            proof: proof.flatten(),
        })
    }
}

fn filled(text: &str, fields: &[Field]) -> String {
    let fill = |text: String, field: &Field| {
        text.replace(&format!("{{{}}}", field.path), &field.reading())
    };
    fields.iter().fold(text.to_owned(), fill)
}

/// The run at tick `at`, or at its end.
fn played(scene: &Scene, at: Option<u64>, progress: &Progress) -> Result<Runner, Refusal> {
    let mut runner = Runner::start(scene)?;
    let least = scene.moment.map_or(0, |moment| moment.tick);
    let until = at.map_or(Until::Length { least }, Until::EndOr);
    runner.watch(until, &progress.for_part(), |run| {
        match run.tick() > least + FURTHEST {
            true => Err(Refusal::new("its answer lies too far ahead")),
            false => Ok(()),
        }
    })?;
    Ok(runner)
}

fn reading(runner: &mut Runner, name: &str) -> Result<(Metric, f64), Refusal> {
    let readings = runner.readings();
    match readings.0.iter().find(|(metric, _)| metric.name == name) {
        Some(&(metric, Some(value))) => Ok((metric, value)),
        Some((metric, None)) => Err(Refusal::new(format!(
            "“{}” has no value by then",
            metric.full_label()
        ))),
        None => Err(Refusal::new(format!(
            "there is no metric `{name}`; expected one of {}",
            readings.names().format(", ")
        ))),
    }
}

impl Ask {
    fn of(
        &self,
        scene: &Scene,
        tick: u64,
        progress: &Progress,
    ) -> Result<(Prediction, Option<Scene>), Refusal> {
        match self {
            Self::Next => {
                let mut runner = played(scene, Some(tick), progress)?;
                let prediction = simulation::prediction(&mut runner.world);
                Ok((
                    prediction.ok_or(Refusal::new("the demo has nothing to ask at this moment"))?,
                    None,
                ))
            }
            Self::Number {
                prompt,
                metric,
                at,
                within,
            } => {
                let mut runner = played(scene, *at, progress)?;
                let (metric, value) = reading(&mut runner, metric)?;
                let (leeway, unit) = ((value * within / 100.0).abs(), metric.unit.to_owned());
                let prediction = Prediction {
                    prompt: prompt.clone(),
                    // Nobody can type more figures than are shown.
                    key: Key::Number {
                        value,
                        leeway: leeway.max(if value.fract() == 0.0 {
                            0.0
                        } else {
                            value.abs() * 1e-3
                        }),
                        allowance: match *within {
                            0.0 => String::new(),
                            within => format!("within {}", amount(within, "%")),
                        },
                        unit,
                    },
                    why: String::new(),
                    ticks: runner.tick().saturating_sub(tick),
                };
                Ok((prediction, None))
            }
            Self::Choose {
                prompt,
                setting,
                values,
                metric,
                at,
                least,
            } => {
                if values.len() < 2 {
                    return Err(Refusal::new(
                        "there must be at least two values to choose from",
                    ));
                }
                let trial =
                    |value: &String| Trial::of(scene, [setting, value, metric], *at, progress);
                let trials: Vec<_> = values.iter().map(trial).try_collect()?;
                let merit = |trial: &Trial| if *least { -trial.value } else { trial.value };
                let best = trials
                    .iter()
                    .max_by(|a, b| merit(a).total_cmp(&merit(b)))
                    .expect("there are two");
                let figures = trials
                    .iter()
                    .map(|it| format!("{}: {}", it.option, amount(it.value, it.metric.unit)));
                let prediction = Prediction {
                    prompt: prompt.clone(),
                    key: Key::OneOf(
                        trials
                            .iter()
                            .map(|it| (it.option.clone(), it.value == best.value))
                            .collect(),
                    ),
                    why: sentence(&format!(
                        "{}. {}",
                        best.metric.full_label(),
                        figures.format("; ")
                    )),
                    ticks: best.ticks.saturating_sub(tick),
                };
                let moment = Some(Moment::at(tick.min(best.ticks)));
                Ok((
                    prediction,
                    Some(Scene {
                        moment,
                        ..best.scene.clone()
                    }),
                ))
            }
        }
    }
}

/// One option of a choice, played out.
struct Trial {
    option: String,
    scene: Scene,
    metric: Metric,
    value: f64,
    ticks: u64,
}

impl Trial {
    fn of(
        scene: &Scene,
        [path, value, metric]: [&String; 3],
        at: Option<u64>,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let changes = scene.setup.read_plain_changes(path, value)?;
        let scene = scene.clone().varied(None, &changes)?;
        scene.check_is_closed()?;
        let script = (scene.setup.slot(path))
            .filter(|slot| slot.is_on)
            .map(|slot| slot.script.name);
        let field = scene
            .setup
            .fields()
            .into_iter()
            .find(|field| field.path == *path);
        let mut runner = played(&scene, at, progress)?;
        let (metric, figure) = reading(&mut runner, metric)?;
        Ok(Self {
            option: script
                .or(field.map(|field| field.reading()))
                .unwrap_or_else(|| value.clone()),
            metric,
            value: figure,
            ticks: runner.tick(),
            scene,
        })
    }
}
