//! Builds one coloured mesh out of many shapes, so that scenery costs one draw.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_egui::egui::Color32;

use crate::shell::theme::bevy_colour;

/// A mesh put together from coloured solids.
#[derive(Debug, Clone, Default)]
pub struct Model {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Model {
    /// Adds any mesh of triangles, such as one of Bevy's shapes.
    pub fn add(&mut self, shape: impl Into<Mesh>, pose: Transform, colour: Color32) -> &mut Self {
        let mesh = shape.into().transformed_by(pose);
        let read = |attribute| {
            mesh.attribute(attribute)
                .and_then(|values| values.as_float3())
        };
        let positions = read(Mesh::ATTRIBUTE_POSITION).unwrap_or_default();
        let first = self.positions.len() as u32;
        match mesh.indices() {
            Some(indices) => self
                .indices
                .extend(indices.iter().map(|index| first + index as u32)),
            None => self.indices.extend(first..first + positions.len() as u32),
        }
        self.positions.extend(positions);
        self.normals
            .extend(read(Mesh::ATTRIBUTE_NORMAL).unwrap_or_default());
        self.normals.resize(self.positions.len(), Vec3::Y.into());
        self.colours.resize(self.positions.len(), linear(colour));
        self
    }

    /// A box, by two opposite corners.
    pub fn cuboid(&mut self, from: Vec3, to: Vec3, colour: Color32) -> &mut Self {
        let pose = Transform::from_translation(from.midpoint(to));
        self.add(Cuboid::from_corners(from, to), pose, colour)
    }

    /// Adds a sphere.
    pub fn ball(&mut self, centre: Vec3, radius: f32, colour: Color32) -> &mut Self {
        self.add(
            Sphere::new(radius).mesh().uv(12, 6),
            Transform::from_translation(centre),
            colour,
        )
    }

    /// A rod with round ends.
    pub fn limb(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Color32) -> &mut Self {
        let capsule = Capsule3d::new(radius, from.distance(to))
            .mesh()
            .longitudes(8)
            .latitudes(4);
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.add(
            capsule,
            Transform::from_translation(from.midpoint(to)).with_rotation(turn),
            colour,
        )
    }

    /// A flat, convex face with a colour at each corner, anticlockwise as seen from the front.
    pub fn shaded_face(&mut self, corners: &[(Vec3, Color32)]) -> &mut Self {
        let first = self.positions.len() as u32;
        let [(a, _), (b, _), (c, _), ..] = *corners else {
            return self;
        };
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        for &(corner, colour) in corners {
            self.positions.push(corner.into());
            self.normals.push(normal.into());
            self.colours.push(linear(colour));
        }
        let fan = (first + 2..self.positions.len() as u32).flat_map(|last| [first, last - 1, last]);
        self.indices.extend(fan);
        self
    }

    /// A flat, convex face, anticlockwise as seen from the front.
    pub fn face<const N: usize>(&mut self, corners: [Vec3; N], colour: Color32) -> &mut Self {
        self.shaded_face(&corners.map(|corner| (corner, colour)))
    }

    /// A level rectangle at height `y`, over these x and z.
    pub fn floor(&mut self, area: Rect, y: f32, colour: Color32) -> &mut Self {
        let Rect { min, max } = area;
        let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)];
        self.face(
            corners.map(|corner| Vec3::new(corner.x, y, corner.y)),
            colour,
        )
    }

    /// A dome round the origin, seen from inside. It wants a flat finish.
    pub fn sky(radius: f32, horizon: Color32, zenith: Color32) -> Self {
        const SIDES: u32 = 16;
        // Degrees above the horizon, and how much of the zenith's colour is there.
        const BANDS: [(f32, f32); 6] = [
            (-2.0, 0.0),
            (4.0, 0.2),
            (12.0, 0.55),
            (25.0, 0.85),
            (50.0, 1.0),
            (90.0, 1.0),
        ];
        let corner = |side: u32, (degrees, share): (f32, f32)| {
            let yaw = std::f32::consts::TAU * (side % SIDES) as f32 / SIDES as f32;
            let turn = Quat::from_euler(EulerRot::YXZ, yaw, degrees.to_radians(), 0.0);
            (
                turn * Vec3::NEG_Z * radius,
                horizon.lerp_to_gamma(zenith, share),
            )
        };
        let mut dome = Self::default();
        for side in 0..SIDES {
            for &[low, high] in BANDS.array_windows() {
                let face = [(side + 1, low), (side, low), (side, high), (side + 1, high)];
                dome.shaded_face(&face.map(|(side, band)| corner(side, band)));
            }
        }
        dome
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }
}

impl From<Model> for Mesh {
    fn from(model: Model) -> Self {
        Self::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Self::ATTRIBUTE_POSITION, model.positions)
        .with_inserted_attribute(Self::ATTRIBUTE_NORMAL, model.normals)
        .with_inserted_attribute(Self::ATTRIBUTE_COLOR, model.colours)
        .with_inserted_indices(Indices::U32(model.indices))
    }
}

/// Ends a chain of additions, and leaves the model empty.
impl From<&mut Model> for Mesh {
    fn from(model: &mut Model) -> Self {
        std::mem::take(model).into()
    }
}

fn linear(colour: Color32) -> [f32; 4] {
    bevy_colour(colour).to_linear().to_f32_array()
}
