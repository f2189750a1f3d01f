//! Requests for neighbours, lanes and routes.

use pcg_gen::{LaneStyle, RouteError, RouteOptions, Star, Volume, World};
use serde::{Deserialize, Serialize};

use super::Answer;
use super::values::{optional_count, radius};
use crate::error::within;
use crate::limits::{MAX_BUDGET, MAX_RECORDS};
use crate::ops::{self, Location};
use crate::{Cancel, Error, Reply};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Near {
    place: Location,
    radius_ly: Option<f64>,
    #[serde(default, deserialize_with = "optional_count")]
    count: Option<u64>,
}

#[derive(Serialize)]
struct Neighbour<'w> {
    #[serde(flatten)]
    star: Star<'w>,
    distance_ly: f64,
}

impl Near {
    pub fn answer(&self, world: &World) -> Answer {
        let centre = self.place.position_ly(world)?;
        let radius_ly = radius(self.radius_ly.unwrap_or(f64::INFINITY))?;
        match (self.count, self.radius_ly) {
            (Some(count), _) => within("`count`", count, MAX_RECORDS)?,
            (None, Some(_)) => {
                let estimate = world.estimate_stars(&Volume::ball(centre, radius_ly));
                within("the estimated number of stars", estimate, MAX_RECORDS)?
            }
            (None, None) => return Err(Error::bad_request("give `radius_ly`, `count` or both")),
        };
        let mut stars = Vec::new();
        for found in ops::near(world, centre, radius_ly, self.count)? {
            stars.push(Neighbour { star: world.star(found.id)?, distance_ly: found.distance_ly });
        }
        Reply::of(&stars)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    from: Location,
    to: Location,
    jump_ly: Option<f64>,
    lanes: Option<LaneStyle>,
    #[serde(default)]
    fast: bool,
    via: Option<String>,
    #[serde(default, deserialize_with = "optional_count")]
    budget: Option<u64>,
}

#[derive(Serialize)]
struct Stop<'w> {
    #[serde(flatten)]
    star: Star<'w>,
    jump_ly: f64,
}

impl Route {
    pub fn answer(&self, world: &World, cancel: &Cancel) -> Answer {
        let budget = self.budget.unwrap_or(RouteOptions::DEFAULT_BUDGET);
        let budget = within("`budget`", budget, MAX_BUDGET)?;
        let via = self.via.as_ref().map(|text| world.query(text)).transpose()?;
        let ends = [self.from.system_id(world)?, self.to.system_id(world)?];
        let route = match (self.lanes, self.jump_ly) {
            (Some(_), _) if self.fast || self.budget.is_some() => {
                return Err(Error::bad_request(
                    "a route along `lanes` takes no `fast` or `budget`",
                ));
            }
            (Some(style), jump_ly) => ops::route_along(
                world,
                &world.lane_map(style, max_length(jump_ly)?)?,
                ends,
                via.as_ref(),
            ),
            (None, Some(jump_ly)) => {
                let options = RouteOptions::new(jump_ly).fast(self.fast).budget(budget);
                let options = via.as_ref().map_or(options, |query| options.stops(query));
                let share = |spent: u64| spent as f64 / budget.max(1) as f64;
                ops::route(world, ends, options, &mut |it| cancel.check_at(share(it)).is_ok())
            }
            (None, None) => return Err(Error::bad_request("give `jump_ly`, `lanes` or both")),
        };
        if route == Err(RouteError::BudgetSpent) {
            cancel.check()?;
        }
        let mut stops = Vec::new();
        for ops::Stop { id, jump_ly } in route? {
            stops.push(Stop { star: world.star(id)?, jump_ly });
        }
        Reply::of(&stops)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lanes {
    #[serde(default)]
    style: LaneStyle,
    max_length_ly: Option<f64>,
}

impl Lanes {
    pub fn answer(&self, world: &World) -> Answer {
        let map = world.lane_map(self.style, max_length(self.max_length_ly)?)?;
        Reply::of(&serde_json::json!({
            "lanes": map.lanes(),
            "groups": map.group_count(),
            "connecting_length_ly": map.connecting_length_ly(),
        }))
    }
}

/// The greatest length of a lane. With none given there is no limit.
pub fn max_length(length_ly: Option<f64>) -> Result<f64, Error> {
    let length_ly = Some(length_ly.unwrap_or(f64::INFINITY)).filter(|&it| it > 0.0);
    length_ly.ok_or_else(|| Error::bad_request("the greatest length of a lane must be above 0"))
}
