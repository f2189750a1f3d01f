// What the page's tests share: a browser, a folder, the binary in $PCG, and ways to act as a user does.
// With $SHOTS, named pictures are saved there. With $LIVE_PAGE, the page comes from its sources and needs no rebuild.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";

const binary = resolve(process.env.PCG);
const browser = await launch();
const cwd = mkdtempSync(join(tmpdir(), "pcg-"));
after(async () => {
  await browser.close();
  rmSync(cwd, { recursive: true });
});

export const pcg = (line) => execFileSync(binary, line.split(" "), { cwd, encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });
export const json = (line) => JSON.parse(pcg(`${line} --format json`));
export const read = (name, encoding = "utf8") => readFileSync(join(cwd, name), encoding);
export const write = (name, text) => writeFileSync(join(cwd, name), text);
export const exists = (name) => existsSync(join(cwd, name));

/** Drawing in software is slow, so a test of the panels alone goes without it. */
function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "webgl2" ? null : getContext.call(this, kind); };
}

const serve = (options) => spawn(binary, `view --no-open ${options}`.split(" "), { cwd, stdio: ["ignore", "pipe", "ignore"] });

/** Starts a server and opens its page. Any error in the page fails the test. */
export async function explore(context, options, hash = "", { draws = false, ...settings } = {}) {
  let server = serve(options);
  const url = String(await once(server.stdout, "data")).trim();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce", ...settings });
  const errors = [];
  const stop = async () => {
    await page.close();
    server.kill();
    assert.deepEqual(errors, []);
  };
  context.after(stop);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => /WebGL: |GL_INVALID/.test(message.text()) && errors.push(message.text()));
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 180_000));
  if (!draws) await page.addInitScript(withoutWebGl);
  if (process.env.LIVE_PAGE) {
    await page.route(/\.(js|css)$|\/$/, (route) => {
      const path = new URL(route.request().url()).pathname.replace(/\/$/, "/index.html");
      return route.fulfill({ path: fileURLToPath(new URL(`../page${path}`, import.meta.url)) });
    });
  }
  const idle = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await Promise.race([page.locator("body[data-busy=false]").waitFor(), page.locator("dialog[open]").waitFor().catch(() => {})]);
    assert.deepEqual(errors, []);
  };
  const then = (act) => async (...given) => {
    await act(...given);
    await idle();
  };
  const box = (label) => page.getByLabel(label, { exact: true });
  const open = then((place) => page.goto(url + place));
  await open(hash);
  return {
    page, url, idle, box, open, stop,
    /** Serves something else on the same port, with the page left open. */
    async restart(others) {
      server.kill();
      await once(server, "exit");
      server = serve(`${others} --port ${new URL(url).port}`);
      await once(server.stdout, "data");
    },
    press: then((name) => page.getByRole("button", { name, exact: true }).last().click()),
    follow: then((name) => page.getByRole("link", { name, exact: true }).first().click()),
    key: then((key) => page.keyboard.press(key)),
    choose: then((label, option) => box(label).selectOption(option)),
    enter: then(async (label, text) => {
      await box(label).fill(text);
      await page.keyboard.press("Enter");
    }),
    sees: (text) => page.getByText(text).first().waitFor(),
    title: (name) => page.getByRole("heading", { name, exact: true }).first().waitFor(),
    params: () => Object.fromEntries(new URLSearchParams(page.url().split("?")[1])),
    problems: async () => (await page.getByRole("alert").allTextContents()).filter((text) => !text.includes("no WebGL2")),
    /** The middle of the view, clear of notices and controls. */
    async picture(name) {
      await idle();
      if (name && process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
      return (await page.screenshot({ clip: { x: 480, y: 210, width: 300, height: 300 } })).toString("base64");
    },
  };
}
