//! Why a request has no reply.

use std::fmt::{self, Display};

use pcg_data::{Problem, Problems};
use pcg_gen::{EditError, NotFound, QueryError, RouteError, SkyError, TooManyStars};
use serde::Serialize;

/// The kind of an [`Error`]. In JSON it is in snake case, as `bad_request`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The request or the options are not well formed.
    BadRequest,
    /// A pack or a saved world is wrong, or cannot be read or written.
    BadData,
    /// The address leads to nothing.
    NotFound,
    /// It is certain that there is no route.
    NoRoute,
    /// No playable level was found. Another seed may give one.
    NoLevel,
    /// The search ended before it had an answer.
    BudgetSpent,
    /// The request is past one of the [`limits`](crate::limits).
    TooLarge,
    /// The request's [`Cancel`](crate::Cancel) token was set.
    Cancelled,
}

/// A code for programs and a message for people. It serialises as `{"code", "message"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    code: Code,
    message: String,
}

impl Error {
    /// An error of any kind, for a transport that has failures of its own.
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    /// What kind of error it is.
    pub fn code(&self) -> Code {
        self.code
    }

    /// What is wrong, and what to do about it.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// An error whose code is [`Code::BadRequest`].
    pub fn bad_request(message: impl Display) -> Self {
        Self::new(Code::BadRequest, message)
    }
}

/// Refuses a `value` over `limit`.
pub fn within<T: PartialOrd + Display>(name: &str, value: T, limit: T) -> Result<T, Error> {
    if value > limit {
        let message = format!("{name} is {value}, and the limit is {limit}");
        return Err(Error::new(Code::TooLarge, message));
    }
    Ok(value)
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

macro_rules! codes {
    ($($source:ty => $code:ident,)+) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::new(Code::$code, error)
            }
        }
    )+};
}

codes! {
    NotFound => NotFound,
    pcg_surface::terrain::Error => BadRequest,
    pcg_gen::EntityQueryError => BadRequest,
    Problem => BadRequest,
    Problems => BadData,
    QueryError => BadRequest,
    TooManyStars => TooLarge,
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        match error {
            EditError::NotFound(missing) => missing.into(),
            _ => Self::bad_request(error),
        }
    }
}

impl From<SkyError> for Error {
    fn from(error: SkyError) -> Self {
        let code = match error {
            SkyError::NotFound(_) => Code::NotFound,
            SkyError::TooManyStars { .. } | SkyError::TooManyTests { .. } => Code::TooLarge,
            _ => Code::BadRequest,
        };
        Self::new(code, error)
    }
}

impl From<RouteError> for Error {
    fn from(error: RouteError) -> Self {
        let code = match error {
            RouteError::NoRoute => Code::NoRoute,
            RouteError::BudgetSpent | RouteError::MemorySpent => Code::BudgetSpent,
            RouteError::NotFound(_) => Code::NotFound,
            _ => Code::BadRequest,
        };
        Self::new(code, error)
    }
}
