//! One number of one entity at every tick of a run, found by replaying the run in the background.

use std::time::Duration;

use crate::{
    algorithms::progress::Progress,
    lab::{
        entities::Id,
        history::Series,
        metrics::{Metric, Readings},
        refusal::Refusal,
        runner::Runner,
        scene::Scene,
        task::{Task, finished},
        work,
    },
    platform::Instant,
};

/// The replay hands over what it has found this often, so that a long run fills in as it goes.
const STINT: Duration = Duration::from_millis(100);
const BUDGET: usize = 1 << 20;

type Stint = Result<(Box<Runner>, Vec<(u64, Option<f64>)>), Refusal>;

pub struct Watch {
    id: Id,
    path: String,
    series: Series,
    /// Between stints.
    runner: Option<Box<Runner>>,
    task: Option<Task<Stint>>,
}

impl Watch {
    pub fn start(scene: Scene, id: Id, path: &str) -> Self {
        let own_path = path.to_owned();
        let start = async move |_: &Progress| {
            let runner = Box::new(Runner::start(&scene)?);
            let first = reading(&runner, id, &own_path);
            Ok((runner, vec![first]))
        };
        Self {
            id,
            path: path.to_owned(),
            series: Series::new(BUDGET),
            runner: None,
            task: Some(Task::spawn(start)),
        }
    }

    /// Takes in what has been found, and goes on towards tick `end`. Gives whether more is to come.
    pub fn follow(&mut self, end: u64) -> bool {
        if let Some(Ok((runner, values))) = finished(&mut self.task) {
            let mut row = Readings(vec![(Metric::new("", ""), None)]);
            for (tick, value) in values {
                row.0[0].1 = value;
                self.series.record(tick, &row);
            }
            self.runner = Some(runner);
        }
        if let Some(mut runner) = self.runner.take_if(|runner| runner.tick() < end) {
            let (id, path) = (self.id, self.path.clone());
            self.task = Some(Task::spawn(async move |progress| {
                let (began, mut values) = (Instant::now(), Vec::new());
                while runner.tick() < end && began.elapsed() < STINT && !progress.is_cancelled() {
                    work::get_ready(&runner.world, progress).await?;
                    runner.step(progress)?;
                    values.push(reading(&runner, id, &path));
                }
                Ok((runner, values))
            }));
        }
        self.task.is_some()
    }

    /// Ticks and values up to `end`, in about `detail` points, broken where the number is absent.
    pub fn lines(&self, end: u64, detail: usize) -> Vec<Vec<[f64; 2]>> {
        self.series.lines(0, 0..=end, detail)
    }
}

fn reading(runner: &Runner, id: Id, path: &str) -> (u64, Option<f64>) {
    let number = super::inspection::number(&runner.world, id, path);
    (runner.tick(), number.map(|number| number.value))
}
