//! Running work without the GIL, so that Ctrl+C ends the wait, and raising its errors.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pcg_api::{Cancel, Code, Error};
use pyo3::prelude::*;

/// How often signals are looked for.
const PATIENCE: Duration = Duration::from_millis(20);
/// That of a program's main thread, on which the command does the same work.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on the caller's thread. It suits what is brief, or must not be left half done.
pub fn to_the_end<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(|error| exception(py, &error))
}

/// Does `work` on a new thread, and waits for it or for a signal's handler to raise.
///
/// Not all work looks at its token, so a signal does not wait for the thread to end. A thread for
/// each call, unlike a pool, is still there in a process that has forked.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (cancel, (sender, mut receiver)) = (Cancel::new(), mpsc::channel());
    let token = cancel.clone();
    let worker = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || _ = sender.send(work(&token)))?;
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(PATIENCE)) {
            Ok(outcome) => return outcome.map_err(|error| exception(py, &error)),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| cancel.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
        }
    }
}

fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let class = match error.code() {
        Code::BadRequest => "BadRequestError",
        Code::BadData => "BadDataError",
        Code::NotFound => "NotFoundError",
        Code::NoRoute => "NoRouteError",
        Code::NoLevel => "NoLevelError",
        Code::BudgetSpent => "BudgetSpentError",
        Code::TooLarge => "TooLargeError",
        _ => "PcgError",
    };
    let made = py.import("pcg.errors").and_then(|it| it.call_method1(class, (error.message(),)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
