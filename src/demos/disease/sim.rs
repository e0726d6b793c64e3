//! The four groups that people fall into, and the runs that fill them.

use bevy::ecs::system::SystemParam;

use super::{Disease, DiseaseAction, DiseaseSetup, DiseaseState};
use crate::{
    algorithms::{
        disease::{Outcome, as_fraction},
        statistics::proportion_interval,
    },
    lab::{prediction::Key, prelude::*, words::figure},
};

const GUESS: EventKind = EventKind::notable("guess");
const TALLY: EventKind = EventKind::notable("tally");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Disease>()
        .resource::<Study>()
        .on_start(start)
        .on_tick(
            (
                test_population.run_if(in_state(DiseaseState::Testing)),
                take_stock,
                finish,
            )
                .chain(),
        )
        .on_action(guess)
        .metrics(measure)
        .prediction(predict)
        .narration(narrate);
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Study {
    pub runs: u64,
    /// Everyone, over all the runs, who had each outcome, in the order of `Outcome::ALL`.
    people: [u64; 4],
    pub guess: Option<f64>,
    /// The number of runs at the last tally, and its event.
    runs_told: u64,
    last_tally: Option<EventId>,
}

/// What the runs so far have shown.
#[derive(SystemParam)]
pub(super) struct Findings<'w> {
    pub study: Res<'w, Study>,
    pub setup: Res<'w, DiseaseSetup>,
}

impl Findings<'_> {
    /// People in a run.
    pub fn average(&self, outcome: Outcome) -> Option<f64> {
        (self.study.runs > 0)
            .then(|| self.study.people[outcome as usize] as f64 / self.study.runs as f64)
    }

    /// The share of those flagged who were ill, and its 95% interval.
    pub fn ill_given_positive(&self) -> Option<(f64, (f64, f64))> {
        let [ill, well] = [0, 1].map(|place| self.study.people[place] as f64);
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
        found + exact.unwrap_or_default().as_str()
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", figure(share * 100.0))
}

fn start(mut commands: Commands) -> Result<(), Refusal> {
    commands.insert_resource(Study::default());
    Ok(())
}

/// Makes up a whole population at random, tests everyone, and adds them to the four groups.
fn test_population(mut study: ResMut<Study>, setup: Res<DiseaseSetup>, streams: Res<Streams>) {
    let random = &mut streams.fresh("population", study.runs);
    let counts = setup.screening().run(setup.population, random);
    for (total, people) in study.people.iter_mut().zip(counts) {
        *total += people;
    }
    study.runs += 1;
}

/// Tells what has been found after 1, 10, 100 runs and so on, and after the last.
fn take_stock(mut data: ParamSet<(Findings, ResMut<Study>)>, mut journal: ResMut<Journal>) {
    let findings = data.p0();
    let Study {
        runs,
        runs_told,
        last_tally,
        ..
    } = *findings.study;
    if runs > runs_told && (runs == findings.setup.runs || runs == 10_u64.pow(runs.ilog10())) {
        let tally = journal.note_because(TALLY, findings.verdict(), last_tally);
        let mut study = data.p1();
        (study.runs_told, study.last_tally) = (runs, Some(tally));
    }
}

/// Stops the clock after the last run.
fn finish(
    study: Res<Study>,
    setup: Res<DiseaseSetup>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<DiseaseState>>,
) {
    if study.runs >= setup.runs {
        next.set(DiseaseState::Finished);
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

pub(super) fn question(setup: &DiseaseSetup) -> String {
    let some = |share: f64| match share {
        0.0 => "none".to_owned(),
        share => percent(share),
    };
    format!(
        "{} of people are ill. The test wrongly flags {} of the well, and misses {} of the ill.{} \
         How likely is it that you are ill?",
        percent(setup.prevalence),
        some(setup.false_positive_rate),
        some(setup.false_negative_rate),
        if setup.second_test {
            " A second test agrees."
        } else {
            ""
        },
    )
}

/// Before anyone is tested.
fn predict(findings: Findings) -> Option<Prediction> {
    let (setup, screening) = (&findings.setup, findings.setup.screening());
    let exact = screening
        .ill_given_positive()
        .filter(|_| findings.study.runs == 0)?;
    let [ill, well, ..] = screening
        .shares()
        .map(|share| figure(share * setup.population as f64));
    Some(Prediction {
        prompt: format!("Your test is positive. {}", question(setup)),
        key: Key::Number {
            value: exact * 100.0,
            leeway: 5.0,
            allowance: "within 5 points".to_owned(),
            unit: "%".to_owned(),
        },
        why: format!(
            "Of {} people, {ill} are flagged and ill, and {well} are flagged but well.",
            grouped(setup.population)
        ),
        ticks: setup.runs,
    })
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
