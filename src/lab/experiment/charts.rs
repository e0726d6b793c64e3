//! An experiment's results as charts and tables, in the settings' and the metrics' own words.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    compare::{Difference, Outcome, Question, Tally},
    summary::Summary,
    sweep::{Row, Sweep, Totals},
};
use crate::lab::{
    chart::{Axis, Chart, Curve, Kind},
    history::Series,
    metrics::Metric,
    settings::Field,
    table::Table,
    words::{figure, spaced},
};

/// A sweep that has been run.
#[derive(Serialize, Deserialize)]
pub struct Swept {
    pub rows: Vec<Row>,
    pub totals: Totals,
}

/// A setting's value, from its RON.
pub fn readable(value: &str) -> String {
    match value {
        "true" => "On".to_owned(),
        "false" => "Off".to_owned(),
        _ if value.contains(['.', '"']) && value.parse::<f64>().is_err() => {
            value.trim_matches('"').to_owned()
        }
        _ => value.parse().map_or_else(|_| spaced(value), figure),
    }
}

fn metric_axis(metric: &Metric) -> Axis {
    Axis::of(&metric.full_label(), metric.unit)
}

impl Sweep {
    /// The name and unit of each setting that is varied.
    pub fn labels(&self) -> Vec<Axis> {
        let fields = self.scene(0, 0).setup.fields();
        let label = |path: &String| match fields.iter().find(|field: &&Field| field.path == *path) {
            Some(field) => Axis::of(&field.name(), field.setting.unit),
            None => Axis::of(path, ""),
        };
        self.axes.iter().map(|axis| label(&axis.path)).collect()
    }

    /// Along the chart: the first setting's value, or its place if it is no number.
    pub fn across(&self, case: usize) -> f64 {
        let values = &self.axes[0].values;
        let place = case / (self.cases() / values.len());
        match values.iter().all(|value| value.parse::<f64>().is_ok()) {
            true => values[place].parse().unwrap_or_default(),
            false => place as f64,
        }
    }
}

impl Swept {
    /// The mean of the metric at this place in the totals, against the first setting. Any other
    /// settings make a curve for each of their values.
    pub fn chart(&self, sweep: &Sweep, metric: usize) -> Chart {
        let (mut labels, values) = (sweep.labels(), &sweep.axes[0].values);
        let (summary, mut x) = (
            |case: usize| &self.totals.cases[case][metric],
            labels.remove(0),
        );
        let y = metric_axis(&summary(0).metric);
        if values.iter().any(|value| value.parse::<f64>().is_err()) {
            x.names = values.iter().map(|value| readable(value)).collect();
        }
        let families = sweep.cases() / values.len();
        // A line stops wherever the true mean is not known.
        let line = |family: usize, deviations: f64| {
            let point = |case| {
                let spread = summary(case).values.deviation().unwrap_or(0.0);
                Some([
                    sweep.across(case),
                    summary(case).true_mean()? + deviations * spread,
                ])
            };
            let cases = (family..sweep.cases()).step_by(families);
            let points = cases
                .sorted_by(|&a, &b| sweep.across(a).total_cmp(&sweep.across(b)))
                .map(point)
                .collect_vec();
            let stretches = points
                .split(Option::is_none)
                .map(|stretch| stretch.iter().flatten().copied().collect_vec());
            stretches
                .filter(|stretch| !stretch.is_empty())
                .collect_vec()
        };
        let curve = |name: &str, kind, style, stretches| Curve {
            name: name.to_owned(),
            kind,
            style,
            stretches,
        };
        let mut curves = Vec::new();
        if families > 1 {
            curves.extend((0..families).map(|family| {
                let mut settings = (labels.iter().zip(sweep.values(family).skip(1)))
                    .map(|(axis, value)| format!("{}: {}", axis.label, readable(value)));
                curve(&settings.join(", "), Kind::Means, family, line(family, 0.0))
            }));
        } else {
            let runs = |wanted| {
                self.runs(sweep, metric)
                    .filter(|run| run.2 == wanted)
                    .map(|run| run.1)
                    .collect_vec()
            };
            if summary(0).seeds > 1 {
                curves.push(curve("One run", Kind::Dots, 0, vec![runs(false)]));
                curves.push(curve(
                    "± one standard deviation",
                    Kind::Line,
                    1,
                    [line(0, -1.0), line(0, 1.0)].concat(),
                ));
            }
            curves.push(curve(
                "Cut short, so may be far higher",
                Kind::Bounds,
                0,
                vec![runs(true)],
            ));
            curves.push(curve("Mean", Kind::Means, 0, line(0, 0.0)));
            curves.retain(|curve| curve.stretches.iter().any(|it| !it.is_empty()));
        }
        Chart {
            title: format!(
                "{} by {}",
                summary(0).metric.full_label(),
                x.label.to_lowercase()
            ),
            x,
            y,
            curves,
        }
    }

