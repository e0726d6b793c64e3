//! Tiny filled discs, for crowds of tens of thousands.
//!
//! A software driver spends its time on vertices and triangles when each covers only a few pixels.
//! A speck is one triangle from a plain vertex buffer, where a mark is two.

use bevy::{
    mesh::VertexBufferLayout,
    render::render_resource::{VertexFormat, VertexStepMode},
};
use bevy_egui::egui::Color32;
use bytemuck::{Pod, Zeroable};

use super::{Spot, Stage};
use crate::shell::light_theme::relit_bytes;

/// Above this radius, in points, a speck's triangle wastes more pixels than it saves.
pub const LARGEST_SPECK: f32 = 5.0;

/// Each speck is three equal corners, which the shader moves apart.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    centre: [f32; 3],
    radius: f32,
    colour: [u8; 4],
}

impl Corner {
    pub(super) fn relit(self) -> Self {
        let colour = relit_bytes(self.colour);
        Self { colour, ..self }
    }

    pub(super) fn layout() -> VertexBufferLayout {
        let formats = [VertexFormat::Float32x4, VertexFormat::Unorm8x4];
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats)
    }
}

impl Stage {
    /// A filled disc in the world, over its marks. Cheaper than `disc` up to [`LARGEST_SPECK`].
    #[inline]
    pub fn speck(&mut self, centre: impl Spot, radius: f32, colour: Color32) {
        let corner = Corner {
            centre: centre.in_space().into(),
            radius,
            colour: colour.to_srgba_unmultiplied(),
        };
        self.specks.extend([corner; 3]);
    }
}
