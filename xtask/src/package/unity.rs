//! Unity's layout: a folder for each platform's library, and a `.meta` file beside everything.
//!
//! Unity cannot write into a package from git or a tarball, and ignores whatever has no `.meta`.

use std::fs;
use std::path::{Path, PathBuf};

use pcg_core::Seed;

use super::target::{System, Target};
use crate::Result;

const FOLDER: &str = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n";

/// A platform's library, as Unity names things.
pub struct Plugin {
    /// Within the package.
    pub path: PathBuf,
    platform: &'static str,
    cpu: &'static str,
    /// The system of the editors that can load it.
    editor: Option<&'static str>,
}

impl Plugin {
    pub fn of(target: &Target) -> Result<Self> {
        let system = target.system()?;
        let (folder, cpu) = match (system, target.architecture()) {
            (System::Windows, "x86_64") => ("Windows/x86_64", "x86_64"),
            (System::Windows, "aarch64") => ("Windows/ARM64", "ARM64"),
            (System::MacOs, "x86_64") => ("macOS/x86_64", "x86_64"),
            (System::MacOs, "aarch64") => ("macOS/ARM64", "ARM64"),
            (System::Linux, "x86_64") => ("Linux/x86_64", "x86_64"),
            (System::Linux, "aarch64") => ("Linux/ARM64", "ARM64"),
            (System::Android, "aarch64") => ("Android/arm64-v8a", "ARM64"),
            (System::Android, "armv7") => ("Android/armeabi-v7a", "ARMv7"),
            (System::Android, "x86_64") => ("Android/x86_64", "X86_64"),
            // A simulator's library would take the place of the phone's.
            (System::Ios, "aarch64") if target.0.ends_with("ios") => ("iOS", "ARM64"),
            (System::Web, "wasm32") => ("WebGL", "AnyCPU"),
            _ => return Err(format!("the Unity package has no place for `{}`", target.0).into()),
        };
        let (platform, editor) = match system {
            System::Windows => ("Standalone: Win64", Some("Windows")),
            System::MacOs => ("Standalone: OSXUniversal", Some("OSX")),
            System::Linux => ("Standalone: Linux64", Some("Linux")),
            System::Android => ("Android: Android", None),
            System::Ios => ("iPhone: iOS", None),
            System::Web => ("WebGL: WebGL", None),
        };
        let path = Path::new("Plugins").join(folder).join(system.library());
        Ok(Self { path, platform, cpu, editor })
    }

    /// Turns it on for its own platform alone. Unity refuses two plugins of one name on a platform.
    fn importer(&self) -> String {
        let entry = |platform: &str, is_on: bool, settings: &[&str]| {
            let lines = settings.iter().map(|line| format!("\n        {line}"));
            let settings = if settings.is_empty() { " {}".to_owned() } else { lines.collect() };
            let second = format!("enabled: {}\n      settings:{settings}", u8::from(is_on));
            format!("  - first:\n      {platform}\n    second:\n      {second}\n")
        };
        let (cpu, os) =
            (format!("CPU: {}", self.cpu), format!("OS: {}", self.editor.unwrap_or("AnyOS")));
        let editor_cpu = if self.editor.is_some() { &cpu } else { "CPU: AnyCPU" };
        let in_editor = [editor_cpu, "DefaultValueInitialized: true", &os];
        [
            "PluginImporter:\n  serializedVersion: 2\n  platformData:\n",
            &entry("Any: ", false, &[]),
            &entry("Editor: Editor", self.editor.is_some(), &in_editor),
            &entry(self.platform, true, &[&cpu]),
        ]
        .concat()
    }
}

/// Describes the plugin, the other `files` within the package, and the folders that hold them.
pub fn write_metas(package: &Path, files: &[PathBuf], plugin: &Plugin) -> Result<()> {
    for path in files.iter().chain([&plugin.path]).flat_map(|file| file.ancestors()) {
        let name = path.to_string_lossy().replace('\\', "/");
        let importer = match path {
            // Unity skips a folder that ends in `~`. A sample's files are imported when copied out.
            _ if name.is_empty() || name.ends_with('~') => continue,
            _ if path == plugin.path => &plugin.importer(),
            _ if package.join(path).is_dir() => FOLDER,
            _ => "",
        };
        // Scenes refer to files by this id, so it must be the same in every release.
        let [high, low] = [0, 1].map(|half| Seed::from_text("pcg").derive(&*name, half).value());
        let meta = format!("fileFormatVersion: 2\nguid: {high:016x}{low:016x}\n{importer}");
        fs::write(package.join(name + ".meta"), meta)?;
    }
    Ok(())
}
