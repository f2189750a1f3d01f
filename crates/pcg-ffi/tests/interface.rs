//! The flat calls agree with the JSON ones, and every misuse that can be caught is.

#![allow(unsafe_code, reason = "these tests call the C interface as C does")]

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};
use std::thread;
use std::time::Duration;

use pcg_ffi::*;
use serde_json::{Value, json};

const ENDLESS: &CStr = cr#"{"op": "find", "query": "radius_km < 0", "budget": 1e9}"#;

struct World(*mut PcgWorld);

// SAFETY: the header promises it.
unsafe impl Sync for World {}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { pcg_world_free(self.0) }
    }
}

impl World {
    fn of(stars: f64) -> Self {
        let mut world = null_mut();
        let options = c_text(json!({ "seed": 42, "stars": stars }));
        assert_eq!(unsafe { pcg_world_open(options.as_ptr(), &mut world) }, PcgStatus::Ok);
        Self(world)
    }

    fn bytes(&self, request: Value) -> Vec<u8> {
        let mut reply = PcgReply::default();
        let status = unsafe { pcg_call(self.0, c_text(request).as_ptr(), null(), &mut reply) };
        assert_eq!(status, PcgStatus::Ok, "{}", last_error());
        let mut bytes = unsafe { std::slice::from_raw_parts(reply.data, reply.size + 1) }.to_vec();
        assert_eq!(bytes.pop(), Some(0));
        unsafe { pcg_reply_free(&mut reply) };
        unsafe { pcg_reply_free(&mut reply) };
        bytes
    }

    fn ask(&self, request: Value) -> Value {
        serde_json::from_slice(&self.bytes(request)).unwrap()
    }

    fn stars(&self, first: u64, count: usize, origin: *const PcgOrigin) -> Vec<PcgStar> {
        filled(count, |stars, written| unsafe {
            pcg_stars(self.0, first, origin, null(), stars, count, written)
        })
    }

    fn surface(&self) -> *mut PcgSurface {
        let (mut surface, of) = (null_mut(), cr#"{"blueprint": "terran"}"#);
        assert_eq!(unsafe { pcg_surface_open(self.0, of.as_ptr(), &mut surface) }, PcgStatus::Ok);
        surface
    }
}

fn c_text(value: Value) -> CString {
    CString::new(value.to_string()).unwrap()
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(pcg_last_error()) }.to_str().unwrap().to_owned()
}

fn filled<T: Clone + Default>(
    room: usize,
    call: impl FnOnce(*mut T, *mut usize) -> PcgStatus,
) -> Vec<T> {
    let (mut items, mut count) = (vec![T::default(); room], 0);
    assert_eq!(call(items.as_mut_ptr(), &mut count), PcgStatus::Ok, "{}", last_error());
    items.truncate(count);
    items
}

fn draw(surface: *const PcgSurface, view: PcgView, kind: u32, pixels: &mut [u8]) -> PcgStatus {
    let map = PcgMap { kind, pixels: pixels.as_mut_ptr().cast(), size: pixels.len() };
    unsafe { pcg_surface_draw(surface, &view, null(), &map, 1) }
}

#[track_caller]
fn refused(status: PcgStatus, wanted: PcgStatus, words: &str) {
    assert_eq!(status, wanted, "{}", last_error());
    assert!(last_error().contains(words), "{}", last_error());
}

#[test]
fn the_structs_have_their_documented_sizes() {
    assert_eq!(
        [size_of::<PcgStar>(), size_of::<PcgPosition>(), size_of::<PcgView>()],
        [40, 64, 28]
    );
}

#[test]
fn stars_are_exact_near_their_origin_and_stop_at_the_last() {
    let (world, id) = (World::of(4e11), 399_999_999_999);
    let record = world.ask(json!({ "op": "star", "address": id }));
    let [x, y, z]: [f64; 3] = serde_json::from_value(record["position_ly"].clone()).unwrap();
    let origin = PcgOrigin { position_ly: [x - 1e-4, y, z], units_per_ly: 1e4 };
    let stars = world.stars(id, 5, &origin);
    assert_eq!(Vec::from_iter(stars.iter().map(|star| star.id)), [id, id + 1]);
    assert!((stars[0].position[0] - 1.0).abs() < 1e-6 && stars[0].position[1..] == [0.0; 2]);
    assert_eq!(stars[0].mass_sun, record["mass_sun"].as_f64().unwrap() as f32);
    assert_eq!(format!("#{:06x}", u32::from_be_bytes(stars[0].color) >> 8), record["color"]);
    assert_eq!(world.stars(u64::MAX, 5, null()), []);
}

