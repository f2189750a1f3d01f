//! Operations on a pcg world, as typed calls in [`ops`] and as JSON requests and replies. It has no
//! transport or threads of its own.
//!
//! ```
//! use pcg_api::{Cancel, Code, Options, Session};
//!
//! let session = Session::open(&Options::from_json(r#"{"seed": "42", "stars": 4e11}"#)?)?;
//! let reply = session.call(r#"{"op": "show", "address": "7", "at_days": 10}"#, &Cancel::new())?;
//! println!("{}", reply.json().unwrap());
//!
//! let error = session.call(r#"{"op": "show", "address": "7.99"}"#, &Cancel::new()).unwrap_err();
//! assert_eq!(error.code(), Code::NotFound);
//! # Ok::<(), pcg_api::Error>(())
//! ```
//!
//! # Requests
//!
//! A request is an object whose `op` names it. Keys in brackets may be left out, and an unknown key
//! is refused. Records are those of the `pcg` command. An *address* is a star's id or any text that
//! `pcg show` takes, and a *place* is an address or `[x, y, z]`. See also the [`limits`].
//!
//! | `op` | Keys | Reply |
//! |---|---|---|
//! | `world` | | `seed`, `preset`, `galaxy`, `stars`; `edition`, unless it is 1; `added`: the ids of the systems that packs add; `landmarks`: addresses by id; `file`; `unsaved`; `notes` on how the packs' spreadsheets were read, if there are any |
//! | `edit` | `address`, (`set`, `remove`, `reset`) | `address`, its `fields` as now edited, and its `record`, or null if it is removed |
//! | `edits` | (`address`) | A list of `address` and `fields`: all, or those in one system |
//! | `save` | | As `world`, once the edits are in the session's file |
//! | `world_text` | | `text`: the world file. Refused if a pack has brought a mistake into any table |
//! | `check` | | As `world`, if no table has a mistake. Otherwise a spawn or level table is checked when first used |
//! | `tables` | | Every table, with the packs applied |
//! | `schema` | | The JSON Schema of a pack |
//! | `stars`, `systems` | `count`, (`first`) | Records in order of id |
//! | `star` | `address` | The system's primary star alone |
//! | `show` | `address`, (`at_days`) | A system, star, body, belt or entity, with positions on that day |
//! | `sample` | `count`, (`near`, `radius_ly`) | A fair sample of about that many stars, or with `near` alone the nearest; each as six little-endian `f64`: id, x, y, z, luminosity, `0xRRGGBB` |
//! | `glow` | `count` | Soft balls of starlight and dust, each as eight `f32`: x, y, z, spacing, red, green, blue, dust |
//! | `near` | `place`, `radius_ly` or `count` or both | Stars with `distance_ly`, nearest first |
//! | `route` | `from`, `to`, `jump_ly` or a style in `lanes` or both, (`fast`, `via`, `budget`) | Stars with `jump_ly` |
//! | `lanes` | (`style`, `max_length_ly`) | `lanes`; how many `groups` of stars they leave, which is 1 if all are connected; and the `connecting_length_ly` that would make it 1 |
//! | `entities` | `address`, `kind`, `count`, (`first`) | The `entities` of that kind on a host, by number, and their `total` |
//! | `factions` | | Each one's `id`, `name`, `color`, `capital` and `reach_ly` |
//! | `market` | `address`, (`at_days`) | `goods`: each `item` with `name`, `buy`, `sell`, `stock`, `made` and `wanted` |
//! | `describe` | `address` | `text` |
//! | `galaxy_map` | `size`, (`tilt_deg`, `color_by`, a style in `lanes`, `max_length_ly`) | A PNG file |
//! | `find` | `query`, (`limit`, `first`, `budget`, `near` with `radius_ly`, `stars` or a kind of entity in `records`) | `bodies`, `stars` or `entities`, and `next`: the `first` that goes on, or null. If a system has more entities than `limit` and 100, `cut_short` is the first left out |
//! | `stats` | `fields`, `sample`, (`query`) | Shares and histograms |
//! | `surface` | `of` | `values`, `ring_radii`, `height_range_m`, and a star's [`shading`](pcg_surface::StarShading) |
//! | `pixels` | `of`, `width`, `maps` | Each map's raw rows, one map after another |
//! | `map` | `of`, `width`, `map` | A PNG file |
//! | `model` | `of`, `width` | A `.glb` file |
//! | `ground` | `of`, `ask` | The answer to a question about its [ground](#ground) |
//! | `sky` | `of`, `ask` | The answer to a question about a [sky](#skies) |
//! | `roll` | `table`, (`on`, `context`, `seed`, `times`, `stable`, `state`) | `rolls`, and the `state` to give to the next. As with `odds`, `notes` if the table does not read a name of the context |
//! | `odds` | `table`, (`on`, `context`, `rolls`, `waits`) | Each item's chance and mean count; with `waits`, the rolls until half, 90% and 99% of players have it |
//! | `level` | `recipe`, (`seed`, `width`, `height`, `difficulty`, `origin`, `jump_height`, `speed`, `svg`) | A level; with `svg`, its picture too |
//!
//! `set` maps fields to values, as in `{"name": "Haven", "data.owner": "Ada", "population": null}`;
//! null gives a field back to the generator. `reset` first drops the address's edits, which also
//! undoes `remove`. An edit is all or nothing, and stays in memory until `save`. No request names a
//! file: only the program that owns the [`Session`] chooses one.
//!
//! `of` is `{"address"}` or `{"blueprint", "seed"}`, with optional `overrides` and `at_days`. The
//! maps are `albedo`, `height`, `normal`, `roughness`, `emission`, `clouds` and `rings`.
//! A star has the same maps, but no ground and no `at_days`. `overrides` that name a `star_look`,
//! as a star's `values` do, need no address.
//!
//! # Ground
//!
//! A question goes in the `ask` of a `ground` request, or to [`ops::Ground::call`]. `lat` and `lon`
//! are degrees, and a `tile` is text such as `pz/12/900/3000`. Vectors are in the planet's axes: Y is
//! north, Z is latitude and longitude 0, and X is 90° east.
//!
//! | `op` | Keys | Reply |
//! |---|---|---|
//! | `describe` | | `radius_m`, `height_range_m`, `scatter_layers`, and the names of the `biomes`, `materials` and `waters` by number |
//! | `points` | `places`, (`at_days`, `spacing_m`) | A [record](ops::GroundRecord) for each `[lat, lon]`, without detail finer than the spacing |
//! | `sites` | `count`, (`lat`, `lon`, `within_m`, `radius_m`, `max_slope_deg`, `at_days`) | The records of flat, dry places, nearest first |
//! | `sun` | `at_days` | Its `direction` |
//! | `tile_at` | `lat`, `lon`, `zoom` | `tile`, and `within`: from `[0, 0]` at its top left to `[1, 1]` |
//! | `direction` | `tile`, `within` | `direction`, `lat`, `lon` |
//! | `visible_tiles` | `lat`, `lon`, `height_m`, (`detail`, `max_zoom`) | What a camera there needs, nearest first: each `tile`, and the `coarser` to give to `mesh` |
//! | `tile` | `tile`, `samples`, `layers` | Each [layer](ops::Layer)'s raw rows, one layer after another |
//! | `mesh` | `tile`, `samples`, (`coarser`, `skirts`) | The origin as three `f64`. Then for the ground and for the water: the numbers of vertices and triangles as `u32`; positions, normals and UVs as `f32`; colours as RGBA bytes; indices as `u32` |
//! | `scatter` | `tile`, (`layer`) | Its [`objects`](ops::ObjectRecord), and the layers that are `too_dense` for a tile so wide |
//!
//! # Skies
//!
//! A sky's `of` has a `place`, and optional `magnitude`, `radius_ly` and `dust`. A planet or moon also
//! takes `at_days`, and `lat` with `lon`. A `sky` request searches afresh, so for several questions, or
//! to spread the work over frames, keep an [`OpenSky`] from [`Session::sky`].
//!
//! | `op` | Keys | Reply |
//! |---|---|---|
//! | `describe` | | `position_ly`, `magnitude`, the number of `stars`, the `radius_ly` at which the search stopped or null, and the `horizon`'s `east`, `north` and `up` or null |
//! | `stars` | (`skip`, `count`) | [Records](ops::SkyStarRecord), brightest first |
//! | `bodies` | | The [suns, planets and moons](ops::SkyBodyRecord) of the viewer's own system |
//! | `nebulae` | | [Records](ops::NebulaRecord), nearest first |
//! | `picture` | `size`, (`cube`, `exposure`, `format`) | A `png` or `hdr` file. A cube's faces are a quarter of the size, one below another |
//! | `pixels` | `size`, (`cube`, `exposure`, `rows`) | Linear RGB as `f32`: every row, or from the first of `rows` up to the second |

mod cache;
mod cancel;
mod error;
pub mod limits;
pub mod ops;
mod options;
mod parts;
mod reply;
mod requests;
mod session;
pub mod tables;

pub use cancel::Cancel;
pub use error::{Code, Error, within};
pub use options::{Options, Source};
pub use reply::Reply;
pub use requests::OpenSky;
pub use session::Session;
