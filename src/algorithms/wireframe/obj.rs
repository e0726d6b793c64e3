//! The edges of a Wavefront OBJ model: the sides of its faces, and its polylines.

use std::borrow::Cow;

use bevy_math::DVec3;
use itertools::Itertools;

use super::Wireframe;
use crate::algorithms::typed::excerpt;

pub const MOST_MEGABYTES: u64 = 256;
pub const MOST_EDGES: usize = 500_000;
const MOST_VERTICES: usize = 10_000_000;
/// Before those that faces share are counted once.
const MOST_SIDES: usize = 8 * MOST_EDGES;
/// A model that is this many of its own lengths from the origin is brought there.
const FAR: f64 = 16.0;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ObjError {
    #[error("line {line}: expected {expected}, but found “{found}”")]
    Malformed {
        line: usize,
        expected: &'static str,
        found: String,
    },
    #[error("line {line}: there is no vertex {number}")]
    MissingVertex { line: usize, number: i64 },
    #[error("a vertex has a coordinate that is not a finite number")]
    NotFinite,
    #[error("there is nothing to draw: an OBJ model needs faces (`f`) or lines (`l`)")]
    Empty,
    #[error("the model has more than 500,000 edges or faces, which is the limit")]
    TooLarge,
    #[error("the model has more than 10,000,000 vertices, which is the limit")]
    TooManyVertices,
}

#[derive(Default)]
struct Model {
    vertices: Vec<DVec3>,
    /// Counted from 0. A face may come before its vertices.
    sides: Vec<[u32; 2]>,
    elements: usize,
    /// The highest vertex that is used, counted from 1, and the line that first uses it.
    highest: (i64, usize),
}

/// Faces are not cut into triangles, so a quad shows no diagonal. Only `v`, `f` and `l` are read,
/// so nothing else can be a mistake.
pub fn read(text: &str) -> Result<Wireframe, ObjError> {
    let mut model = Model::default();
    let mut lines = text.lines().zip(1..);
    while let Some((first, line)) = lines.next() {
        let Some((keyword, rest)) = first.trim_start().split_once(char::is_whitespace) else {
            continue;
        };
        let mut statement = Cow::from("");
        if let "v" | "V" | "f" | "F" | "l" | "L" = keyword {
            statement = uncommented(rest).into();
        }
        while statement.ends_with('\\') {
            let next = lines.next().map_or("", |(next, _)| uncommented(next));
            statement.to_mut().pop();
            statement.to_mut().extend([" ", next]);
        }
        match keyword {
            "v" | "V" => model.add_vertex(&statement, line)?,
            "f" | "F" => model.add_chain(&statement, line, true)?,
            "l" | "L" => model.add_chain(&statement, line, false)?,
            _ => {}
        }
    }
    model.wireframe()
}

fn uncommented(line: &str) -> &str {
    line.split_once('#')
        .map_or(line, |(before, _)| before)
        .trim()
}

/// Some programs write a decimal comma, as their country does.
fn number(word: &str) -> Option<f64> {
    let with_comma = || word.trim_end_matches(',').replace(',', ".").parse().ok();
    word.parse().ok().or_else(with_comma)
}

impl Model {
    fn add_vertex(&mut self, statement: &str, line: usize) -> Result<(), ObjError> {
        let mut numbers = statement.split_whitespace().map(number);
        let Some([Some(x), Some(y), Some(z)]) = numbers.next_array() else {
            return Err(ObjError::Malformed {
                line,
                expected: "three numbers after `v`, such as `v 0.5 1 -2`",
                found: excerpt(statement),
            });
        };
        // One more number is a weight, and several are a colour.
        let weight = numbers
            .exactly_one()
            .ok()
            .flatten()
            .filter(|&weight| weight != 0.0);
        self.vertices
            .push(DVec3::new(x, y, z) / weight.unwrap_or(1.0));
        match self.vertices.len() > MOST_VERTICES {
            true => Err(ObjError::TooManyVertices),
            false => Ok(()),
        }
    }

    fn add_chain(&mut self, statement: &str, line: usize, is_closed: bool) -> Result<(), ObjError> {
        self.elements += 1;
        let mut ends = None;
        for word in statement.split_whitespace() {
            let corner = self.corner(word, line)?;
            let [first, previous] = ends.unwrap_or([corner; 2]);
            ends = Some([first, corner]);
            self.add_side([previous, corner])?;
        }
        match ends.filter(|_| is_closed) {
            Some([first, last]) => self.add_side([last, first]),
            None => Ok(()),
        }
    }

