//! Stars, systems and the command's lists against the first release, each in a process of its own.
//!
//! `cargo xtask bench` builds `pcg` and `loops` from both, and names their folders in `PCG_THEN`
//! and `PCG_NOW`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use pcg_benches::Contest;
use pcg_gen::{Edition, Settings, World};

const STARS: u64 = 400_000_000_000;

fn time_loop(folder: &Path, arguments: &[&str]) -> Duration {
    let output = Command::new(folder.join("loops")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Duration::from_nanos(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap())
}

fn list(folder: &Path, line: &str) {
    let mut command = Command::new(folder.join("pcg"));
    command.args(format!("{line} --seed 42 --stars {STARS} --threads 1").split(' '));
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
}

fn main() {
    let [then, now] = ["PCG_THEN", "PCG_NOW"]
        .map(|name| PathBuf::from(env::var_os(name).expect("run this with `cargo xtask bench`")));
    let first = World::new(&Settings::new(42).stars(STARS).edition(Edition::FIRST), &[]).unwrap();
    let saved = concat!(env!("CARGO_TARGET_TMPDIR"), "/first-edition.toml");
    std::fs::write(saved, first.to_toml()).unwrap();

    for (what, count) in [("stars", "100000"), ("systems", "10000")] {
        Contest::new(what)
            .enter_part("release 0.1.0", || time_loop(&then, &[what, count]))
            .enter_part("newest", || time_loop(&now, &[what, count]))
            .enter_part("edition 1", || time_loop(&now, &[what, count, saved]))
            .run();
    }
    let lists =
        [("stars", "csv", 500_000), ("stars", "parquet", 500_000), ("systems", "jsonl", 30_000)];
    for (what, format, count) in lists {
        let line = format!("{what} --format {format} --limit {count}");
        Contest::new(format!("{what} {format}"))
            .enter("release 0.1.0", || list(&then, &line))
            .enter("newest", || list(&now, &line))
            .enter("edition 1", || list(&now, &format!("{line} --edition 1")))
            .run();
    }
}
