// Nobody loses work, and a file opens the same way however it arrives.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import * as h from "./harness.js";

const browser = await h.launch();
after(() => browser.close());

const SMALL = { viewport: { width: 560, height: 500 } };
const WALL = "wall 10 20 90 20 1.5";
const run = (page, text) => page.evaluate((text) => water.run(text), text);
const until = (page, scene) => page.waitForFunction((scene) => water.report().scene === scene, scene);
const holds = (page, line, wanted = true) =>
  page.waitForFunction(
    ([line, wanted]) => water.link().link.some(([, value]) => value === line) === wanted,
    [line, wanted],
  );
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const current = (page) => page.locator('nav [aria-current="true"]').allTextContents();

h.python(`
for name, colour in ("a/image.jpg", "red"), ("b/image.jpg", "blue"):
    __import__("os").makedirs(name[0])
    Image.new("RGB", (400, 300), colour).save(name)`);

test("work comes back after the gallery, Back, Forward, the picker and a dropped file", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await h.visit(page);
  await run(page, WALL);
  await page.getByRole("link", { name: "Picture" }).click();
  await until(page, "picture");
  await run(page, "wall 1 1 9 9 1");
  await page.goBack();
  await holds(page, WALL);
  await page.goForward();
  await holds(page, "wall 1 1 9 9 1");

  await page.keyboard.press("F2");
  await page.locator("#pick-Scene").selectOption("mesh");
  await holds(page, WALL);
  assert.deepEqual([new URL(page.url()).search, await current(page)], ["?scene=mesh", ["Mesh"]]);
  await page.keyboard.press("F2");

  await h.drop(page, "a/image.jpg");
  await page.waitForURL(/scene=picture/);
  assert.deepEqual(await current(page), ["Picture"]);
  await page.goBack();
  await holds(page, WALL);
  await h.chooseInMenu(page, "Open", "Earlier work");
  await page
    .locator("#earlier li", { hasText: "Picture" })
    .filter({ hasNotText: "image.jpg" })
    .locator("button")
    .first()
    .click();
  await holds(page, "wall 1 1 9 9 1");
});

test("work is still stored after the browser closes the database, and without localStorage", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      window.database = this;
      return transaction.apply(this, given);
    };
    Storage.prototype.setItem = Storage.prototype.removeItem = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await h.visit(page);
  await page.waitForFunction(() => window.database);
  await page.evaluate(() => (window.first = window.database).close());
  await run(page, WALL);
  await page.waitForFunction(() => window.database !== window.first);
  await page.evaluate(
    () => new Promise((done) => (window.database.transaction("works", "readwrite").oncomplete = done)),
  );
  await h.reload(page);
  await holds(page, WALL);
});

test("starting afresh is deliberate, outlasts a reload, and can be undone", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await h.visit(page, "?preset=double-slit");
  const preset = await h.linkOf(page);
  assert.equal(await page.getByRole("button", { name: "Undo" }).isEnabled(), false);
  await run(page, WALL);
  await h.reload(page);
  await press(page, "Start afresh");
  await holds(page, WALL, false);
  assert.deepEqual(await h.linkOf(page), preset);
  await page.locator(".toast").getByText("Undo").click();
  await holds(page, WALL);
  await h.chooseInMenu(page, "Open", "Start afresh");
  await h.reload(page);
  assert.deepEqual(await h.linkOf(page), preset);
  await h.chooseInMenu(page, "Open", "Earlier work");
  await page.locator("#earlier li").getByText("Delete").click();
  await page.locator("#question").getByText("Delete", { exact: true }).click();
  await page.locator("#earlier li").waitFor({ state: "detached" });
});

