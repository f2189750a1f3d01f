//! The maps agree with each other, with the points, and with what was asked for.

mod common;

use common::{BLUEPRINTS, style};
use pcg_surface::terrain::Direction;
use pcg_surface::{Biome, Face, Image, MapKind, NormalConvention, Surface, View};

fn surface(id: &str, seed: u64, settings: &str) -> Surface {
    Surface::new(&style(id, seed, settings))
}

fn whole(width: u32) -> View {
    View::equirectangular(width).unwrap()
}

/// The mean difference between pairs of pixels.
fn difference(image: &Image, pairs: impl Iterator<Item = [(u32, u32); 2]>) -> f64 {
    let gaps: Vec<f64> = pairs
        .flat_map(|[a, b]| image.pixel(a.0, a.1).iter().zip(image.pixel(b.0, b.1)))
        .map(|(a, b)| a.abs_diff(*b).into())
        .collect();
    gaps.iter().sum::<f64>() / gaps.len() as f64
}

/// The biomes of points spread evenly over the sphere.
fn biomes(surface: &Surface) -> Vec<Biome> {
    let places = Vec::from_iter(Direction::spread(6000));
    let points = surface.terrain().unwrap().points_at(&places, 30_000.0).unwrap();
    points.iter().map(|point| point.sample.biome).collect()
}

fn share(biomes: &[Biome], kinds: &[Biome]) -> f64 {
    biomes.iter().filter(|biome| kinds.contains(biome)).count() as f64 / biomes.len() as f64
}

#[test]
fn strips_and_tiles_have_exactly_the_pixels_of_the_whole() {
    for id in BLUEPRINTS.ids() {
        let surface = surface(id, 4, "");
        let mut joined = surface.rows(whole(300), 0..0);
        whole(300).strips().for_each(|rows| joined.append(&surface.rows(whole(300), rows)));
        assert!(joined == surface.maps(whole(300)), "{id}");

        let face = surface.maps(View::face(Face::NegativeX, 254).unwrap());
        let tile = surface.maps(View::tile(Face::NegativeX, 1, [1, 1], 127).unwrap());
        for &kind in MapKind::ALL {
            for (x, y) in (0..127 * 127).map(|at| (at % 127, at / 127)) {
                assert_eq!(
                    tile.image(kind).pixel(x, y),
                    face.image(kind).pixel(x + 127, y + 127),
                    "{id} {kind:?}"
                );
            }
        }
    }
}

/// Its pixels are those of a map 2,048 wide, at which smooth layers come from coarser grids.
fn orbital_tile(zoom: u32, place: [u32; 2], size: u32) -> View {
    assert_eq!(size << zoom, 656);
    View::tile(Face::PositiveZ, zoom, place, size).unwrap()
}

#[test]
fn strips_and_tiles_agree_where_layers_are_blended() {
    for id in ["ice-giant", "ice", "terran"] {
        let (surface, view) = (surface(id, 4, "clouds=0.5").at(2.0), orbital_tile(2, [3, 1], 164));
        let (large, small) = (surface.maps(view), surface.maps(orbital_tile(3, [7, 3], 82)));
        let mut joined = surface.rows(view, 0..1);
        [1..83, 83..164].into_iter().for_each(|rows| joined.append(&surface.rows(view, rows)));
        assert!(joined == large, "{id}");
        for &kind in MapKind::ALL {
            for (x, y) in (0..82 * 82).map(|at| (at % 82, at / 82)) {
                let expected = large.image(kind).pixel(x + 82, y + 82);
                assert_eq!(small.image(kind).pixel(x, y), expected, "{id} {kind:?}");
            }
        }
    }
}

