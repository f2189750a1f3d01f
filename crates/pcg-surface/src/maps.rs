//! Texture maps in memory.

use crate::field::lanes::{vectorized, whole};
use crate::{Image, Pixels};

/// One of a surface's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// The unlit colour, in sRGB.
    Albedo,
    /// The height of the ground or sea bed, spanning
    /// [`Surface::height_range_m`](crate::Surface::height_range_m).
    Height,
    /// Tangent-space normals, with X to the image's right. Seas are flat.
    Normal,
    /// From 0, a mirror, to 255, matt. Linear.
    Roughness,
    /// The light of lava and cities, in sRGB.
    Emission,
    /// The clouds' sRGB colour and their opacity.
    Clouds,
}

impl MapKind {
    /// Every map.
    pub const ALL: &[Self] =
        &[Self::Albedo, Self::Height, Self::Normal, Self::Roughness, Self::Emission, Self::Clouds];

    /// The map's name in lower case, as in its file's name.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["albedo", "height", "normal", "roughness", "emission", "clouds"][self as usize]
    }

    /// The layout of the map's pixels.
    #[must_use]
    pub fn pixels(self) -> Pixels {
        match self {
            Self::Albedo | Self::Normal | Self::Emission => Pixels::Rgb,
            Self::Height => Pixels::Gray16,
            Self::Roughness => Pixels::Gray,
            Self::Clouds => Pixels::Rgba,
        }
    }
}

/// Every map of a [`View`](crate::View), or of some of its rows: 20 bytes a pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    images: Vec<Image>,
    heights_m: Vec<f32>,
}

impl Maps {
    /// One map.
    #[must_use]
    pub fn image(&self, kind: MapKind) -> &Image {
        &self.images[kind as usize]
    }

    /// Each pixel's height in metres, not rounded as the 16-bit map is.
    #[must_use]
    pub fn heights_m(&self) -> &[f32] {
        &self.heights_m
    }

    /// Adds the rows that follow these.
    ///
    /// # Panics
    /// If their widths differ.
    pub fn append(&mut self, below: &Self) {
        assert_eq!(self.images[0].width(), below.images[0].width(), "the rows differ in width");
        for (image, more) in self.images.iter_mut().zip(&below.images) {
            image.bytes.extend_from_slice(&more.bytes);
        }
        self.heights_m.extend_from_slice(&below.heights_m);
    }

    /// The maps of a smooth, matt and cloudless globe that shines with these colours.
    pub(crate) fn of_light(light: &Image) -> Self {
        let count = light.width() as usize * light.height() as usize;
        let image = |&kind: &MapKind| {
            let pixel: &[u8] = match kind {
                MapKind::Albedo | MapKind::Emission => return light.clone(),
                MapKind::Height => &[0, 0],
                MapKind::Normal => &[128, 128, 255],
                MapKind::Roughness => &[255],
                MapKind::Clouds => &[255, 255, 255, 0],
            };
            let mut image = Image::empty(light.width(), 0, kind.pixels());
            image.bytes = pixel.repeat(count);
            image
        };
        Self { images: MapKind::ALL.iter().map(image).collect(), heights_m: vec![0.0; count] }
    }

    /// Maps with no rows yet, and room for some.
    pub(crate) fn empty(width: u32, rows: u32) -> Self {
        let image = |kind: &MapKind| Image::empty(width, rows, kind.pixels());
        Self {
            images: MapKind::ALL.iter().map(image).collect(),
            heights_m: Vec::with_capacity(width as usize * rows as usize),
        }
    }

    /// Adds a pixel to a map for each value. `word` packs its bytes, the first lowest.
    #[inline(never)]
    pub(crate) fn push<const BYTES: usize, T: Copy>(
        &mut self,
        kind: MapKind,
        values: &[T],
        word: impl Fn(T) -> u32,
    ) {
        let bytes = &mut self.images[kind as usize].bytes;
        let start = bytes.len();
        bytes.resize(start + values.len() * BYTES, 0);
        let pixels = bytes[start..].as_chunks_mut::<BYTES>().0;
        vectorized(
            #[inline(always)]
            move || {
                for (pixel, &value) in pixels.iter_mut().zip(values) {
                    let word = word(value);
                    for (at, byte) in pixel.iter_mut().enumerate() {
                        *byte = (word >> (8 * at)) as u8;
                    }
                }
            },
        );
    }

    /// Adds heights that are in units of `unit_m`, as `range` is.
    pub(crate) fn push_heights(
        &mut self,
        heights: &[f32],
        [lowest, highest]: [f32; 2],
        unit_m: f32,
    ) {
        let steps = 65_535.0 / (highest - lowest);
        let word = move |height: f32| whole((height - lowest) * steps).swap_bytes() >> 16;
        self.push::<2, _>(MapKind::Height, heights, word);
        self.heights_m.extend(heights.iter().map(|height| height * unit_m));
    }
}
