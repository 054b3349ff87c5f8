// The page and the native program give the same bits, and the same pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import {
  chooseInMenu,
  compare,
  digest,
  drop,
  embed,
  folder,
  heightsOf,
  keepDownload,
  ROOT,
  SWIFTSHADER,
  launch,
  UNSEEN,
  letStepsPass,
  nativeHeights,
  newPage,
  python,
  read,
  tarn,
  toast,
  visit,
  write,
} from "./harness.js";

const [browser, swiftShader] = [await launch(UNSEEN), await launch(...SWIFTSHADER)];
after(() => Promise.all([browser.close(), swiftShader.close()]));

python(`
mask = Image.new("L", (200, 150))
ImageDraw.Draw(mask).ellipse((10, 10, 190, 140), 255)
mask.save("the mask.png")
mask.save("mask.jpg")
hill = np.hypot(*np.mgrid[-1:1:65j, -1:1:65j])
Image.fromarray((50000 * np.exp(-6 * hill**2)).astype(np.uint16)).save("hill.png")
noise = np.random.default_rng(1).integers(0, 256, (18, 32, 4), np.uint8)
logo = np.array(Image.fromarray(noise[..., :3]).resize((480, 270), Image.BICUBIC).convert("RGBA"))
Image.fromarray(logo).save("photo.png")
logo[..., 3] = np.clip(900 - 6 * np.hypot(*np.mgrid[-135:135, -240:240]), 0, 255)
Image.fromarray(logo).save("logo.png")`);

const RUNS = [
  [
    "scene mesh\nset edges absorb\nsource 40 40 9 21\nshallows 60 30 60 100 9 0.4",
    "the mask.png",
    "mask",
    ["Space", "Space", "i"],
  ],
  ["scene picture\nset effects surfer,rain,blobs,swirl\nset density 4.5", "mask.jpg", "mask", ["j", "6"]],
  [
    "scene pool\nset quality low\nset rain 5\nbody box 0 2 0 1x0.5x0.7 0.6 10 20 30",
    "the mask.png",
    "shape",
    ["2", "3", "r"],
  ],
  [
    "scene coast\nset quality low\nset grid 256\nset vehicles catamaran,tugboat,helicopter,twinfan,turret",
    "hill.png",
    "terrain",
    ["w", "v", "d"],
  ],
  ["scene river\nset quality low\nset water 4\nset tool dam", "hill.png", "terrain", ["g", "1", "3", "b"]],
];

for (const [script, file, param, keys] of RUNS) {
  test(`a recording of the ${script.split(/\s/)[1]} replays natively with the same bits`, async (t) => {
    const page = await newPage(t, browser, { viewport: { width: 480, height: 400 } });
    await visit(page);
    write("start.tarn", `${script}\nset ${param} "${file}"`);
    await drop(page, "start.tarn", file);
    await page.waitForFunction(() => water.link().omitted.length === 1);
    await chooseInMenu(page, "Save", "Recording");
    await page.mouse.move(200, 180);
    await page.mouse.down();
    for (const [i, key] of keys.entries()) {
      await page.mouse.move(220 + 30 * i, 200 - 9 * i, { steps: 2 });
      await page.keyboard.down(key);
      await letStepsPass(page, 2);
      await page.keyboard.up(key);
    }
    await page.mouse.up();
    await page.evaluate(() => ((water.paused = true), water.step(600)));
    await keepDownload(page, "recording.tarn", () => page.getByText("Stop recording").click());
    const recording = read("recording.tarn").toString();
    assert.ok(recording.match(/^[1-9]\d* /gm).length > 3, recording);

    const [heights, report] = [await heightsOf(page), await page.evaluate(() => water.report())];
    assert.ok(report.max_height > 0);
    assert.equal(digest(heights), digest(nativeHeights("--script", "recording.tarn", "--report", "report.json")));
    assert.deepEqual(report.bodies, JSON.parse(read("report.json")).bodies);
    await keepDownload(page, "saved.npy", () => chooseInMenu(page, "Save", "Heights"));
    assert.ok(read("saved.npy").equals(read("native.npy")));
  });
}