#[test]
fn blended_winds_are_close_to_those_of_every_pixel_on_any_day() {
    let view = orbital_tile(2, [1, 0], 164);
    let [mut blended, mut exact] =
        ["", "method=noise"].map(|method| surface("ice-giant", 1, method));
    for days in [0.0, 40.0] {
        (blended, exact) = (blended.at(days), exact.at(days));
        let maps = [&blended, &exact].map(|surface| surface.maps(view));
        for kind in [MapKind::Albedo, MapKind::Clouds] {
            let [a, b] = maps.each_ref().map(|maps| maps.image(kind).bytes());
            let gap = a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>();
            assert!(gap > 0.0 && gap < a.len() as f64, "{kind:?} on day {days}: {gap}");
        }
    }
}

#[test]
fn tabled_continents_are_close_to_those_of_a_wider_spacing() {
    for id in ["barren", "frost", "lava", "volcanic"] {
        let surface = surface(id, 2, "");
        let (terrain, [low, high]) = (surface.terrain().unwrap(), surface.height_range_m());
        let places = Vec::from_iter(Direction::spread(2000));
        // These are on either side of the widest spacing that reads the table.
        let [tabled, exact] = [4.9999e-3, 5.0001e-3]
            .map(|spacing| terrain.points_at(&places, spacing * terrain.radius_m()).unwrap());
        let gaps =
            tabled.iter().zip(exact).map(|(a, b)| (a.sample.height_m - b.sample.height_m).abs());
        assert!(gaps.sum::<f32>() / 2000.0 < 5e-4 * (high - low), "{id}");
    }
}

#[test]
fn there_is_no_seam_and_no_pinched_pole() {
    for id in BLUEPRINTS.ids() {
        let maps = surface(id, 6, "").maps(whole(512));
        for kind in [MapKind::Albedo, MapKind::Normal, MapKind::Clouds] {
            let image = maps.image(kind);
            let between = |a, b| difference(image, (0..256).map(|row| [(a, row), (b, row)]));
            let beside = between(0, 1).max(between(510, 511));
            assert!(between(511, 0) <= beside * 1.5 + 0.1, "{id} {kind:?}");
            for row in [0, 255] {
                let along = difference(image, (1..512).map(|x| [(x - 1, row), (x, row)]));
                assert!(along < 1.0, "{id} {kind:?} row {row}: {along}");
            }
        }
    }
}

#[test]
fn cube_faces_meet_and_match_the_equirectangular_map() {
    let surface = surface("terran", 2, "");
    let (flat, [low, high]) = (surface.maps(whole(1024)), surface.height_range_m());
    for face in Face::ALL {
        let view = View::face(face, 128).unwrap();
        let maps = surface.maps(view);
        let gap = |at: u32| {
            let [x, y, z] = view.direction(at % 128, at / 128);
            let column = (pcg_core::math::atan2(x, z) / std::f64::consts::TAU + 0.5) * 1024.0;
            let row = pcg_core::math::acos(y) / std::f64::consts::PI * 512.0;
            (maps.heights_m()[at as usize]
                - flat.heights_m()[row as usize * 1024 + column as usize])
                .abs()
        };
        assert!((0..128 * 128).map(gap).sum::<f32>() / 16_384.0 < 0.01 * (high - low), "{face:?}");
    }
    // The cube map convention: the top left corner of each face.
    let corners = Face::ALL
        .map(|face| View::face(face, 2).unwrap().direction(0, 0).map(|v| v.signum() as i8));
    assert_eq!(corners, [[1, 1, 1], [-1, 1, -1], [-1, 1, -1], [-1, -1, 1], [-1, 1, 1], [1, 1, -1]]);
}

#[test]
fn the_terrain_is_the_same_at_every_size() {
    for id in ["terran", "desert", "barren", "ice", "lava"] {
        let surface = surface(id, 8, "");
        let ([small, large], [low, high]) =
            ([256, 768].map(|width| surface.maps(whole(width))), surface.height_range_m());
        let gap = |at: usize| {
            small.heights_m()[at] - large.heights_m()[(at / 256 * 3 + 1) * 768 + at % 256 * 3 + 1]
        };
        let mean_gap = (0..256 * 128).map(|at| gap(at).abs()).sum::<f32>() / 32_768.0;
        assert!(mean_gap < 0.015 * (high - low), "{id}: {mean_gap} m");
        assert!(
            large.heights_m().iter().all(|&height| low < height && height < high),
            "{id} is clipped"
        );
    }
}