#[test]
fn near_stars_keep_to_both_the_radius_and_the_count() {
    let (world, centre) = (World::of(1e6), [9000.0, 0.0, 4000.0]);
    let all = world.ask(json!({ "op": "near", "place": centre, "count": 60 }));
    let ids = Vec::from_iter(all.as_array().unwrap().iter().map(|star| star["id"].clone()));
    let radius = all[29]["distance_ly"].as_f64().unwrap();
    for (radius, room, found) in [(radius, 10, 10), (radius, 999, 30), (f64::INFINITY, 60, 60)] {
        let stars = filled(room, |stars, written| unsafe {
            pcg_stars_near(world.0, centre.as_ptr(), radius, null(), null(), stars, room, written)
        });
        assert_eq!(Vec::from_iter(stars.iter().map(|star| json!(star.id))), ids[..found]);
    }
}

#[test]
fn positions_are_those_of_the_records() {
    let (world, mut seen) = (World::of(100.0), [0; 5]);
    for id in 1..=100 {
        let positions: Vec<PcgPosition> =
            filled(500, |room, count| unsafe { pcg_positions(world.0, id, 9.5, room, 500, count) });
        let all: Vec<PcgPosition> = filled(500, |room, count| unsafe {
            pcg_all_positions(world.0, id, 9.5, room, 500, count)
        });
        let is_released = |it: &&PcgPosition| it.companion == 0 || it.planet == 0;
        assert!(all.starts_with(&positions) && all.iter().filter(is_released).eq(&positions));
        for position in &all {
            let star = format!("{id}{}", char::from(b'A' + position.companion as u8));
            let (sort, address) = match (position.companion, position.planet, position.moon) {
                (0, planet, 0) => (0, format!("{id}.{planet}")),
                (0, planet, moon) => (1, format!("{id}.{planet}.{moon}")),
                (_, 0, _) => (2, star),
                (_, planet, 0) => (3, format!("{star}.{planet}")),
                (_, planet, moon) => (4, format!("{star}.{planet}.{moon}")),
            };
            seen[sort] += 1;
            let record = world.ask(json!({ "op": "show", "address": address, "at_days": 9.5 }));
            assert_eq!(record["position_au"], json!(position.position_au));
            assert_eq!(record["velocity_km_s"], json!(position.velocity_km_s));
        }
        if !positions.is_empty() {
            let mut count = 0;
            let status = unsafe { pcg_positions(world.0, id, 0.0, null_mut(), 0, &mut count) };
            refused(status, PcgStatus::ShortBuffer, "`capacity` is 0");
            assert_eq!(count, positions.len());
        }
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn maps_are_those_of_the_requests_whole_or_in_rows() {
    let world = World::of(10.0);
    let (surface, view) = (world.surface(), PcgView { width: 160, ..PcgView::default() });
    let (mut whole, mut part) = (vec![0; 160 * 80 * 4], vec![0; 160 * 70 * 4]);
    for (kind, name, channels) in [
        (PCG_MAP_ALBEDO, "albedo", 3),
        (PCG_MAP_NORMAL, "normal", 3),
        (PCG_MAP_ROUGHNESS, "roughness", 1),
        (PCG_MAP_EMISSION, "emission", 3),
        (PCG_MAP_CLOUDS, "clouds", 4),
    ] {
        let of = json!({ "blueprint": "terran" });
        let wanted = world.bytes(json!({ "op": "pixels", "of": of, "width": 160, "maps": [name] }));
        assert_eq!(draw(surface, view, kind, &mut whole), PcgStatus::Ok);
        assert!(whole.chunks(4).flat_map(|pixel| &pixel[..channels]).eq(&wanted), "{name}");
        let rows = PcgView { first_row: 7, row_count: 70, ..view };
        assert_eq!(draw(surface, rows, kind, &mut part), PcgStatus::Ok);
        assert!(part == whole[160 * 7 * 4..][..part.len()], "{name}");
    }
    unsafe { pcg_surface_free(surface) };
}

#[test]
fn a_bad_view_or_buffer_is_refused_with_nothing_drawn() {
    let surface = World::of(10.0).surface();
    let (view, mut pixels) = (PcgView { width: 8, ..PcgView::default() }, [7; 128]);
    refused(draw(surface, view, 0, &mut pixels[1..]), PcgStatus::ShortBuffer, "needs 128");
    refused(draw(surface, view, 6, &mut pixels), PcgStatus::BadRequest, "no map 6");
    refused(draw(null(), view, 0, &mut pixels), PcgStatus::BadPointer, "`surface` is null");
    for (view, words) in [
        (PcgView { width: u32::MAX, ..view }, "pixels wide"),
        (PcgView { face: 7, ..view }, "`face` is 7"),
        (PcgView { zoom: 1, ..view }, "needs a `face`"),
        (PcgView { face: 1, tile_row: 1, ..view }, "no tile"),
        (PcgView { first_row: 4, ..view }, "no row 4"),
        (PcgView { first_row: 3, row_count: u32::MAX, ..view }, "rows 0 to 3"),
    ] {
        refused(draw(surface, view, 0, &mut pixels), PcgStatus::BadRequest, words);
    }
    assert_eq!(pixels, [7; 128]);
    unsafe { pcg_surface_free(surface) };
}

#[test]
fn bad_pointers_text_and_numbers_are_refused() {
    use PcgStatus::{BadData, BadPointer, BadRequest, BadUtf8, NotFound};

    let world = World::of(10.0);
    let (mut opened, mut reply, mut count) = (world.0, PcgReply::default(), 9);
    let mut stars = [PcgStar::default(); 2];
    let (stars, flat) =
        (stars.as_mut_ptr(), PcgOrigin { position_ly: [0.0; 3], units_per_ly: 0.0 });
    unsafe {
        refused(pcg_world_open(null(), &mut opened), BadPointer, "`options` is null");
        assert!(opened.is_null());
        refused(pcg_world_open(c"{}".as_ptr(), null_mut()), BadPointer, "`world` is null");
        refused(pcg_world_open(c"{\xe9}".as_ptr(), &mut opened), BadUtf8, "from byte 1");
        let missing = cr#"{"world": {"path": "missing.toml"}}"#;
        refused(pcg_world_open(missing.as_ptr(), &mut opened), BadData, "missing.toml");
        refused(pcg_call(world.0, c"{".as_ptr(), null(), &mut reply), BadRequest, "line 1");
        refused(pcg_call(world.0, c"{}".as_ptr(), null(), null_mut()), BadPointer, "`reply`");

        for (first, origin, stars, room, status, words) in [
            (0, null(), stars, 1, BadRequest, "start at 1"),
            (1, &raw const flat, stars, 1, BadRequest, "`units_per_ly` is 0"),
            (1, null(), null_mut(), 1, BadPointer, "`stars` is null"),
            (1, null(), stars.byte_add(1), 1, BadPointer, "not aligned"),
            (1, null(), stars, usize::MAX, BadPointer, "cannot hold"),
        ] {
            let outcome = pcg_stars(world.0, first, origin, null(), stars, room, &mut count);
            refused(outcome, status, words);
            assert_eq!(count, 0);
        }
        for (x, radius, words) in [(f64::NAN, 1.0, "`centre_ly`"), (0.0, f64::NAN, "`radius_ly`")] {
            let (centre, count) = ([x; 3], &raw mut count);
            let centre = centre.as_ptr();
            let status = pcg_stars_near(world.0, centre, radius, null(), null(), stars, 1, count);
            refused(status, BadRequest, words);
        }
        refused(pcg_positions(world.0, 11, 0.0, null_mut(), 0, &mut count), NotFound, "star 11");
        refused(pcg_positions(world.0, 1, f64::NAN, null_mut(), 0, &mut count), BadRequest, "NaN");
        pcg_world_free(null_mut());
        pcg_surface_free(null_mut());
        pcg_reply_free(null_mut());
        pcg_cancel(null());
        pcg_cancel_free(null_mut());
    }
}

#[test]
fn one_thread_cancels_anothers_search_and_keeps_its_own_error() {
    let (world, cancel) = (&World::of(4e11), unsafe { &*pcg_cancel_new() });
    thread::scope(|scope| {
        scope.spawn(move || {
            let status =
                unsafe { pcg_call(world.0, ENDLESS.as_ptr(), cancel, &mut PcgReply::default()) };
            refused(status, PcgStatus::Cancelled, "cancelled");
        });
        thread::sleep(Duration::from_millis(50));
        assert_eq!(world.stars(1, 3, null()).len(), 3);
        unsafe { pcg_cancel(cancel) };
    });
    assert_eq!(last_error(), "");
    let status =
        unsafe { pcg_stars(world.0, 1, null(), cancel, &mut PcgStar::default(), 1, &mut 0) };
    refused(status, PcgStatus::Cancelled, "cancelled");
    unsafe { pcg_cancel_free(std::ptr::from_ref(cancel).cast_mut()) };
}
