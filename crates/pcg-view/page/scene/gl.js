// The WebGL2 context, and the few calls that every layer makes.

import { byId } from "../core/dom.js";

export const picture = /** @type {HTMLCanvasElement} */ (byId("picture"));
const context = picture.getContext("webgl2", { alpha: false });
export const hasWebGl = context !== null;
/** Only for code that runs when `hasWebGl`. */
export const gl = /** @type {WebGL2RenderingContext} */ (context);

/** The device's pixels to one of the page's. */
export const pixelRatio = () => Math.min(devicePixelRatio, 2);

const HEADER = "#version 300 es\nprecision highp float;\n";

/** Makes a rectangle of -1 to 1 with no buffer. */
export const CORNER = "vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }";

/** Light as a screen shows it, with highlights eased into white. */
export const EXPOSE = `
  vec3 linear(vec3 c) { return pow(c, vec3(2.2)); }
  float rise(float from, float to, float x) { float t = clamp((x - from) / (to - from), 0.0, 1.0); return t * t * (3.0 - 2.0 * t); }
  vec3 exposed(vec3 light) {
    vec3 high = max(light - 0.6, 0.0);
    return pow(clamp(min(light, 0.6) + high / (1.0 + 2.0 * high), 0.0, 1.0), vec3(1.0 / 2.2));
  }`;

/** The vertex shader of a pass over the whole view, which gives each pixel the `ray` through it. */
export const WHOLE_VIEW = `${CORNER}
  uniform mat3 axes;
  uniform vec2 lens;
  out vec3 ray;
  void main() { ray = axes * vec3(corner() / lens, -1); gl_Position = vec4(corner(), 0, 1); }`;

/** @param {string} color As `#rrggbb`. */
export const linear = (color) => [1, 3, 5].map((at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);

/** A shader program, compiled when it is first used. */
export class Program {
  /** @type {WebGLProgram | undefined} */
  #program;
  /** @type {Map<string, { type: number, location: WebGLUniformLocation | null, unit: number }>} */
  #uniforms = new Map();

  /** @param {string} vertex @param {string} fragment */
  constructor(vertex, fragment) {
    this.sources = [vertex, fragment];
  }

  /** @param {Record<string, number | number[] | WebGLTexture>} values The uniforms, by name. */
  use(values) {
    gl.useProgram((this.#program ??= this.#link()));
    this.set(values);
  }

  /** Changes some uniforms of the program in use. @param {Record<string, number | number[] | WebGLTexture>} values */
  set(values) {
    for (const name in values) {
      const { type, location = null, unit = 0 } = this.#uniforms.get(name) ?? {};
      if (type === undefined) continue;
      const numbers = /** @type {number[]} */ ([values[name]].flat());
      if (type === gl.FLOAT) gl.uniform1fv(location, numbers);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, numbers);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, numbers);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, numbers);
      else if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(location, false, numbers);
      else {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, values[name]);
        gl.uniform1i(location, unit);
      }
    }
  }

  #link() {
    const program = gl.createProgram();
    const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, at) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, HEADER + this.sources[at]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(logs.join("") + gl.getProgramInfoLog(program));
    for (let at = 0, textures = 0; at < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); at++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, at));
      const unit = type === gl.SAMPLER_2D || type === gl.SAMPLER_2D_SHADOW ? textures++ : 0;
      this.#uniforms.set(name, { type, location: gl.getUniformLocation(program, name), unit });
    }
    return program;
  }
}

/** Points of eight floats each, which a shader reads as two `vec4`. */
export class PointBuffer {
  #array = gl.createVertexArray();
  #buffer = gl.createBuffer();
  #count = 0;

  /** @param {Float32Array} numbers */
  fill(numbers) {
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
    for (const at of [0, 1]) {
      gl.enableVertexAttribArray(at);
      gl.vertexAttribPointer(at, 4, gl.FLOAT, false, 32, 16 * at);
    }
    gl.bindVertexArray(null);
    this.#count = numbers.length / 8;
  }

  /** @param {number} [mode] */
  draw(mode = gl.POINTS) {
    gl.bindVertexArray(this.#array);
    gl.drawArrays(mode, 0, this.#count);
    gl.bindVertexArray(null);
  }
}

/** Binds a texture, and says how it is sampled. @param {WebGLTexture} texture @param {number} filter @param {number} across @param {number} [down] */
export function prepareTexture(texture, filter, across, down = gl.CLAMP_TO_EDGE) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, across);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, down);
}
