// The C interface in its instance: memory, text, errors and cancelling.

const ABI_VERSION = 1;

const CODES = /** @type {const} */ ({
  1: "bad_request", 2: "bad_data", 3: "not_found", 4: "no_route", 5: "no_level", 6: "budget_spent", 7: "too_large",
  8: "cancelled", 100: "bad_pointer", 101: "bad_utf8", 102: "short_buffer", 103: "panic",
});

/** @typedef {(typeof CODES)[keyof typeof CODES]} Code */
/** @typedef {{ cancelled?: () => boolean }} Control `cancelled` is asked often. Once it is true, the call throws. */

export class PcgError extends Error {
  name = "PcgError";

  /** @param {Code} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** JSON, with big integers as text and typed arrays as lists. @param {unknown} value */
export function toJson(value) {
  return JSON.stringify(value, (key, it) => {
    // JSON would turn these into null, which means something else.
    if (typeof it === "number" && !Number.isFinite(it)) throw new PcgError("bad_request", `\`${key}\` is ${it}`);
    return typeof it === "bigint" ? String(it) : ArrayBuffer.isView(it) ? Array.from(/** @type {Float64Array} */ (it)) : it;
  });
}

/** Refuses what would silently wrap on its way into C. @param {string} name @param {number} value */
export function whole(name, value, most = 2 ** 32 - 1) {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new PcgError("bad_request", `\`${name}\` is ${value}; use a whole number from 0 to ${most}`);
}

export class Runtime {
  /** @type {any} */
  #exports;
  /** @type {[number, number][]} */
  #borrowed = [];
  /** @type {(() => boolean) | undefined} */
  #cancelled;
  /** Why the instance can no longer be used. @type {PcgError | undefined} */
  #broken;
  #isBusy = false;
  /** The token that asks `cancelled`. */
  token = 0;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const runtime = new Runtime();
    const imports = { pcg: { is_cancelled: () => runtime.#isCancelled() } };
    runtime.#exports = (await WebAssembly.instantiate(module, imports)).exports;
    if (runtime.#exports.pcg_abi_version() !== ABI_VERSION) throw new Error("this pcg.wasm is from another release");
    runtime.token = runtime.#exports.pcg_wasm_start();
    return runtime;
  }

  #isCancelled() {
    try {
      return Number(Boolean(this.#cancelled?.()));
    } catch {
      // An exception must not pass through Rust, so it counts as a wish to stop.
      return 1;
    }
  }

  /** Memory may move at any call, so views of it are made afresh. @returns {ArrayBuffer} */
  get memory() {
    return this.#exports.memory.buffer;
  }

  /** Runs some calls, then frees the memory that they borrowed. @template T @param {Control | undefined} control @param {() => T} work */
  scope(control, work) {
    if (this.#broken) throw this.#broken;
    if (this.#isBusy) throw new PcgError("bad_request", "`cancelled` cannot call pcg");
    [this.#cancelled, this.#isBusy] = [control?.cancelled, true];
    try {
      return work();
    } finally {
      for (const [pointer, size] of this.#borrowed.splice(0)) if (!this.#broken) this.#exports.pcg_wasm_free(pointer, size);
      [this.#cancelled, this.#isBusy] = [undefined, false];
    }
  }

  /** Room until the scope ends. @param {number} size */
  room(size) {
    const pointer = size < 2 ** 31 ? this.#exports.pcg_wasm_allocate(size) >>> 0 : 0;
    if (!pointer) throw new PcgError("too_large", `there is no room for ${size} bytes`);
    this.#borrowed.push([pointer, size]);
    return pointer;
  }

  /** A copy in the instance's memory. @param {Uint8Array | Uint32Array | Float64Array} array */
  put(array) {
    const pointer = this.room(array.byteLength);
    new Uint8Array(this.memory, pointer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    return pointer;
  }

  /** @param {unknown} value */
  putJson(value) {
    return this.put(new TextEncoder().encode(`${toJson(value)}\0`));
  }

  /** @param {number} pointer */
  word(pointer) {
    return new DataView(this.memory).getUint32(pointer, true);
  }

  /** @param {number} pointer @param {number} size */
  take(pointer, size) {
    return this.memory.slice(pointer, pointer + size);
  }

  /** Calls a function, and throws if it fails. @param {string} name @param {(number | bigint)[]} values */
  call(name, ...values) {
    if (!(name in this.#exports)) {
      throw new PcgError("bad_request", `this is a \`lean\` build of pcg; build it with the feature \`${name.includes("sky") ? "sky" : "surfaces"}\` too`);
    }
    let status;
    try {
      status = this.#exports[name](...values);
    } catch (trap) {
      this.#broken = new PcgError("panic", `${trap} (${this.#lastError()}); load pcg again`);
      throw this.#broken;
    }
    if (status) throw new PcgError(CODES[/** @type {keyof typeof CODES} */ (status)] ?? "bad_request", this.#lastError());
  }

  /** The bytes of the reply to a JSON request. @param {string} name @param {Handle} handle @param {unknown} request @param {Control} [control] */
  ask(name, handle, request, control) {
    return this.scope(control, () => {
      const reply = this.room(8);
      this.call(name, handle.pointer, this.putJson(request), control ? this.token : 0, reply);
      const bytes = this.take(this.word(reply), this.word(reply + 4));
      this.call("pcg_reply_free", reply);
      return bytes;
    });
  }

  /** Frees a handle, unless the instance is beyond use. @param {string} name @param {number} handle */
  free(name, handle) {
    if (!this.#broken) this.scope(undefined, () => this.call(name, handle));
  }

  #lastError() {
    const text = new Uint8Array(this.memory, this.#exports.pcg_last_error() >>> 0);
    return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
  }
}

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((free) => free());

/** Something that the library owns until it is closed or collected. */
export class Handle {
  #pointer;
  #free;

  /** @param {Runtime} runtime @param {"world" | "surface" | "terrain" | "sky"} kind @param {() => number[]} makeArguments */
  constructor(runtime, kind, makeArguments) {
    this.#pointer = runtime.scope(undefined, () => {
      const result = runtime.room(4);
      runtime.call(`pcg_${kind}_open`, ...makeArguments(), result);
      return runtime.word(result);
    });
    this.#free = runtime.free.bind(runtime, `pcg_${kind}_free`, this.#pointer);
    forgotten.register(this, this.#free, this);
  }

  get pointer() {
    if (!this.#pointer) throw new PcgError("bad_pointer", "it has been closed");
    return this.#pointer;
  }

  close() {
    if (this.#pointer) this.#free();
    this.#pointer = 0;
    forgotten.unregister(this);
  }
}