test("two tabs keep their own work, and two photos of one name stay apart", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  const other = await page.context().newPage();
  for (const [tab, name] of [
    [page, "a"],
    [other, "b"],
  ]) {
    await h.visit(tab, "?scene=picture");
    await h.drop(tab, `${name}/image.jpg`);
    await tab.waitForFunction(
      (before) => history.state?.work && history.state.work !== before,
      await page.evaluate((own) => (own ? null : history.state.work), tab === page),
    );
  }
  const hue = async (tab) => ((await h.coloursAt(tab, [280, 250]))[0][0] > 128 ? "red" : "blue");
  for (const [tab, colour] of [
    [page, "red"],
    [other, "blue"],
  ]) {
    await tab.bringToFront();
    await h.reload(tab);
    assert.equal(await hue(tab), colour);
  }
});

test("work that a release stored opens whole", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await page.goto(`${h.PAGE}tarn.svg`);
  const frozen = JSON.parse(fs.readFileSync(`${h.ROOT}/tests/compatibility/page-1/store.json`, "utf8"));
  await page.evaluate(async ({ version, works, current, folders }) => {
    const request = indexedDB.open("tarn", version);
    request.onupgradeneeded = () => {
      const stores = [
        request.result.createObjectStore("works", { keyPath: "id" }),
        ...["current", "folders"].map((name) => request.result.createObjectStore(name)),
      ];
      for (const work of works) stores[0].put(work);
      for (const [address, id] of Object.entries(current)) stores[1].put(id, address);
      for (const [folder, files] of Object.entries(folders))
        stores[2].put(
          files.map(({ text, ...file }) => ({ ...file, bytes: new TextEncoder().encode(text) })),
          folder,
        );
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, frozen);
  await h.visit(page, "?scene=mesh");
  assert.deepEqual(await h.linkOf(page), [
    ["scene", "mesh"],
    ["damping", "0.99"],
    ["do", WALL],
    ["do", 'caption "波"'],
  ]);
  await h.visit(page, "?scene=river");
  assert.deepEqual(await page.evaluate(() => [water.link().omitted, water.heights().shape]), [["my hill.asc"], [8, 8]]);
});

test("without storage it says so, and keeps the work while the page is open", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await page.addInitScript(
    () =>
      (IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      }),
  );
  await h.visit(page);
  await run(page, WALL);
  await h.toast(page, "storage is full or switched off");
  await page.getByRole("link", { name: "Picture" }).click();
  await until(page, "picture");
  await page.goBack();
  await holds(page, WALL);
});

test("a recording goes on through a change of scene, and replays", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await h.visit(page);
  await h.chooseInMenu(page, "Save", "Recording");
  await run(page, WALL);
  await page.getByRole("link", { name: "Picture" }).click();
  await until(page, "picture");
  await h.letStepsPass(page);
  await page.goBack();
  await holds(page, WALL);
  await run(page, "drop 40 60 30");
  await h.letStepsPass(page, 10);
  await press(page, "Pause");
  await h.keepDownload(page, "trip.tarn", () => page.getByText("Stop recording").click());
  assert.match(h.read("trip.tarn").toString(), /setup picture/);
  assert.equal(h.digest(h.nativeHeights("--script", "trip.tarn")), h.digest(await h.heightsOf(page)));
});

test("Share offers a file for what no link can open", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await h.visit(page);
  await run(page, Array.from({ length: 5001 }, (_, i) => `gap ${i % 100} 1 2 3`).join("\n"));
  await press(page, "Share");
  await page.getByRole("dialog").filter({ hasText: "at most 5000 commands" }).waitFor();
  await h.keepDownload(page, "long.tarn", () => press(page, "Save a file"));
  assert.equal(h.read("long.tarn").toString().match(/^gap/gm).length, 5001);
});

