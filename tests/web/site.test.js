// The manual's static site, which ./dev site builds.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { HOST, ROOT, UNSEEN, folder, launch, newPage } from "./harness.js";

const site = path.join(ROOT, "build/site");
fs.symlinkSync(site, path.join(folder, "site"));
const browser = await launch(UNSEEN);
after(() => browser.close());

test("every function of the headers is on its API page", () => {
  const headers = path.join(ROOT, "src/sim/include/tarn");
  for (const header of fs.readdirSync(headers).filter((name) => name !== "tarn.h")) {
    const headings = fs
      .readFileSync(path.join(site, "api", header.replace(/h$/, "html")), "utf8")
      .match(/<h2.*<\/h2>/g)
      .join();
    const names = [...fs.readFileSync(path.join(headers, header), "utf8").matchAll(/^TARN_API [^(]*?(\w+)\(/gm)];
    assert.ok(names.length > 0, header);
    for (const [, name] of names) assert.ok(headings.includes(name), name);
  }
});

test("an explanation has live water beside it, and the search finds a function", async (t) => {
  const page = await newPage(t, browser, { viewport: { width: 1300, height: 800 } });
  await page.goto(`${HOST}/own/site/theory/grid.html`);
  await page.evaluate(async () => {
    await customElements.whenDefined("tarn-water");
    await document.querySelector("tarn-water").ready;
  });
  await page.waitForFunction(() => document.querySelector("tarn-water").report().steps > 5);
  await page.getByPlaceholder("Search").pressSequentially("tarn_world_settle");
  await page.locator(".md-search-result__link[href$='#tarn_world_settle']").waitFor({ state: "attached" });
});
