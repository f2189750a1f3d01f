//! Maps as images that Bevy can filter.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use half::f16;
use pcg_surface::{MapKind, Maps, Pixels};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

const ANISOTROPY: u16 = 8;

/// One of the equirectangular maps of a surface, with mipmaps, ready for a [`globe_mesh`](crate::globe_mesh).
///
/// It wraps from east to west, and not over the poles. Roughness is in every colour, so it suits
/// a material's `metallic_roughness_texture` if `metallic` is 0. Height is [`height_image`].
#[must_use]
pub fn map_image(maps: &Maps, kind: MapKind) -> Image {
    let format = match kind {
        MapKind::Height => return height_image(maps),
        MapKind::Normal | MapKind::Roughness => TextureFormat::Rgba8Unorm,
        _ => TextureFormat::Rgba8UnormSrgb,
    };
    let map = maps.image(kind);
    mipmapped(rgba(map), map.width(), format, ImageAddressMode::Repeat)
}

/// The height map, from 0 to 1 over the surface's `height_range_m`, as `R16Float`.
///
/// Bevy loads a 16-bit PNG as `R16Uint`, which no sampler can filter. These have 11 bits of
/// precision; [`Maps::heights_m`] has the rest.
#[must_use]
pub fn height_image(maps: &Maps) -> Image {
    let map = maps.image(MapKind::Height);
    let share = |&pixel: &[u8; 2]| f16::from_f32(f32::from(u16::from_be_bytes(pixel)) / 65_535.0);
    let bytes = map.bytes().as_chunks().0.iter().flat_map(|pixel| share(pixel).to_le_bytes());
    let size = Extent3d { width: map.width(), height: map.height(), depth_or_array_layers: 1 };
    filtered(bytes.collect(), size, TextureFormat::R16Float, ImageAddressMode::Repeat)
}

pub(crate) fn rgba(image: &pcg_surface::Image) -> Vec<[u8; 4]> {
    let bytes = image.bytes();
    match image.pixels() {
        Pixels::Rgba => bytes.as_chunks().0.to_vec(),
        Pixels::Rgb => bytes.as_chunks().0.iter().copied().map(opaque).collect(),
        gray => bytes.iter().step_by(gray.size()).map(|&level| opaque([level; 3])).collect(),
    }
}

pub(crate) fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

/// Bevy makes no mipmaps of its own, and without them distant ground sparkles.
pub(crate) fn mipmapped<const CHANNELS: usize>(
    mut pixels: Vec<[u8; CHANNELS]>,
    width: u32,
    format: TextureFormat,
    across: ImageAddressMode,
) -> Image {
    let size = Extent3d { width, height: pixels.len() as u32 / width, depth_or_array_layers: 1 };
    let (mut start, mut width, mut height) = (0, width as usize, size.height as usize);
    let levels = size.max_mips(TextureDimension::D2);
    pixels.reserve_exact(pixels.len() / 3 + width);
    for _ in 1..levels {
        let (end, half_width, half_height) =
            (pixels.len(), (width / 2).max(1), (height / 2).max(1));
        for at in 0..half_width * half_height {
            let (left, top) = (2 * (at % half_width), 2 * (at / half_width));
            let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
            let [a, b] = [pixels[start + top * width + left], pixels[start + top * width + right]];
            let [c, d] =
                [pixels[start + bottom * width + left], pixels[start + bottom * width + right]];
            let mean = |at: usize| {
                ((2 + a[at] as u16 + b[at] as u16 + c[at] as u16 + d[at] as u16) / 4) as u8
            };
            pixels.push(std::array::from_fn(mean));
        }
        (start, width, height) = (end, half_width, half_height);
    }
    let mut image = filtered(pixels.into_flattened(), size, format, across);
    image.texture_descriptor.mip_level_count = levels;
    image
}

/// Its bytes move to the GPU, and are not copied on the main thread.
pub(crate) fn filtered(
    bytes: Vec<u8>,
    size: Extent3d,
    format: TextureFormat,
    across: ImageAddressMode,
) -> Image {
    let sampler = ImageSamplerDescriptor {
        address_mode_u: across,
        anisotropy_clamp: ANISOTROPY,
        ..ImageSamplerDescriptor::linear()
    };
    let empty =
        Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    Image { data: Some(bytes), sampler: ImageSampler::Descriptor(sampler), ..empty }
}
