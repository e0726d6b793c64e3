//! The edges of a Wavefront OBJ model: the sides of its faces, and its polylines.

use bevy_math::Vec3;
use itertools::Itertools;
use tobj::LoadError;

use super::{Wireframe, sides};

pub const MOST_EDGES: usize = 500_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ObjError {
    #[error("line {line}: expected {expected}")]
    Malformed { line: usize, expected: &'static str },
    #[error(
        "a face or line uses a vertex, normal or texture coordinate that the file does not have"
    )]
    MissingVertex,
    #[error("a vertex has a coordinate that is not a finite number")]
    NotFinite,
    #[error("there is nothing to draw: an OBJ model needs faces (`f`) or lines (`l`)")]
    Empty,
    #[error("the model has more than {MOST_EDGES} edges or faces, which is the limit")]
    TooLarge,
}

/// Faces are not cut into triangles, so a quad shows no diagonal.
pub fn read(text: &str) -> Result<Wireframe, ObjError> {
    let elements = text.lines().filter(|line| line.starts_with(['f', 'l']));
    if elements.count() > MOST_EDGES {
        return Err(ObjError::TooLarge);
    }
    let text = statements(text).map(as_polygons).join("\n");
    let mut unread = text.as_bytes();
    let options = tobj::LoadOptions::default();
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()));
    let (models, _materials) = loaded
        .map_err(|error| explain(error, text[..text.len() - unread.len()].lines().count()))?;

    let mut lines = Vec::new();
    for tobj::Model { mesh, .. } in &models {
        let vertex = |&index: &u32| Vec3::from_slice(&mesh.positions[3 * index as usize..]);
        let corners = mesh.indices.iter().map(vertex).collect_vec();
        let mut rest = &corners[..];
        // A mesh of nothing but triangles lists no arities.
        let mut arities = mesh.face_arities.iter();
        while let Some(face) = rest.split_off(..arities.next().map_or(3, |&arity| arity as usize)) {
            lines.extend(sides(face));
        }
    }
    let frame = Wireframe::from_lines(lines);
    match frame.edges.len() {
        0 => Err(ObjError::Empty),
        edges if edges > MOST_EDGES => Err(ObjError::TooLarge),
        _ if !frame.points.iter().all(|point| point.is_finite()) => Err(ObjError::NotFinite),
        _ => Ok(frame),
    }
}

/// Drops comments and joins lines that end in a backslash, neither of which `tobj` does in full.
/// Every line break is kept, so that errors name the right line.
fn statements(text: &str) -> impl Iterator<Item = String> {
    let bare = text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim().to_owned());
    bare.coalesce(|line, next| match line.strip_suffix('\\') {
        Some(start) => Ok(format!("\n{start} {next}")),
        None => Err((line, next)),
    })
}

/// `tobj` joins a polyline's end to its start, so make it go out and come back the same way.
fn as_polygons(statement: String) -> String {
    let mut words = statement.split_whitespace();
    if words.next() == Some("l") {
        format!("{statement} {}", words.rev().join(" "))
    } else {
        statement
    }
}

fn explain(error: LoadError, line: usize) -> ObjError {
    let expected = match error {
        LoadError::FaceVertexOutOfBounds
        | LoadError::FaceTexCoordOutOfBounds
        | LoadError::FaceNormalOutOfBounds => {
            return ObjError::MissingVertex;
        }
        LoadError::PositionParseError
        | LoadError::ColorParseError
        | LoadError::ScalingByZeroError => "three numbers after `v`, such as `v 0.5 1 -2`",
        LoadError::NormalParseError => "three numbers after `vn`",
        LoadError::TexcoordParseError => "two numbers after `vt`",
        LoadError::FaceParseError => "the numbers of vertices, counted from 1, such as `f 1 2 3`",
        _ => "a statement of the OBJ format",
    };
    ObjError::Malformed { line, expected }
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
        assert_eq!(edges("f 1 2 9"), Err(ObjError::MissingVertex));
        assert_eq!(edges("v nan 0 0\nf 1 2 5"), Err(ObjError::NotFinite));
        assert_eq!(edges(""), Err(ObjError::Empty));
        assert!(edges("f 0 1 2").is_err() && edges("f -9 1 2").is_err());
    }
}
