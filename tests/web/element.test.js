// <tarn-water> on other people's pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import {
  HOST,
  ROOT,
  SITE,
  digest,
  embed,
  folder,
  heightsOf,
  launch,
  UNSEEN,
  letStepsPass,
  nativeHeights,
  newPage,
  python,
  tarn,
  write,
} from "./harness.js";

const browser = await launch(UNSEEN, "--js-flags=--expose-gc");
after(() => browser.close());

python(`Image.radial_gradient("L").resize((400, 100)).save("lake.jpg")`);

test("a paused one waits at step 0, and run and step give what export gives", async (t) => {
  const page = await newPage(t, browser);
  for (const [attributes, texts, native] of [
    ["", ["set grid 200x40", "drop 150 20 9\n5 poke 3 3 7", "set damping 0.99"], []],
    ['scene="pool" preset="lab"', ["seed 4\nset rain 30", "toss sphere"], ["--preset", "lab"]],
    ['src="lake.jpg"', ["set effects rain"], ["picture", "lake.jpg"]],
    ["", ["scene coast\nset grid 64\nset quality low\n10 splash 60 60 2"], []],
  ]) {
    await embed(page, `<tarn-water paused ${attributes}></tarn-water>`);
    await page.waitForTimeout(100);
    assert.equal(await page.evaluate(() => steps()), 0);
    await page.evaluate((texts) => (texts.forEach((text) => water.run(text)), water.step(20)), texts);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await page.evaluate(() => water.step(30));
    const scripts = texts.flatMap((text, i) => ["--script", write(`${i}.tarn`, text)]);
    assert.equal(digest(await heightsOf(page)), digest(nativeHeights(...native, ...scripts, "--steps", 50)));
    const { step_ms, ...report } = await page.evaluate(() => water.report());
    assert.ok(step_ms >= 0 && report.max_height > 0);
    assert.deepEqual(
      { ...report, step_ms: 0 },
      { ...JSON.parse(tarn("export", ...native, ...scripts, "--steps", 50, "--report", "-")), step_ms: 0 },
    );
  }
});

test("a bad line throws the usual message, and changes nothing", async (t) => {
  const page = await newPage(t, browser);
  await embed(page, "<tarn-water paused></tarn-water>");
  for (const steps of [0, 1]) {
    await page.evaluate((count) => water.step(count), steps);
    const before = await heightsOf(page);
    await assert.rejects(
      page.evaluate(() => water.run("poke 5 5 9\nset dampng 1")),
      /script:2: .*did you mean 'damping'/,
    );
    await assert.rejects(
      page.evaluate(() => water.run("poke 5 5 9\ndrop 500 1 1")),
      /script:2: /,
    );
    assert.ok(before.equals(await heightsOf(page)));
  }
  await assert.rejects(
    page.evaluate(() => water.step(-1)),
    /not a number of steps/,
  );
  for (const [attributes, words] of [
    ['scene="lava"', /no scene 'lava'/],
    ['src="missing.jpg"', /missing.jpg could not be loaded/],
  ]) {
    await embed(page, `<tarn-water ${attributes}></tarn-water>`);
    await assert.rejects(
      page.evaluate(() => water.ready),
      words,
    );
    assert.match(await page.getByRole("alert").textContent(), words);
  }
  await page.evaluate(() => ((water.src = "lake.jpg"), water.ready));
  assert.equal(await page.getByRole("alert").count(), 0);
  await letStepsPass(page);
});

test("several run apart, sleep out of sight, and a removed one is freed", async (t) => {
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    window.memories = [];
    WebAssembly.instantiate = async (...values) => {
      const instance = await instantiate(...values);
      window.memories.push(
        new WeakRef(Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory)),
      );
      return instance;
    };
  });
  await embed(
    page,
    `<tarn-water scene="picture" src="lake.jpg"></tarn-water><tarn-water controls style="height:200px"></tarn-water><div style="height:2000px"></div>`,
  );
  assert.equal((await page.locator("tarn-water").first().boundingBox()).height, 200);
  const reports = () => page.evaluate(() => [...document.querySelectorAll("tarn-water")].map((one) => one.report()));
  await letStepsPass(page, 10);
  assert.deepEqual(
    (await reports()).map((report) => [report.scene, report.steps > 1]),
    [
      ["picture", true],
      ["mesh", true],
    ],
  );

  await page.mouse.move(400, 100);
  await page.mouse.wheel(0, 1000);
  await page.waitForFunction(() => scrollY > 900);
  await page.waitForTimeout(300);
  const asleep = await reports();
  await page.waitForTimeout(300);
  assert.deepEqual(await reports(), asleep);
  await page.evaluate(() => (document.body.prepend(water), scrollTo(0, 0)));
  await letStepsPass(page);
  assert.ok((await page.evaluate(() => steps())) > asleep[0].steps);

  await page.evaluate(() => {
    const second = document.querySelector("[controls]");
    window.kept = [second, second.shadowRoot.querySelector("canvas").getContext("webgl2")];
    second.remove();
  });
  await page.waitForFunction(
    () => (window.gc(), window.memories.filter((memory) => memory.deref()).length === 1),
    null,
    { polling: 200, timeout: 10000 },
  );
  assert.ok(await page.evaluate(() => window.kept[1].isContextLost()));
  await page.evaluate(() => (document.body.append(window.kept[0]), window.kept[0].ready));
  await letStepsPass(page);
});

test("the package has types, and works under Vite", async (t) => {
  const root = path.join(folder, "app");
  const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: "pipe" });
  write("app/package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", run("npm", "pack", SITE).trim());
  write(
    "app/index.html",
    '<tarn-water scene="picture" controls></tarn-water><script type="module" src="/main.ts"></script>',
  );
  const main = `import "tarn-water";
    const water = document.querySelector("tarn-water")!;
    water.ready.then(() => { const [rows] = water.heights().shape; document.title = water.report().scene + rows; });`;
  const check = () =>
    run(
      `${ROOT}/tests/web/node_modules/.bin/tsc`,
      "--strict",
      "--noEmit",
      "--target",
      "es2022",
      "--moduleResolution",
      "bundler",
      "main.ts",
    );
  write("app/main.ts", `${main} water.step("one");`);
  assert.throws(check, ({ stdout }) => stdout.includes("not assignable to parameter of type 'number'"));
  write("app/main.ts", main);
  check();

  await build({ root, base: "./", logLevel: "error" });
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1" } });
  t.after(() => server.close());
  await server.listen();
  for (const address of [`${HOST}/own/app/dist/`, server.resolvedUrls.local[0]]) {
    const page = await newPage(t, browser);
    await page.goto(address);
    await page.waitForFunction(() => document.title === "picture180", null, { timeout: 15000 });
    assert.equal(await page.locator(".tools").evaluate((tools) => getComputedStyle(tools).display), "flex");
  }
});
