// Labels and rings on the canvas that lies over the picture.

export const ACCENT = "#79b4ff";
export const WARM = "#ffc773";

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} radius @param {string} color */
export function ring(pen, [x, y], radius, color) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: color, lineWidth: 1.4 });
  pen.stroke();
}

/** Adds a line through projected points to the path. @param {CanvasRenderingContext2D} pen @param {number[][]} points */
export function trace(pen, points) {
  points.forEach(([x, y, depth], at) => {
    if (depth > 0) pen[points[at - 1]?.[2] > 0 ? "lineTo" : "moveTo"](x, y);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} radius @param {string} color */
export function disc(pen, [x, y], radius, color) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} size @param {string} color */
export function diamond(pen, [x, y], size, color) {
  pen.beginPath();
  trace(pen, [[x, y - size, 1], [x + size, y, 1], [x, y + size, 1], [x - size, y, 1]]);
  pen.closePath();
  Object.assign(pen, { fillStyle: "#04060cc0", strokeStyle: color, lineWidth: 1.5 });
  pen.fill();
  pen.stroke();
}

const HALF_LINE = 7.5;

/** The labels of one frame. Each goes where it covers nothing else, and a click on it finds its owner. @template T */
export class Labels {
  /** Left, top, right and bottom. @type {{ box: number[], owner?: T }[]} */
  #taken = [];

  /** @param {CanvasRenderingContext2D} pen @param {{ width: number, height: number }} size */
  constructor(pen, { width, height }) {
    this.pen = pen;
    this.bounds = [width, height];
    Object.assign(pen, { font: "500 11.5px Inter, system-ui, sans-serif", textBaseline: "middle", lineJoin: "round" });
  }

  /** @param {number[]} at @param {number} radius */
  keepClear([x, y], radius) {
    this.#taken.push({ box: [x - radius, y - radius, x + radius, y + radius] });
  }

  /** @param {string} text @param {number[]} at @param {{ gap?: number, color?: string, owner?: T }} [look] */
  write(text, [x, y, depth], { gap = 9, color = "#aeb9cf", owner } = {}) {
    const { pen } = this;
    const width = pen.measureText(text).width;
    const sides = [[x + gap, y], [x - gap - width, y], [x - width / 2, y - gap - HALF_LINE], [x - width / 2, y + gap + HALF_LINE]];
    const isFree = (/** @type {number[]} */ [left, top, right, bottom]) =>
      left >= 0 && right <= this.bounds[0] && top >= 0 && bottom <= this.bounds[1]
      && !this.#taken.some(({ box }) => left < box[2] + 2 && box[0] < right + 2 && top < box[3] && box[1] < bottom);
    const box = sides.map(([left, middle]) => [left, middle - HALF_LINE, left + width, middle + HALF_LINE]).find(isFree);
    if (depth <= 0 || !box) return;
    this.#taken.push({ box, owner });
    Object.assign(pen, { strokeStyle: "#04060cc8", lineWidth: 3.5, fillStyle: color });
    pen.strokeText(text, box[0], box[1] + HALF_LINE);
    pen.fillText(text, box[0], box[1] + HALF_LINE);
  }

  /** @param {number} x @param {number} y */
  ownerAt(x, y) {
    return this.#taken.find(({ box, owner }) => owner !== undefined && x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3])?.owner;
  }
}
