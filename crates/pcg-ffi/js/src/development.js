// The entry for a bundler's development server. Vite 7 moves the code to `node_modules/.vite/deps`,
// and this path leads to `pcg.wasm` both from there and from here.

import { load as loadFrom } from "./index.js";

export * from "./index.js";

/** @type {typeof loadFrom} */
export const load = async (wasm) => loadFrom(wasm ?? new URL("../../pcg-wasm/pcg.wasm", import.meta.url));