test("a photo is upright with its script, wherever that says it was", async (t) => {
  h.python(`
photo = Image.new("RGB", (400, 300), "red")
photo.paste("blue", (0, 0, 200, 300))
exif = Image.Exif()
exif[274] = 6
photo.save("upright.jpg", exif=exif)
photo.transpose(Image.ROTATE_270).save("upright.webp")`);
  const page = await h.newPage(t, browser, SMALL);
  await h.visit(page);
  for (const [name, place] of [
    ["upright.jpg", "/home/someone/"],
    ["upright.webp", "C:\\Photos\\"],
  ]) {
    h.write("saved.tarn", `scene picture\nset image "${place}${name}"\nset effects none`);
    await h.drop(page, "saved.tarn", name);
    await page.waitForFunction((name) => water.link().omitted[0] === name, name);
    await h.painted(page);
    const [top, bottom] = await h.coloursAt(page, [280, 200], [280, 290]);
    assert.ok(top[2] > 200 && bottom[0] > 200, `${name}: ${top} over ${bottom}`);
  }
  h.write(
    "hill.asc",
    `ncols 8\nnrows 8\nxllcorner 5000\nyllcorner 5000\ncellsize 10\n${"1 2 3 4 5 6 7 8\n".repeat(8)}`,
  );
  await h.drop(page, "hill.asc");
  await until(page, "river");
  h.write("map.tif", "II*\0 nothing");
  await h.drop(page, "map.tif");
  await h.toast(page, "map.tif: the TIFF is damaged");
});

test("a script that comes before its map waits for it", async (t) => {
  const page = await h.newPage(t, browser, SMALL);
  await h.visit(page);
  h.write(
    "slope.asc",
    `ncols 8\nnrows 8\nxllcorner 5000\nyllcorner 5000\ncellsize 10\n${"1 2 3 4 5 6 7 8\n".repeat(8)}`,
  );
  h.write("dam.tarn", "scene river\nset quality low\nset terrain slope.asc\ndam 0 -20 0 20 9");
  await h.drop(page, "dam.tarn");
  await h.toast(page, "it needs slope.asc");
  await h.drop(page, "slope.asc");
  await until(page, "river");
  await h.keepDownload(page, "saved.tarn", () => h.chooseInMenu(page, "Save", "Settings"));
  assert.match(h.read("saved.tarn").toString(), /^dam 0 -20 0 20 9/m);
});

test("a model opens from its folder, and takes a missing texture afterwards", async (t) => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1} ${(i >> 1) & 1} ${i >> 2}`).join("\n");
  const faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"].map(
    (face) => `f ${face.replace(/\d/g, "$&/1")}`,
  );
  h.write("crate/source/crate.obj", `mtllib crate.mtl\n${corners}\nvt 0.5 0.5\nusemtl skin\n${faces.join("\n")}\n`);
  h.write("crate/source/crate.mtl", "newmtl skin\nmap_Kd C:\\art\\skin.png\n");
  h.write("crate/licence.txt", "Free for all.");
  h.write("crate/textures/skin.png", "");
  h.python(`Image.new("RGB", (4, 4), "magenta").save("crate/textures/skin.png")`);
  const page = await h.newPage(t, browser, SMALL);
  const magenta = async () => {
    await page.evaluate(() => water.step(90));
    await h.keepDownload(page, "shot.png", () => h.chooseInMenu(page, "Save", "Screenshot"));
    return Number(
      h.python(`
shot = np.asarray(Image.open("shot.png").convert("RGB")).astype(int)
print((np.minimum(shot[..., 0], shot[..., 2]) > shot[..., 1] + 50).sum())`),
    );
  };
  await h.visit(page, "?scene=pool&bodies=none&quality=low");
  await press(page, "Pause");
  await h.drop(page, "crate/source/crate.obj", "crate/source/crate.mtl");
  const message = page.locator(".toast[data-topic]", { hasText: "skin.png" });
  await message.waitFor();
  assert.equal(await magenta(), 0);
  await h.drop(page, "crate/textures/skin.png");
  await message.waitFor({ state: "detached" });
  assert.ok((await magenta()) > 100);

  await h.chooseInMenu(page, "Open", "Start afresh");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${h.folder}/crate`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 280, y: 250, data });
  await page.waitForFunction(() => water.report().bodies.length === 1);
  await h.reload(page);
  await press(page, "Pause");
  assert.ok((await magenta()) > 100);
});
