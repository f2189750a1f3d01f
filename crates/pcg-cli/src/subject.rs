//! What a command draws: a body or star of a world, or a typical planet of a blueprint.

use std::path::PathBuf;

use pcg_api::ops::{self, AnyOverrides, AnyStyle, Ground, SurfaceOf};
use pcg_data::decode_text;
use pcg_gen::{Address, World};
use pcg_surface::Style;

use crate::failure::{Failure, Result};
use crate::files::read_input;
use crate::options::WorldOptions;
use crate::output::note;

/// The largest file of values. A whole surface takes about 4 kB.
const MAX_VALUES_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct SubjectOptions {
    /// A planet (42.3), a moon (42.3.1), or a name. `pcg texture` also takes a star (42 or 42B)
    pub address: Option<Address>,
    /// Replaces the body's blueprint, or stands in for the address: a row of the blueprint table, such
    /// as terran, ocean, desert, ice, lava or barren. A wrong id lists them
    #[arg(long, value_name = "ID")]
    blueprint: Option<String>,
    /// Override a value of surface.json, as in clouds=0.2, or several as a JSON object. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A JSON file of overrides, such as an earlier surface.json
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
}

impl SubjectOptions {
    /// Its style, and the world whose tables that came from.
    pub fn style(&self, options: &WorldOptions) -> Result<(AnyStyle, World)> {
        let overrides = self.overrides(options)?;
        let of = match &self.address {
            Some(address) => SurfaceOf::Address(address),
            None => overrides.subject()?.ok_or_else(|| {
                Failure::bad_input("which planet? Give an address such as 42.3, or --blueprint ID")
            })?,
        };
        let world = match of {
            SurfaceOf::Address(_) => options.open()?,
            SurfaceOf::Blueprint(_, Some(seed)) | SurfaceOf::Star(Some(seed)) => {
                options.load(seed)?
            }
            _ => options.open_or_create()?,
        };
        let style = ops::surface_style(&world, of, &overrides)?;
        if let (SurfaceOf::Blueprint(_, None), AnyStyle::Planet(style)) = (of, &style)
            && style.facts().seed != world.seed()
        {
            note("this blueprint's planet has a seed of its own; `--set seed=N` draws another");
        }
        Ok((style, world))
    }

    /// As [`style`](Self::style), for a command that has no use for a star.
    pub fn planet_style(&self, options: &WorldOptions) -> Result<(Style, World)> {
        let (style, world) = self.style(options)?;
        Ok((style.into_planet(self.address.as_ref())?, world))
    }

    /// The ground of the style and world that [`planet_style`](Self::planet_style) gave.
    pub fn ground(&self, style: &Style, world: &World) -> Result<Ground> {
        let daylight = ops::daylight(self.address.as_ref().map(|address| (world, address)), style)?;
        Ok(Ground::new(style, daylight)?)
    }

    /// The file's values, then those of the command line over them.
    fn overrides(&self, options: &WorldOptions) -> Result<AnyOverrides> {
        let mut overrides = AnyOverrides::default();
        if let Some(path) = &self.values {
            let name = path.display().to_string();
            let text = decode_text(&name, &read_input(path, MAX_VALUES_BYTES)?)?;
            overrides.set_json(&text, Some(&name));
            if let (None, Some(seed)) = (&self.address, options.seed) {
                overrides.set(&format!("seed={seed}"));
            }
        }
        if let Some(id) = &self.blueprint {
            overrides.set(&format!("blueprint={id}"));
        }
        for text in &self.set {
            if text.trim_start().starts_with('{') {
                overrides.set_json(text, None);
            } else {
                overrides.set(text);
            }
        }
        Ok(overrides)
    }
}
