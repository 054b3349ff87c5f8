// The tank and the lake, each from nothing with the mouse alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as h from "./harness.js";

const browser = await h.launch();
after(() => browser.close());
const ROOMY = { viewport: { width: 900, height: 700 } };

const { commandsOf, painted } = h;
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const choose = (page, menu, label) => page.getByLabel(menu, { exact: true }).selectOption({ label });
/** Gives the page's place for a share of a picture of this shape that fills the canvas as far as it can. */
async function placesOn(page, shape) {
  await painted(page);
  const box = await page.locator("canvas").boundingBox();
  const width = Math.min(box.width, box.height * shape);
  return (across, down) => [
    box.x + box.width / 2 + (across - 0.5) * width,
    box.y + box.height / 2 + ((down - 0.5) * width) / shape,
  ];
}

async function drag(page, first, ...rest) {
  await page.mouse.move(...first);
  await page.mouse.down();
  await painted(page);
  for (const place of rest) {
    await page.mouse.move(...place, { steps: 3 });
    await painted(page);
  }
  await page.mouse.up();
  await painted(page);
}

function assertNear(line, name, numbers, slack = 2) {
  const [word, ...got] = line.split(" ");
  assert.equal(word, name);
  assert.ok(
    numbers.every((number, i) => Math.abs(got[i] - number) <= slack),
    `${line} is not near ${numbers}`,
  );
}

test("a teacher builds an experiment, and a class opens it on phones", async (t) => {
  const page = await h.newPage(t, browser, ROOMY);
  await h.visit(page);
  await page.getByRole("link", { name: "Ripple tank" }).click();
  await page.getByRole("link", { name: "Build your own" }).click();
  await page.locator("nav").waitFor({ state: "hidden" });
  await choose(page, "Add", "Straight waves");
  const share = await placesOn(page, 400 / 225);
  const at = (x, z) => share((x + 0.5) / 400, 1 - (z + 0.5) / 225);
  await drag(page, at(10, 100));
  await choose(page, "Add", "Two slits");
  await drag(page, at(100, 112));
  await drag(page, at(100, 30), at(60, 30));
  await choose(page, "Add", "Lens");
  await drag(page, at(200, 112));
  await press(page, "Delete");
  await press(page, "Undo");
  assertNear(
    (await commandsOf(page)).find((line) => line.startsWith("lens")),
    "lens",
    [200, 32, 200, 192],
  );
  await press(page, "Undo");
  await drag(page, at(60, 30));
  const spacing = await page.getByLabel("Spacing").boundingBox();
  await page.mouse.click(spacing.x + spacing.width / 2, spacing.y + spacing.height / 2);
  await choose(page, "Measure", "Profile");
  await drag(page, at(340, 5), at(341, 220));
  await press(page, "Intensity");
  await page.getByTitle("Change the caption").click();
  const caption = `<img src=x onerror=alert(1)> "λ" & 100%s #1`;
  await page.getByLabel("Caption").fill(caption);
  for (const scale of ["0.2", undefined]) {
    await press(page, "Slow");
    assert.equal((await h.settingsOf(page)).time_scale, scale);
  }

  const built = (await commandsOf(page)).filter((line) => !/^(caption|camera)/.test(line));
  assert.equal(built.length, 3, built.join("; "));
  assertNear(built[0], "line_source", [10, 0, 10, 224]);
  assertNear(built[1], "slits", [60, 0, 60, 224, 7, 2, 68]);
  assertNear(built[2], "profile", [340, 5, 340, 220]);

  await page.evaluate(() => water.step(600));
  await h.keepDownload(page, "profile.csv", () => choose(page, "Measure", "Save the profiles"));
  const rows = h
    .read("profile.csv")
    .toString()
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",").map(Number));
  const intensityAt = (z) => rows.find((row) => Math.round(row[3]) === z)[5];
  assert.ok(intensityAt(112) > 10 * intensityAt(141), `no dark fringe at λ L / 2 d: ${rows.join(" ")}`);

  await press(page, "Share");
  await h.toast(page, "The link is copied.");
  const address = await page.evaluate(() => navigator.clipboard.readText());
  const phone = await h.newPage(t, browser, h.PHONE);
  await h.visit(phone, address.slice(h.PAGE.length));
  assert.deepEqual(await h.linkOf(phone), await h.linkOf(page));
  assert.equal(await phone.locator(".caption span").textContent(), caption);
  assert.ok((await phone.locator("canvas").boundingBox()).height > 300);
  await choose(phone, "Measure", "Probe");
  const canvas = await phone.locator("canvas").boundingBox();
  await phone.touchscreen.tap(canvas.x + canvas.width / 2, canvas.y + canvas.height / 3);
  await phone.waitForFunction(() => water.link().link.some(([, line]) => line.startsWith("probe")));
});

