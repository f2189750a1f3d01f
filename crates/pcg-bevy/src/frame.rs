//! Places anywhere in a galaxy, to well under a millimetre.

use bevy::math::{DMat3, DQuat, DVec3};
use bevy::prelude::*;
use pcg_astro::constants::{AU_M, LIGHT_YEAR_M};
use pcg_astro::daylight::Daylight;
use pcg_gen::{Address, Member, NotFound, Orbit, Record, System, World};

use crate::origin::LastTransform;

/// The date, which sets where every planet is and how it is turned. It moves only when the game moves it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Days(pub f64);

/// What a [`Place`] is measured from: a point in space, a star, or a planet or moon.
///
/// A point and a star have the galaxy's axes. A planet or moon carries its frame round its orbit
/// and turns it, with Y to the north, Z to longitude 0 and X to 90° east.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    owner: Option<(u64, Member)>,
    /// The point, or the system's primary star.
    centre_ly: DVec3,
    /// The orbit of the companion star that it is, or goes round.
    sun_orbit: Option<Orbit>,
    motion: Option<Daylight>,
}

impl Frame {
    /// The frame of a point in the galaxy.
    #[must_use]
    pub fn at(position_ly: [f64; 3]) -> Self {
        Self { centre_ly: position_ly.into(), ..default() }
    }

    /// The frame of a star, planet or moon. It costs as much as generating the system.
    pub fn of(world: &World, address: &Address) -> Result<Self, NotFound> {
        let (id, member) = world.resolve(address)?;
        Self::of_member(&world.system(id)?, member)
    }

    pub(crate) fn of_member(system: &System<'_>, member: Member) -> Result<Self, NotFound> {
        let (sun, motion) = match system.get(member)? {
            Record::System(_) => (&system.star, None),
            Record::Star(star) => (star, None),
            Record::Body(body) => (system.sun_of(body), Some(system.daylight(body))),
        };
        let (owner, centre_ly) = (Some((system.star.id, member)), system.star.position_ly.into());
        Ok(Self { owner, centre_ly, sun_orbit: sun.orbit, motion })
    }

    /// The id of its system and which member it follows, unless it is a point.
    #[must_use]
    pub fn owner(&self) -> Option<(u64, Member)> {
        self.owner
    }

    pub(crate) fn is_turning(&self) -> bool {
        self.motion.is_some()
    }

    /// Its origin from `centre_ly`, and its axes, in the galaxy's axes.
    fn pose(&self, Days(days): Days) -> (DVec3, DQuat) {
        let sun_au = self.sun_orbit.map_or(DVec3::ZERO, |it| it.motion_at(days).position_au.into());
        let Some(motion) = self.motion else { return (sun_au * AU_M, DQuat::IDENTITY) };
        let position_au = sun_au + DVec3::from(motion.position_au(days));
        (position_au * AU_M, rotation_of(motion.spin.axes_at(days)))
    }
}

/// The rotation that takes X, Y and Z to these axes.
pub(crate) fn rotation_of(axes: [[f64; 3]; 3]) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols_array_2d(&axes)).normalize()
}

/// Where an entity with no parent is. The plugin keeps its `Transform` to match as the origin moves.
///
/// Change either one, and the other follows. If both change in a frame, the `Place` wins.
/// The transform's scale is left alone.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, LastTransform)]
pub struct Place {
    /// What it is measured from, and moves with.
    pub frame: Frame,
    /// Its position in that frame.
    pub position_m: DVec3,
    /// Its rotation in that frame.
    pub rotation: DQuat,
}

impl Place {
    /// The origin of a frame, with its axes.
    #[must_use]
    pub fn new(frame: Frame) -> Self {
        Self { frame, ..default() }
    }

    /// This place, moved to a position in its frame.
    #[must_use]
    pub fn at(self, position_m: impl Into<DVec3>) -> Self {
        Self { position_m: position_m.into(), ..self }
    }

    /// This place, turned so that X is east, Y is up and -Z is north. At a frame's origin it is not turned.
    #[must_use]
    pub fn upright(self) -> Self {
        let up = pcg_terrain::Direction::new(self.position_m.into());
        Self { rotation: up.map_or(self.rotation, |up| rotation_of(up.axes())), ..self }
    }

    /// This place, turned so that -Z points at a position in its frame, with Y as near to `up` as can be.
    #[must_use]
    pub fn looking_at(self, target_m: DVec3, up: DVec3) -> Self {
        let ahead = (target_m - self.position_m).normalize_or_zero().as_vec3();
        let turned = Transform::IDENTITY.looking_to(ahead, up.normalize_or_zero().as_vec3());
        Self { rotation: turned.rotation.as_dquat().normalize(), ..self }
    }

    /// The same position and rotation on a day, measured from another frame.
    #[must_use]
    pub fn in_frame(&self, frame: Frame, days: Days) -> Self {
        if self.frame == frame {
            return *self;
        }
        let ((from_m, from_axes), (to_m, to_axes)) = (self.frame.pose(days), frame.pose(days));
        // Like is taken from like, so that what the frames share cancels before it can round the rest.
        let between_m = (self.frame.centre_ly - frame.centre_ly) * LIGHT_YEAR_M + (from_m - to_m);
        let position_m = to_axes.inverse() * (between_m + from_axes * self.position_m);
        let rotation = (to_axes.inverse() * from_axes * self.rotation).normalize();
        Self { frame, position_m, rotation }
    }

    /// Its position in the galaxy on a day, to some tens of kilometres.
    #[must_use]
    pub fn position_ly(&self, days: Days) -> [f64; 3] {
        let (origin_m, axes) = self.frame.pose(days);
        (self.frame.centre_ly + (origin_m + axes * self.position_m) / LIGHT_YEAR_M).into()
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.frame.centre_ly.is_finite()
            && self.position_m.is_finite()
            && self.rotation.is_normalized()
    }
}
