//! Finding things: what is near, routes, lanes, skies, queries, surveys and landmarks.

mod audit;
mod entities;
mod find;
mod frontier;
mod homes;
mod landmarks;
mod lane_map;
mod lanes;
mod near;
mod origin;
mod route;
mod sample;
mod sky;
mod spacing;
mod starts;
mod survey;
mod visit;

pub use audit::{Crowding, LookGap};
pub(crate) use audit::{crowdings, look_gaps};
pub(crate) use entities::entity_fields;
pub use entities::{EntityQuery, EntityQueryError};
pub use find::Finder;
pub(crate) use find::find;
pub(crate) use homes::lay_out_territory;
pub(crate) use landmarks::place_landmarks;
pub use lane_map::LaneMap;
pub use lanes::{Lane, LaneStyle};
pub(crate) use lanes::{lanes, lanes_while, places};
pub use near::{MAX_NEIGHBOURS, Neighbour, TooManyStars};
pub(crate) use near::{estimate_stars, near, nearest, stars_in};
pub use origin::Origin;
pub(crate) use route::route;
pub use route::{RouteError, RouteOptions, RouteSearch, Waypoint};
pub(crate) use sample::sample;
pub(crate) use sky::towards;
pub use sky::{
    MAX_SKY_STARS, MAX_SKY_TESTS, Sky, SkyBody, SkyError, SkyOptions, SkySearch, SkyStar,
};
pub(crate) use survey::survey;
pub use survey::{Bin, Column, Survey};
pub(crate) use visit::visit;
use visit::visit_within;
