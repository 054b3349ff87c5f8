// tarn-water/sim and tarn-water/three, as installed from the package's file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import {
  HOST,
  PAGE,
  PHONE,
  ROOT,
  SITE,
  UNSEEN,
  fingers,
  folder,
  launch,
  newPage,
  python,
  read,
  gzippedSizes,
  write,
} from "./harness.js";

const root = path.join(folder, "app");
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: "pipe" });
write("app/package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", SITE).trim());
for (const name of ["three", "cannon-es", "@types"]) {
  fs.cpSync(path.join(ROOT, "src/bindings/node_modules", name), path.join(root, "node_modules", name), {
    recursive: true,
  });
}
// The package needs Node 20.16 for this one call, and Debian 12 has Node 18.
const newerNode = write("newer_node.cjs", "process.getBuiltinModule ??= require;");
process.env.NODE_OPTIONS = `--require "${newerNode}"`;
await import(newerNode);
const tarn = await (await import(write("app/load.js", 'export * from "tarn-water/sim";'))).load();
const [browser, unseen] = [await launch(), await launch(UNSEEN)];
after(() => Promise.all([browser.close(), unseen.close()]));

const values = Float32Array.from({ length: 1024 }, (_, i) => 3 - (((i % 32) - 12) ** 2 + ((i >> 5) - 16) ** 2) / 32);
const land = { width: 32, height: 32, values };

/** As in tests/bindings/reference.c, before their steps. */
function waters() {
  const made = {
    grid: new tarn.Grid({ width: 65, height: 65, damping: 0.99, cellSize: 0.25 }),
    pool: new tarn.Pool({ width: 65, height: 65, cellSize: 0.25 }),
    flow: new tarn.Flow(land, { cellSize: 4 }),
    world: new tarn.World(land, { cellSize: 4, wind: 10 }),
    ocean: new tarn.Ocean({ wind: 12, rippleCells: 256 }),
  };
  made.grid.drop(36, 40, 4, 0.5);
  made.pool.drop(36, 40, 4, 0.5);
  made.flow.fill(0);
  made.flow.pour(1, 2, 8, 32);
  made.ocean.splash(1, 2, 0.5, 1);
  return made;
}

test("every released class and method is still there", async () => {
  const classes = await import(path.join(root, "load.js"));
  const { javascript } = JSON.parse(fs.readFileSync(`${ROOT}/tests/compatibility/0.3.0/bindings.json`, "utf8"));
  for (const [name, members] of Object.entries(javascript)) {
    for (const member of ["constructor", ...members]) assert.ok(member in classes[name].prototype, `${name}.${member}`);
  }
});

test("every kind of water has the bits of native C, and restores its snapshots", () => {
  execFileSync(path.join(ROOT, "build/tests/reference"), [folder]);
  const [made, others] = [waters(), waters()];
  for (const [name, water] of Object.entries(made)) {
    water.step(30);
    assert.ok(read(`${name}.snapshot`).equals(water.save()), name);
    others[name].restore(read(`${name}.snapshot`));
    assert.deepEqual(others[name].sample(1, 2), water.sample(1, 2));
  }
  const drawing = new tarn.Drawing(made.ocean);
  drawing.update({ x: 0, y: 0, z: 0 }, new Float32Array(16));
  const textures = drawing.textures.slice(1, 4).map(({ texels }) => Buffer.from(texels.slice().buffer));
  assert.ok(read("ocean.textures").equals(Buffer.concat(textures)));
  made.ocean.addBody(new tarn.Shape("box", { size: [2, 1, 5] }), { density: 0.25 }).steer({ speed: 4, rudder: 0.5 });
  made.ocean.step(30);
  assert.ok(read("boat.snapshot").equals(made.ocean.save()));
});

