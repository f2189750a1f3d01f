//! A sky as a cube map for Bevy's skybox.

use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;
use half::f16;
use pcg_gen::{Sky, SkyPicture, SkyProjection};
use wgpu_types::{Extent3d, TextureFormat, TextureViewDescriptor, TextureViewDimension};

use crate::error::Fallible;
use crate::textures::filtered;

/// The rows that are drawn before other jobs get a turn.
const STRIP_ROWS: usize = 64;

pub(super) async fn draw(sky: &Sky, size: u32) -> Fallible<Image> {
    let picture = SkyPicture::new(sky, SkyProjection::Cube, 4 * size, 0.0)?;
    let mut bytes = Vec::new();
    // Bevy negates Z as it samples, so each face is mirrored in Z, and +Z and -Z change places.
    for face in [0, 1, 2, 3, 5, 4] {
        let mut pixels = Vec::new();
        for top in (0..size).step_by(STRIP_ROWS) {
            pixels.extend(
                picture.rows(face * size + top..face * size + size.min(top + STRIP_ROWS as u32)),
            );
            yield_now().await;
        }
        if matches!(face, 2 | 3) {
            pixels.reverse();
        }
        for &[red, green, blue] in pixels.chunks(size as usize).flat_map(|row| row.iter().rev()) {
            bytes.extend(
                [red, green, blue, 1.0]
                    .map(|light| f16::from_f32(light).to_le_bytes())
                    .as_flattened(),
            );
        }
    }
    let extent = Extent3d { width: size, height: size, depth_or_array_layers: 6 };
    let view = TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() };
    let image = filtered(bytes, extent, TextureFormat::Rgba16Float, ImageAddressMode::ClampToEdge);
    Ok(Image { texture_view_descriptor: Some(view), ..image })
}
