//! Which tiles, and which patches of rocks and plants, a viewer needs.

use bevy::math::DVec3;
use bevy::platform::collections::HashSet;
use pcg_core::math;
use pcg_terrain::{Camera, Direction, Face, MAX_ZOOM, Terrain, TileId};

use super::tile::seen_from_above;
use crate::error::Fallible;
use crate::settings::Detail;

/// A new plan is made when the viewer has moved this share of its height over the ground.
const LEASH: f64 = 0.15;
/// The widest that a patch is, in its layer's spacings, so it has at most about 64 objects.
const PATCH_SPACINGS: f64 = 8.0;
/// A layer ends where its largest objects are this many times their size away, and a few pixels wide.
const FARTHEST_SIZES: f64 = 150.0;

/// Something that is made by one job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Tile(TileId),
    /// The objects of one scatter layer, by its index.
    Patch(TileId, usize),
}

#[derive(Default)]
pub(super) struct Plan {
    /// The tiles whose four quarters are wanted too.
    pub split: HashSet<TileId>,
    /// Every tile of the tree, and every patch: coarsest first, and then nearest first.
    pub order: Vec<Piece>,
    pub wanted: HashSet<Piece>,
    pub leash_m: f64,
}

impl Plan {
    pub fn new(terrain: &Terrain, eye_m: DVec3, detail: &Detail) -> Fallible<Self> {
        let radius_m = terrain.radius_m();
        let below = Direction::new(eye_m.normalize_or(DVec3::Y).into())?;
        let mut camera = Camera::new(below, eye_m.length() - radius_m);
        camera.detail = detail.tile_reach;
        camera.max_zoom =
            zoom_for(radius_m, detail.finest_cell_m * f64::from(detail.tile_vertices - 1));

        let seen = seen_from_above(terrain.clone());
        // The whole tree is kept, so that a coarser tile is ready at once when the viewer climbs.
        let mut split = HashSet::new();
        for (leaf, _) in seen.visible_tiles(&camera)? {
            split.extend(std::iter::successors(leaf.parent(), |tile| tile.parent()));
        }
        let quarters = split.iter().filter_map(|tile| tile.children()).flatten();
        let mut order: Vec<Piece> =
            Face::ALL.map(TileId::whole).into_iter().chain(quarters).map(Piece::Tile).collect();

        let clearance_m = (camera.height_m - f64::from(seen.point(below).sample.height_m)).abs();
        for (index, layer) in terrain.scatter_layers().enumerate() {
            let reach_m =
                (detail.prop_reach * layer.spacing_m).min(FARTHEST_SIZES * layer.size_m.max);
            if clearance_m < reach_m {
                let angle = (reach_m * reach_m - clearance_m * clearance_m).sqrt() / radius_m;
                let start = TileId::containing(
                    below,
                    zoom_for(radius_m, PATCH_SPACINGS * layer.spacing_m),
                )?;
                order.extend(
                    tiles_within(start, below, angle)
                        .into_iter()
                        .map(|tile| Piece::Patch(tile, index)),
                );
            }
        }
        order.sort_by_cached_key(|&piece| {
            let (Piece::Tile(tile) | Piece::Patch(tile, _)) = piece;
            // A patch follows the tiles that it stands on.
            let (zoom, is_patch) = (tile.zoom().min(camera.max_zoom), piece != Piece::Tile(tile));
            (zoom, is_patch, below.angle_to(tile.centre()).to_bits(), tile)
        });
        let leash_m = (LEASH * clearance_m).max(detail.finest_cell_m);
        Ok(Self { split, wanted: order.iter().copied().collect(), order, leash_m })
    }
}

/// The shallowest zoom whose tiles are no wider than this. They are widest in the middle of a face.
fn zoom_for(radius_m: f64, width_m: f64) -> u32 {
    ((math::ln(2.0 * radius_m / width_m) / std::f64::consts::LN_2).ceil() as u32).min(MAX_ZOOM)
}

/// A tile, the ring round it, and the others of its zoom whose middles are within an angle of a place.
fn tiles_within(start: TileId, centre: Direction, angle: f64) -> HashSet<TileId> {
    let (mut found, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(tile) = open.pop() {
        let is_near = |next: &TileId| tile == start || centre.angle_to(next.centre()) <= angle;
        open.extend(
            tile.neighbours()
                .into_iter()
                .flatten()
                .filter(|next| is_near(next) && found.insert(*next)),
        );
    }
    found
}
