// The page's benchmarks. Each ratio is the median of rounds in which the two sides take turns.
import { execFileSync } from "node:child_process";
import { ROOT, embed, folder, SWIFTSHADER, launch } from "./harness.js";

const ROUNDS = 7;
const browser = await launch(...SWIFTSHADER);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
let missed = false;

async function race(name, target, ours, baseline) {
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push([await ours(), await baseline()]);
  const ratio = median(rounds.map(([a, b]) => a / b));
  missed ||= ratio > target;
  const times = [0, 1]
    .map((side) =>
      median(rounds.map((round) => round[side]))
        .toFixed(4)
        .padStart(10),
    )
    .join("");
  console.log(
    `${name.padEnd(46)}${times}${ratio.toFixed(2).padStart(8)}x  <= ${target}x${ratio > target ? " MISSED" : ""}`,
  );
}

/** Milliseconds a step, over a whole run from its start. */
function stepInPage(script, count) {
  return page.evaluate(
    async ([script, count]) => {
      await water.open([]);
      water.run(script);
      water.step(count);
      return water.report().step_ms;
    },
    [script, count],
  );
}

/** It is rendered, because a scene that is only exported leaves out its spray and its swell. */
function stepNatively(script, count) {
  const options = `--steps ${count} --threads 1 --size 64x64 -o "${folder}/last.png" --report -`;
  const command = `cat | "${ROOT}/build/tarn" render --script /dev/stdin ${options}`;
  return JSON.parse(execFileSync("sh", ["-c", command], { input: script, env: { ...process.env, TARN_SIMD: "sse2" } }))
    .step_ms;
}

/** Milliseconds for a step and its frame, drawn to the end. */
function frameOf(index) {
  return page.evaluate(async (index) => {
    const one = document.querySelectorAll("tarn-water")[index];
    const gl = one.shadowRoot.querySelector("canvas").getContext("webgl2");
    const frames = 4;
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
      one.step(1);
      await new Promise(requestAnimationFrame);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    return (performance.now() - start) / frames;
  }, index);
}

/** Milliseconds that the profiler finds in our WebAssembly and modules, for a step and its frame. */
async function ownCode() {
  const frames = 10;
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Profiler.enable");
  await profiler.send("Profiler.start");
  await page.evaluate(async (frames) => {
    const gl = water.shadowRoot.querySelector("canvas").getContext("webgl2");
    for (let i = 0; i < frames; i++) {
      water.step(1);
      await new Promise(requestAnimationFrame);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
  }, frames);
  const { nodes, samples, timeDeltas } = (await profiler.send("Profiler.stop")).profile;
  await profiler.detach();
  const ours = new Set(nodes.filter(({ callFrame }) => /^(http|wasm)/.test(callFrame.url)).map(({ id }) => id));
  return samples.reduce((sum, id, i) => sum + (ours.has(id) ? timeDeltas[i] : 0), 0) / 1000 / frames;
}

console.log(`${"benchmark".padEnd(46)}        ms  baseline    ratio  target`);
await embed(page, '<tarn-water paused style="width:64px"></tarn-water>');
for (const [name, script, count, target = 1.6] of [
  ["mesh", "scene mesh", 30000],
  ["mesh at 1024", "scene mesh\nset grid 1024\nset interference rain\nset damping 0.999\ndrop 512 512 9 250", 600, 2],
  ["picture", "scene picture", 8000],
  ["pool", "scene pool\nset quality low", 600, 2],
  ["coast", "scene coast\nset quality low", 600, 2],
  ["ocean", "scene ocean\nset quality low", 300, 2],
  ["river", "scene river\nset quality low", 600],
]) {
  await race(
    `step ${name}, against native SSE2`,
    target,
    () => stepInPage(script, count),
    () => stepNatively(script, count),
  );
}

for (const [scene, budget] of Object.entries({ pool: 7.5, coast: 15, ocean: 15, river: 15, shore: 15 })) {
  await embed(page, `<tarn-water scene="${scene}" paused style="width:160px"></tarn-water>`);
  await page.evaluate(() => water.step(3600));
  await race(`own code, ${scene}, against its budget`, 1, ownCode, () => budget);
}

const whole = 'paused style="position:fixed;inset:0;width:1280px;height:720px;opacity:0"';
await embed(page, ["mesh", "pool"].map((scene) => `<tarn-water scene="${scene}" ${whole}></tarn-water>`).join(""));
await page.evaluate(() => document.querySelectorAll("tarn-water").forEach((one) => one.step(300)));
await race(
  "frame pool, against a multisampled mesh frame",
  7.5,
  () => frameOf(1),
  () => frameOf(0),
);
await browser.close();
process.exitCode = Number(missed);
