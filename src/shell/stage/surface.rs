//! Solid things on the stage: one small material, and the sun that lights it.

use bevy::{
    asset::{RenderAssetUsages, load_internal_asset, uuid_handle},
    ecs::system::SystemParam,
    image::ImageSampler,
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
        TextureDimension, TextureFormat,
    },
    shader::ShaderRef,
};
use bevy_egui::egui::Color32;

use super::Stage;
use crate::platform::graphics::SHADOW_CASCADES;
use crate::shell::{frame::Frame, graphics::Quality, theme::bevy_colour};

const SHADER: Handle<Shader> = uuid_handle!("5b0c6e0e-2f0b-4a53-9d0a-6c1f3f6e7a11");
const TOWARDS_SUN: Vec3 = Vec3::new(-0.48, 0.8, 0.36);

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(
        app,
        SHADER,
        "../../../assets/shaders/surface.wgsl",
        Shader::from_wgsl
    );
    app.add_plugins(MaterialPlugin::<Surface>::default());
    if *app.world().resource::<Quality>() == Quality::Full {
        app.add_systems(Startup, spawn_sun)
            .add_systems(Update, cast_shadows_if_lit.in_set(Frame::Present));
    }
}

/// Marks an entity of the view. Props are despawned when a run starts or the demo closes.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct Prop;

/// How a surface takes the light.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// Lit by the sun and the sky; casts and takes shadows.
    Matte,
    /// Matte, with a fine line at every whole unit. Its faces must be square to the axes.
    Ruled,
    /// Exactly its own colour.
    Flat,
    /// Its own colour, seen through by its alpha.
    Glass,
}

impl Finish {
    fn is_lit(self) -> bool {
        matches!(self, Self::Matte | Self::Ruled)
    }
}

/// Makes the components of a solid thing: `commands.spawn(surfaces.prop(model, Finish::Matte))`.
#[derive(SystemParam)]
pub struct Surfaces<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    /// For a view that makes textures of its own.
    pub images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<Surface>>,
    quality: Res<'w, Quality>,
}

/// Clone it to draw the same thing many times at little cost.
pub type Solid = (Mesh3d, MeshMaterial3d<Surface>, Sheen);

/// Carries the finish, so that only lit things cast shadows.
#[derive(Component, Clone, Copy)]
#[require(Prop)]
pub struct Sheen(Finish);

impl Surfaces<'_> {
    /// A `Model`, in its own colours.
    pub fn prop(&mut self, mesh: impl Into<Mesh>, finish: Finish) -> Solid {
        self.tinted(mesh, Color32::WHITE, finish)
    }

    /// Any mesh, with its colours multiplied by `tint`.
    pub fn tinted(&mut self, mesh: impl Into<Mesh>, tint: Color32, finish: Finish) -> Solid {
        self.solid(mesh.into(), tint, finish, None)
    }

    /// A flat picture over `area` of the plane z = 0, and the image whose pixels it shows: sRGB
    /// with alpha, from the top left. It suits more cells than marks could draw.
    pub fn picture(&mut self, area: Rect, pixels: UVec2) -> (Solid, Handle<Image>) {
        let mut image = Image::new_fill(
            Extent3d {
                width: pixels.x,
                height: pixels.y,
                depth_or_array_layers: 1,
            },
            TextureDimension::D2,
            &[0, 0, 0, 255],
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        image.sampler = ImageSampler::nearest();
        let image = self.images.add(image);
        let mesh =
            Mesh::from(Rectangle::from_size(area.size())).translated_by(area.center().extend(0.0));
        (
            self.solid(mesh, Color32::WHITE, Finish::Flat, Some(image.clone())),
            image,
        )
    }

    /// Replaces a picture's pixels, row by row from the top.
    pub fn paint(&mut self, image: &Handle<Image>, pixels: impl IntoIterator<Item = Color32>) {
        if let Some(mut image) = self.images.get_mut(image)
            && let Some(bytes) = &mut image.data
        {
            for (bytes, pixel) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
                *bytes = pixel.to_array();
            }
        }
    }

    fn solid(
        &mut self,
        mesh: Mesh,
        tint: Color32,
        finish: Finish,
        picture: Option<Handle<Image>>,
    ) -> Solid {
        let surface = Surface {
            tint: bevy_colour(tint).into(),
            towards_sun: TOWARDS_SUN.extend(0.0),
            picture,
            finish,
            quality: *self.quality,
        };
        (
            Mesh3d(self.meshes.add(mesh)),
            MeshMaterial3d(self.materials.add(surface)),
            Sheen(finish),
        )
    }
}

/// The material of every [`Prop`].
#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[bind_group_data(Features)]
pub struct Surface {
    #[uniform(0)]
    tint: LinearRgba,
    #[uniform(0)]
    towards_sun: Vec4,
    #[texture(1)]
    #[sampler(2)]
    picture: Option<Handle<Image>>,
    finish: Finish,
    quality: Quality,
}

/// Which parts of the shader a surface needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Features {
    lit: bool,
    shadows: bool,
    ruled: bool,
    picture: bool,
}

impl From<&Surface> for Features {
    fn from(surface: &Surface) -> Self {
        let lit = surface.finish.is_lit();
        Self {
            lit,
            shadows: lit && surface.quality == Quality::Full,
            ruled: surface.finish == Finish::Ruled,
            picture: surface.picture.is_some(),
        }
    }
}

impl Material for Surface {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.finish {
            Finish::Matte | Finish::Ruled | Finish::Flat => AlphaMode::Opaque,
            Finish::Glass => AlphaMode::Blend,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Features {
            lit,
            shadows,
            ruled,
            picture,
        } = key.bind_group_data;
        let features = [
            ("LIT", lit),
            ("SHADOWS", shadows),
            ("RULED", ruled),
            ("PICTURE", picture),
        ];
        for (name, _) in features.into_iter().filter(|&(_, wanted)| wanted) {
            descriptor.vertex.shader_defs.push(name.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(name.into());
            }
        }
        Ok(())
    }
}

fn spawn_sun(mut commands: Commands) {
    commands.spawn((
        DirectionalLight::default(),
        Transform::default().looking_to(-TOWARDS_SUN, Vec3::Y),
        CascadeShadowConfigBuilder {
            num_cascades: SHADOW_CASCADES,
            first_cascade_far_bound: 18.0,
            // A single map over so much would be too coarse to show a ball's shadow.
            maximum_distance: if SHADOW_CASCADES > 1 { 160.0 } else { 60.0 },
            ..default()
        }
        .build(),
    ));
}

/// Shadow maps are drawn only while there is something to throw a shadow on.
fn cast_shadows_if_lit(
    mut commands: Commands,
    new: Query<(Entity, &Sheen), Added<Sheen>>,
    all: Query<&Sheen>,
    stage: Res<Stage>,
    mut sun: Single<&mut DirectionalLight>,
) {
    for (entity, _) in new.iter().filter(|(_, sheen)| !sheen.0.is_lit()) {
        commands.entity(entity).insert(NotShadowCaster);
    }
    let wanted = !stage.lens.is_flat && all.iter().any(|sheen| sheen.0.is_lit());
    if sun.shadow_maps_enabled != wanted {
        sun.shadow_maps_enabled = wanted;
    }
}