test("a refusal names its field, and changes nothing", () => {
  const { ocean, flow, world } = waters();
  const [box, before] = [new tarn.Shape("box"), [ocean.save(), flow.save()]];
  for (const [words, action] of [
    ["wind is 99", () => new tarn.Ocean({ wind: 99 })],
    ['wind is "9"', () => new tarn.Ocean({ wind: "9" })],
    ["no option wind_direction", () => new tarn.Ocean({ wind_direction: 9 })],
    ["swellPeriod is NaN", () => ocean.setWeather({ swellPeriod: NaN })],
    ["width is 64.5", () => new tarn.Grid({ width: 64.5 })],
    ['edges is "soft"', () => new tarn.Grid({ edges: "soft" })],
    ["length of bed.values", () => new tarn.Flow({ ...land, width: 33 })],
    ["cellSize is undefined", () => new tarn.World(land, {})],
    ["swell is 99", () => world.setWeather({ swell: 99 })],
    ["steps is 0.016", () => ocean.step(0.016)],
    ["z is undefined", () => ocean.sample(1)],
    ["density is -1", () => ocean.addBody(box, { density: -1 })],
    ["position.z", () => ocean.addBody(box, { position: { x: 1, y: 2 } })],
    ["level is NaN", () => flow.fill(NaN)],
    ["mass is 0", () => ocean.forces(new tarn.Floater(box, { mass: 0 }))],
    ["snapshot", () => ocean.restore(before[1])],
    ["quads is 5", () => new tarn.Drawing(ocean, { quads: 5 })],
  ]) {
    assert.throws(action, { name: "RangeError", message: new RegExp(words) });
  }
  assert.deepEqual([ocean.save(), flow.save()], before);
});

test("things may be disposed of in any order, and their memory is used again", () => {
  const sizes = [];
  for (let i = 0; i < 8; i++) {
    const [ocean, box] = [new tarn.Ocean({ wind: 0, swell: 0 }), new tarn.Shape("box")];
    const [body, floater, drawing] = [
      ocean.addBody(box, { position: [0, 1, 0] }),
      new tarn.Floater(box, { mass: 500 }),
      new tarn.Drawing(ocean),
    ];
    box.dispose();
    ocean.step(30);
    assert.equal(ocean.events[0].body, body);
    assert.ok(Math.abs(ocean.forces(floater).force.y - 500 * 9.81) < 5);
    ocean.dispose();
    ocean.dispose();
    drawing.update({ x: 0, y: 9, z: 0 }, new Float32Array(16));
    for (const action of [() => body.state, () => ocean.sample(0, 0), () => body.remove(), () => ocean.events])
      assert.throws(action, /disposed of/);
    for (const one of [drawing, floater]) one.dispose();
    sizes.push(ocean.native.bytes.length);
  }
  assert.equal(sizes[7], sizes[1]);
});

test("what floats survives being removed, lifted, moved and restored", async () => {
  const { THREE, WaterMesh } = await import(
    write("app/drawn.js", 'export * as THREE from "three"; export * from "tarn-water/three";')
  );
  const sea = new WaterMesh(new tarn.Ocean({ wind: 0 }));
  const crate = new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(2, 1, 5)).translateZ(3));
  const empty = sea.water.save();
  const body = sea.float(crate, { fit: "hull" }).steer({ speed: 4 }).steer({ rudder: 0 });
  const afloat = sea.water.save();
  sea.lift(crate);
  sea.water.restore(afloat);
  for (let i = 0; i < 60; i++) sea.advance(4 / 60);
  assert.ok(crate.position.z > 4);
  crate.position.set(9, 0, 9);
  sea.teleport(crate);
  sea.advance(0);
  assert.ok(crate.position.distanceTo({ x: 9, y: 0, z: 9 }) < 1e-4);
  sea.water.restore(empty);
  sea.advance(1 / 60);
  sea.lift(crate);
  assert.equal(body.exists, false);
  assert.throws(() => sea.float(crate, { mass: 3 }), /no option mass/);
});

test("what is dropped is collected, and a steady frame makes no garbage", () => {
  const script = `import { load } from "tarn-water/sim";
    const tarn = await load();
    const ocean = new tarn.Ocean({ rippleCells: 64 }), box = new tarn.Shape("box");
    const [body, floater] = [ocean.addBody(box), new tarn.Floater(box, { mass: 400 })];
    const [pairs, out, sample] = [new Float32Array(200), { heights: new Float32Array(100) }, ocean.sample(0, 0)];
    ocean.step(9);
    const [helm, force, point] = [{ speed: 1, rudder: 0.5 }, { x: 1.5, y: 0, z: 0 }, { x: 0.5, y: 0, z: 0 }];
    const frame = () => {
      ocean.step(0), ocean.sample(1, 2, sample), ocean.sampleMany(pairs, out), ocean.forces(floater), ocean.push(floater), ocean.follow(1, 2);
      body.steer(helm), body.applyForce(force, point), body.state, ocean.events;
    };
    let garbage = Infinity;
    for (let round = 0; round < 20; round++) {
      gc();
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < 1000; i++) frame();
      garbage = Math.min(garbage, (process.memoryUsage().heapUsed - before) / 1000);
    }
    for (let i = 0; i < 40; i++) new tarn.Ocean(), gc(), await new Promise(setImmediate);
    console.log(JSON.stringify([garbage, ocean.native.bytes.length]));`;
  const [garbage, bytes] = JSON.parse(
    run("node", "--expose-gc", "--min-semi-space-size=64", write("app/garbage.js", script)),
  );
  assert.ok(garbage < 16 && bytes < 40e6, `${garbage} ${bytes}`);
});

