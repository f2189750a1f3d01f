// Loading the npm package, which is installed in the working folder, as each kind of project does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { launch } from "../../../pcg-view/tests/browser.js";

const WASM = "node_modules/pcg-wasm/pcg.wasm";
const STAR = JSON.parse(execFileSync(process.env.PCG, ["show", "42", "--seed", "42", "--format", "json"])).star.name;
const LOCAL = { host: "127.0.0.1", port: 0 };
const browser = await launch();
after(() => browser.close());

/** A program that prints a star's name, or why it could not. `setUp` defines `wasm`. */
function writeGame(setUp = "const wasm = undefined;") {
  writeFileSync("game.js", `import { load } from "pcg-wasm";
    ${setUp}
    load(wasm).then((pcg) => pcg.open({ seed: 42 }).system(42).star.name, String).then((it) => console.info(it));`);
}

async function inBrowser(url) {
  const page = await browser.newPage();
  const printed = page.waitForEvent("console", { predicate: (it) => it.type() === "info", timeout: 120_000 });
  await page.goto(url);
  return (await printed.finally(() => page.close())).text();
}

const inNode = (script) => String(execFileSync("node", [script])).trim();

function assertAdvises(printed, advice) {
  assert.match(printed, /^Error: cannot load pcg\.wasm/);
  assert.ok(printed.includes(advice), printed);
}

test("Node takes a path, a URL or bytes, and names a path that is wrong", () => {
  const url = pathToFileURL(WASM);
  const texts = [WASM, `./${WASM}`, resolve(WASM), url].map((it) => JSON.stringify(it));
  for (const wasm of ["undefined", ...texts, `new URL("${url}")`, `(await import("node:fs")).readFileSync("${WASM}")`]) {
    writeGame(`const wasm = ${wasm};`);
    assert.equal(inNode("game.js"), STAR, wasm);
  }
  writeGame('const wasm = "missing.wasm";');
  assertAdvises(inNode("game.js"), "from missing.wasm: ENOENT");
});

test("Vite serves and builds it, with or without being told where the file is", async () => {
  writeFileSync("index.html", '<script type="module" src="/game.js"></script>');
  for (const setUp of [undefined, 'import wasm from "pcg-wasm/pcg.wasm?url";']) {
    writeGame(setUp);
    const options = { configFile: false, logLevel: "warn", server: LOCAL, preview: LOCAL };
    const server = await (await vite.createServer(options)).listen();
    assert.equal(await inBrowser(server.resolvedUrls.local[0]).finally(() => server.close()), STAR);
    // A server leaves NODE_ENV as "development", so the build has a process of its own.
    execFileSync("node", [resolve(import.meta.dirname, "../../../../node_modules/vite/bin/vite.js"), "build"], { env: { ...process.env, NODE_ENV: "production" } });
    const built = await vite.preview(options);
    assert.equal(await inBrowser(built.resolvedUrls.local[0]).finally(() => built.close()), STAR);
  }
});

const IMPORTED = 'import wasm from "pcg-wasm/pcg.wasm";';

function bundle(setUp, format, loader, more) {
  writeGame(setUp);
  writeFileSync("bundled.html", `<script ${format === "esm" ? 'type="module"' : ""} src="bundled.js"></script>`);
  return { entryPoints: ["game.js"], bundle: true, outfile: "bundled.js", format, target: "es2022", loader: { ".wasm": loader }, logLevel: "error", ...more };
}

test("esbuild's bundle loads the file that it is given, and otherwise says what to give", async () => {
  const serve = async (options) => {
    const context = await esbuild.context(options);
    const { port } = await context.serve({ ...LOCAL, servedir: "." });
    return inBrowser(`http://${LOCAL.host}:${port}/bundled.html`).finally(() => context.dispose());
  };
  assert.equal(await serve(bundle(IMPORTED, "esm", "file")), STAR);
  assertAdvises(await serve(bundle(undefined, "esm", "file")), IMPORTED.slice(0, -1));
  await esbuild.build(bundle(IMPORTED, "cjs", "binary", { platform: "node", outfile: "bundled.cjs" }));
  assert.equal(inNode("bundled.cjs"), STAR);
});

test("a file: page loads the bytes in its bundle, and otherwise says how to put them there", async () => {
  const open = async (options) => {
    await esbuild.build(options);
    return inBrowser(pathToFileURL("bundled.html").href);
  };
  assert.equal(await open(bundle(IMPORTED, "iife", "binary")), STAR);
  assertAdvises(await open(bundle(undefined, "iife", "binary")), "--format=iife");
  assertAdvises(await open(bundle(`const wasm = "${pathToFileURL(WASM)}";`, "iife", "binary")), "--format=iife");
});
