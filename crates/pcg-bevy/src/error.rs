//! Telling the game what went wrong.

use std::fmt::{self, Display};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Something that the plugin could not do, such as use a pack with a mistake in it. It is also logged.
///
/// Whatever was there before stays.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct PcgError(String);

impl Display for PcgError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for PcgError {}

pub(crate) type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(SystemParam)]
pub(crate) struct Errors<'w, 's> {
    messages: MessageWriter<'w, PcgError>,
    lasting: Local<'s, Option<String>>,
}

impl Errors<'_, '_> {
    pub fn report(&mut self, error: impl Display) {
        error!("{error}");
        self.messages.write(PcgError(error.to_string()));
    }

    /// For a check that is made every frame: a fault is reported when it begins, and not again.
    pub fn check<T>(&mut self, result: Result<T, String>) -> Option<T> {
        let fault = result.as_ref().err().cloned();
        if let Some(fault) = fault.as_ref().filter(|_| fault != *self.lasting) {
            self.report(fault);
        }
        *self.lasting = fault;
        result.ok()
    }
}
