//! A camera's path from one star to the ground of a planet at another.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use pcg_bevy::pcg_terrain::{Direction, SiteSearch};
use pcg_bevy::prelude::*;

const STAR: &str = "24193689585";
const PLANET: &str = "14678470668.6";

pub fn plugin() -> PcgPlugin {
    PcgPlugin::new(Settings::new(42).galaxy("milky-way"))
}

/// At each second: what the camera is measured from, its offset, and its rotation.
#[derive(Resource)]
pub struct Route(Vec<(f64, Place, DVec3, DQuat)>);

impl Route {
    pub fn new(world: &PcgWorld) -> Result<Self> {
        let (star, planet) = (STAR.parse()?, PLANET.parse()?);
        let mut search = SiteSearch::new(1);
        search.near = Direction::from_degrees(26.02, -29.944)?;
        (search.within_m, search.radius_m, search.max_slope_deg) = (1000.0, 5.0, 15.0);
        let sites = world.surface(&planet)?.terrain()?.landing_sites(&search)?;
        let ground_m = sites.first().ok_or("there is nowhere to land")?.position_m;
        let site = Place::new(Frame::of(world, &planet)?).at(ground_m).upright();
        let sun = Place::new(Frame::of(world, &star)?);

        let (out, back) =
            (site.in_frame(sun.frame, Days(0.0)), sun.in_frame(site.frame, Days(0.0)));
        let behind = sun.looking_at(-out.position_m, DVec3::Y).rotation;
        let ahead = back.looking_at(DVec3::ZERO, DVec3::Y).rotation;
        let above = |height_m: f64| site.rotation * DVec3::new(0.0, height_m, 0.6 * height_m);
        let pitched = |degrees: f64| site.rotation * DQuat::from_rotation_x(degrees.to_radians());
        let onward = Place { rotation: ahead, ..back }.in_frame(sun.frame, Days(0.0)).rotation;
        Ok(Self(vec![
            (0.0, sun, out.position_m.normalize() * 1.8e9, behind),
            (6.0, sun, out.position_m * 0.01, behind),
            (12.0, sun, out.position_m * 0.5, onward),
            (12.0, site, back.position_m * 0.5, ahead),
            (18.0, site, back.position_m.normalize() * 1e12, ahead),
            (26.0, site, above(1.2e7), pitched(-68.0)),
            (36.0, site, above(2e5), pitched(-28.0)),
            (48.0, site, above(2e3), pitched(-16.0)),
            (60.0, site, above(6.0) - site.rotation * DVec3::X * 9.0, pitched(-5.0)),
        ]))
    }

    /// Distance changes by the same factor each second, so the camera crosses light years and metres alike.
    pub fn place(&self, second: f64) -> Place {
        let next = self.0.partition_point(|key| key.0 <= second).clamp(1, self.0.len() - 1);
        let ((start, _, from_m, from), (end, centre, to_m, to)) = (self.0[next - 1], self.0[next]);
        let share = ((second - start) / (end - start)).min(1.0);
        let growth = ops::powf((to_m.length() / from_m.length()) as f32, share as f32);
        let offset_m =
            from_m.normalize().slerp(to_m.normalize(), share) * from_m.length() * f64::from(growth);
        Place { rotation: from.slerp(to, share), ..centre.at(centre.position_m + offset_m) }
    }
}
