//! What a platform's library is called, and how it must be linked.

use std::process::Command;

use crate::{Result, workspace};

/// One of Rust's target names, such as `aarch64-linux-android`.
#[derive(Clone)]
pub struct Target(pub String);

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Windows,
    MacOs,
    Linux,
    Android,
    Ios,
    Web,
}

impl Target {
    pub fn host() -> Result<Self> {
        let name = workspace::output(Command::new("rustc").args(["--print", "host-tuple"]), "")?;
        Ok(Self(String::from_utf8(name)?.trim().to_owned()))
    }

    pub fn architecture(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    pub fn system(&self) -> Result<System> {
        // Android's names also hold `linux`.
        let words = [
            ("android", System::Android),
            ("linux", System::Linux),
            ("windows", System::Windows),
            ("darwin", System::MacOs),
            ("ios", System::Ios),
            ("emscripten", System::Web),
        ];
        let found = words.into_iter().find(|(word, _)| self.0.contains(word));
        let known = "Windows, macOS, Linux, Android, iOS or Emscripten";
        Ok(found.ok_or(format!("`{}` is not a target for {known}", self.0))?.1)
    }

    /// On Windows, the file that a C program links with in place of the DLL.
    pub fn import_library(&self) -> Option<&'static str> {
        let name = if self.0.ends_with("msvc") { "pcg_ffi.dll.lib" } else { "libpcg_ffi.dll.a" };
        self.0.contains("windows").then_some(name)
    }
}

impl System {
    pub fn library(self) -> &'static str {
        match self {
            Self::Windows => "pcg_ffi.dll",
            Self::MacOs => "libpcg_ffi.dylib",
            Self::Linux | Self::Android => "libpcg_ffi.so",
            Self::Ios | Self::Web => "libpcg_ffi.a",
        }
    }

    /// The end of a `cargo rustc` command.
    ///
    /// A shared library is given its own name. Otherwise a program records the path at which the
    /// library was built or linked, and looks for it there on the player's machine.
    pub fn build_flags(self) -> &'static [&'static str] {
        const SHARED: &str = "--crate-type=cdylib";
        const NAME: &str = "-Clink-arg=-Wl,-soname,libpcg_ffi.so";
        match self {
            Self::Windows => &[SHARED],
            Self::MacOs => &[SHARED, "--", "-Clink-arg=-Wl,-install_name,@rpath/libpcg_ffi.dylib"],
            Self::Linux => &[SHARED, "--", NAME],
            // Newer phones have pages of 16 KiB, and refuse a library that is laid out for less.
            Self::Android => &[SHARED, "--", NAME, "-Clink-arg=-Wl,-z,max-page-size=16384"],
            Self::Ios | Self::Web => &["--crate-type=staticlib"],
        }
    }
}
