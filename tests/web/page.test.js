// The page, as people use it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  DESKTOP,
  PAGE,
  PHONE,
  chooseInMenu,
  commandsOf,
  drop,
  fingers,
  keepDownload,
  launch,
  letStepsPass,
  newPage,
  python,
  read,
  gzippedSizes,
  served,
  settingsOf,
  toast,
  visit,
  write,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const total = (kinds = /./) => gzippedSizes(kinds).reduce((sum, size) => sum + size, 0);

/** The cell of the highest wave. */
function crest(page) {
  return page.evaluate(() => {
    const heights = water.heights().map(Math.abs);
    const index = heights.indexOf(Math.max(...heights));
    return { x: index % 128, z: Math.floor(index / 128), height: heights[index] };
  });
}

test("it opens on the moving mesh, and loads little", async (t) => {
  const page = await newPage(t, browser);
  const held = [];
  await page.route("**/tarn-scenes.wasm", (route) => held.push(route));
  await visit(page);
  await letStepsPass(page, 10);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...DESKTOP.viewport });
  assert.ok((await crest(page)).height > 1);
  const first = total(/^(?!thumbnails)/); // those come once it is moving
  assert.ok(first < 500e3, `${first} bytes`);
  t.diagnostic(`${first} bytes before the mesh moves`);
  assert.ok(!served.has("art/pond.jpg"));

  // A command that comes before the 3D scenes' code does not fail.
  assert.equal(held.length, 1);
  await page.route("**/tarn-scenes.wasm", (route) => route.continue());
  await page.evaluate(() => water.run("scene pool\nset quality low"));
  await held[0].continue();
  await letStepsPass(page, 2);

  for (const [label, scene] of [
    ["Picture", "picture"],
    ["Wake", "ocean"],
    ["Canal", "coast"],
  ]) {
    await page.getByRole("link", { name: label }).click();
    await page.waitForFunction((scene) => water.report().scene === scene, scene);
    await letStepsPass(page, 5);
  }
  assert.equal((await settingsOf(page)).terrain, "canal");
  assert.ok(served.has("art/pond.jpg") && total() < 3e6);
  await page.goBack();
  await page.waitForFunction(() => water.report().scene === "ocean");
});

test("the mouse stirs, paints, orbits and zooms, and keys are the desktop's", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, "?behaviour=foam&damping=0.6&do=camera 0 80 1100");
  await page.mouse.move(230, 170, { steps: 4 });
  await page.waitForFunction(() => water.heights().some((height, i) => i % 128 < 40 && Math.abs(height) > 1));
  const camera = async () => (await commandsOf(page)).at(-1).split(" ").slice(1, 4).map(Number);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(330, 170, { steps: 4 });
  await page.mouse.up({ button: "right" });
  await page.mouse.wheel(0, -200);
  await letStepsPass(page);
  const [yaw, , distance] = await camera();
  assert.ok(Math.abs(((yaw + 360) % 360) - 324) < 1 && Math.abs(distance - 1100 * 0.81) < 5, `${yaw} ${distance}`);

  await page.mouse.click(330, 170, { button: "right" });
  await page.keyboard.press("Space");
  await page.keyboard.down("Shift");
  await page.mouse.click(400, 250);
  await page.keyboard.up("Shift");
  const settings = await settingsOf(page);
  assert.deepEqual([settings.interference, settings.behaviour], ["rain", undefined]);
  assert.match((await commandsOf(page))[0], /^wall 6\d 6\d/);
  await page.keyboard.press("p");
  await page.getByLabel("Play", { exact: true }).waitFor();
});

