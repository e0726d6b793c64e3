//! Random triangles, and questions on them for the sine rule, the cosine rule and the area rule.

use std::fmt;

use bevy_math::DVec2;
use rand::{Rng, RngExt};
use serde::Serialize;

/// A triangle with a smaller angle than this, in degrees, or a shorter side, is a sliver.
const SMALLEST_ANGLE: f64 = 25.0;
const SHORTEST_SIDE: f64 = 100.0;
/// The corners are picked in a square this wide.
const FIELD: f64 = 500.0;
/// This near a right angle, in degrees, a sine says too little about its angle to ask for it.
const NEAR_RIGHT: f64 = 10.0;

/// Corners are numbered 0 to 2 for A, B and C. A side has the number of the corner opposite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Measure {
    Side(usize),
    Angle(usize),
    Area,
}

impl Measure {
    /// With its unit, to one decimal place.
    pub fn show(self, value: f64) -> String {
        format!(
            "{value:.1}{}",
            if let Self::Angle(_) = self { "°" } else { "" }
        )
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match *self {
            Self::Side(side) => ["a", "b", "c"][side],
            Self::Angle(corner) => ["A", "B", "C"][corner],
            Self::Area => "area",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Triangle(pub [DVec2; 3]);

impl Triangle {
    pub fn random(random: &mut impl Rng) -> Self {
        loop {
            let triangle =
                Self([(); 3].map(|()| DVec2::new(random.random(), random.random()) * FIELD));
            let is_stout = |n| {
                triangle.measure(Measure::Angle(n)) >= SMALLEST_ANGLE
                    && triangle.measure(Measure::Side(n)) >= SHORTEST_SIDE
            };
            if (0..3).all(is_stout) {
                return triangle;
            }
        }
    }

    /// From the corners' coordinates, with none of the three rules. Angles are in degrees.
    pub fn measure(&self, measure: Measure) -> f64 {
        let arms = |corner: usize| [1, 2].map(|step| self.0[(corner + step) % 3] - self.0[corner]);
        match measure {
            Measure::Side(side) => arms(side)[0].distance(arms(side)[1]),
            Measure::Angle(corner) => {
                let [one, other] = arms(corner);
                libm::atan2(one.perp_dot(other).abs(), one.dot(other)).to_degrees()
            }
            Measure::Area => arms(0)[0].perp_dot(arms(0)[1]).abs() / 2.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Rule {
    Sine,
    Cosine,
    Area,
}

impl Rule {
    pub const ALL: [Self; 3] = [Self::Sine, Self::Cosine, Self::Area];
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Question {
    pub rule: Rule,
    /// Rounded as they are shown.
    pub given: [(Measure, f64); 3],
    pub wanted: Measure,
    /// Where two angles would fit: "acute" or "obtuse".
    pub meant: Option<&'static str>,
    /// What the rounded figures give.
    pub answer: f64,
    pub working: [String; 2],
}

fn sin(degrees: f64) -> f64 {
    libm::sin(degrees.to_radians())
}

pub fn area(side: f64, other: f64, between: f64) -> f64 {
    side * other * sin(between) / 2.0
}

impl Question {
    pub fn ask(triangle: &Triangle, rule: Rule, random: &mut impl Rng) -> Self {
        let (first, is_reversed) = (
            random.random_range(0..3_u32) as usize,
            random.random::<bool>(),
        );
        // The formulas below use x, y and z for the sides, and p, q and r for the angles opposite.
        let [x, y, z] = [0, 1, 2].map(|step| Measure::Side((first + step) % 3));
        let [p, q, r] = [0, 1, 2].map(|step| Measure::Angle((first + step) % 3));
        let shown = |measure| (triangle.measure(measure) * 10.0).round() / 10.0;
        let [xs, ys, zs, ps, qs, rs, areas] = [x, y, z, p, q, r, Measure::Area].map(shown);

        let mut meant = None;
        let (given, wanted, answer, working) = match (rule, is_reversed) {
            (Rule::Sine, true) if (qs - 90.0).abs() > NEAR_RIGHT => {
                let acute = libm::asin(ys * sin(ps) / xs).to_degrees();
                // Opposite the longer of the two sides, an angle and its supplement both fit.
                meant = (ys > xs).then_some(if qs > 90.0 { "obtuse" } else { "acute" });
                let (answer, flip) = if qs > 90.0 {
                    (180.0 - acute, "180° − ")
                } else {
                    (acute, "")
                };
                let working = [
                    format!("sin {q} / {y} = sin {p} / {x}"),
                    format!("{q} = {flip}sin⁻¹({ys} × sin {ps}° / {xs})"),
                ];
                ([x, y, p], q, answer, working)
            }
            (Rule::Sine, _) => {
                let working = [
                    format!("{y} / sin {q} = {x} / sin {p}"),
                    format!("{y} = {xs} × sin {qs}° / sin {ps}°"),
                ];
                ([x, p, q], y, xs * sin(qs) / sin(ps), working)
            }
            (Rule::Cosine, false) => {
                let working = [
                    format!("{z}² = {x}² + {y}² − 2{x}{y} cos {r}"),
                    format!("{z} = √({xs}² + {ys}² − 2 × {xs} × {ys} × cos {rs}°)"),
                ];
                (
                    [x, y, r],
                    z,
                    (xs * xs + ys * ys - 2.0 * xs * ys * libm::cos(rs.to_radians())).sqrt(),
                    working,
                )
            }
            (Rule::Cosine, true) => {
                let working = [
                    format!("cos {r} = ({x}² + {y}² − {z}²) / 2{x}{y}"),
                    format!("{r} = cos⁻¹(({xs}² + {ys}² − {zs}²) / (2 × {xs} × {ys}))"),
                ];
                (
                    [x, y, z],
                    r,
                    libm::acos((xs * xs + ys * ys - zs * zs) / (2.0 * xs * ys)).to_degrees(),
                    working,
                )
            }
            (Rule::Area, false) => {
                let working = [
                    format!("area = ½ {x}{y} sin {r}"),
                    format!("area = ½ × {xs} × {ys} × sin {rs}°"),
                ];
                ([x, y, r], Measure::Area, area(xs, ys, rs), working)
            }
            (Rule::Area, true) => {
                let working = [
                    format!("area = ½ {x}{y} sin {r}"),
                    format!("{y} = 2 × {areas} / ({xs} × sin {rs}°)"),
                ];
                ([Measure::Area, x, r], y, areas / area(xs, 1.0, rs), working)
            }
        };
        Self {
            rule,
            given: given.map(|measure| (measure, shown(measure))),
            wanted,
            meant,
            answer,
            working,
        }
    }

    /// The answer to one decimal place is always right, however strict the tolerance.
    pub fn leeway(&self, tolerance: f64) -> f64 {
        (self.answer * tolerance).max(0.05 + 1e-9)
    }

    /// The rule, and then the rule with the figures in it.
    pub fn worked(&self) -> [String; 2] {
        let ([formula, figures], answer) = (&self.working, self.wanted.show(self.answer));
        [
            format!("{:?} rule:  {formula}", self.rule),
            format!("{figures} =\u{a0}{answer}"),
        ]
    }

    /// Whether what was typed is within a share of the answer. `None` if it is not a number.
    pub fn mark(&self, typed: &str, tolerance: f64) -> Option<bool> {
        let leeway = self.leeway(tolerance);
        let readings = readings(typed);
        (!readings.is_empty()).then(|| {
            readings
                .iter()
                .any(|value| (value - self.answer).abs() <= leeway)
        })
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |measure| match measure {
            Measure::Side(_) => format!("side {measure}"),
            Measure::Angle(_) => format!("angle {measure}"),
            Measure::Area => "the area".to_owned(),
        };
        let [one, two, three] = self
            .given
            .map(|(measure, value)| format!("{} is {}", name(measure), measure.show(value)));
        let which = self
            .meant
            .map(|meant| format!(", which is {meant}"))
            .unwrap_or_default();
        write!(
            f,
            "In triangle ABC, {one}, {two} and {three}. Find {}{which}.",
            name(self.wanted)
        )
    }
}

/// Each number that the text could mean: "43,480" is two, since a comma may group thousands.
fn readings(typed: &str) -> Vec<f64> {
    let text: String = typed
        .chars()
        .filter(|letter| !letter.is_whitespace() && !"°º".contains(*letter))
        .collect();
    let read = |(grouping, point): (char, char)| {
        let (whole, fraction) = text.split_once(point).unwrap_or((&text, ""));
        let is_grouped_well = whole.split(grouping).skip(1).all(|group| group.len() == 3);
        let number = format!("{}.{fraction}", whole.replace(grouping, ""));
        let is_plain = number
            .trim_start_matches(['-', '+'])
            .chars()
            .all(|letter| letter.is_ascii_digit() || letter == '.');
        number.parse().ok().filter(|_| is_grouped_well && is_plain)
    };
    [(',', '.'), ('.', ',')]
        .into_iter()
        .filter_map(read)
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn questions() -> impl Iterator<Item = (Triangle, Question)> {
        (0..6000).map(|seed| {
            let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            let triangle = Triangle::random(random);
            (
                triangle,
                Question::ask(&triangle, Rule::ALL[seed as usize % 3], random),
            )
        })
    }

    #[test]
    fn the_known_area() {
        assert_eq!(Measure::Area.show(area(446.3, 195.4, 94.3)), "43480.8");
    }

    /// Rounding the given figures moves the answer a little, and no more.
    #[test]
    fn every_answer_agrees_with_the_coordinates() {
        for (triangle, question) in questions() {
            assert!(
                (question.answer / triangle.measure(question.wanted) - 1.0).abs() < 0.015,
                "{question:?}"
            );
            assert!(
                question
                    .given
                    .iter()
                    .all(|&(measure, _)| measure != question.wanted)
            );
            assert_eq!(
                question.mark(&question.wanted.show(question.answer), 0.0),
                Some(true)
            );
        }
    }

    #[test]
    fn the_ambiguous_case_always_says_which_angle() {
        let mut ambiguous = 0;
        for (_, question) in questions()
            .filter(|(_, q)| q.rule == Rule::Sine && matches!(q.wanted, Measure::Angle(_)))
        {
            let supplement_fits = question.given[2].1 + (180.0 - question.answer) < 179.9;
            assert!(
                !supplement_fits
                    || question.meant
                        == Some(if question.answer > 90.0 {
                            "obtuse"
                        } else {
                            "acute"
                        })
            );
            ambiguous += u32::from(supplement_fits);
        }
        assert!(ambiguous > 100);
    }

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let question = Question {
            answer: 43_480.8,
            ..questions().next().unwrap().1
        };
        for typed in [
            "43480.8",
            "43480,8",
            " 43 480,8° ",
            "43,480.8",
            "43.480,8",
            "43,481",
        ] {
            assert_eq!(question.mark(typed, 0.001), Some(true), "{typed}");
        }
        assert_eq!(question.mark("434,8", 0.001), Some(false));
        for typed in ["", "dunno", "NaN", "inf", "1,2,3", "."] {
            assert_eq!(question.mark(typed, 0.001), None, "{typed}");
        }
    }
}
