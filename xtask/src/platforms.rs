//! `cargo xtask platforms`: one workload on every platform, which must give the same bytes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use crate::package::{self, Kind};
use crate::{Result, workspace};

const ARM: &str = "aarch64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
const CROSS: &str = "cross";
const MARK: &[u8] = b"\n== ";

#[derive(clap::Args)]
pub struct Arguments {
    /// Instead, compare the shipped WebAssembly's time with native code's
    #[arg(long)]
    speed: bool,
}

/// Where the runners are built, and with which of cargo's profiles.
struct Bench {
    folder: PathBuf,
    profile: &'static str,
}

type Runner = fn(&Bench) -> Result<Command>;

const PLATFORMS: [(&str, Runner); 9] = [
    ("Rust, native", |bench| Ok(Command::new(bench.rust(None)?))),
    ("x86 without AVX", |bench| bench.emulated("qemu-x86_64 -cpu Nehalem", None)),
    ("x86 with AVX2", |bench| bench.emulated("qemu-x86_64 -cpu Haswell", None)),
    ("aarch64", |bench| bench.emulated("qemu-aarch64 -L /usr/aarch64-linux-gnu", Some(ARM))),
    ("WebAssembly, Node", |bench| bench.node("in-node.js")),
    ("WebAssembly, Chromium", |bench| bench.node("in-chromium.js")),
    ("C", Bench::c),
    ("C#, Mono", Bench::mono),
    ("Python", Bench::python),
];

fn sources() -> PathBuf {
    workspace::root().join("crates/pcg-ffi/tests/platforms")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let profile = if arguments.speed { "dist" } else { CROSS };
    let bench = Bench { folder: workspace::scratch("platforms")?, profile };
    if arguments.speed {
        return compare_speed(&bench);
    }
    let workload = fs::read_to_string(sources().join("workload.txt"))?;
    let outcomes = PLATFORMS.map(|(name, runner)| {
        eprintln!("running on {name}");
        (name, runner(&bench).and_then(|mut it| workspace::output(&mut it, &workload)))
    });
    let windows = workspace::run(&mut workspace::cargo(&["check", "--target", WINDOWS]));
    let parts: Vec<&str> = workload.lines().filter_map(|it| it.strip_prefix("part ")).collect();
    let (table, failures) = judge(&parts, &outcomes);
    println!("\n{table}\nWindows: {}", if windows.is_ok() { "type-checks" } else { "FAILED" });
    if failures.is_empty() { windows } else { Err(failures.join("\n").into()) }
}

/// The table of hashes, and what is wrong. The first platform is the one to agree with.
fn judge(parts: &[&str], outcomes: &[(&str, Result<Vec<u8>>)]) -> (String, Vec<String>) {
    let mut table = format!("| Platform | {} | |\n", parts.join(" | "));
    table += &format!("|{}\n", "---|".repeat(parts.len() + 2));
    let mut failures = Vec::new();
    for (name, outcome) in outcomes {
        let mut hashes = outcome.as_deref().map(hash_parts).unwrap_or_default();
        let failure = match (outcome, &outcomes[0].1) {
            (Err(error), _) => Some(format!("could not run: {error}")),
            _ if hashes.len() != parts.len() => Some("left out a part".to_owned()),
            (Ok(bytes), Ok(first)) if bytes == first => None,
            _ => Some(format!("differs from {}", outcomes[0].0)),
        };
        hashes.resize(parts.len(), "-".to_owned());
        let verdict = if failure.is_some() { "FAILED" } else { "same" };
        table += &format!("| {name} | {} | {verdict} |\n", hashes.join(" | "));
        failures.extend(failure.map(|failure| format!("{name} {failure}")));
    }
    (table, failures)
}

