//! A view's normal map, from the levels of its rows.

use pcg_core::math;

use crate::field::lanes::{LANES, Lanes, byte, normalized, update};
use crate::{MapKind, Maps, NormalConvention, Surface, View};

pub(crate) struct Normals {
    view: View,
    gain: f32,
    /// Turns green over, or is 0.
    flip: u32,
    /// The levels of the rows above, at and below the one at hand. Each has a run to spare.
    levels: [Vec<f32>; 3],
    /// The middle row of a view that wraps, with some of each end beyond the other.
    wrapped: Vec<f32>,
    /// Each column's place across its face.
    across: Vec<f32>,
}

fn run(row: &[f32], first: usize) -> &Lanes {
    row[first..].first_chunk().expect("rows have a run to spare")
}

impl Normals {
    /// A row of levels has a pixel beyond each edge that does not wrap.
    pub fn new(surface: &Surface, view: View) -> Self {
        let length = view.width() as usize + 2 + LANES;
        Self {
            view,
            gain: (surface.slope_scale(view) / (2.0 * view.spacing())) as f32,
            flip: if surface.convention == NormalConvention::OpenGl { 0 } else { 255 },
            levels: [(); 3].map(|()| vec![0.0; length]),
            wrapped: Vec::new(),
            across: (0..length).map(|column| view.across(column as i64) as f32).collect(),
        }
    }

    /// Moves down a row, and gives the levels below it to be filled in.
    pub fn next_levels(&mut self) -> &mut [f32] {
        self.levels.rotate_left(1);
        &mut self.levels[2]
    }

    /// Adds the normals of the row at hand.
    pub fn push(&mut self, row: i64, maps: &mut Maps) {
        let (view, gain, flip) = (self.view, self.gain, self.flip);
        let (width, up, [above, middle, below]) =
            (view.width() as usize, view.up(row), &self.levels);
        // Near a pole, pixels crowd together: reach past enough of them to span the same ground.
        let crowding = if view.wraps() { 1.0 / math::cos(up) } else { 1.0 };
        let reach = (crowding as usize).clamp(1, (width / 4).max(1));
        let (padded, margin) = if view.wraps() {
            self.wrapped.clear();
            for part in [width - reach..width, 0..width, 0..reach + LANES] {
                self.wrapped.extend_from_slice(&middle[part]);
            }
            (&self.wrapped, 0)
        } else {
            (middle, 1)
        };
        let chord = math::sin(view.spacing() * reach as f64) / view.spacing();
        let (eastward, v, mut words) = ((crowding / chord) as f32, up as f32, [0; LANES]);
        for first in (0..width).step_by(LANES) {
            let (left, right) = (run(padded, first), run(padded, first + 2 * reach));
            let (top, bottom) = (run(above, first + margin), run(below, first + margin));
            if view.wraps() {
                update!(&mut words, |words, i| {
                    words[i] =
                        normal((right[i] - left[i]) * eastward, top[i] - bottom[i], gain, flip);
                });
            } else {
                let across = run(&self.across, first);
                update!(&mut words, |words, i| {
                    // A face's rows and columns shrink, and stop being square, towards its corners.
                    let (u, squared) = (across[i], 1.0 + across[i] * across[i] + v * v);
                    let (along_u, along_v, lean) =
                        (right[i] - left[i], top[i] - bottom[i], (1.0 + v * v).sqrt());
                    let north = (along_v * lean + along_u * u * v / lean) * squared.sqrt();
                    words[i] = normal(along_u * squared / lean, north, gain, flip);
                });
            }
            maps.push::<3, _>(MapKind::Normal, &words[..LANES.min(width - first)], u32::from);
        }
    }
}

/// The bytes of the normal of ground that rises so much to the east and the north.
#[inline(always)]
fn normal(east: f32, north: f32, gain: f32, flip: u32) -> u32 {
    let [x, y, z] = normalized([-east * gain, -north * gain, 1.0]);
    byte(127.5 + x * 127.5) | (byte(127.5 + y * 127.5) ^ flip) << 8 | byte(127.5 + z * 127.5) << 16
}
