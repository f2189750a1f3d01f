//! `cargo xtask package`: the libraries for C, Unity and JavaScript.

mod requests;
mod target;
mod unity;
mod wasm_opt;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use self::target::Target;
use self::unity::Plugin;
use crate::{Result, workspace};

const WASM: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Arguments {
    kind: Kind,
    /// Rust's name for another platform, such as aarch64-linux-android. Needs its target and linker
    #[arg(long)]
    target: Option<String>,
    /// Cargo's profile. `dev` is quicker to build, and `small` is for downloads
    #[arg(long, default_value = "dist")]
    profile: String,
    /// Features of pcg-ffi, such as `lean` or `lean,sky`
    #[arg(long, default_value = "")]
    features: String,
    /// Shrink npm's library by a fifth. Needs Binaryen's wasm-opt
    #[arg(long)]
    wasm_opt: bool,
    /// Package this library, which is built already
    #[arg(long, value_name = "FILE", conflicts_with_all = ["profile", "features"])]
    library: Option<PathBuf>,
    /// The folder to write into [default: out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// The header and the library
    C,
    /// A Unity package. Each run adds one platform's library to it
    Unity,
    /// An npm tarball. Needs npm and the target wasm32-unknown-unknown
    Npm,
}

/// A kind of package, for this machine or for another platform.
struct Package {
    kind: Kind,
    target: Target,
    is_cross: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let package = Package::new(arguments.kind, arguments.target.clone())?;
    if arguments.wasm_opt {
        if arguments.kind != Kind::Npm {
            return Err("only npm's package takes --wasm-opt".into());
        }
        wasm_opt::check()?;
    }
    let library = match &arguments.library {
        Some(library) => library.clone(),
        None => package.compile(&arguments.profile, &arguments.features)?,
    };
    let library = if arguments.wasm_opt { wasm_opt::shrink(&library)? } else { library };
    let folder = arguments.out.clone().unwrap_or_else(|| workspace::root().join("out"));
    println!("{}", package.assemble(&library, &std::path::absolute(folder)?)?.display());
    Ok(())
}

/// The name of this machine's shared library.
pub fn library_name() -> String {
    format!("{DLL_PREFIX}pcg_ffi{DLL_SUFFIX}")
}

/// Builds a package for this machine under `folder`, and returns its path.
pub fn build(kind: Kind, profile: &str, folder: &Path) -> Result<PathBuf> {
    assemble(kind, &Package::new(kind, None)?.compile(profile, "")?, folder)
}

/// As `build`, round a library that is built already.
pub fn assemble(kind: Kind, library: &Path, folder: &Path) -> Result<PathBuf> {
    Package::new(kind, None)?.assemble(library, folder)
}

impl Package {
    fn new(kind: Kind, target: Option<String>) -> Result<Self> {
        let is_cross = target.is_some() || kind == Kind::Npm;
        let target = match (kind, target) {
            (Kind::Npm, Some(_)) => return Err("npm's package takes no --target".into()),
            (Kind::Npm, None) => Target(WASM.to_owned()),
            (_, Some(name)) => Target(name),
            (_, None) => Target::host()?,
        };
        let package = Self { kind, target, is_cross };
        // A platform that has no place is refused before the long build.
        package.library_path().map(|_| package)
    }

    /// Where the library goes within the package.
    fn library_path(&self) -> Result<PathBuf> {
        Ok(match self.kind {
            Kind::C => self.target.system()?.library().into(),
            Kind::Unity => Plugin::of(&self.target)?.path,
            Kind::Npm => "pcg.wasm".into(),
        })
    }

    fn compile(&self, profile: &str, features: &str) -> Result<PathBuf> {
        let (verb, flags, name) = match self.kind {
            Kind::Npm => ("build", &[][..], "pcg_ffi.wasm"),
            _ => self.target.system().map(|it| ("rustc", it.build_flags(), it.library()))?,
        };
        let mut cargo = workspace::cargo(&[verb, "-p", "pcg-ffi", "--lib", "--profile", profile]);
        let mut folder = workspace::target();
        if self.is_cross {
            cargo.args(["--target", &self.target.0]);
            folder.push(&self.target.0);
        }
        workspace::run(cargo.args(["--features", features]).args(flags))?;
        Ok(folder.join(if profile == "dev" { "debug" } else { profile }).join(name))
    }

    fn assemble(&self, library: &Path, folder: &Path) -> Result<PathBuf> {
        let (from, package) = match self.kind {
            Kind::C if self.is_cross => ("include", folder.join(format!("c-{}", self.target.0))),
            Kind::C => ("include", folder.join("c")),
            Kind::Unity => ("unity", folder.join("unity")),
            Kind::Npm => ("js", workspace::scratch("npm")?),
        };
        copy(library, &package.join(self.library_path()?))?;
        if let (Kind::C, Some(name)) = (self.kind, self.target.import_library()) {
            copy(&library.with_file_name(name), &package.join(name))?;
        }
        let mut files = copy_files(&workspace::root().join("crates/pcg-ffi").join(from), &package)?;
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            copy(&workspace::root().join(licence), &package.join(licence))?;
            files.push(licence.into());
        }
        files.push(requests::write(&package)?);
        match self.kind {
            Kind::C => {}
            Kind::Unity => unity::write_metas(&package, &files, &Plugin::of(&self.target)?)?,
            Kind::Npm => return pack(&package, folder),
        }
        Ok(package)
    }
}

/// Adds the types, which come from the JSDoc comments, and makes the tarball.
fn pack(package: &Path, folder: &Path) -> Result<PathBuf> {
    copy(&workspace::root().join("docs/javascript.md"), &package.join("README.md"))?;
    if !workspace::root().join("node_modules/typescript").exists() {
        workspace::run(&mut workspace::npm(&["ci", "--silent"]))?;
    }
    let flags = "exec -- tsc --ignoreConfig --allowJs --declaration --emitDeclarationOnly --strict --module nodenext";
    let mut tsc = workspace::npm(&flags.split(' ').collect::<Vec<_>>());
    workspace::run(
        tsc.arg(package.join("src/index.js")).arg("--outDir").arg(package.join("types")),
    )?;
    fs::create_dir_all(folder)?;
    let mut npm = workspace::npm(&["pack", "--silent", "--pack-destination"]);
    let name = workspace::output(npm.arg(folder).current_dir(package), "")?;
    Ok(folder.join(String::from_utf8(name)?.trim()))
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    copy_files(from, to).map(drop)
}

/// Copies a folder, and returns the files' paths within it.
fn copy_files(from: &Path, to: &Path) -> Result<Vec<PathBuf>> {
    let copy_one = |file: &PathBuf| {
        let within = file.strip_prefix(from)?;
        copy(file, &to.join(within)).map(|()| within.to_owned())
    };
    workspace::files_under(from)?.iter().map(copy_one).collect()
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent().map(fs::create_dir_all).transpose()?;
    // Copying a file onto itself would empty it.
    if fs::canonicalize(from).is_ok_and(|from| fs::canonicalize(to).is_ok_and(|to| from == to)) {
        return Ok(());
    }
    fs::copy(from, to).map_err(|error| format!("cannot copy {}: {error}", from.display()))?;
    Ok(())
}
