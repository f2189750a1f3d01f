// The packages for platforms that cannot be run here, against those platforms' rules.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

const PLUGINS = [
  ["x86_64-pc-windows-msvc", "Windows/x86_64/pcg_ffi.dll", "Standalone: Win64", "x86_64", "Windows"],
  ["aarch64-apple-darwin", "macOS/ARM64/libpcg_ffi.dylib", "Standalone: OSXUniversal", "ARM64", "OSX"],
  ["x86_64-apple-darwin", "macOS/x86_64/libpcg_ffi.dylib", "Standalone: OSXUniversal", "x86_64", "OSX"],
  ["x86_64-unknown-linux-gnu", "Linux/x86_64/libpcg_ffi.so", "Standalone: Linux64", "x86_64", "Linux"],
  ["aarch64-linux-android", "Android/arm64-v8a/libpcg_ffi.so", "Android: Android", "ARM64"],
  ["armv7-linux-androideabi", "Android/armeabi-v7a/libpcg_ffi.so", "Android: Android", "ARMv7"],
  ["aarch64-apple-ios", "iOS/libpcg_ffi.a", "iPhone: iOS", "ARM64"],
  ["wasm32-unknown-emscripten", "WebGL/libpcg_ffi.a", "WebGL: WebGL", "AnyCPU"],
];

const read = (...path) => readFileSync(join(...path), "utf8");

/** Packages a stand-in for a library, which holds its target's name. Gives the package's path. */
function pack(kind, target, out) {
  mkdirSync("built", { recursive: true });
  writeFileSync("built/library", target);
  const words = ["package", kind, "--target", target, "--library", "built/library", "--out", out];
  return String(execFileSync(process.env.XTASK, words, { stdio: "pipe" })).trim();
}

const [unity] = PLUGINS.map(([target]) => pack("unity", target, "every"));

test("in Unity's tarball every file and folder has a .meta, with a lasting id of its own", () => {
  execFileSync("tar", ["-xf", String(execFileSync("npm", ["pack", "--silent", unity])).trim()]);
  const all = readdirSync("package", { recursive: true }).sort();
  assert.deepEqual(all, readdirSync(unity, { recursive: true }).sort());
  const assets = all.filter((path) => !path.endsWith(".meta") && !path.endsWith("~"));
  assert.deepEqual(all.filter((path) => path.endsWith(".meta")), assets.map((path) => `${path}.meta`).sort());
  const ids = assets.map((path) => {
    const meta = read("package", `${path}.meta`);
    assert.equal(meta.includes("folderAsset: yes"), statSync(join("package", path)).isDirectory(), path);
    return meta.match(/^fileFormatVersion: 2\nguid: ([0-9a-f]{32})\n/)[1];
  });
  assert.equal(new Set(ids).size, assets.length);
  assert.equal(read(pack("unity", PLUGINS[0][0], "again"), "Runtime/Pcg.asmdef.meta"), read(unity, "Runtime/Pcg.asmdef.meta"));
});

test("each Unity plugin is on for its own platform and editor alone", () => {
  for (const [target, path, platform, cpu, editor] of PLUGINS) {
    assert.equal(read(unity, "Plugins", path), target);
    const entries = read(unity, "Plugins", `${path}.meta`).split("- first:").map((entry) => entry.replace(/\s+/g, " ").trim());
    assert.deepEqual(entries.filter((entry) => entry.includes("enabled: 1")), [
      ...(editor ? [`Editor: Editor second: enabled: 1 settings: CPU: ${cpu} DefaultValueInitialized: true OS: ${editor}`] : []),
      `${platform} second: enabled: 1 settings: CPU: ${cpu}`,
    ]);
  }
  for (const target of ["aarch64-apple-ios-sim", "x86_64-unknown-freebsd"]) {
    assert.throws(() => pack("unity", target, "refused"), ({ stderr }) => String(stderr).includes(target));
  }
  assert.ok(!existsSync("refused"));
});

test("a library that is in the package already is kept", () => {
  const [[target, path]] = PLUGINS;
  execFileSync(process.env.XTASK, ["package", "unity", "--target", target, "--library", join(unity, "Plugins", path), "--out", "every"]);
  assert.equal(read(unity, "Plugins", path), target);
});

test("the C package for Windows has the library that a linker needs", () => {
  for (const [target, imports] of [["x86_64-pc-windows-msvc", "built/pcg_ffi.dll.lib"], ["x86_64-pc-windows-gnu", "built/libpcg_ffi.dll.a"]]) {
    assert.throws(() => pack("c", target, "windows"), ({ stderr }) => String(stderr).includes(imports));
    writeFileSync(imports, "");
    const files = readdirSync(pack("c", target, "windows")).filter((name) => name !== "REQUESTS.md" && !name.startsWith("LICENSE"));
    assert.deepEqual(files.sort(), [basename(imports), "pcg.h", "pcg_ffi.dll"].sort());
  }
});