    /// Each run that has a value of the metric, its point, and whether that is only a lower bound.
    /// Those go along the top, since at their own heights they would seem to show a trend.
    pub fn runs<'a>(
        &'a self,
        sweep: &'a Sweep,
        metric: usize,
    ) -> impl Iterator<Item = (&'a Row, [f64; 2], bool)> {
        let metric = &self.totals.cases[0][metric].metric;
        let values = || {
            self.rows
                .iter()
                .filter_map(|row| Some((row, row.readings.get(metric.name)?)))
        };
        let top = values().map(|(_, value)| value).fold(f64::MIN, f64::max);
        values().map(move |(row, value)| {
            let is_bound = row.readings.is_cut_short(metric);
            (
                row,
                [sweep.across(row.case), if is_bound { top } else { value }],
                is_bound,
            )
        })
    }

    /// A row for each combination of values.
    pub fn table(&self, sweep: &Sweep, metric: usize) -> Table {
        let y = metric_axis(&self.totals.cases[0][metric].metric).label;
        let labels = sweep.labels().into_iter().map(|axis| axis.label);
        let row = |(case, summaries): (usize, &Vec<Summary>)| {
            let summary = summaries[metric];
            let deviation = summary.true_mean().and(summary.values.deviation());
            let figures = [
                summary.figure(),
                deviation.map_or("–".to_owned(), figure),
                summary.basis(),
            ];
            sweep.values(case).map(readable).chain(figures).collect()
        };
        Table {
            headings: labels
                .chain([y, "Standard deviation".to_owned(), "Seeds".to_owned()])
                .collect(),
            rows: self.totals.cases.iter().enumerate().map(row).collect(),
        }
    }

    /// Where the mean is greatest and least, as a sentence.
    pub fn answer(&self, sweep: &Sweep, metric: usize) -> String {
        let summary = |case: usize| &self.totals.cases[case][metric];
        let (name, unit) = (summary(0).metric.full_label(), summary(0).metric.unit);
        let means = (0..sweep.cases()).filter_map(|case| Some((case, summary(case).true_mean()?)));
        let at = |(case, mean): (usize, f64)| {
            let values = sweep.values(case).map(readable).join(" and ");
            format!("{} at {values}", crate::lab::words::amount(mean, unit))
        };
        let known = if means.clone().count() < sweep.cases() {
            "Where it is known, "
        } else {
            ""
        };
        match means.minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option() {
            None => format!("{name} is not known in every run."),
            Some((least, most)) if least.1 == most.1 => format!("{known}{name} does not change."),
            Some((least, most)) => {
                format!("{known}{name} goes from {} to {}.", at(least), at(most))
            }
        }
    }
}

impl Tally {
    /// The place of the metric that answers the question, or else of the first.
    pub fn lead(&self) -> usize {
        let finding = self.finding().map(|(finding, _)| finding);
        let lead = finding.or(self.outcomes_and_rest().0.first().copied());
        let is_lead = |it: &Difference| Some(it.metric()) == lead.map(Difference::metric);
        self.metrics.iter().position(is_lead).unwrap_or(0)
    }

    /// A row for each of these.
    pub fn table<'a>(differences: impl IntoIterator<Item = &'a Difference>) -> Table {
        let row = |it: &Difference| {
            let [without, with] = it.sides.map(|side| side.figure());
            let interval = it.interval_in_words().unwrap_or_default();
            vec![
                metric_axis(it.metric()).label,
                without,
                with,
                it.figure(),
                interval,
                it.basis() + it.shortfall().as_str(),
            ]
        };
        Table {
            headings: [
                "Outcome",
                "Without",
                "With",
                "Difference",
                "95% interval",
                "Seeds",
            ]
            .map(str::to_owned)
            .to_vec(),
            rows: differences.into_iter().map(row).collect(),
        }
    }
}

impl Question {
    /// One metric through both runs of one seed.
    pub fn chart(&self, metric: &Metric, outcome: &Outcome, series: &[Series; 2]) -> Chart {
        let (rate, end) = (
            self.pair.0[0].setup.rate(),
            outcome.ticks[0].max(outcome.ticks[1]),
        );
        let mut chart = Chart::over_time(metric, &metric.full_label(), rate);
        for (side, name) in self.ordered(self.pair.describe()).into_iter().enumerate() {
            let column = outcome.readings[side]
                .names()
                .position(|name| name == metric.name);
            let name = format!("{}: {name}", ["Without", "With"][side]);
            chart.add_series(
                &name,
                (&series[side], column.unwrap_or(usize::MAX)),
                0..=end,
                rate,
            );
            // Each side has the colour of its stage.
            chart.curves[side].style = self.ordered([0, 1])[side];
        }
        if self.pair.0[0].demo.is_random {
            chart.title += &format!(", on seed {}", outcome.seed);
        }
        chart
    }
}
