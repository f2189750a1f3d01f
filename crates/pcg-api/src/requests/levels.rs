//! The request for a level.

use pcg_gen::Seed;
use pcg_level::asp::Clingo;
use pcg_level::{Cell, Recipe, Size, render};
use serde::{Deserialize, Serialize};

use super::Answer;
use super::values::optional_text;
use crate::ops::{LevelOptions, LevelOptionsError};
use crate::{Cancel, Code, Error, Reply, Session};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    recipe: String,
    #[serde(default, deserialize_with = "optional_text")]
    seed: Option<String>,
    width: Option<u32>,
    height: Option<u32>,
    difficulty: Option<f64>,
    origin: Option<Cell>,
    jump_height: Option<i32>,
    speed: Option<i32>,
    #[serde(default)]
    svg: bool,
}

#[derive(Serialize)]
struct Drawn<'a> {
    #[serde(flatten)]
    level: &'a pcg_level::Level,
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<String>,
}

impl Level {
    pub fn answer(&self, session: &Session, cancel: &Cancel) -> Answer {
        let world = session.world();
        let recipes = session.cache.recipes(&world)?;
        let recipe = recipes.get(&self.recipe)?;
        let seed = self.seed.as_deref().map_or(world.seed(), Seed::from_text);
        // An edit copies a world that anything else holds, and a level can take seconds.
        drop(world);
        let Self { difficulty, origin, jump_height, speed, .. } = *self;
        let size = Some(self.size(recipe)?);
        let options = LevelOptions { size, difficulty, origin, jump_height, speed };
        let request = options.request(recipe, seed).map_err(|error| match error {
            LevelOptionsError::NotAPlatformStage => Error::bad_request(format!(
                "`{}` is seen from above: drop `jump_height` and `speed`",
                recipe.id()
            )),
            LevelOptionsError::Movement(error) => error.into(),
        })?;
        let cancel = cancel.clone();
        // No executable has an empty name, so a player's pack cannot make a game start one.
        let request = request.clingo(Clingo::at("")).cancel_when(move || cancel.check().is_err());
        let level = &recipe.generate(&request)?;
        Reply::of(&Drawn { level, svg: self.svg.then(|| render::svg(level)) })
    }

    fn size(&self, recipe: &Recipe) -> pcg_level::Result<Size> {
        let usual = recipe.size();
        let width = self.width.unwrap_or(usual.width() as u32);
        Size::new(width, self.height.unwrap_or(usual.height() as u32))
    }
}

impl From<pcg_level::Error> for Error {
    fn from(error: pcg_level::Error) -> Self {
        match error {
            pcg_level::Error::Cancelled => Self::new(Code::Cancelled, error),
            pcg_level::Error::TooLarge { .. } => Self::new(Code::TooLarge, error),
            pcg_level::Error::Clingo(_) => Self::bad_request(
                "`asp` needs the program clingo, and requests start no programs; \
                 use the `constraints` recipe",
            ),
            _ if error.is_bad_input() => Self::bad_request(error),
            _ => Self::new(Code::NoLevel, error),
        }
    }
}
