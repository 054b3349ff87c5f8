// Fingers, the keyboard and screen readers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as h from "./harness.js";

const browser = await h.launch(h.UNSEEN);
after(() => browser.close());

const PHONE = { ...h.PHONE, deviceScaleFactor: 1 };
const named = (page, name) => page.getByRole("button", { name }).first();
const focused = (page) => page.evaluate(() => (water.shadowRoot.activeElement ?? document.activeElement).localName);

test("a pinch builds nothing, however late its second finger is", async (t) => {
  const page = await h.newPage(t, browser, PHONE);
  const touch = await h.fingers(page);
  for (const [query, tool] of [
    ["", "Wall"],
    ["?scene=river&grid=96&quality=low", "Dam"],
    ["?scene=shore&grid=56&quality=low", "Breakwater"],
  ]) {
    await h.visit(page, query);
    await named(page, tool).tap();
    for (const delay of [0, 400]) {
      await touch("touchStart", [150, 320]);
      await page.waitForTimeout(delay);
      await touch("touchMove", [135, 320]);
      await touch("touchStart", [135, 320], [250, 320]);
      await touch("touchMove", [100, 320], [280, 320]);
      await h.painted(page);
      await touch("touchEnd");
      assert.deepEqual(
        (await h.commandsOf(page)).map((line) => line.split(" ")[0]),
        ["camera"],
        `${tool} after ${delay} ms`,
      );
    }
  }
});

test("a tap counts, however quick a swipe came just before it", async (t) => {
  const page = await h.newPage(t, browser, PHONE);
  const session = await page.context().newCDPSession(page);
  await h.visit(page, "?scene=coast&terrain=none&grid=64&quality=low");
  const [pad, pause] = [await page.locator(".pad").boundingBox(), await named(page, "Pause").boundingBox()];
  for (const [x, y] of [
    [40, 300],
    [pad.x + 10, pad.y + pad.height / 2],
  ]) {
    const [start, wasPaused] = [Date.now() / 1000, await page.evaluate(() => water.paused)];
    const touch = (type, frame, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + frame / 100 });
    for (let i = 0; i < 6; i++) await touch(i ? "touchMove" : "touchStart", i, { x: x + 50 * i, y });
    await touch("touchEnd", 6);
    await touch("touchStart", 16, { x: pause.x + 10, y: pause.y + 10 });
    await touch("touchEnd", 20);
    await page.waitForFunction((was) => water.paused !== was, wasPaused);
  }
});

test("scrolling the panel leaves its sliders, and a sideways drag moves them", async (t) => {
  const page = await h.newPage(t, browser, PHONE);
  const touch = await h.fingers(page);
  await h.visit(page);
  await page.getByLabel("Settings", { exact: true }).first().tap();
  const slider = page.getByRole("slider", { name: "Damping" });
  async function swipe(right, down) {
    await slider.scrollIntoViewIfNeeded();
    const { x, y, height } = await slider.boundingBox();
    await touch("touchStart", [x + 15, y + height / 2]);
    for (let i = 1; i <= 8; i++)
      await touch("touchMove", [x + 15 + right * i, y + height / 2 + down * i]).then(() => page.waitForTimeout(30));
    await page.waitForTimeout(150);
    await touch("touchEnd");
  }
  const before = await slider.inputValue();
  await swipe(0, -12);
  assert.ok((await page.locator(".body").evaluate((body) => body.scrollTop)) > 30);
  assert.deepEqual([await h.linkOf(page), await slider.inputValue()], [[["scene", "mesh"]], before]);
  await swipe(2, 0);
  assert.ok("damping" in (await h.settingsOf(page)));
});

test("on a phone every button is in sight, shows its state and keeps its place", async (t) => {
  const page = await h.newPage(t, browser, PHONE);
  const boxes = () =>
    page
      .locator(".dock :is(button, select, input):visible")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  for (const [query, ...names] of [
    ["?scene=river&grid=96&quality=low", "Dig", "Rain", "Speed", "Dive"],
    ["?scene=mesh", "Behaviour", "Interference"],
    ["?preset=grating", "Intensity"],
  ]) {
    await h.visit(page, query);
    await named(page, "Pause").tap();
    const before = await boxes();
    assert.ok(
      before.every(({ left, right, bottom }) => left >= 0 && right <= 375 && bottom <= 667),
      query,
    );
    for (const name of names) {
      const state = () => named(page, name).evaluate((button) => button.ariaPressed + button.textContent);
      const was = await state();
      await named(page, name).tap();
      assert.notEqual(await state(), was, name);
      assert.deepEqual(await boxes(), before, name);
    }
  }
  await named(page, "Scenes").tap();
  await page.locator('nav[data-more~="after"]').waitFor();
});

test("the keys go back to the water, the focus never falls to the body, and changes are spoken", async (t) => {
  const page = await h.newPage(t, browser);
  await h.visit(page);
  assert.match(await page.locator(".hint").textContent(), /Space: .*Right click: /);
  await named(page, "Restart").click();
  await page.keyboard.press("Space");
  await page.locator("[aria-live]", { hasText: /Behaviour: .*foam/i }).waitFor({ state: "attached" });
  await h.chooseInMenu(page, "Save", "Recording");
  assert.equal(await focused(page), "canvas");
  await page.getByText("Stop recording").waitFor();
  await page.getByText("Stop recording").press("Enter");
  await page.getByText("Stop recording").waitFor({ state: "hidden" });
  assert.equal(await focused(page), "canvas");

  await page.getByRole("link", { name: "Ripple tank" }).press("Enter");
  await page.getByRole("link", { name: "Beats" }).press("Enter");
  await page.locator("nav").waitFor({ state: "hidden" });
  await page.getByTitle("Change the caption").waitFor(); // `press` would not wait for it to show
  assert.equal(await focused(page), "canvas");
  await page.getByTitle("Change the caption").press("Enter");
  const caption = "波の干渉を観察しましょう。".repeat(23);
  await page.getByLabel("Caption").fill(caption);
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "button");
  assert.ok((await h.commandsOf(page)).some((line) => line.includes(caption)));
  assert.match(await page.locator(".knobs").textContent(), /Wavelength14\.2 cm/);
});

test("a scene chosen while paused takes tools at once, and Undo spares its own objects", async (t) => {
  const page = await h.newPage(t, browser, { viewport: { width: 700, height: 600 } });
  await h.visit(page);
  await named(page, "Pause").click();
  await page.getByRole("link", { name: "Ripple tank" }).click();
  await page.getByRole("link", { name: "Double slit" }).click();
  await page.getByLabel("Add", { exact: true }).selectOption({ label: "Source" });
  const before = await h.commandsOf(page);
  await h.painted(page);
  await page.mouse.click(350, 220);
  assert.equal((await h.commandsOf(page)).length, before.length + 1);
  for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
  assert.deepEqual(await h.commandsOf(page), before);
});

test("a phone on its side leaves the tank in sight beside the panel, and in shape in a video", async (t) => {
  const page = await h.newPage(t, browser, { ...PHONE, viewport: { width: 667, height: 375 } });
  const canvas = page.locator("canvas");
  await h.visit(page, "?preset=double-slit");
  await h.chooseInMenu(page, "Save", "Video");
  await named(page, "Settings").tap();
  await page.locator(".panel").waitFor();
  await h.painted(page);
  const { width, height } = await canvas.boundingBox();
  assert.ok(width > 300, String(width));
  assert.ok(Math.abs(width / height / (await canvas.evaluate((one) => one.width / one.height)) - 1) < 0.02);
});
