//! How a command fails, and the exit code for each way.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::output::note;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A well-formed request with no answer. Exit 1.
    NoAnswer(String),
    /// Bad input, or a file that cannot be used. Exit 2.
    BadInput(String),
    /// Whoever read the output has had enough. Exit 0, quietly.
    PipeClosed,
}

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub fn cannot_write(path: &Path, error: impl Display) -> Self {
        Self::BadInput(format!("cannot write {}: {error}", path.display()))
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self) -> u8 {
        let (message, code) = match self {
            Self::NoAnswer(message) => (message, 1),
            Self::BadInput(message) => (message, 2),
            Self::PipeClosed => return 0,
        };
        note(format_args!("error: {message}"));
        code
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::BadInput(format!("cannot write the output: {error}")),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        io::Error::from(error).into()
    }
}

impl From<csv::Error> for Failure {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => Self::BadInput(format!("cannot write CSV: {other:?}")),
        }
    }
}

impl From<pcg_api::Error> for Failure {
    fn from(error: pcg_api::Error) -> Self {
        use pcg_api::Code::{BudgetSpent, NoLevel, NoRoute, NotFound};

        match error.code() {
            NotFound | NoRoute | NoLevel | BudgetSpent => Self::NoAnswer(error.to_string()),
            _ => Self::bad_input(error),
        }
    }
}

impl From<pcg_data::Problem> for Failure {
    fn from(problem: pcg_data::Problem) -> Self {
        Self::bad_input(problem)
    }
}

impl From<pcg_data::Problems> for Failure {
    fn from(problems: pcg_data::Problems) -> Self {
        Self::bad_input(problems)
    }
}

impl From<pcg_surface::terrain::Error> for Failure {
    fn from(error: pcg_surface::terrain::Error) -> Self {
        Self::bad_input(error)
    }
}

impl From<pcg_gen::EditError> for Failure {
    fn from(error: pcg_gen::EditError) -> Self {
        match error {
            pcg_gen::EditError::NotFound(missing) => missing.into(),
            _ => Self::bad_input(error),
        }
    }
}

impl From<pcg_gen::SkyError> for Failure {
    fn from(error: pcg_gen::SkyError) -> Self {
        pcg_api::Error::from(error).into()
    }
}

impl From<pcg_gen::NotFound> for Failure {
    fn from(error: pcg_gen::NotFound) -> Self {
        Self::NoAnswer(error.to_string())
    }
}