test("every key has a button, and the panel works by keyboard", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, "?scene=picture");
  await page.keyboard.press("F2");
  await page.getByText("Actions").click();
  assert.equal(await page.locator(".panel .chip").count(), 29);
  await page.locator(".panel .chip", { hasText: "Jelly" }).click();
  assert.equal(await page.getByRole("textbox", { name: "Density" }).inputValue(), "3");
  await page.getByRole("slider", { name: "Density" }).press("End");
  assert.ok((await settingsOf(page)).density > 6);
  await page.getByRole("textbox", { name: "Density" }).fill("99");
  await page.keyboard.press("Enter");
  await toast(page, "density: 99 is out of range");
  await page.getByLabel("Reset Density").press("Enter");
  await page.getByLabel("Swirl", { exact: true }).check();
  assert.deepEqual(await settingsOf(page), {
    scene: "picture",
    material: "jelly",
    density: "4",
    effects: "surfer,rain,swirl",
  });
  await page.locator("#look").selectOption("heights");
  await page.locator("#light").waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");
  await page.locator(".panel").waitFor({ state: "hidden" });

  await page.keyboard.press("F2");
  for (const scene of ["mesh", "picture", "pool", "coast", "ocean", "river", "shore"]) {
    const script = `scene ${scene}${scene === "picture" ? "" : "\nset quality low"}`;
    await page.evaluate((script) => ((water.paused = true), water.run(script)), script);
    await page.waitForFunction((scene) => water.shadowRoot.getElementById("pick-Scene").value === scene, scene);
    const labels = await page.locator(".panel .chip").allTextContents();
    assert.ok(labels.length > 5 && new Set(labels).size === labels.length, labels.join());
  }
});

test("on a phone, a finger stirs, two orbit and pinch, and the stick steers", async (t) => {
  const page = await newPage(t, browser, PHONE);
  const touch = await fingers(page);
  await visit(page, "?behaviour=foam&damping=0.6&do=camera 0 80 1100");
  await touch("touchStart", [100, 400]);
  await touch("touchMove", [90, 200]);
  await page.waitForFunction(() =>
    water.heights().some((height, i) => i % 128 < 45 && i >> 7 > 80 && Math.abs(height) > 15),
  );
  await touch("touchEnd");
  assert.equal(await page.evaluate(() => scrollY + visualViewport.offsetTop), 0);

  await touch("touchStart", [150, 300], [250, 300]);
  await touch("touchMove", [50, 300], [250, 300]);
  await letStepsPass(page);
  await touch("touchEnd");
  const [yaw, , distance] = (await commandsOf(page))[0].split(" ").slice(1).map(Number);
  assert.ok(Math.abs(yaw - 13.5) < 1 && Math.abs(distance - 550) < 15, `${yaw} ${distance}`);

  await page.getByRole("button", { name: "Behaviour" }).tap();
  assert.equal((await settingsOf(page)).behaviour, undefined);
  await page.getByLabel("Settings", { exact: true }).first().tap();
  const [panel, canvas] = [await page.locator(".panel").boundingBox(), await page.locator(".stage").boundingBox()];
  assert.ok(panel.width === 375 && panel.y === canvas.height && canvas.height > 250);

  await visit(page, "?scene=coast&grid=64&terrain=none&vehicles=tugboat&cruise=off&quality=low");
  const pad = await page.locator(".pad").boundingBox();
  const start = await page.evaluate(() => water.report().bodies[0].position);
  await touch("touchStart", [pad.x + pad.width / 2, pad.y + 5]);
  await page.waitForFunction(([x, , z]) => {
    const [nowX, , nowZ] = water.report().bodies[0].position;
    return Math.hypot(nowX - x, nowZ - z) > 2;
  }, start);
});

