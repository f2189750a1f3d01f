//! Round features scattered over the sphere with no list of them: craters and cones.
//!
//! Each cell of a 3D grid may hold a ball. Where the planet's surface cuts a ball there is a
//! feature, so a point needs to look in its own cell only.

use pcg_core::{Draw, RandomBits, Seed};

use crate::lanes::{LANES, Lanes, Patches, Triple, ZERO, at, dot, max, min, moved, put, square};
use crate::planet::block::{Block, split, split_coarse};
use crate::planet::lattice::{signed, stir};
use crate::{lanes, update};

/// The least and greatest radius of a ball, in cells.
pub(super) const REACH: [f32; 2] = [0.32, 0.48];

/// One size of feature.
pub(super) struct Spots {
    /// Cells to the radian.
    frequency: f64,
    pub cell_m: f32,
    shift: [f64; 3],
    key: u32,
    /// A cell has a ball if a byte of its hash is less than this.
    chance: u32,
}

/// The feature in one point's cell.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The way from its centre to the point, along the ground.
    pub way: [f32; 3],
    /// The distance from its centre: 1 at its edge, beyond it, and where there is no feature.
    pub distance: f32,
    pub radius_m: f32,
    /// Random bits of its own.
    pub bits: u32,
}

/// The ball in the cell of each point of a block.
pub(super) struct Balls {
    cells: [[u32; LANES]; 3],
    /// The way from its centre to the point, in cells.
    gaps: Triple,
    /// Its radius, or 0 if the point is outside it.
    reaches: Lanes,
    bits: [u32; LANES],
}

impl Balls {
    pub const NONE: Self =
        Self { cells: [[0; LANES]; 3], gaps: [ZERO; 3], reaches: ZERO, bits: [0; LANES] };
}

impl Spots {
    pub fn new(seed: Seed, cell_m: f64, radius_m: f64, chance: f64) -> Self {
        let mut stream = seed.stream();
        let (shift, key) = ([(); 3].map(|()| stream.unit()), stream.next_bits() as u32);
        Self {
            frequency: radius_m / cell_m,
            cell_m: cell_m as f32,
            shift,
            key,
            chance: (chance * 65_536.0) as u32,
        }
    }

    /// A cell's ball: its offset from the cell's centre, its radius or 0, and its random bits.
    #[inline(always)]
    fn ball(&self, [x, y, z]: [u32; 3]) -> ([f32; 3], f32, u32) {
        let plane = stir(
            x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841).rotate_left(16) ^ self.key,
        );
        let bits = stir(plane.wrapping_add(z.wrapping_mul(0xcb1a_b31f)));
        let more = bits.wrapping_mul(0x9e37_79b1) ^ plane;
        let reach = 0.5 * (REACH[0] + REACH[1]) + 0.5 * (REACH[1] - REACH[0]) * signed(bits, 3);
        let room = 0.5 - reach;
        let centre = [signed(bits, 0) * room, signed(bits, 1) * room, signed(bits, 2) * room];
        (centre, if more >> 16 < self.chance { reach } else { 0.0 }, more)
    }

    /// Whether any ball can touch a block. It may say so when none does.
    fn may_touch(&self, block: &Block) -> bool {
        let reach = (block.reach * self.frequency) as f32 + 1e-4;
        if reach > 0.4 {
            return true;
        }
        // Along each axis, the centre's cell and the next one if the block may cross into it.
        let (mut cells, mut offsets, mut counts) = ([[0; 2]; 3], [[0.0; 2]; 3], [1; 3]);
        for axis in 0..3 {
            let [cell, offset] = split(block.centre[axis] * self.frequency + self.shift[axis]);
            let offset = f32::from_bits(offset);
            let step = if offset < 0.0 { -1 } else { 1 };
            cells[axis] = [cell, cell.wrapping_add_signed(step)];
            offsets[axis] = [offset, offset - step as f32];
            counts[axis] += usize::from(offset.abs() + reach > 0.5);
        }
        for x in 0..counts[0] {
            for y in 0..counts[1] {
                for z in 0..counts[2] {
                    let (centre, radius, _) = self.ball([cells[0][x], cells[1][y], cells[2][z]]);
                    let gap = moved([offsets[0][x], offsets[1][y], offsets[2][z]], centre, -1.0);
                    if (radius > 0.0) & (dot(gap, gap) < square(radius + reach)) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Sets `balls`, and gives the patches that have a point in one, if there are any.
    pub fn find(&self, block: &Block, balls: &mut Balls) -> Option<Patches> {
        if !self.may_touch(block) {
            return None;
        }
        if block.is_coarse() {
            let (frequency, shift) = (self.frequency as f32, self.shift.map(|part| part as f32));
            update!(balls, |balls, i| {
                let [x, y, z] = moved(shift, at(&block.unit, i), frequency);
                let ((j, u), (k, v), (l, w)) = (split_coarse(x), split_coarse(y), split_coarse(z));
                self.set_ball(balls, i, [j, k, l], [u, v, w]);
            });
        } else {
            // Two loops, since an `f64` would halve the width of the second's vectors.
            update!(balls, |balls, i| {
                for axis in 0..3 {
                    let [cell, offset] =
                        split(block.exact[axis][i] * self.frequency + self.shift[axis]);
                    (balls.cells[axis][i], balls.gaps[axis][i]) = (cell, f32::from_bits(offset));
                }
            });
            update!(balls, |balls, i| {
                let cell = [balls.cells[0][i], balls.cells[1][i], balls.cells[2][i]];
                self.set_ball(balls, i, cell, at(&balls.gaps, i));
            });
        }
        Some(Patches::of(&balls.reaches)).filter(|patches| !patches.is_empty())
    }

    #[inline(always)]
    fn set_ball(&self, balls: &mut Balls, i: usize, cell: [u32; 3], offset: [f32; 3]) {
        let (centre, reach, bits) = self.ball(cell);
        let gap = moved(offset, centre, -1.0);
        put(&mut balls.gaps, i, gap);
        balls.reaches[i] = if dot(gap, gap) < reach * reach { reach } else { 0.0 };
        balls.bits[i] = bits;
    }

    #[inline(always)]
    pub fn spot(&self, block: &Block, balls: &Balls, i: usize) -> Spot {
        let (gap, reach, bits) = (at(&balls.gaps, i), balls.reaches[i], balls.bits[i]);
        let up = at(&block.unit, i);
        let (rise, whole) = (dot(gap, up), dot(gap, gap));
        // How far the ball's centre is from the curved surface, squared.
        let depth = square(rise - (whole - rise * rise) * (0.5 / self.frequency as f32));
        let room = max(reach * reach - depth, 1e-9);
        let squared = if reach > 0.0 { max(whole - depth, 0.0) / room } else { 1.0 };
        Spot {
            way: moved(gap, up, -rise),
            distance: min(squared, 1.0).sqrt(),
            radius_m: room.sqrt() * self.cell_m,
            bits,
        }
    }
}

impl Spot {
    /// Its random number from 0 to 1.
    #[inline(always)]
    pub fn luck(&self) -> f32 {
        0.5 + 0.5 * signed(self.bits, 0)
    }

    /// A pattern of spokes around it, from -1 to 1.
    #[inline(always)]
    pub fn spokes(&self) -> f32 {
        let (way, phase) = (lanes::normalized(self.way), 3.0 * signed(self.bits, 1));
        lanes::wave(dot(way, [2.3, 1.1, -1.7]) + phase)
            * lanes::wave(dot(way, [-0.9, 2.9, 1.3]) - 1.7 * phase)
    }
}