    fn add_side(&mut self, [from, to]: [u32; 2]) -> Result<(), ObjError> {
        self.sides.extend((from != to).then_some([from, to]));
        match self.sides.len() > MOST_SIDES || self.elements > MOST_EDGES {
            true => Err(ObjError::TooLarge),
            false => Ok(()),
        }
    }

    /// A negative number counts back from the latest vertex.
    fn corner(&mut self, word: &str, line: usize) -> Result<u32, ObjError> {
        let vertex = word.split_once('/').map_or(word, |(vertex, _)| vertex);
        let number: i64 = vertex.parse().map_err(|_| ObjError::Malformed {
            line,
            expected: "the numbers of vertices, counted from 1, such as `f 1 2 3`",
            found: excerpt(word),
        })?;
        if number > self.highest.0 {
            self.highest = (number, line);
        }
        let index = if number < 0 {
            self.vertices.len() as i64 + number
        } else {
            number - 1
        };
        u32::try_from(index).map_err(|_| ObjError::MissingVertex { line, number })
    }

    fn wireframe(&self) -> Result<Wireframe, ObjError> {
        let (number, line) = self.highest;
        if number > self.vertices.len() as i64 {
            return Err(ObjError::MissingVertex { line, number });
        }
        let lines = self
            .sides
            .iter()
            .map(|side| side.map(|end| self.vertices[end as usize]));
        let (low, high) = lines.clone().flatten().fold(
            (DVec3::INFINITY, DVec3::NEG_INFINITY),
            |(low, high), point| (low.min(point), high.max(point)),
        );
        // A surveyor's coordinates have too many digits for an `f32` to tell them apart.
        let is_far = low.abs().max_element() > FAR * (high - low).max_element();
        let origin = if is_far { low } else { DVec3::ZERO };
        let frame =
            Wireframe::from_lines(lines.map(|ends| ends.map(|end| (end - origin).as_vec3())));
        match frame.edges.len() {
            0 => Err(ObjError::Empty),
            edges if edges > MOST_EDGES => Err(ObjError::TooLarge),
            _ if !frame.points.iter().all(|point| point.is_finite()) => Err(ObjError::NotFinite),
            _ => Ok(frame),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

    fn edges(statements: &str) -> Result<usize, ObjError> {
        read(&format!("{SQUARE}{statements}")).map(|frame| frame.edges.len())
    }

    #[test]
    fn a_quad_has_no_diagonal_and_a_shared_edge_counts_once() {
        assert_eq!(edges("f 1 2 3 4"), Ok(4));
        assert_eq!(edges("f -4 -3 -2 -1"), Ok(4));
        assert_eq!(edges("f 1 2 3\ng other\nf 1 3 4"), Ok(5));
    }

    #[test]
    fn a_polyline_stays_open() {
        assert_eq!(edges("l 1 2 3 4"), Ok(3));
        assert_eq!(edges("l 1 2\nf 2 3 4"), Ok(4));
    }

    #[test]
    fn comments_blank_lines_and_missing_materials_change_nothing() {
        assert_eq!(
            edges("\r\nmtllib gone.mtl\r\nusemtl gone\r\nf\t1 2 3 4 # the front\r\n"),
            Ok(4)
        );
    }

    #[test]
    fn a_comment_may_have_a_line_to_itself() {
        assert_eq!(edges("# top\nf 1 2 3\nf 1 3 4"), Ok(5));
    }

    #[test]
    fn a_backslash_continues_a_statement_but_not_a_comment() {
        assert_eq!(edges("# C:\\models\\\nf 1 2 \\\n3 4"), Ok(4));
        assert!(matches!(
            edges("f 1 2 \\\n3 4\nf x"),
            Err(ObjError::Malformed { line: 7, .. })
        ));
    }

    #[test]
    fn a_mistake_is_named() {
        assert!(matches!(
            edges("v 1 two 3\nf 1 2 3"),
            Err(ObjError::Malformed { line: 5, .. })
        ));
        assert!(matches!(
            edges("\nf 1 2 x"),
            Err(ObjError::Malformed { line: 6, .. })
        ));
        assert_eq!(
            edges("f 1 2 9"),
            Err(ObjError::MissingVertex { line: 5, number: 9 })
        );
        assert_eq!(edges("v nan 0 0\nf 1 2 5"), Err(ObjError::NotFinite));
        assert_eq!(edges(""), Err(ObjError::Empty));
        assert!(edges("f 0 1 2").is_err() && edges("f -9 1 2").is_err());
    }
}
