//! Which way a body faces, and where its sun stands.
//!
//! A spin follows from a body's seed, orbit and tilt, so it is worked out only when it is asked for.

use pcg_astro::daylight::Daylight;
use pcg_astro::spin::{Spin, leaning};
use pcg_core::{Draw, Label};

use super::{Body, Key, System};

const POLE: Label = Label::new("pole");

impl Body<'_> {
    /// How it turns. Its rings lie in this spin's equator.
    ///
    /// A locked body keeps longitude 0 towards what it orbits. In the classic preset no body is tilted.
    /// Every edition has this, though only the second and later put it in records.
    pub fn spin(&self) -> Spin {
        let (axis, phase_deg) = self.axis_and_drawn_phase();
        match self.given().number(Key::SpinPhase) {
            None if self.environment.is_some_and(|known| known.tidally_locked) => {
                let to_host = self.orbit.mean_direction().map(|part| -part);
                Spin::new(axis, 0.0, self.day_hours).facing(to_host)
            }
            given => Spin::new(axis, given.unwrap_or(phase_deg), self.day_hours),
        }
    }

    /// The axis of its [`spin`](Self::spin), which costs less than the whole.
    pub(crate) fn spin_axis(&self) -> [f64; 3] {
        Spin::new(self.axis_and_drawn_phase().0, 0.0, self.day_hours).axis
    }

    fn axis_and_drawn_phase(&self) -> ([f64; 3], f64) {
        let tilt_deg = self.environment.map_or(0.0, |known| known.axial_tilt_deg);
        let mut stream = self.seed.child(POLE).stream();
        let [toward_deg, phase_deg] = [(); 2].map(|()| 360.0 * stream.unit());
        let drawn_axis = || leaning(self.orbit.pole(), tilt_deg, toward_deg);
        (self.given().vector(Key::SpinAxis).unwrap_or_else(drawn_axis), phase_deg)
    }
}

impl System<'_> {
    /// What it takes to find the sun in the sky of one of its bodies.
    ///
    /// ```
    /// # use pcg_gen::{Settings, World};
    /// let world = World::new(&Settings::new(42), &[])?;
    /// let system = world.system(4)?;
    /// for planet in &system.planets {
    ///     let is_day = system.daylight(planet).sun_from(51.5, -0.1, 100.0).altitude_deg > 0.0;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn daylight(&self, body: &Body<'_>) -> Daylight {
        Daylight::new(body.spin(), body.orbit, self.planet_of(body).map(|planet| planet.orbit))
    }
}
