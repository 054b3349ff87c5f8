// Serves the built site from a sub-folder, as any host might, and opens it in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const SITE = path.join(ROOT, "build/web");
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tarn-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The bytes of everything that has been served, by path. */
export const served = new Map();
export const gzippedSizes = (kinds) =>
  [...served].filter(([name]) => kinds.test(name)).map(([, bytes]) => gzipSync(bytes).length);

const server = http.createServer((request, response) => {
  const address = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
  const [, start, rest] = /^\/(some\/folder|own)\/(.*)/.exec(address) ?? [];
  const file = start && path.join(start === "own" ? folder : SITE, rest);
  if (!file || !fs.existsSync(file)) return response.writeHead(address === "/favicon.ico" ? 204 : 404).end();
  const bytes = fs.readFileSync(file);
  served.set(rest, bytes);
  response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(bytes);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
server.unref();
export const HOST = `http://127.0.0.1:${server.address().port}`;
export const PAGE = `${HOST}/some/folder/`;

/** Mesa draws several times as fast as SwiftShader, and compiles shaders in the background as a card's driver does. */
const MESA = ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist", "--disable-gpu-compositing"];
export const SWIFTSHADER = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
/** For tests that look at no pixels: every call to WebGL is made and checked, but Mesa rasterises nothing. */
export const UNSEEN = "--tarn-unseen";

export function launch(...args) {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [...(args.includes(SWIFTSHADER[0]) ? [] : MESA), ...args],
    env: {
      ...process.env,
      EGL_PLATFORM: "surfaceless",
      LIBGL_ALWAYS_SOFTWARE: "1",
      MESA_SHADER_CACHE_DISABLE: "false",
      LP_NO_RAST: String(args.includes(UNSEEN)),
    },
  });
}

export const DESKTOP = { viewport: { width: 800, height: 500 } };
export const PHONE = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Any error in the page, complaint of WebGL's or request to another host fails the test. */
export async function newPage(t, browser, options = DESKTOP) {
  const context = await browser.newContext({ ...options, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.TARN_PATIENCE ?? 60) * 1000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("console", (message) => {
    if (/GL_INVALID|INVALID_|Content Security/.test(message.text())) page.faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!/^(data:|(blob:)?http:\/\/127\.0\.0\.1:)/.test(request.url())) page.faults.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.faults, []);
  });
  return page;
}

/** Goes to the page. There, `water` is its element and `steps()` its count of steps. */
export async function visit(page, query = "") {
  await page.goto(PAGE + query);
  await greet(page);
}

export async function reload(page) {
  await page.reload();
  await greet(page);
}

async function greet(page) {
  await page.locator(".toolbar").waitFor();
  await page.evaluate(() => {
    window.water = document.querySelector("tarn-water");
    window.steps = () => window.water.report().steps;
    return window.water.ready.catch(() => {});
  });
}

export const painted = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...places) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
}

/** The pixels of what is on screen, as [r, g, b], at some places. */
export async function coloursAt(page, ...places) {
  await page.screenshot({ path: path.join(folder, "seen.png"), scale: "css" });
  return JSON.parse(
    python(`seen = Image.open("seen.png").convert("RGB")
print([list(seen.getpixel(tuple(at))) for at in ${JSON.stringify(places)}])`),
  );
}

/** Goes to someone else's page, which has the module and this body. */
export async function embed(page, body) {
  write(
    "embed.html",
    `<!doctype html><meta charset="utf-8"><script type="module" src="/some/folder/tarn.js"></script><body style="margin:0">${body}`,
  );
  await page.goto(`${HOST}/own/embed.html`);
  await page.evaluate(async () => {
    await customElements.whenDefined("tarn-water");
    window.water = document.querySelector("tarn-water");
    window.steps = () => window.water.report().steps;
    await Promise.allSettled([...document.querySelectorAll("tarn-water")].map((water) => water.ready));
  });
}

export async function letStepsPass(page, count = 3) {
  await page.waitForFunction((last) => steps() >= last, count + (await page.evaluate(() => steps())));
}

export const toast = (page, text) => page.locator(".toast", { hasText: text }).first().waitFor();
export const linkOf = (page) => page.evaluate(() => water.link().link);
export const commandsOf = async (page) => (await linkOf(page)).filter(([key]) => key === "do").map(([, line]) => line);
export const settingsOf = async (page) => Object.fromEntries(await linkOf(page));

/** The hash of each one's bits. */
export const digest = (bytes) => execFileSync("sha256sum", { input: bytes, encoding: "utf8" });
export async function heightsOf(page) {
  const text = await page.evaluate(() => {
    const bytes = new Uint8Array(water.heights().buffer);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  });
  return Buffer.from(text, "base64");
}

export function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

export const read = (name) => fs.readFileSync(path.join(folder, name));

/** The native program. */
export function tarn(...args) {
  return execFileSync(path.join(ROOT, "build/tarn"), args.map(String), {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export function nativeHeights(...args) {
  tarn("export", ...args, "-o", "native.npy");
  return read("native.npy").subarray(128);
}

export function python(code) {
  return execFileSync("/usr/bin/python3", ["-c", `import numpy as np\nfrom PIL import Image, ImageDraw\n${code}`], {
    cwd: folder,
    encoding: "utf8",
  });
}

/** The mean difference of two pictures' levels, the share that differ by over 24, and the first's contrast. */
export function compare(first, second) {
  const [mean, far, contrast] = JSON.parse(
    python(`
def load(name):
    rgba = np.asarray(Image.open(name).convert("RGBA")).astype(float)
    return rgba * rgba[..., 3:] / 255
a, b = load("${first}"), load("${second}")
print([float(x) for x in (abs(a - b).mean(), (abs(a - b) > 24).mean(), a.std((0, 1)).max())])`),
  );
  return { mean, far, contrast };
}

export async function chooseInMenu(page, menu, item) {
  await page.getByLabel(menu, { exact: true }).click();
  await page.locator(".menu[open] button", { hasText: new RegExp(`^${item}`) }).click();
}

/** Does something that saves a file, and keeps that under a name. */
export async function keepDownload(page, name, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(path.join(folder, name));
}

export async function drop(page, ...names) {
  const files = names.map((name) => [name, read(name).toString("base64")]);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files)
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name.split("/").pop()));
    water.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, files);
}