test("someone marks the water in their photo, and takes away a mask and settings", async (t) => {
  h.python(`Image.open("${h.SITE}/art/lake.jpg").crop((300, 200, 1300, 950)).resize((800, 600)).save("my lake.jpg")`);
  const page = await h.newPage(t, browser, ROOMY);
  await h.visit(page);
  await page.getByRole("link", { name: "Lake photo" }).click();
  await page.locator("nav").waitFor({ state: "hidden" });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), h.chooseInMenu(page, "Open", "Photo")]);
  await chooser.setFiles(`${h.folder}/my lake.jpg`);
  await page.waitForFunction(() => water.link().omitted.length === 1);
  await press(page, "Outline");
  const at = await placesOn(page, 4 / 3);
  for (const corner of [at(0.01, 0.5), at(0.99, 0.5), at(0.99, 0.99), at(0.01, 0.99), at(0.01, 0.5)])
    await drag(page, corner);
  await press(page, "Eraser");
  await drag(page, at(0.2, 0.8), at(0.4, 0.8));
  await drag(page, at(0.6, 0.8), at(0.8, 0.8));
  await press(page, "Undo");
  await press(page, "Brush");
  await drag(page, at(0.7, 0.48), at(0.9, 0.48));
  await press(page, "Horizon");
  await drag(page, at(0.5, 0.3), at(0.5, 0.44));
  assert.ok(Math.abs((await h.settingsOf(page)).horizon - 0.44) < 0.01);

  await h.keepDownload(page, "mask.png", () => press(page, "Save the mask"));
  await h.keepDownload(page, "lake.tarn", () => h.chooseInMenu(page, "Save", "Settings"));
  h.tarn("export", "--script", "lake.tarn", "--steps", 1, "--layer", "mask", "-o", "native.png");
  assert.equal(h.compare("mask.png", "native.png").mean, 0);
  const probes = "[(400, 100), (400, 400), (240, 480), (560, 480), (640, 288), (200, 288), (799, 599)]";
  assert.equal(
    h.python(`print([Image.open("mask.png").getpixel(at)[0] for at in ${probes}])`).trim(),
    "[0, 255, 0, 255, 255, 0, 255]",
  );

  await h.keepDownload(page, "still.png", () => h.chooseInMenu(page, "Save", "Screenshot"));
  assert.equal(h.python(`print(Image.open("still.png").size)`).trim(), "(1920, 1440)");
  assert.deepEqual(await commandsOf(page), [], "a link can't carry the photo, so it leaves out the marks");
  await press(page, "Clear");
  await h.drop(page, "lake.tarn");
  await h.keepDownload(page, "again.png", () => press(page, "Save the mask"));
  assert.equal(h.compare("mask.png", "again.png").mean, 0);
});

test("while paused, a dive ends at once, and the picture's walls show with their tool", async (t) => {
  const page = await h.newPage(t, browser);
  const change = async (name) => {
    const places = [300, 400, 500].flatMap((x) => [200, 250, 300].map((y) => [x, y]));
    const before = await h.coloursAt(page, ...places);
    await page.getByRole("button", { name, exact: true }).click();
    await h.painted(page);
    return [before, await h.coloursAt(page, ...places)];
  };
  await h.visit(page, "?scene=pool&quality=low");
  await page.getByLabel("Pause").click();
  await page.getByLabel("Play").waitFor();
  const [above, below] = await change("Dive");
  assert.notDeepEqual(below, above);
  assert.deepEqual((await change("Dive"))[1], above);

  await h.visit(page, "?scene=picture");
  await page.getByLabel("Pause").click();
  await page.evaluate(() => water.run("wall 0 90 320 90 40"));
  await h.painted(page);
  const [hidden, shown] = await change("Wall");
  assert.notDeepEqual(shown, hidden);
  assert.deepEqual((await change("Stir"))[1], hidden);

  await page.getByRole("button", { name: "Lake", exact: true }).click();
  await page.getByRole("button", { name: "Flat", exact: true }).click();
  await page.getByRole("button", { name: "Swirl", exact: true }).waitFor();
});
