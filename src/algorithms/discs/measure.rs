//! What can be measured of many discs: energy, momentum and the spread of their speeds.

use bevy_math::DVec2;

use super::{Arena, Disc};

/// The most masses that the Maxwell–Boltzmann curve is averaged over.
const MASS_SAMPLES: usize = 256;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Totals {
    pub kinetic_energy: f64,
    /// Zero for a disc that lies in the corner, or against the wall, towards which it is pulled.
    pub potential_energy: f64,
    pub momentum: DVec2,
}

impl Totals {
    pub fn of(discs: impl Iterator<Item = Disc>, arena: &Arena) -> Self {
        discs.fold(Self::default(), |mut totals, disc| {
            let momentum = disc.mass * disc.velocity;
            totals.momentum += momentum.as_dvec2();
            totals.kinetic_energy += f64::from(0.5 * momentum.dot(disc.velocity));
            // On each axis only the drop to the wall that the disc falls towards is positive.
            let weight = disc.mass * (arena.gravity + disc.pull);
            let to_low = weight * (disc.radius - disc.position);
            let to_high = weight * (arena.size - disc.radius - disc.position);
            totals.potential_energy += f64::from(to_low.max(to_high).element_sum());
            totals
        })
    }

    pub fn energy(&self) -> f64 {
        self.kinetic_energy + self.potential_energy
    }
}

/// A histogram of speeds, beside what a gas of the same discs and energy settles to.
#[derive(Debug, Clone, PartialEq)]
pub struct Speeds {
    pub bin_width: f64,
    /// The share of the discs in each bin. The few that are faster than the last are left out.
    pub measured: Vec<f64>,
    /// The share that the Maxwell–Boltzmann distribution gives each bin.
    pub expected: Vec<f64>,
}

impl Speeds {
    /// Nothing, if no disc is moving.
    pub fn of<'a>(discs: impl Iterator<Item = &'a Disc> + Clone, bins: usize) -> Option<Self> {
        let (mut count, mut energy, mut lightness) = (0, 0.0, 0.0);
        for disc in discs.clone() {
            count += 1;
            energy += f64::from(0.5 * disc.mass * disc.velocity.length_squared());
            lightness += f64::from(disc.mass.recip());
        }
        if energy <= 0.0 {
            return None;
        }
        // With two degrees of freedom, the mean kinetic energy is kT itself.
        let kt = energy / count as f64;
        let settled_rms_speed = (2.0 * kt * lightness / count as f64).sqrt();
        let bin_width = 3.0 * settled_rms_speed / bins as f64;

        let mut measured = vec![0.0; bins];
        for disc in discs.clone() {
            if let Some(share) =
                measured.get_mut((f64::from(disc.velocity.length()) / bin_width) as usize)
            {
                *share += 1.0 / count as f64;
            }
        }

        let sample = discs.step_by(usize::div_ceil(count, MASS_SAMPLES));
        let masses: Vec<f64> = sample.map(|disc| disc.mass.into()).collect();
        let faster_than = |bin: usize| {
            let speed = bin as f64 * bin_width;
            let shares = masses
                .iter()
                .map(|mass| libm::exp(-0.5 * mass * speed * speed / kt));
            shares.sum::<f64>() / masses.len() as f64
        };
        let expected = (0..bins)
            .map(|bin| faster_than(bin) - faster_than(bin + 1))
            .collect();
        Some(Self {
            bin_width,
            measured,
            expected,
        })
    }
}
