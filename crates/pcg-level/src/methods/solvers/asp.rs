//! Levels from an answer set program, solved by `clingo` (Smith and Mateas 2011).
//!
//! The program is given the constants `width` and `height`. It shows `tile(X, Y, Name)` atoms,
//! where `Name` is a tile's id, and may show `start(X, Y)` and `goal(X, Y)`. Cells count from 0.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use pcg_core::Seed;
use pcg_data::suggest;

use crate::model::{Cell, Error, Grid, Legend, Result, Size, Tile};

/// The most that `clingo` may print, in bytes.
const MAX_OUTPUT: u64 = 4 << 20;

/// An AnsProlog program that can run no script and read no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program(String);

/// What an answer set says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The tiles, with rock wherever the answer names none.
    pub tiles: Grid,
    /// The `start` atom.
    pub start: Option<Cell>,
    /// The `goal` atom.
    pub goal: Option<Cell>,
}

impl Program {
    /// Refuses text that holds `#script` or `#include`, even in a comment.
    pub fn new(text: &str) -> Result<Self> {
        match ["#script", "#include"].into_iter().find(|word| text.contains(word)) {
            Some(word) => Err(Error::invalid(
                &["program"],
                format!("holds `{word}`, which could run code or read files"),
                "write the whole program in plain AnsProlog",
            )),
            None => Ok(Self(text.to_owned())),
        }
    }
}

/// The `clingo` executable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clingo(PathBuf);

/// Finds `clingo` on the `PATH`.
impl Default for Clingo {
    fn default() -> Self {
        Self::at("clingo")
    }
}

impl Clingo {
    /// The executable at `path`. Only the host chooses this; tables cannot.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self(path.as_ref().to_owned())
    }

    /// The first answer set, or the best if the program has `#minimize`, `#maximize` or `:~`.
    ///
    /// `clingo` is stopped after `seconds`, or after printing 4 MiB. That is an error even if it has
    /// found an answer, since the best so far would depend on the machine's speed.
    ///
    /// A seed repeats its level only with the same version of `clingo`.
    pub fn solve(
        &self,
        program: &Program,
        size: Size,
        legend: &Legend,
        seconds: u8,
        seed: Seed,
    ) -> Result<Answer> {
        size.require("asp", [1, 1], 1 << 14)?;
        if cfg!(target_family = "wasm") {
            return Err(Error::Clingo("`asp` runs clingo, which WebAssembly cannot do".into()));
        }
        // With no `--models` it stops at the first answer or the proven best. `--quiet=1` prints
        // only that one.
        let child = Command::new(&self.0)
            .args(["--outf=2", "--quiet=1", "--warn=none", "--sign-def=rnd", "--rand-freq=0.05"])
            .arg(format!("--seed={}", seed.value() >> 33))
            .args([
                format!("--const=width={}", size.width),
                format!("--const=height={}", size.height),
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| self.failed(&error))?;
        let [output, complaints] = self.send_and_wait(child, program, seconds)?;
        let report: serde_json::Value = serde_json::from_slice(&output).unwrap_or_default();
        if report["Result"] == "UNSATISFIABLE" {
            return Err(Error::Unsatisfiable { rules: vec!["program".into()] });
        }
        let Some(atoms) = report["Call"][0]["Witnesses"][0]["Value"].as_array() else {
            let said: String = String::from_utf8_lossy(&complaints).chars().take(1000).collect();
            return Err(Error::Clingo(format!("clingo gave no answer:\n{}", said.trim())));
        };
        read_atoms(atoms.iter().filter_map(|atom| atom.as_str()), size, legend)
    }

    fn failed(&self, error: &io::Error) -> Error {
        Error::Clingo(format!(
            "`asp` needs the program clingo, and `{}` cannot be run: {error}\n  help: install it \
             (`apt install gringo`, `brew install clingo`), or use the `constraints` recipe",
            self.0.display()
        ))
    }

    /// Sends the program, and returns what is printed to stdout and to stderr.
    fn send_and_wait(
        &self,
        mut child: Child,
        program: &Program,
        seconds: u8,
    ) -> Result<[Vec<u8>; 2]> {
        let deadline = Instant::now() + Duration::from_secs(seconds.into());
        let (stdin, text) = (child.stdin.take(), program.0.clone());
        // A write fails only if clingo has stopped, and then its output says why.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(text.as_bytes())));
        let readers =
            [read_in_background(child.stdout.take()), read_in_background(child.stderr.take())];
        let is_done = || readers.iter().all(thread::JoinHandle::is_finished);
        while !is_done() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let is_late = !is_done();
        child.kill().and_then(|()| child.wait()).map_err(|error| self.failed(&error))?;
        if is_late {
            return Err(Error::OutOfBudget {
                search: "clingo",
                budget: seconds.into(),
                unit: "seconds",
            });
        }
        let printed = readers.map(|reader| reader.join().unwrap_or_default());
        if printed.iter().any(|bytes| bytes.len() as u64 > MAX_OUTPUT) {
            return Err(Error::OutOfBudget {
                search: "clingo",
                budget: MAX_OUTPUT,
                unit: "bytes of output",
            });
        }
        Ok(printed)
    }
}

/// Reads a pipe up to just past the limit, then closes it.
fn read_in_background(pipe: Option<impl Read + Send + 'static>) -> thread::JoinHandle<Vec<u8>> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.map(|pipe| pipe.take(MAX_OUTPUT + 1).read_to_end(&mut bytes));
        bytes
    })
}

fn read_atoms<'a>(
    atoms: impl Iterator<Item = &'a str>,
    size: Size,
    legend: &Legend,
) -> Result<Answer> {
    let (mut tiles, mut start, mut goal) = (Grid::filled(size, None), None, None);
    for atom in atoms {
        let invalid = |fault: &str, remedy: String| {
            Error::invalid(&["program"], format!("shows `{atom}`, {fault}"), remedy)
        };
        let terms: Vec<&str> = atom.trim_end_matches(')').split(['(', ',']).collect();
        let cell = || {
            let cell = terms[1].parse().ok().zip(terms[2].parse().ok()).map(Cell::from);
            cell.filter(|&cell| size.contains(cell)).ok_or_else(|| {
                invalid(
                    &format!("which is outside {size}"),
                    "count from 0 to width-1 and height-1".into(),
                )
            })
        };
        match terms[..] {
            ["start", _, _] => start = Some(cell()?),
            ["goal", _, _] => goal = Some(cell()?),
            ["tile", _, _, name] => {
                let name = name.trim_matches('"');
                let tile = legend.named(name).ok_or_else(|| {
                    invalid(
                        "which names no tile",
                        suggest(name, legend.iter().map(|(_, kind)| &kind.name)),
                    )
                })?;
                if tiles[cell()?].replace(tile).is_some() {
                    return Err(invalid(
                        "and another tile there",
                        "choose one for each cell".into(),
                    ));
                }
            }
            _ => {}
        }
    }
    if tiles.values().iter().all(Option::is_none) {
        return Err(Error::invalid(
            &["program"],
            "shows no tiles",
            "show atoms such as tile(0,0,wall)",
        ));
    }
    Ok(Answer { tiles: tiles.map(|tile| tile.unwrap_or(Tile::ROCK)), start, goal })
}