#[test]
fn the_height_map_spans_the_stated_range() {
    let surface = surface("terran", 1, "");
    let (maps, [low, high]) = (surface.maps(whole(64)), surface.height_range_m());
    for (bytes, height) in maps.image(MapKind::Height).bytes().chunks(2).zip(maps.heights_m()) {
        let decoded =
            low + (high - low) * f32::from(u16::from_be_bytes([bytes[0], bytes[1]])) / 65_535.0;
        assert!((decoded - height).abs() < (high - low) / 100_000.0);
    }
}

#[test]
fn points_a_metre_apart_differ_smoothly_and_match_the_deepest_tiles() {
    let surface = surface("desert", 3, "radius_km=6371");
    // Pixels of about 5 cm.
    let view = View::tile(Face::PositiveX, 22, [1_234_567, 3_000_000], 64).unwrap();
    let tile = surface.maps(view);
    let directions: Vec<[f64; 3]> = (0..64).map(|column| view.direction(column, 0)).collect();
    for (ground, height) in surface.grounds(&directions).iter().zip(tile.heights_m()) {
        assert!((ground.height_m - height).abs() < 0.01);
    }
    let metres = (0..500).map(|step| {
        [0.6 + f64::from(step) * 0.8 / 6.371e6, 0.0, 0.8 - f64::from(step) * 0.6 / 6.371e6]
    });
    let heights = surface.grounds(&metres.collect::<Vec<_>>());
    let steps: Vec<f32> =
        heights.windows(2).map(|pair| (pair[1].height_m - pair[0].height_m).abs()).collect();
    assert!(steps.iter().all(|&step| step < 2.0));
    assert!(steps.iter().filter(|&&step| step == 0.0).count() < 10);
    assert_eq!(surface.ground([f64::NAN, 0.0, 0.0]), surface.ground([0.0, 1e300, 0.0]));
}

#[test]
fn sea_and_ice_cover_their_shares() {
    for (seed, sea, ice) in
        [(1, 0.7, 0.0), (2, 0.2, 0.1), (3, 0.5, 0.3), (4, 1.0, 0.0), (5, 0.0, 1.0)]
    {
        let found = biomes(&surface("terran", seed, &format!("sea={sea} ice={ice} frost_k=0")));
        assert!(
            (share(&found, &[Biome::Ocean, Biome::Shallows]) - sea).abs() < 0.04,
            "seed {seed}"
        );
        assert!((share(&found, &[Biome::Ice, Biome::SeaIce]) - ice).abs() < 0.03, "seed {seed}");
    }
}

#[test]
fn biomes_follow_heat_and_moisture() {
    // Rain does not reach the middle of a vast continent, except by the first method.
    ["method=noise sea=0.3", "continents=4 sea=0.35"].into_iter().for_each(check_biomes);
}

fn check_biomes(planet: &str) {
    let found = |settings: &str| {
        biomes(&surface("terran", 6, &format!("{planet} ice=0 plants=1 {settings}")))
    };
    let (wet, dry) =
        (found("moisture=0.9 temperature_k=300"), found("moisture=0.05 temperature_k=300"));
    let cold = found("moisture=0.9 temperature_k=270");
    assert!(share(&wet, &[Biome::Rainforest]) > 0.3 && share(&dry, &[Biome::Desert]) > 0.4);
    assert!(
        share(&cold, &[Biome::Taiga, Biome::Tundra]) > 0.15
            && share(&cold, &[Biome::Rainforest]) == 0.0
    );

    let locked = surface("terran", 6, &format!("{planet} tidally_locked=true ice=0.5 sea=0.5"));
    assert_eq!(locked.ground([0.0, 0.0, -1.0]).biome, Biome::SeaIce);
    assert_eq!(locked.ground([0.0, 0.0, 1.0]).biome, Biome::Ocean);
}

