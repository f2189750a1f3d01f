//! What a mesh should look like, apart from any renderer.

use bevy::prelude::*;

/// The maps and numbers of a mesh that the plugin has spawned.
///
/// The `render` feature turns it into a material. Without that feature, a game can make its own.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub enum Look {
    /// A planet's globe, or a tile of its ground.
    Surface {
        /// The unlit colour.
        albedo: Handle<Image>,
        /// Tangent-space normals. A tile's have only X and Y.
        normal: Handle<Image>,
        /// Roughness, in green.
        roughness: Handle<Image>,
        /// The light of lava and cities, if there is any.
        emission: Option<Handle<Image>>,
    },
    /// A shell of cloud.
    Clouds {
        /// Colour and opacity.
        map: Handle<Image>,
        /// From 1 in orbit to 0 as the viewer comes down.
        opacity: f32,
    },
    /// A planet's rings, or a black hole's disc.
    Rings {
        /// Colour and opacity, from the inner edge to the outer.
        map: Handle<Image>,
        /// Whether they give their own light.
        is_glowing: bool,
    },
    /// A sun's globe.
    Sun {
        /// Its light as seen from straight above.
        map: Handle<Image>,
        /// The two coefficients of [`pcg_surface::StarShading::limb_darkening`], in red, green and blue.
        limb_darkening: [Vec3; 2],
        /// The globe's radius.
        radius_m: f32,
    },
    /// Points of light, as four vertices each, whose UVs are the corners from -1 to 1.
    ///
    /// The transform gives each point's offset from the viewer in light years. Its colour's alpha
    /// is its flux at one light year, where a star of magnitude 0 has 1.
    Points {
        /// The luminance of white.
        nits: f32,
        /// The position of a point that is not to be drawn, because its system is.
        left_out: Option<Vec3>,
    },
}
