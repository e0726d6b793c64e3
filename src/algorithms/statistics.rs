//! The mean of a sample, with its spread and a confidence interval.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Gathers values one at a time, in constant memory, by Welford's method.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub struct Sample {
    count: u64,
    mean: f64,
    /// The sum of squared distances from the mean.
    scatter: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let surprise = value - self.mean;
        self.mean += surprise / self.count as f64;
        self.scatter += surprise * (value - self.mean);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The standard deviation.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.scatter / (self.count - 1) as f64).sqrt())
    }

    /// The 95% confidence interval of the mean, by Student's t.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.interval_with(0.05)
    }

    /// The interval that has this chance of missing the true mean.
    pub fn interval_with(&self, doubt: f64) -> Option<(f64, f64)> {
        let error = self.deviation()? / (self.count as f64).sqrt();
        let t = StudentsT::new(0.0, 1.0, (self.count - 1) as f64)
            .ok()?
            .inverse_cdf(1.0 - doubt / 2.0);
        Some((self.mean - t * error, self.mean + t * error))
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

/// The 95% interval of a proportion, by Wilson's method, which behaves near 0 and 1 too.
pub fn proportion_interval(hits: f64, trials: f64) -> Option<(f64, f64)> {
    const Z: f64 = 1.959_964;
    let middle = (hits + Z * Z / 2.0) / (trials + Z * Z);
    let half = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt() / (trials + Z * Z);
    (trials > 0.0).then_some(((middle - half).max(0.0), (middle + half).min(1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With four degrees of freedom, the tables give t = 2.776.
    #[test]
    fn the_interval_matches_the_tables() {
        let (low, high) = Sample::from_iter([1.0, 2.0, 3.0, 4.0, 5.0])
            .interval()
            .unwrap();
        let half = 2.776 * (2.5_f64 / 5.0).sqrt();
        assert!((low - (3.0 - half)).abs() < 1e-3 && (high - (3.0 + half)).abs() < 1e-3);
        assert_eq!(Sample::from_iter([1.0]).interval(), None);
    }
}
