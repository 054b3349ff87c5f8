// Links restore what was shared, and a stranger's can do no harm.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { PAGE, ROOT, launch, UNSEEN, letStepsPass, linkOf, newPage, settingsOf, visit } from "./harness.js";

const browser = await launch(UNSEEN);
after(() => browser.close());

const SMALL = { viewport: { width: 480, height: 300 } };
const packed = (text) => `#z=${deflateSync(text).toString("base64url")}`;

test("a typed link sets the scene, a preset and settings", async (t) => {
  const page = await newPage(t, browser, SMALL);
  await visit(page, "?scene=pool&preset=lab&damping=0.98&utm_source=mail&fbclid=x&trk_id=7&s=20?gclid=1");
  const { scene, damping, bodies } = await settingsOf(page);
  assert.deepEqual([scene, damping, bodies], ["pool", "0.98", "blocks"]);
});

test("Share restores the settings and what was built", async (t) => {
  const walls = Array.from({ length: 300 }, (_, i) => `wall ${i % 100} ${i % 77} ${(i * 7) % 100} ${i % 91} 1.5`);
  const builds = [
    ["scene mesh\nseed 7\nset damping 0.99\nsource 30 30 10 20\ncamera 30 40 900", "source 30 30"],
    [`scene picture\nset material jelly\nset density 4\n${walls.join("\n")}`, walls[299]],
    [
      "scene pool\nset quality low\nremove 1\ntoss capsule\nbody box 1 1 1 1x0.5x0.3 0.7",
      "body box 1 1 1 1x0.5x0.3 0.7",
    ],
    [
      "scene coast\nset grid 64\nset quality low\nlaunch helicopter 5 6 90 20\nboat tugboat 60 60\nvessel 2",
      "launch tugboat 60 60",
    ],
  ];
  const page = await newPage(t, browser, SMALL);
  await visit(page);
  for (const [script, expected] of builds) {
    await page.evaluate((script) => ((water.paused = true), water.run(script)), script);
    const names = () => page.evaluate(() => water.report().bodies.map((body) => body.name));
    const before = [await linkOf(page), await names()];
    assert.ok(
      before[0].some(([, value]) => value.startsWith(expected)),
      expected,
    );
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await page.getByLabel("Share").click();
    let address = "";
    while (!address) address = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(address.startsWith(PAGE) && address.length < 4000);
    await page.goto("about:blank");
    await visit(page, address.slice(PAGE.length));
    assert.deepEqual([await linkOf(page), await names()], before);
  }
});

test("a bad link gets a plain message, and the default water", async (t) => {
  const page = await newPage(t, browser, SMALL);
  const markup = "<img src=x onerror=alert(1)>";
  await visit(page, `?scene=${markup}`);
  await page.locator(".toast", { hasText: `there is no scene '${markup}'` }).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await letStepsPass(page);

  for (const [query, words] of [
    ["?dampng=1", "did you mean 'damping'"],
    ["?link=1&scene=mesh#do=wall+10+20+90+2", "cut short"],
    ["?scene=mesh&terrain=none", "the scene coast has"],
    ["?damping=7", "out of range"],
    ["?damping=%25s%25n", "'%s%n'"],
    ["?texture=/art/water.png", "can't name a file"],
    ["?scene=picture&image=http://127.0.0.1/a.png", "can't name a file"],
    ["?scene=pool&do=toss ../a.obj", "can't name a file"],
    ["?preset=../../x", "no preset"],
    ["?scene=pool&preset=canal", "for the scene coast"],
    ["?do=set grid 8192", "not `set`"],
    ["?damping=0.5%0Ado%09press", "control characters"],
    ["?do=drop 9999 1 1", "9999"],
    ["#z=AAAA", "damaged"],
    [packed("press\n".repeat(1e6)), "over the limit of 256 KB"],
    [packed("press\n".repeat(6000)), "at most 5000 commands"],
    [`#do=${"a".repeat(70000)}`, "over the limit of 65536"],
  ]) {
    await page.evaluate((address) => {
      history.pushState(null, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
    }, PAGE + query);
    await page.locator(".toast", { hasText: words }).first().waitFor();
    assert.deepEqual(await linkOf(page), [["scene", "mesh"]], query);
    assert.doesNotMatch((await page.locator(".toast").allTextContents()).join(), /choose from: (\w+, ){12}/);
    await page.evaluate(() => water.shadowRoot.querySelector(".toasts").replaceChildren());
  }
});

test("a link that is a lot of work asks first", async (t) => {
  const page = await newPage(t, browser, SMALL);
  for (const query of [
    "?grid=8192",
    "?grid=512&substeps=1024",
    "?scene=pool&grid=600&depth=50",
    "?scene=coast&particle_budget=16000000",
  ]) {
    await visit(page, query);
    await page.getByRole("dialog").filter({ hasText: "may freeze" }).getByText("Close").click();
    assert.deepEqual(await linkOf(page), [["scene", "mesh"]]);
  }
  await visit(page, "?grid=100x1000&substeps=100&look=heights");
  await page.getByText("Open it anyway").click();
  await page.waitForFunction(() => water.heights().length === 100000);
});

test("every link in the gallery, and every frozen one, opens as it did", async (t) => {
  const page = await newPage(t, browser, SMALL);
  await visit(page);
  const frozen = JSON.parse(fs.readFileSync(`${ROOT}/tests/compatibility/links.json`, "utf8"));
  const element = JSON.parse(fs.readFileSync(`${ROOT}/tests/compatibility/0.2.0/element.json`, "utf8"));
  Object.assign(
    frozen,
    element.links,
    JSON.parse(fs.readFileSync(`${ROOT}/tests/compatibility/0.3.0/links.json`, "utf8")),
  );
  const lacking = await page.evaluate(
    ({ attributes, properties, methods, report }) => [
      ...attributes.filter((name) => !water.constructor.observedAttributes.includes(name)),
      ...properties.filter((name) => water[name] === undefined),
      ...methods.filter((name) => typeof water[name] !== "function"),
      ...report.filter((name) => !(name in water.report())),
    ],
    element,
  );
  assert.deepEqual(lacking, []);
  const gallery = await page.locator("a[href^='?']").evaluateAll((links) => links.map((link) => link.search));
  assert.ok(gallery.length >= 8);
  for (const query of [...gallery, ...Object.keys(frozen)]) {
    const link = await page.evaluate(async (address) => {
      const { readLink } = await import(new URL("link.js", location.href));
      water.paused = true;
      await water.open(await readLink(new URL(address)));
      return water.link().link.map((pair) => pair.join(" "));
    }, PAGE + query);
    if (frozen[query]) assert.deepEqual(link, frozen[query]);
  }
});