test("a dropped photo ripples, upright, and a bad file costs nothing", async (t) => {
  python(`
photo = Image.new("RGB", (4000, 3001), "red")
photo.paste("blue", (0, 0, 2000, 3001))
exif = Image.Exif()
exif[274] = 6
photo.save("my <b> 'holiday'.jpg", exif=exif)`);
  const page = await newPage(t, browser);
  await visit(page);
  write("broken.png", read("my <b> 'holiday'.jpg").subarray(0, 10));
  write("boat.fbx", "v 0 0 0");
  await drop(page, "broken.png");
  await toast(page, "broken.png: the JPEG is damaged");
  await drop(page, "boat.fbx");
  await toast(page, "The desktop program reads this kind");
  assert.equal((await settingsOf(page)).scene, "mesh");

  await drop(page, "my <b> 'holiday'.jpg");
  await page.waitForFunction(() => water.report().scene === "picture" && water.report().max_height > 0);
  assert.deepEqual(await page.evaluate(() => water.heights().shape), [320, 240]);
  await page.waitForFunction(() => water.shadowRoot.querySelector("canvas").clientHeight === 500);
  await keepDownload(page, "shot.png", () => chooseInMenu(page, "Save", "Screenshot"));
  const halves = python(`
shot = np.asarray(Image.open("shot.png").convert("RGB"))
print([int(half.mean((0, 1)).argmax()) for half in np.array_split(shot, 2)])`);
  assert.equal(halves.trim(), "[2, 0]");
  await page.getByLabel("Share").click();
  await page.getByRole("dialog").filter({ hasText: "can't carry my <b> 'holiday'.jpg" }).getByText("Close").click();

  await chooseInMenu(page, "Save", "Video");
  await letStepsPass(page, 60);
  await keepDownload(page, "video", () => page.getByText("Stop the video").click());
  assert.ok(read("video").length > 2000);
});

test("the water outlives a lost context", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, "?scene=pool&quality=low");
  await page.getByLabel("Pause").click();
  const shot = (name) => keepDownload(page, name, () => chooseInMenu(page, "Save", "Screenshot"));
  await page.getByLabel("Play").waitFor();
  await shot("before.png");
  await page.evaluate(() => {
    window.loser = water.shadowRoot.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loser.loseContext();
  });
  await toast(page, "The water is safe");
  await page.evaluate(() => {
    window.loser.restoreContext();
    return new Promise((resolve) =>
      water.shadowRoot.querySelector("canvas").addEventListener("webglcontextrestored", resolve),
    );
  });
  await shot("after.png");
  assert.ok(read("before.png").length > 100e3 && read("before.png").equals(read("after.png")));
  await page.getByLabel("Play").click();
  await letStepsPass(page);
});

test("it heeds the pixel ratio, resizing and a wish for reduced motion, and gives way when slow", async (t) => {
  const page = await newPage(t, browser, { ...DESKTOP, deviceScaleFactor: 2, reducedMotion: "reduce" });
  await visit(page, "?scene=pool");
  await toast(page, "reduced motion");
  const pixels = (width) =>
    page.waitForFunction((width) => water.shadowRoot.querySelector("canvas").width === width, width);
  await pixels(1600);
  await page.setViewportSize({ width: 500, height: 400 });
  await pixels(1000);
  assert.equal(await page.evaluate(() => steps()), 120);

  // Every frame takes 50 ms more from here on.
  await page.evaluate(function dawdle() {
    for (const end = performance.now() + 50; performance.now() < end;);
    requestAnimationFrame(dawdle);
  });
  await page.mouse.click(250, 200);
  await pixels(350);
  assert.deepEqual(await settingsOf(page), { scene: "pool" });
});

test("without WebGL 2, or memory, it explains", async (t) => {
  for (const [sabotage, words] of [
    [() => (HTMLCanvasElement.prototype.getContext = () => null), "needs WebGL 2"],
    [
      () => (WebAssembly.instantiate = () => Promise.reject(new RangeError("Cannot allocate Wasm memory"))),
      "run out of memory",
    ],
  ]) {
    const page = await newPage(t, browser);
    await page.addInitScript(sabotage);
    await page.goto(PAGE);
    await page.getByRole("alert").filter({ hasText: words }).waitFor();
  }
  const page = await newPage(t, browser);
  await visit(page);
  await page.evaluate(() => (WebAssembly.Memory.prototype.grow = () => ({}).full.memory));
  await assert.rejects(
    page.evaluate(() => water.run("set grid 4096")),
    /out of memory/,
  );
  await letStepsPass(page);
});
