// Everyday jobs, by mouse and by touch. Each is done once, again while paused, and again after a reload.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, test } from "node:test";
import * as h from "./harness.js";

const browser = await h.launch(h.UNSEEN);
after(() => browser.close());

/** Does the same things with a mouse or a finger. Places are shares of the water's part of the screen. */
async function handOn(page, byTouch) {
  const touch = byTouch && (await h.fingers(page));
  const use = (target) => (byTouch ? target.tap() : target.click());
  const press = (name) => use(page.getByRole("button", { name, exact: true }).first());
  return {
    use,
    press,
    async menu(menu, item) {
      await use(page.getByLabel(menu, { exact: true }));
      await use(page.locator(".menu[open] button", { hasText: new RegExp(`^${item}`) }));
    },
    async drag(...shares) {
      const beforeLifting = typeof shares.at(-1) === "function" ? shares.pop() : () => {};
      await page.evaluate(() => water.shadowRoot.querySelectorAll(".toast").forEach((toast) => toast.remove()));
      await h.painted(page);
      const box = await page.locator(".stage").boundingBox();
      const [first, ...rest] = shares.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
      if (byTouch) await touch("touchStart", first);
      else await page.mouse.move(...first).then(() => page.mouse.down());
      for (const place of rest) {
        await h.painted(page);
        await (byTouch ? touch("touchMove", place) : page.mouse.move(...place));
      }
      await h.painted(page);
      await beforeLifting();
      await (byTouch ? touch("touchEnd") : page.mouse.up());
      await page.waitForTimeout(100);
    },
  };
}

function job(name, query, prepare) {
  for (const byTouch of [false, true]) {
    test(`${name}, by ${byTouch ? "touch" : "mouse"}`, async (t) => {
      const page = await h.newPage(
        t,
        browser,
        byTouch ? { ...h.PHONE, deviceScaleFactor: 1 } : { viewport: { width: 660, height: 560 } },
      );
      const hand = await handOn(page, byTouch);
      await h.visit(page, query);
      const round = prepare(page, hand, t);
      await round(0);
      await hand.press("Pause");
      await round(1);
      const before = await page.evaluate(() => water.link());
      await h.reload(page);
      await h.toast(page, "Your work is as you left it");
      assert.deepEqual(await page.evaluate(() => water.link()), before);
      await round(2);
    });
  }
}

/** Builds with `build`, undoes and redoes that, and has a stranger open the shared link. */
function building(kind, build) {
  return (page, hand, t) => {
    let stranger;
    const built = async () => (await h.commandsOf(page)).filter((line) => kind.test(line));
    return async (round) => {
      const before = await built();
      await build(page, hand, round);
      const now = await built();
      assert.ok(now.length > before.length, `round ${round} built nothing`);
      await hand.press("Undo");
      assert.deepEqual(await built(), before);
      await hand.press("Redo");
      assert.deepEqual(await built(), now);
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await hand.press("Share");
      await h.toast(page, "The link is copied");
      stranger ??= await h.newPage(t, browser, { viewport: { width: 200, height: 200 }, reducedMotion: "reduce" });
      await stranger.goto("about:blank");
      await h.visit(stranger, (await page.evaluate(() => navigator.clipboard.readText())).slice(h.PAGE.length));
      assert.deepEqual(await h.linkOf(stranger), await h.linkOf(page));
    };
  };
}

job(
  "build and share a wall",
  "",
  building(/^wall/, async (page, hand, round) => {
    await hand.press("Wall");
    await hand.drag([0.35, 0.45 + round / 20], [0.5, 0.45 + round / 20], [0.65, 0.45 + round / 20]);
  }),
);

job(
  "build and share a tank",
  "?preset=double-slit",
  building(/^source/, async (page, hand, round) => {
    await page.getByLabel("Add", { exact: true }).selectOption({ label: "Source" });
    await hand.drag([0.4 + round / 10, 0.3]);
  }),
);

job(
  "build and share a dam",
  "?scene=river&grid=96&quality=low",
  building(/^dam/, async (page, hand, round) => {
    await hand.press("Dam");
    await hand.drag([0.3, 0.42 + round / 20], [0.5, 0.42 + round / 20], [0.7, 0.42 + round / 20]);
  }),
);

h.python(`Image.open("${h.SITE}/art/lake.jpg").resize((640, 160)).save("image.jpg")`);
h.write("short.tarn", "set loop 0.2");

job("mark a photo and save its loop", "?preset=lake", (page, hand) => async (round) => {
  if (round === 0) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), hand.menu("Open", "Photo")]);
    await chooser.setFiles(`${h.folder}/image.jpg`);
    await page.waitForFunction(() => water.link().omitted.length === 1);
    await h.drop(page, "short.tarn");
  }
  await hand.press("Brush");
  await hand.drag([0.1 + 0.3 * round, 0.54], [0.3 + 0.3 * round, 0.54]);
  await h.keepDownload(page, "mask.png", () => hand.press("Save the mask"));
  const marked = h.python(`
mask = np.asarray(Image.open("mask.png").convert("L"))
print([int(mask[:, x].any()) for x in (128, 320, 512)])`);
  assert.deepEqual(
    JSON.parse(marked),
    [0, 1, 2].map((stroke) => Number(stroke <= round)),
  );

  await h.keepDownload(page, "loop.video", () => hand.menu("Save", "Loop"));
  const entries = "-show_entries stream=width,height,nb_read_frames -count_frames -v error -of csv=p=0".split(" ");
  assert.equal(
    execFileSync("ffprobe", [...entries, `${h.folder}/loop.video`], { encoding: "utf8" }).trim(),
    "1920,480,6",
  );
});

for (const name of ["two_colours.obj", "two_colours.mtl", "z_up_boat.stl"])
  h.write(name, fs.readFileSync(`${h.ROOT}/tests/cases/boats/${name}`));

job(
  "sail one's own boat",
  "?scene=coast&terrain=none&vehicles=none&grid=64&quality=low&cruise=off",
  (page, hand) => async (round) => {
    const files = round === 1 ? ["z_up_boat.stl"] : ["two_colours.obj", "two_colours.mtl"];
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), hand.menu("Open", "Model")]);
    await page.evaluate(() => water.shadowRoot.querySelector(".toasts").replaceChildren());
    await chooser.setFiles(files.map((name) => `${h.folder}/${name}`));
    await h.toast(page, `${files[0]} sails`);
    await hand.press("Restart");
    if (round === 1) await hand.press("Play");
    const place = () => page.evaluate(() => water.report().bodies[0].position);
    const [x, , z] = await place();
    const [pad, stage] = [await page.locator(".pad").boundingBox(), await page.locator(".stage").boundingBox()];
    const ahead = [(pad.x + pad.width / 2) / stage.width, (pad.y + 8) / stage.height];
    await hand.drag(ahead, ahead, ahead, async () => {
      await h.letStepsPass(page, 2); // time stands still while a new hull's shaders compile
      await page.evaluate(() => water.step(150));
    });
    const [nowX, , nowZ] = await place();
    assert.ok(Math.hypot(nowX - x, nowZ - z) > 2, `it went from ${x} ${z} to ${nowX} ${nowZ}`);
  },
);
