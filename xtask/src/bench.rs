//! `cargo xtask bench`: runs the benchmarks and judges them against `benches/targets/`.

mod target;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Deserialize;

use self::target::{Target, Times};
use crate::{Result, package, workspace};

/// Both builds name the same packages, so that they share their work.
const PACKAGES: [&str; 6] =
    ["-p", "pcg-benches", "-p", "pcg-cli", "--features", "pcg-benches/peers"];
const PROGRAMS: [&str; 4] = ["--bin", "pcg", "--bin", "loops"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only these, named as in benches/targets/
    suites: Vec<String>,
    /// Fail if any target is missed
    #[arg(long)]
    check: bool,
    /// Run everything this many times, and pool the results
    #[arg(long, default_value_t = 1)]
    rounds: u8,
}

#[derive(Deserialize)]
struct Suite {
    target: Vec<Target>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let suites = read_suites(&arguments.suites)?;
    let mut command = workspace::cargo(&["bench"]);
    command.args(PACKAGES).args(suites.keys().flat_map(|name| ["--bench", name]));
    if suites.contains_key("release") {
        let mut build = workspace::cargo(&["build", "--release", "--bench", "release"]);
        workspace::run(build.args(PACKAGES).args(PROGRAMS))?;
        command.env("PCG_NOW", workspace::target().join("release"));
        command.env("PCG_THEN", build_first_release()?);
    }
    let mut times = Times::new();
    for _ in 0..arguments.rounds {
        let output = command.stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err("a benchmark failed".into());
        }
        for line in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
            let (id, samples): (String, Vec<f64>) = line?;
            times.entry(id).or_default().extend(samples);
        }
    }

    let mut misses = 0;
    println!("\n| Work | Peer | Measured | Spread | Target |\n|---|---|---|---|---|");
    for target in suites.values().flat_map(|suite| &suite.target) {
        let (row, met) = target.judge(&times, has_avx512())?;
        println!("{row}");
        misses += usize::from(!met);
    }
    if arguments.check && misses > 0 {
        return Err(format!("targets missed: {misses}").into());
    }
    Ok(())
}

/// Gives the folder of its `pcg` and `loops`.
fn build_first_release() -> Result<PathBuf> {
    let (root, folder) = (workspace::root(), workspace::target().join("xtask/first-release"));
    fs::create_dir_all(&folder)?;
    let archive = root.join(".ci/release/sources.tar.xz");
    workspace::run(Command::new("tar").arg("-xJf").arg(archive).current_dir(&folder))?;
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    // The archive has only the published crates.
    fs::write(folder.join("Cargo.toml"), manifest.replace(r#", "benches", "fuzz", "xtask""#, ""))?;
    let loops = folder.join("crates/pcg-cli/src/bin/loops.rs");
    package::copy(&root.join("benches/release/loops.rs"), &loops)?;
    let mut build =
        workspace::cargo(&["build", "--release", "-p", "pcg-cli", "--target-dir", "target"]);
    workspace::run(build.args(PROGRAMS).current_dir(&folder))?;
    Ok(folder.join("target/release"))
}

fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512f");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn read_suites(wanted: &[String]) -> Result<BTreeMap<String, Suite>> {
    let mut suites = BTreeMap::new();
    for path in workspace::files_under(&workspace::root().join("benches/targets"))? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        suites.insert(name, toml::from_str(&fs::read_to_string(path)?)?);
    }
    if let Some(unknown) = wanted.iter().find(|name| !suites.contains_key(*name)) {
        let names: Vec<String> = suites.into_keys().collect();
        return Err(format!("there is no suite `{unknown}`; use {}", names.join(", ")).into());
    }
    suites.retain(|name, _| wanted.is_empty() || wanted.contains(name));
    Ok(suites)
}
