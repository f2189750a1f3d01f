//! The requests that are being worked on, so that a page can show how far each has come.

use std::collections::BTreeMap;
use std::sync::Mutex;

use pcg_api::Cancel;

use crate::lock;

#[derive(Debug, Default)]
pub struct Jobs(Mutex<BTreeMap<String, Cancel>>);

impl Jobs {
    /// Lists the work under its name, if it has one, while it runs.
    pub fn run<T>(&self, name: Option<&str>, cancel: &Cancel, work: impl FnOnce() -> T) -> T {
        lock(&self.0).extend(name.map(|name| (name.to_owned(), cancel.clone())));
        let outcome = work();
        lock(&self.0).retain(|other, _| Some(other.as_str()) != name);
        outcome
    }

    pub fn progress(&self) -> BTreeMap<String, f64> {
        lock(&self.0).iter().map(|(name, cancel)| (name.clone(), cancel.progress())).collect()
    }
}
