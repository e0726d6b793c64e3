//! The four groups that people fall into, and the runs that fill them.

use bevy::ecs::system::SystemParam;

use super::{Disease, DiseaseAction, DiseaseSetup, DiseaseState};
use crate::{
    algorithms::{
        disease::{Outcome, as_fraction},
        statistics::proportion_interval,
    },
    lab::{prelude::*, words::figure},
};

const GUESS: EventKind = EventKind::notable("guess");
const TALLY: EventKind = EventKind::notable("tally");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Disease>()
        .thing::<Cohort>()
        .resource::<Study>()
        .on_start(start)
        .on_tick(
            (test_population, take_stock)
                .chain()
                .run_if(in_state(DiseaseState::Testing)),
        )
        .on_tick(rest.after(take_stock))
        .on_action(guess)
        .metrics(measure)
        .narration(narrate);
}

/// Everyone, over all the runs, who had one outcome. Spawned in the order of `Outcome::ALL`.
#[derive(Component, Debug, Clone, Serialize)]
pub struct Cohort {
    pub outcome: Outcome,
    pub people: u64,
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Study {
    pub runs: u64,
    pub guess: Option<f64>,
    last_tally: Option<EventId>,
}

/// What the runs so far have shown.
#[derive(SystemParam)]
pub(super) struct Findings<'w, 's> {
    cohorts: Things<'w, 's, Cohort>,
    pub study: Res<'w, Study>,
    pub setup: Res<'w, DiseaseSetup>,
}

impl Findings<'_, '_> {
    /// People in a run.
    pub fn average(&self, outcome: Outcome) -> Option<f64> {
        (self.study.runs > 0)
            .then(|| self.cohorts.all()[outcome as usize].people as f64 / self.study.runs as f64)
    }

    /// The share of those flagged who were ill, and its 95% interval.
    pub fn ill_given_positive(&self) -> Option<(f64, (f64, f64))> {
        let [ill, well] = [0, 1].map(|place| self.cohorts.all()[place].people as f64);
        Some((ill / (ill + well), proportion_interval(ill, ill + well)?))
    }

    fn verdict(&self) -> String {
        let runs = count(self.study.runs, "run", "runs");
        let exact =
            self.setup
                .screening()
                .ill_given_positive()
                .map(|exact| match as_fraction(exact) {
                    Some((top, bottom @ 2..)) => format!(
                        " Bayes' theorem gives exactly {top}/{bottom}, or {}.",
                        percent(exact)
                    ),
                    _ => format!(" Bayes' theorem gives {}.", percent(exact)),
                });
        let found = match self.ill_given_positive() {
            Some((share, (low, high))) => {
                format!(
                    "After {runs}, {} of those flagged were ill ({} to {}).",
                    percent(share),
                    percent(low),
                    percent(high)
                )
            }
            None => format!(
                "After {runs} nobody has been flagged, so there is no positive result to be right or wrong."
            ),
        };
        found + &exact.unwrap_or_default()
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", figure(share * 100.0))
}

fn start(mut commands: Commands) -> Result<(), Refusal> {
    commands.spawn_batch(Outcome::ALL.map(|outcome| Cohort { outcome, people: 0 }));
    commands.insert_resource(Study::default());
    Ok(())
}

fn test_population(
    mut cohorts: ThingsMut<Cohort>,
    mut study: ResMut<Study>,
    setup: Res<DiseaseSetup>,
    streams: Res<Streams>,
) {
    let counts = setup.screening().run(
        setup.population,
        &mut streams.fresh("population", study.runs),
    );
    cohorts
        .all_mut()
        .iter_mut()
        .zip(counts)
        .for_each(|(cohort, people)| cohort.people += people);
    study.runs += 1;
}

/// After 1, 10, 100 runs and so on, and after the last.
fn take_stock(
    mut data: ParamSet<(Findings, ResMut<Study>)>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<DiseaseState>>,
) {
    let findings = data.p0();
    let (runs, is_last) = (
        findings.study.runs,
        findings.study.runs == findings.setup.runs,
    );
    if is_last || runs == 10_u64.pow(runs.ilog10()) {
        let tally = journal.note_because(TALLY, findings.verdict(), findings.study.last_tally);
        data.p1().last_tally = Some(tally);
    }
    if is_last {
        next.set(DiseaseState::Finished);
    }
}

fn rest(study: Res<Study>, setup: Res<DiseaseSetup>, mut clock: ResMut<Clock>) {
    if study.runs == setup.runs {
        clock.rest();
    }
}

fn guess(
    In(DiseaseAction::Guess(guess)): In<DiseaseAction>,
    mut study: ResMut<Study>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    if !(0.0..=1.0).contains(&guess) {
        return Err(Refusal::new("a guess is a chance from 0 to 1"));
    }
    study.guess = Some(guess);
    journal.note(
        GUESS,
        format!(
            "You guess that {} of those flagged are ill.",
            percent(guess)
        ),
    );
    Ok(())
}

fn measure(mut out: ResMut<Readings>, findings: Findings) {
    let found = findings.ill_given_positive();
    let share = |name, label| Metric::new(name, label).plot("Ill, given a flag");
    out.put(
        share("ill_given_positive", "Found")
            .answer("A flag is more often right", "A flag is less often right")
            .featured()
            .headline(),
        found.map(|(share, _)| share),
    );
    out.put(
        share("exact", "Bayes").outcome(),
        findings
            .setup
            .screening()
            .ill_given_positive()
            .filter(|_| findings.study.runs > 0),
    );
    let edge = |name, label| Metric::new(name, label).plot("Its 95% interval");
    out.put(edge("interval_low", "From"), found.map(|(_, (low, _))| low));
    out.put(
        edge("interval_high", "To"),
        found.map(|(_, (_, high))| high),
    );
    let metrics = [
        Metric::new("true_positives", "True positives")
            .outcome()
            .plot("Flagged, on average"),
        Metric::new("false_positives", "False positives")
            .outcome()
            .plot("Flagged, on average"),
        Metric::new("false_negatives", "False negatives").outcome(),
        Metric::new("true_negatives", "True negatives").outcome(),
    ];
    for (metric, outcome) in metrics.into_iter().zip(Outcome::ALL) {
        out.put(metric, findings.average(outcome));
    }
}

fn narrate(findings: Findings) -> String {
    match findings.study.runs {
        0 => "Nobody has been tested yet. How far would you trust a positive result?".to_owned(),
        _ => findings.verdict(),
    }
}
