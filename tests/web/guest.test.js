// <tarn-water> as a guest on other people's pages, and in other people's browsers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as h from "./harness.js";

const browser = await h.launch();
after(() => browser.close());

h.python(`
Image.new("RGB", (400, 200), "red").save("red.png")
logo = Image.new("RGBA", (400, 200))
logo.paste("blue", (150, 50, 250, 150))
logo.save("logo.png")`);

const BANNER = `<meta name="viewport" content="width=device-width">
  <tarn-water src="red.png" style="height:400px"><a href="#there" style="display:block;margin-top:100px">A link</a></tarn-water>
  <h1 style="position:absolute;inset:0 0 auto;height:80px;margin:0">A heading</h1><p style="height:3000px">`;

const calm = (page) => page.evaluate(() => water.run("set effects none\nreset"));
const ripples = (page) => page.waitForFunction(() => water.report().max_height > 0);
const scrolls = async (page) => {
  await page.waitForFunction(() => scrollY > 50);
  await page.waitForTimeout(400);
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
};

for (const byTouch of [false, true]) {
  test(`a banner leaves its page alone and still ripples, by ${byTouch ? "touch" : "mouse"}`, async (t) => {
    const page = await h.newPage(t, browser, byTouch ? h.PHONE : h.DESKTOP);
    const touch = await h.fingers(page);
    for (const round of ["first", "again", "paused", "reloaded"]) {
      if (round === "first" || round === "reloaded") await page.goto("about:blank").then(() => h.embed(page, BANNER));
      await page.evaluate((paused) => (water.paused = paused), round === "paused");
      assert.deepEqual(await page.locator("tarn-water").boundingBox(), {
        x: 0,
        y: 0,
        width: page.viewportSize().width,
        height: 400,
      });
      await calm(page);
      if (byTouch) {
        await touch("touchStart", [180, 380]);
        for (let y = 360; y > 200; y -= 20) await touch("touchMove", [180, y]).then(() => page.waitForTimeout(30));
        await page.waitForTimeout(150);
        await touch("touchEnd");
      } else {
        await page.mouse.move(100, 40);
        await page.mouse.move(300, 50, { steps: 10 });
      }
      if (round !== "paused") await ripples(page);
      if (!byTouch) {
        await page.mouse.click(300, 300);
        await page.mouse.wheel(0, 200);
        await scrolls(page);
        await page.keyboard.press("Space");
      }
      await scrolls(page);
    }
    await page.getByText("A link")[byTouch ? "tap" : "click"]();
    await page.waitForURL(/#there/);
  });
}

test("with controls it takes the wheel once it is in use, and the picker keeps what was built", async (t) => {
  const page = await h.newPage(t, browser);
  await h.embed(
    page,
    `<tarn-water controls style="height:400px"><a href="#there">A link</a></tarn-water><p style="height:3000px">`,
  );
  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, 100);
  await scrolls(page);
  await page.mouse.click(400, 200);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => water.link().link.some(([, line]) => line.startsWith("camera")));
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.evaluate(() => water.run("wall 10 20 90 20 1.5"));
  await page.keyboard.press("F2");
  for (const scene of ["picture", "mesh"]) await page.locator("#pick-Scene").selectOption(scene);
  assert.ok((await h.commandsOf(page)).includes("wall 10 20 90 20 1.5"));
  await page.getByText("A link").click();
  await page.waitForURL(/#there/);
});

test("a transparent picture shows the page behind", async (t) => {
  const page = await h.newPage(t, browser);
  for (const script of ["set effects none", "set look lake"]) {
    await h.embed(page, `<div style="background:lime"><tarn-water paused src="logo.png"></tarn-water></div>`);
    await page.evaluate((script) => water.run(script), script);
    await h.painted(page);
    const [outside, inside] = await h.coloursAt(page, [50, 50], [400, 130]);
    assert.deepEqual(outside, [0, 255, 0], script);
    assert.ok(inside[2] > 200 && inside[1] < 60, `${script}: ${inside}`);
  }
});

test("twenty of them all show, though gamepads are denied", async (t) => {
  const page = await h.newPage(t, browser);
  await page.addInitScript(
    () =>
      (navigator.getGamepads = () => {
        throw new DOMException("denied", "SecurityError");
      }),
  );
  const kinds = ['src="red.png"', 'preset="tank"', "controls"];
  const tiles = Array.from(
    { length: 20 },
    (_, i) =>
      `<tarn-water ${kinds[i === 9 ? 2 : i % 2]} style="float:left;width:${150 - i}px;margin-right:${i}px;height:100px"></tarn-water>`,
  );
  await h.embed(page, `<body style="background:lime">${tiles.join("")}`);
  await page.locator("[controls] canvas").focus();
  await h.letStepsPass(page);
  const colours = await h.coloursAt(page, ...tiles.map((_, i) => [150 * (i % 5) + 60, 100 * Math.floor(i / 5) + 45]));
  colours.forEach(([red, green], i) =>
    assert.ok(i === 9 || (red > 150 && green > 200 === (i % 2 === 1)), `${i}: ${colours[i]}`),
  );
  assert.ok(await page.evaluate(() => document.querySelector("[controls]").report().steps > 1));
});

test("if it can't be downloaded or run, a banner stays its owner's picture", async (t) => {
  for (const lost of ["**/tarn-core.wasm", "**/tarn-core.js", "old Safari"]) {
    const page = await h.newPage(t, browser);
    if (lost === "old Safari") {
      await page.addInitScript(() => {
        delete Document.prototype.adoptedStyleSheets;
        CSSStyleSheet.prototype.replaceSync = undefined;
        WebAssembly.validate = () => false;
      });
    } else await page.route(lost, (route) => route.abort());
    await h.embed(
      page,
      `<tarn-water src="red.png" style="height:200px"></tarn-water><tarn-water style="height:200px"></tarn-water>`,
    );
    assert.match(
      await page.getByRole("alert").textContent(),
      lost === "old Safari" ? /too old/ : /could not be downloaded/,
    );
    assert.deepEqual(await h.coloursAt(page, [10, 10], [790, 190]), [
      [255, 0, 0],
      [255, 0, 0],
    ]);
  }
});

test("while shaders compile, the page lives and says why it waits", async (t) => {
  const page = await h.newPage(t, browser);
  await page.addInitScript(() => {
    const COMPLETION_STATUS = 0x91b1;
    const { getProgramParameter, getSupportedExtensions, linkProgram } = WebGL2RenderingContext.prototype;
    Object.assign(window, { isSlow: false, linked: 0 });
    Object.assign(WebGL2RenderingContext.prototype, {
      getSupportedExtensions() {
        return [...getSupportedExtensions.call(this), "KHR_parallel_shader_compile"];
      },
      getProgramParameter(program, name) {
        return name === COMPLETION_STATUS ? !window.isSlow : getProgramParameter.call(this, program, name);
      },
      linkProgram(program) {
        window.linked++;
        linkProgram.call(this, program);
      },
    });
  });
  await h.visit(page);
  await page.evaluate(() => Object.assign(window, { isSlow: true, linked: 0 }) && 0);
  await page.getByRole("link", { name: "Pool", exact: true }).click();
  await page.getByText("Preparing the graphics").waitFor();
  await page.getByLabel("Settings", { exact: true }).first().click();
  assert.ok((await page.evaluate(() => window.linked)) > 10, "they are submitted together");
  assert.ok((await page.evaluate(() => steps())) < 30);
  await page.evaluate(() => (window.isSlow = false));
  await page.getByText("Preparing the graphics").waitFor({ state: "detached" });
  await h.letStepsPass(page);
});
