//! The disease test: how likely is a positive result to be right?

mod guess;
mod scale;
mod sim;
mod view;
mod working;

use crate::{algorithms::disease::Screening, lab::prelude::*};

const MOST_RUNS: u64 = 100_000;

pub struct Disease;

impl Demo for Disease {
    const INFO: Info = Info {
        title: "The disease test",
        line: "Is a positive result right?",
        group: Group::Desk,
        length: Length::ToTheEnd,
        keys: &[("Enter", "Give your guess, and start the testing")],
        bundled: bundled!("disease", ["classic", "second-test", "common", "billion"]),
    };
    const TOPICS: &str = "conditional probability, Bayes' theorem, frequency tree, two-way table, false positive, statistics";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, guess::plugin];

    type Setup = DiseaseSetup;
    type State = DiseaseState;
    type Action = DiseaseAction;

    /// However many runs there are, they take about a quarter of a minute.
    fn rate(setup: &DiseaseSetup) -> f64 {
        (setup.runs as f64 / 16.0).max(2.0)
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum DiseaseState {
    #[default]
    Testing,
    Finished,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum DiseaseAction {
    /// The chance, from 0 to 1, that someone who is flagged is ill.
    Guess(f64),
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiseaseSetup {
    /// The share of people who are ill.
    #[reflect(@Section::new("The illness and the test"), @Setting::new("How many are ill").share().logarithmic())]
    pub prevalence: f64,
    /// The share of well people whom the test flags.
    #[reflect(@Setting::new("False alarms").share().logarithmic())]
    pub false_positive_rate: f64,
    /// The share of ill people whom the test misses.
    #[reflect(@Setting::new("Missed cases").share().logarithmic())]
    pub false_negative_rate: f64,
    /// Those flagged are tested again, and stay flagged only if the second test agrees.
    #[reflect(@Setting::new("Test those flagged again"))]
    pub second_test: bool,
    /// The people tested in each run.
    #[reflect(@Section::new("The experiment"), @Setting::new("Population").range(1.0, 1e10).logarithmic())]
    pub population: u64,
    /// How many populations are tested, one each tick.
    #[reflect(@Setting::new("Runs").range(1.0, MOST_RUNS as f64).logarithmic())]
    pub runs: u64,
}

impl Default for DiseaseSetup {
    fn default() -> Self {
        Self {
            prevalence: 0.01,
            false_positive_rate: 0.01,
            false_negative_rate: 0.0,
            second_test: false,
            population: 10_000,
            runs: 200,
        }
    }
}

impl DiseaseSetup {
    fn screening(&self) -> Screening {
        Screening {
            prevalence: self.prevalence,
            false_positive_rate: self.false_positive_rate,
            false_negative_rate: self.false_negative_rate,
            tests: 1 + u32::from(self.second_test),
        }
    }
}