#[test]
fn only_lava_and_cities_give_light() {
    let light = |id, settings| {
        let maps = surface(id, 2, settings).maps(whole(256));
        maps.image(MapKind::Emission).bytes().iter().filter(|&&byte| byte > 40).count()
    };
    assert_eq!(light("terran", "population=0"), 0);
    assert!(light("terran", "population=1e10") > 100 && light("lava", "") > 1000);
}

#[test]
fn time_moves_the_clouds_and_not_the_ground() {
    let [now, soon, later] =
        [0.0, 0.001, 2.0].map(|days| surface("terran", 5, "").at(days).maps(whole(128)));
    let change = |other: &pcg_surface::Maps| -> u32 {
        let pairs =
            now.image(MapKind::Clouds).bytes().iter().zip(other.image(MapKind::Clouds).bytes());
        pairs.map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
    };
    assert!(change(&later) > 100_000 && change(&later) > 20 * change(&soon));
    assert_eq!(now.image(MapKind::Albedo), later.image(MapKind::Albedo));
}

#[test]
fn normals_lean_downhill_in_either_convention() {
    let settings = "sea=0 bump=0.02 relief_m=8000";
    let (opengl, directx) = (
        surface("barren", 1, settings),
        surface("barren", 1, settings).with_normals(NormalConvention::DirectX),
    );
    for view in [whole(512), View::face(Face::PositiveY, 128).unwrap()] {
        let (up, down, width) = (opengl.maps(view), directx.maps(view), view.width());
        let point = |x: u32, y: u32| {
            let rise =
                f64::from(up.heights_m()[(y * width + x) as usize]) * opengl.exaggeration(view);
            view.direction(x, y)
                .map(|part| part * (1.0 + rise / 1000.0 / opengl.style().facts().radius_km))
        };
        let minus = |a: [f64; 3], b: [f64; 3]| [0, 1, 2].map(|k| a[k] - b[k]);
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let cross = |a: [f64; 3], b: [f64; 3]| {
            [0, 1, 2].map(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
        };
        let unit = |a: [f64; 3]| a.map(|part| part / dot(a, a).sqrt());
        for (x, y) in (1..120).map(|step| (step, 60 + step / 2)) {
            let normal = unit(cross(
                minus(point(x + 1, y), point(x - 1, y)),
                minus(point(x, y - 1), point(x, y + 1)),
            ));
            let right = unit(minus(view.direction(x + 1, y), view.direction(x - 1, y)));
            let expected =
                [right, cross(view.direction(x, y), right)].map(|axis| dot(normal, axis));
            let [pixel, flipped] = [&up, &down].map(|maps| maps.image(MapKind::Normal).pixel(x, y));
            for axis in 0..2 {
                assert!(
                    (f64::from(pixel[axis]) / 127.5 - 1.0 - expected[axis]).abs() < 0.025,
                    "{x} {y}"
                );
            }
            assert!((u32::from(pixel[1]) + u32::from(flipped[1])).abs_diff(255) <= 1);
        }
    }
}

#[test]
fn rings_have_gaps() {
    let opacity = |settings: &str| -> Vec<u8> {
        let strip = surface("gas-giant", 3, settings).rings(512);
        (0..512).map(|x| strip.pixel(x, 0)[3]).collect()
    };
    assert!(opacity("ring_opacity=1 ring_gaps=0")[90..490].iter().all(|&alpha| alpha > 0));
    assert!(opacity("ring_opacity=1 ring_gaps=2")[90..490].contains(&0));
    assert!(opacity("ring_opacity=0").iter().all(|&alpha| alpha == 0));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert!(
        [0, 3, 255, 16_386, u32::MAX].iter().all(|&width| View::equirectangular(width).is_err())
    );
    assert!(View::tile(Face::PositiveX, 25, [0, 0], 1).is_err());
    assert!(View::tile(Face::PositiveX, 2, [4, 0], 1).is_err());
    assert!(surface("ice", 1, "").preview(2049).is_err());
}
