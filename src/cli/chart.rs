//! `--chart`, for the commands that have something to plot.

use std::path::PathBuf;

use itertools::Itertools;

use super::output::{Failure, Outcome};
use crate::{
    lab::{chart::Chart, metrics::Metric, refusal::Refusal, runner::Runner, scene::Scene},
    shell::chart,
};

#[derive(clap::Args)]
pub struct ChartArgs {
    /// Draw a chart, as .svg or .png, or write its points as .csv
    #[arg(long, value_name = "F.svg")]
    pub chart: Option<PathBuf>,
    /// The metric that the chart shows [default: the demo's chief one]
    #[arg(long, value_name = "NAME", requires = "chart")]
    metric: Option<String>,
}

impl ChartArgs {
    /// Finds a bad name before the runs, and not after.
    pub fn check(&self, scene: &Scene) -> Result<(), Refusal> {
        let Some(path) = &self.chart else {
            return Ok(());
        };
        chart::check_name(path).map_err(|it| it.within("--chart"))?;
        let names = Runner::start(scene)?.readings().names().collect_vec();
        match &self.metric {
            _ if names.is_empty() => Err(Refusal::new("--chart: this demo has no metrics")),
            Some(name) if !names.contains(&name.as_str()) => Err(Refusal::new(format!(
                "--metric: there is no metric `{name}`; expected one of {}",
                names.join(", ")
            ))),
            _ => Ok(()),
        }
    }

    /// The place of the metric that was asked for, if one was.
    pub fn chosen<'a>(&self, mut metrics: impl Iterator<Item = &'a Metric>) -> Option<usize> {
        metrics.position(|metric| Some(metric.name) == self.metric.as_deref())
    }

    pub fn save(&self, make: impl FnOnce() -> Chart) -> Outcome {
        let saved = self
            .chart
            .iter()
            .zip([make])
            .try_for_each(|(path, make)| chart::save(&make(), path));
        saved.map_err(Failure::Other)
    }
}
