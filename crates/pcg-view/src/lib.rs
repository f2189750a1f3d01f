//! The explorer: a page, served on 127.0.0.1, that shows a world and tunes it live.
//!
//! ```no_run
//! use pcg_api::Options;
//! use pcg_view::Explorer;
//!
//! let options = Options::from_json(r#"{"seed": 42}"#)?;
//! let server = Explorer::new(options).save_pack("tuned.toml").bind(0)?;
//! println!("open {}", server.url());
//! server.run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The page keeps its unsaved changes itself, and sends them with each request. So the server
//! holds only what is on disk, and two tabs never disturb each other. The routes between the two
//! are private to this crate: programs should use [`pcg_api`].

mod adoption;
mod asks;
mod draft;
mod files;
mod guard;
mod jobs;
mod pack_text;
mod page;
mod routes;
mod side_world;
mod snapshot;
mod workspace;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pcg_api::{Code, Error, Options};
use pcg_data::{Problems, Tables};

use crate::files::Files;
use crate::workspace::Workspace;

/// The most requests that are worked on at once. More wait their turn.
const MAX_WORKERS: usize = 32;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What to explore, and where changes are saved.
#[derive(Clone, Debug)]
pub struct Explorer {
    options: Options,
    save_pack: Option<PathBuf>,
    check: fn(&Tables, &mut Problems),
    is_seed_picked: bool,
}

/// An explorer that has its port and a good world, ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
    workspace: Arc<Workspace>,
}

impl Explorer {
    /// Explores the world that the options describe. Its files are read again when they change.
    ///
    /// Changes to the tables are saved to the last pack, if that is a TOML file, or into the world
    /// if it has no packs. Edits are saved to the world, if that is a file. With no world, they go
    /// with the seed and galaxy to a `.world` file beside the pack, from which the next start goes on.
    #[must_use]
    pub fn new(options: Options) -> Self {
        Self { options, save_pack: None, check: |_, _| {}, is_seed_picked: false }
    }

    /// Saves changes to the tables in this pack instead. It is layered last, and need not exist.
    #[must_use]
    pub fn save_pack(self, path: impl Into<PathBuf>) -> Self {
        Self { save_pack: Some(path.into()), ..self }
    }

    /// Adds a check of the tables that a world does not read, for each time that files are loaded.
    #[must_use]
    pub fn check_with(self, check: fn(&Tables, &mut Problems)) -> Self {
        Self { check, ..self }
    }

    /// Says that the seed was picked at random, so that even a save of the tables alone records it.
    #[must_use]
    pub fn with_picked_seed(self) -> Self {
        Self { is_seed_picked: true, ..self }
    }

    /// Opens the world, and takes a port of 127.0.0.1. Port 0 takes any that is free.
    pub fn bind(self, port: u16) -> Result<Server, Error> {
        let files = Files::new(self.options, self.save_pack)?;
        let files = Files { is_seed_picked: self.is_seed_picked, ..files };
        let workspace = Workspace::open(files, self.check)?;
        let listen = || -> io::Result<_> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            Ok((listener.local_addr()?.port(), listener))
        };
        let (port, listener) = listen().map_err(|error| {
            let message = format!("cannot listen on port {port}: {error}; choose another port");
            Error::new(Code::BadRequest, message)
        })?;
        Ok(Server { listener, port, workspace: Arc::new(workspace) })
    }
}

impl Server {
    /// The address to open in a browser.
    #[must_use]
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// The file of an earlier save whose seed, galaxy, count and edits replace those of the options.
    #[must_use]
    pub fn goes_on_from(&self) -> Option<PathBuf> {
        self.workspace.files.side_world().filter(|_| self.workspace.snapshot().side.is_some())
    }

    /// Serves the page on this thread until the process ends.
    pub fn run(self) -> io::Result<()> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        self.listener.set_nonblocking(true)?;
        runtime.enable_all().max_blocking_threads(MAX_WORKERS).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::router(self.workspace, self.port)).await
        })
    }
}