for (const [scene, events, lines] of [
  ["ocean", "a change of weather", "20 set wind 20\n30 set depth 12\n40 splash 5 9 1\n50 steer 1 -1"],
  ["river", "a dam's life", "9 dam 24 -35 24 35 1.6\n20 set rainfall 900\n30 boat skiff 0 0\n40 dig 9 3 2\n80 breach"],
  [
    "shore",
    "a landing",
    "set grid 112\n9 dam -90 -35 -90 35 2\n20 set wind 14\n30 steer 1 -0.4\n40 set tide 1\n50 tsunami",
  ],
]) {
  test(`the ${scene} has the same bits, through ${events}`, async (t) => {
    const page = await newPage(t, browser);
    const script = `set quality low\n${lines}`;
    await embed(page, `<tarn-water paused scene="${scene}" style="width:64px;height:64px"></tarn-water>`);
    await page.evaluate((script) => (water.run(script), water.step(120)), script);
    write("run.tarn", script);
    assert.equal(digest(await heightsOf(page)), digest(nativeHeights(scene, "--script", "run.tarn", "--steps", 120)));
  });
}

test("without PROJ, a map has the same size and heights, or its cell is asked for", async (t) => {
  const page = await newPage(t, browser, { viewport: { width: 300, height: 300 } });
  await visit(page, "?scene=river&grid=48&look=depth");
  const dropAs = (name, ...options) => {
    execFileSync("gdal_translate", ["-q", ...options, `${ROOT}/tests/cases/maps/hill_right.tif`, name], {
      cwd: folder,
    });
    return drop(page, name);
  };
  for (const vertical of [6360, 8051, 5703, 9288]) {
    await dropAs(`${vertical}.tif`, "-a_srs", `EPSG:32610+${vertical}`);
    await page.waitForFunction((name) => water.link().omitted[0] === name, `${vertical}.tif`);
    const native = JSON.parse(tarn("export", "river", `${vertical}.tif`, "--steps", 0, "--report", "-")).map;
    const map = await page.evaluate(() => water.report().map);
    for (const key of ["width", "length", "low", "high"]) assert.equal(map[key], native[key], `${vertical} ${key}`);
  }
  for (const [name, system] of [
    ["grads.tif", "EPSG:4807"],
    ["mars.tif", "+proj=longlat +R=3396190"],
  ]) {
    await dropAs(name, "-a_srs", system, "-a_ullr", "0", "0.032", "0.048", "0");
    await toast(page, `${name}: it is not in degrees on Earth`);
  }
});

async function frames(t, attributes, script, steps, ...native) {
  const page = await newPage(t, swiftShader);
  await embed(page, `<tarn-water paused ${attributes} style="width:480px;height:270px"></tarn-water>`);
  await page.evaluate(([script, steps]) => (water.run(script), water.step(steps)), [script, steps]);
  await page.locator("tarn-water").screenshot({ path: write("page.png", ""), omitBackground: true });
  write("frame.tarn", script);
  tarn(
    "render",
    "--quick",
    ...native,
    "--script",
    "frame.tarn",
    "--steps",
    steps,
    "--size",
    "480x270",
    "-o",
    "native.png",
  );
  return compare("page.png", "native.png");
}

for (const [scene, script] of [
  ["mesh", "set interference rain"],
  ["mesh", "set look smooth\nset interference rain"],
  ["pool", ""],
  ["pool", "set quality low\nset rain 60\nbody sphere 1 6 0 0.6 3\ncamera 20 0 4 0 0 0"],
  ["ocean", "set quality low\ndive"],
  ["coast", ""],
  ["ocean", ""],
  ["river", ""],
  ["shore", ""],
  ["picture", ""],
]) {
  test(`frames of the ${scene} agree`, async (t) => {
    const { mean, far, contrast } = await frames(t, `scene="${scene}"`, script, 90, scene);
    assert.ok(contrast > 10 && mean < 2.5 && far < 0.01, `${mean} ${far} ${contrast}`);
  });
}

test("the picture's shader draws what tarn_refract does", async (t) => {
  for (const [image, script] of [
    ["photo.png", "set effects blobs,rain,surfer"],
    ["photo.png", "set slopes crisp\nwall 50 20 200 150 6"],
    ["logo.png", "set light 0.5"],
  ]) {
    const { mean, far, contrast } = await frames(t, `src="${image}"`, script, 60, "picture", image);
    assert.ok(contrast > 10 && mean < 0.4 && far < 0.0005, `${mean} ${far} ${contrast}`);
  }
  assert.equal((await frames(t, 'src="photo.png"', "set effects none", 1, "picture", "photo.png")).mean, 0);
});