/// FNV-1a of the bytes after each mark.
fn hash_parts(bytes: &[u8]) -> Vec<String> {
    let mut hashes = Vec::new();
    for (at, &byte) in bytes.iter().enumerate() {
        if bytes[at..].starts_with(MARK) {
            hashes.push(0x811c_9dc5_u32);
        }
        if let Some(hash) = hashes.last_mut() {
            *hash = (*hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
    hashes.iter().map(|hash| format!("{hash:08x}")).collect()
}

impl Bench {
    /// A file of the tests' build, which saves this machine a build of its own.
    fn tested(path: &str) -> Result<PathBuf> {
        workspace::run(&mut workspace::cargo(&["test", "--workspace", "--no-run", "--quiet"]))?;
        Ok(workspace::target().join("debug").join(path))
    }

    fn package(&self, kind: Kind) -> Result<PathBuf> {
        package::assemble(
            kind,
            &Self::tested(&format!("deps/{}", package::library_name()))?,
            &self.folder,
        )
    }

    fn rust(&self, target: Option<&str>) -> Result<PathBuf> {
        if target.is_none() && self.profile == CROSS {
            return Self::tested("examples/workload");
        }
        let mut cargo = workspace::cargo(&["build", "-p", "pcg-ffi", "--example", "workload"]);
        cargo.args(["--profile", self.profile]).args(target.map(|it| format!("--target={it}")));
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
        workspace::run(&mut cargo)?;
        let folder = workspace::target().join(target.unwrap_or_default()).join(self.profile);
        Ok(folder.join("examples/workload"))
    }

    fn emulated(&self, emulator: &str, target: Option<&str>) -> Result<Command> {
        let mut command = self.command(emulator);
        command.arg(self.rust(target)?);
        Ok(command)
    }

    /// Installs the packed tarball, as a user would.
    fn node(&self, script: &str) -> Result<Command> {
        if !self.folder.join("node_modules").exists() {
            let tarball = package::build(Kind::Npm, self.profile, &self.folder)?;
            package::copy_folder(&sources(), &self.folder)?;
            let browser = workspace::root().join("crates/pcg-view/tests/browser.js");
            package::copy(&browser, &self.folder.join("browser.js"))?;
            fs::write(self.folder.join("package.json"), r#"{"type": "module"}"#)?;
            let mut npm = workspace::npm(&["install", "--silent", "--offline", "--no-audit"]);
            workspace::run(npm.arg(tarball).current_dir(&self.folder))?;
        }
        Ok(self.command(&format!("node {script}")))
    }

    fn c(&self) -> Result<Command> {
        self.package(Kind::C)?;
        let mut compiler = self.command("cc -std=c99 -Wall -Wextra -Werror -Ic -o workload");
        workspace::run(compiler.arg(sources().join("workload.c")).args(["-Lc", "-lpcg_ffi"]))?;
        let mut command = Command::new(self.folder.join("workload"));
        command.env("LD_LIBRARY_PATH", self.folder.join("c"));
        Ok(command)
    }

    fn mono(&self) -> Result<Command> {
        let package = self.package(Kind::Unity)?;
        let debian = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll";
        let json = env::var_os("NEWTONSOFT_JSON").unwrap_or(debian.into());
        package::copy(Path::new(&json), &self.folder.join("Newtonsoft.Json.dll"))?;
        let mcs = || self.command("mcs -warnaserror -r:Newtonsoft.Json.dll");
        workspace::run(mcs().args(["-target:library", "-out:Pcg.dll", "unity/Runtime/*.cs"]))?;
        workspace::run(
            mcs().args(["-r:Pcg.dll", "-out:Workload.exe"]).arg(sources().join("Workload.cs")),
        )?;
        let mut command = self.command("mono Workload.exe");
        command.env("LD_LIBRARY_PATH", package.join("Plugins/Linux/x86_64"));
        Ok(command)
    }

    /// Installs a wheel in an environment of its own.
    fn python(&self) -> Result<Command> {
        let (environment, root) = (self.folder.join("python"), workspace::root());
        workspace::run(Command::new(root.join("crates/pcg-py/dev/install")).arg(&environment))?;
        let mut command = Command::new(environment.join("bin/python"));
        command.arg(sources().join("workload.py"));
        Ok(command)
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(&self.folder);
        command
    }
}

/// Each time is the best of five, less that of only opening the world.
fn compare_speed(bench: &Bench) -> Result<()> {
    let mut runners = [Command::new(bench.rust(None)?), bench.node("in-node.js")?];
    runners.iter_mut().for_each(|runner| _ = runner.arg("--quiet"));
    let mut time = |step: &str, times: usize| -> Result<[f64; 2]> {
        let workload = format!("open {{\"seed\": 42, \"stars\": 4e11}}\n{}", step.repeat(times));
        let mut best = [f64::INFINITY; 2];
        for at in [0, 1].repeat(5) {
            let start = Instant::now();
            workspace::output(&mut runners[at], &workload)?;
            best[at] = best[at].min(start.elapsed().as_secs_f64());
        }
        Ok(best)
    };
    let opening = time("", 0)?;
    println!("\n| Work | WebAssembly's time over native |\n|---|---|");
    for (work, step, times) in [
        ("Stars in bulk", "stars 1 100000\n", 30),
        ("Systems as JSON", "call {\"op\": \"systems\", \"count\": 2000}\n", 15),
        ("All maps of a terran planet", "draw 2048 {\"blueprint\": \"terran\"}\n", 3),
    ] {
        let [native, wasm] = time(step, times)?;
        println!("| {work} | {:.2}x |", (wasm - opening[1]) / (native - opening[0]));
    }
    let [wasm, tarball] =
        ["node_modules/pcg-wasm/pcg.wasm", concat!("pcg-wasm-", env!("CARGO_PKG_VERSION"), ".tgz")]
            .map(|name| fs::metadata(bench.folder.join(name)).map(|file| file.len() as f64 / 1e6));
    println!("\npcg.wasm has {:.2} MB, and the tarball {:.2} MB.", wasm?, tarball?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_a_missing_part_and_a_failure_to_run_all_fail() {
        let answers = |text: &str| Ok(text.as_bytes().to_vec());
        let outcomes = [
            ("first", answers("\n== a ==\n1\n== b ==\n2")),
            ("twin", answers("\n== a ==\n1\n== b ==\n2")),
            ("odd", answers("\n== a ==\n1\n== b ==\n3")),
            ("short", answers("\n== a ==\n1")),
            ("absent", Err("no emulator".into())),
        ];
        let (table, failures) = judge(&["a", "b"], &outcomes);
        let expected = [
            "odd differs from first",
            "short left out a part",
            "absent could not run: no emulator",
        ];
        assert_eq!(failures, expected);
        assert_eq!(table.matches(&hash_parts(b"\n== a ==\n1")[0]).count(), 4);
    }
}
