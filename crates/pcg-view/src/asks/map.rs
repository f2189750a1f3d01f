//! What the map of the galaxy draws besides its stars.

use pcg_api::{Cancel, Code, Error, ops};
use pcg_gen::{Address, LaneStyle, MAX_MAP_STARS, World};
use serde_json::{Value, json};

/// The first stars are a fair sample, and this many show where the borders run.
const TERRITORY_STARS: usize = 24_000;

/// The places that have a name, and what else the page must know of a world as a whole.
pub fn atlas(world: &World) -> Value {
    // An edit may have removed it.
    let star = |at: &Address| ops::system_id(world, at).ok().and_then(|id| world.star(id).ok());
    let landmarks = (world.landmarks())
        .map(|(id, address)| json!({ "id": id, "star": star(&address), "address": address }));
    let factions = world.factions().map(|it| {
        json!({ "name": it.name, "color": it.color, "star": star(&it.capital), "address": it.capital })
    });
    json!({
        "landmarks": Value::from_iter(landmarks),
        "factions": Value::from_iter(factions),
        "entity_kinds": Value::from_iter(world.entity_kinds()),
        "kept": Value::from_iter(world.kept_ids()),
        "has_lanes": world.star_count() <= MAX_MAP_STARS,
    })
}

/// For each star of a sample that is held: x, y, z and the number of its faction.
pub fn territory(world: &World, cancel: &Cancel) -> Result<Vec<f64>, Error> {
    let (factions, mut numbers) = (Vec::from_iter(world.factions().map(|it| it.id)), Vec::new());
    for star in world.stars().take(TERRITORY_STARS) {
        cancel.check()?;
        let holder = star.territory().and_then(|it| it.faction);
        if let Some(number) = factions.iter().position(|&id| Some(id) == holder) {
            numbers.extend(star.position_ly.into_iter().chain([number as f64]));
        }
    }
    Ok(numbers)
}

/// The positions of both ends of each default lane.
pub fn lane_ends(world: &World, cancel: &Cancel) -> Result<Vec<f64>, Error> {
    let lanes = world.lanes_while(LaneStyle::default(), &mut |it| cancel.check_at(it).is_ok())?;
    let lanes = lanes.ok_or_else(|| Error::new(Code::Cancelled, "the lanes were abandoned"))?;
    let ends = lanes.iter().flat_map(|lane| [lane.from, lane.to]);
    Ok(ends.flat_map(|id| world.star(id)).flat_map(|star| star.position_ly).collect())
}
