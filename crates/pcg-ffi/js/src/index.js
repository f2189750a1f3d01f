// pcg as WebAssembly, for Node and browsers.

import { Runtime } from "./runtime.js";
import { World } from "./world.js";

export * from "./records.js";
export { PcgError } from "./runtime.js";
export * from "./sky.js";
export { Surface } from "./surface.js";
export * from "./terrain.js";
export { World } from "./world.js";

/** The loaded library. Any number of worlds can be open in it. */
export class Pcg {
  #runtime;

  /** Use `load`. @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  /** @param {import("./records.js").WorldOptions} options */
  open(options) {
    return new World(this.#runtime, options);
  }
}

const ADVICE = `Give load() the address or the bytes of pcg.wasm:
  Vite:          import wasm from "pcg-wasm/pcg.wasm?url"
  esbuild:       import wasm from "pcg-wasm/pcg.wasm", with --loader:.wasm=binary --target=es2022
  a file: page:  bundle it as for esbuild, with --format=iife, since such a page cannot fetch files
  Node:          its path`;

/**
 * Loads the library. It finds `pcg.wasm` by itself in Node, in Vite and on a page that is served unbundled.
 * @param {URL | string | BufferSource | WebAssembly.Module} [wasm] In Node, text that is not a URL is a path.
 */
export async function load(wasm) {
  return new Pcg(await Runtime.start(wasm instanceof WebAssembly.Module ? wasm : await compile(wasm)));
}

/** @param {URL | string | BufferSource} [wasm] */
async function compile(wasm) {
  try {
    wasm ??= new URL("../pcg.wasm", import.meta.url);
    return await WebAssembly.compile(typeof wasm === "string" || wasm instanceof URL ? await read(String(wasm)) : wasm);
  } catch (cause) {
    const from = typeof wasm === "string" || wasm instanceof URL ? ` from ${String(wasm).slice(0, 200)}` : "";
    throw new Error(`cannot load pcg.wasm${from}: ${cause instanceof Error ? cause.message : cause}\n${ADVICE}`, { cause });
  }
}

/** @param {string} address @returns {Promise<BufferSource>} */
async function read(address) {
  if (/** @type {any} */ (globalThis).process?.versions?.node && !/^(https?|data|blob):/i.test(address)) {
    // A name that is not a literal keeps bundlers for the browser from looking for it.
    const files = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(address.startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}
