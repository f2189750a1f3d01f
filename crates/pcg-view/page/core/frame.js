// Asks for the page to be brought up to date. Nothing is drawn until something asks.

/** @type {{ update: () => void, draw: (seconds: number) => boolean } | undefined} */
let page;
let needsUpdate = false;
let isWaiting = false;
let last = 0;
let jobs = 0;

/** @param {typeof page} parts `draw` says whether anything is still moving. */
export function drive(parts) {
  page = parts;
  refresh();
}

/** The state has changed: update the panels and the picture. */
export function refresh() {
  needsUpdate = true;
  document.body.dataset.busy = "true";
  redraw();
}

/** Only the picture has changed. */
export function redraw() {
  if (!isWaiting) requestAnimationFrame(frame);
  isWaiting = true;
}

/** Marks the page as busy until the work ends. @template T @param {Promise<T>} work */
export async function busyWith(work) {
  jobs += 1;
  document.body.dataset.busy = "true";
  try {
    return await work;
  } finally {
    jobs -= 1;
    refresh();
  }
}

/** @param {number} now */
function frame(now) {
  isWaiting = false;
  if (!page) return;
  if (needsUpdate) {
    needsUpdate = false;
    page.update();
  }
  const isMoving = page.draw(last ? Math.min((now - last) / 1000, 0.25) : 0);
  last = isMoving ? now : 0;
  if (isMoving) redraw();
  const busy = String(jobs > 0 || needsUpdate);
  if (document.body.dataset.busy !== busy) document.body.dataset.busy = busy;
}