const MAP = `<script type="importmap">{ "imports": { "three": "./node_modules/three/build/three.module.js",
  "tarn-water/sim": "./node_modules/tarn-water/sim/sim.js", "tarn-water/three": "./node_modules/tarn-water/sim/three.js" } }</script>`;
const blocks = [
  "README.md",
  ...fs
    .readdirSync(path.join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
]
  .flatMap((name) => [...fs.readFileSync(path.join(ROOT, name), "utf8").matchAll(/^```js\n(.*?)^```/gms)])
  .map(([, code]) => code)
  .filter((code) => code.includes('"tarn-water/'));

test("it is small, and runs in a plain page, in a worker and under Vite", async (t) => {
  const ocean = new tarn.Ocean({ wind: 12 });
  ocean.step(90);
  const code = `import { load } from "tarn-water/sim";
    load().then((tarn) => { const ocean = new tarn.Ocean({ wind: 12 }); ocean.step(90); report(ocean.sample(31.5, -7).height); });`;
  write(
    "app/plain.html",
    `${MAP}<script type="module">const report = (height) => (document.title = height);${code}</script>`,
  );
  write("app/worker.js", `const report = postMessage;${code}`);
  write(
    "app/main.js",
    'new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (document.title = data);',
  );
  write("app/index.html", '<script type="module" src="/main.js"></script>');
  await build({ root, base: "./", logLevel: "error" });
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1" } });
  t.after(() => server.close());
  await server.listen();
  for (const address of [`${HOST}/own/app/plain.html`, `${HOST}/own/app/dist/`, server.resolvedUrls.local[0]]) {
    const page = await newPage(t, unseen);
    await page.goto(address);
    await page.waitForFunction((height) => document.title === String(height), ocean.sample(31.5, -7).height, {
      timeout: 15000,
    });
  }
  const sizes = gzippedSizes(/tarn-water\//);
  assert.ok(sizes.length === 3 && sizes.reduce((sum, size) => sum + size) < 150 * 1024, String(sizes));
});

test("the manual's code has the right types, and runs", async (t) => {
  assert.ok(blocks.length > 3);
  const files = blocks.map((code, i) => write(`app/block${i}.js`, code));
  const check = (...more) =>
    run(
      `${ROOT}/tests/web/node_modules/.bin/tsc`,
      ..."--strict --noEmit --allowJs --checkJs --target es2022 --module nodenext --skipLibCheck".split(" "),
      ...files,
      ...more,
    );
  assert.throws(
    () => check(write("app/wrong.ts", 'import { Ocean } from "tarn-water/sim"; new Ocean({ wnid: 3 });')),
    ({ stdout }) => /^wrong.ts.*'wnid'.*\n$/.test(stdout) || assert.fail(stdout),
  );
  for (const [i, code] of blocks.entries()) {
    if (!code.includes("WebGLRenderer")) {
      run("node", files[i]);
      continue;
    }
    const page = await newPage(t, browser);
    write(
      "app/block.html",
      `${MAP}<body><script type="module">import "./block${i}.js"; requestAnimationFrame(() => (document.title = "drawn"));</script>`,
    );
    await page.goto(`${HOST}/own/app/block.html`);
    await page.waitForFunction(() => document.title === "drawn");
    await page.screenshot({ path: write("block.png", "") });
    assert.ok(Number(python('print(np.asarray(Image.open("block.png").convert("L"))[300:480, 20:780].std())')) > 4);
  }
});

test("three.js draws the heights that are sampled, after the memory has grown and the mesh has moved too", async (t) => {
  const page = await newPage(t, browser);
  write("app/empty.html", MAP);
  await page.goto(`${HOST}/own/app/empty.html`);
  const errors = await page.evaluate(async (values) => {
    const [THREE, { load }, { WaterMesh }] = await Promise.all([
      import("three"),
      import("tarn-water/sim"),
      import("tarn-water/three"),
    ]);
    const tarn = await load();
    const renderer = new THREE.WebGLRenderer();
    const target = new THREE.WebGLRenderTarget(96, 64, { type: THREE.FloatType });
    const makers = [
      () => new tarn.Ocean({ wind: 12, rippleCells: 256 }),
      () => new tarn.World({ width: 32, height: 32, values }, { cellSize: 4, wind: 10 }),
    ];
    return makers.map((make) => {
      const water = make();
      const sea = new WaterMesh(water, { spray: 1 });
      const compile = sea.material.onBeforeCompile;
      sea.material.onBeforeCompile = (shader) => {
        compile(shader);
        shader.fragmentShader = shader.fragmentShader.replace(
          "#include <dithering_fragment>",
          "gl_FragColor = vec4(tarnPoint, 1.0);",
        );
      };
      sea.material.blending = THREE.NoBlending;
      sea.position.set(100, 2, -30);
      sea
        .float(new THREE.Mesh(new THREE.BoxGeometry(2, 1, 5)).translateX(140).translateY(2).translateZ(-45))
        .steer({ speed: 5 });
      const camera = new THREE.PerspectiveCamera(60, 1.5, 0.5, 9000);
      camera.position.set(150, 8, -40);
      camera.lookAt(140, 0, -30);
      const scene = new THREE.Scene().add(sea);
      renderer.setRenderTarget(target);
      renderer.setClearAlpha(0);
      renderer.render(scene, camera);
      new tarn.Grid({ width: 2048, height: 2048 });
      for (let i = 0; i < 200; i++) sea.advance(water.stepSeconds);
      renderer.render(scene, camera);
      const points = new Float32Array(4 * 96 * 64);
      renderer.readRenderTargetPixels(target, 0, 0, 96, 64, points);
      const misses = [];
      for (let i = 0; i < points.length; i += 4) {
        const [x, y, z, alpha] = points.subarray(i, i + 4);
        if (alpha === 1 && Math.hypot(x - 50, z + 10) < 30) misses.push(water.sample(x, z).height - y);
      }
      return [misses.length, Math.hypot(...misses) / Math.sqrt(misses.length) / sea.drawing.parameters[32]];
    });
  }, Array.from(values));
  console.log("points, and their error in significant heights:", errors);
  for (const [count, error] of errors) assert.ok(count > 3000 && error < 0.01);
});

test("the regatta is reached from the page, steered by touch, and can be won", async (t) => {
  const page = await newPage(t, unseen, PHONE);
  assert.match(fs.readFileSync(path.join(SITE, "index.html"), "utf8"), /href="regatta\/"/);
  await page.goto(`${PAGE}regatta/`);
  await page.evaluate(async () => (window.game = await import("./game.js")));
  await page.getByRole("button", { name: "Sail" }).tap();
  const touch = await fingers(page);
  await touch("touchStart", [300, 500]);
  assert.deepEqual(await page.evaluate(() => [...window.game.held.values()]), [1]);
  await touch("touchEnd");
  const voyage = await page.evaluate(
    (goal) => {
      const { held, marks, race, renderer, sea, step, yacht } = window.game;
      renderer.setAnimationLoop(null);
      const { wind } = sea.water;
      const [upwind, turn] = [Math.atan2(-wind.x, -wind.z), (angle) => Math.atan2(Math.sin(angle), Math.cos(angle))];
      let [tack, rounded] = [1, 0];
      while (race.seconds < 100 * goal && rounded < goal) {
        const [{ x, z }, next] = [marks[race.next].body.position.vsub(yacht.body.position), race.next];
        const off = turn(Math.atan2(x, z) - upwind);
        if (Math.abs(off) > 0.8) tack = Math.sign(off);
        const error = turn(upwind + tack * Math.max(Math.abs(off), 0.9) - yacht.heading);
        held.set("pilot", Math.abs(error) < 0.05 ? 0 : -Math.sign(error));
        sea.advance(1 / 60, step);
        rounded += Number(race.next !== next);
      }
      return { rounded, seconds: race.seconds, isOver: document.querySelector("dialog").open };
    },
    process.env.TARN_SOAK ? 4 : 1,
  );
  console.log(voyage);
  assert.deepEqual([voyage.rounded, voyage.isOver], process.env.TARN_SOAK ? [4, true] : [1, false]);
});
