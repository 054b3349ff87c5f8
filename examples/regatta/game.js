/** @file A race round an island against the clock: Tarn's water, drawn by three.js, under the bodies of cannon-es. */
import * as CANNON from "cannon-es";
import * as THREE from "three";
import { load } from "tarn-water/sim";
import { WaterMesh } from "tarn-water/three";
import { Mark, Yacht } from "./boats.js";
import { CELL_SIZE, addDaylight, island, land } from "./scenery.js";

const COURSE = [
  [-128, -20],
  [-10, -132],
  [128, -10],
  [0, 128],
];
const ROUNDING_DISTANCE = 18;
const KNOT = 0.5144;

const tarn = await load();
const world = new tarn.World(land, {
  cellSize: CELL_SIZE,
  wind: 9,
  windDirection: 100,
  fetch: 8,
  swell: 1.1,
  swellPeriod: 8,
  swellDirection: 70,
});
world.settle(10);
const { wind } = world;
const sea = new WaterMesh(world, { absorption: [0.46, 0.125, 0.105], scattering: [0.003, 0.009, 0.017] });
const yacht = new Yacht();
const marks = COURSE.map(([x, z]) => new Mark(x, z));
const afloat = [yacht, ...marks];
sea.follows = yacht.model;

const physics = new CANNON.World({ gravity: new CANNON.Vec3(0, -9.81, 0) });
for (const { body } of afloat) physics.addBody(body);
const scene = new THREE.Scene().add(sea, island(), ...afloat.map(({ model }) => model));
addDaylight(scene);
const camera = new THREE.PerspectiveCamera(55, 1, 0.5, 20000);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number} seconds */
const asClock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

const race = { seconds: 0, next: 0, best: Infinity, bearing: 0 };

function restart() {
  Object.assign(race, { seconds: 0, next: 0, bearing: Math.PI });
  yacht.body.position.set(-122, -0.9, 85);
  yacht.body.quaternion.setFromEuler(0, Math.PI, 0);
  yacht.body.velocity.set(0, 0, -3);
  yacht.body.angularVelocity.setZero();
}

function finish() {
  element("title").textContent = asClock(race.seconds);
  element("message").textContent =
    race.seconds < race.best ? "That is your best time." : `Your best is ${asClock(race.best)}.`;
  race.best = Math.min(race.best, race.seconds);
  dialog.showModal();
}

/** The way that each key or finger steers. @type {Map<string | number, number>} */
const held = new Map();
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, KeyA: -1, ArrowRight: 1, KeyD: 1 };
addEventListener("keydown", ({ code }) => (code === "KeyR" ? restart() : held.set(code, KEYS[code] ?? 0)));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
canvas.addEventListener("pointerdown", ({ pointerId, clientX }) =>
  held.set(pointerId, Math.sign(clientX - innerWidth / 2)),
);
for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
  canvas.addEventListener(name, ({ pointerId }) => held.delete(pointerId));
}
dialog.onclose = restart;

/** @param {number} seconds */
function step(seconds) {
  let helm = 0;
  for (const way of held.values()) helm += way;
  yacht.steer(Math.sign(helm), wind);
  for (const one of afloat) one.beforeStep(sea);
  world.push(yacht.floater);
  sea.drawing.sprayFrom(yacht.floater);
  physics.step(seconds);
  if (dialog.open) return;
  race.seconds += seconds;
  if (yacht.body.position.distanceTo(marks[race.next].body.position) > ROUNDING_DISTANCE) return;
  race.next = (race.next + 1) % marks.length;
  if (race.next === 0) finish();
}

function show() {
  for (const one of afloat) one.show(sea.blend);
  marks.forEach((mark, i) => mark.light(i === race.next));
  const boat = yacht.model.position;
  const mark = marks[race.next].model.position;
  race.bearing += 0.04 * Math.sin(yacht.heading - race.bearing);
  const [x, z] = [Math.sin(race.bearing), Math.cos(race.bearing)];
  camera.position.set(boat.x - 19 * x, 7, boat.z - 19 * z);
  camera.position.y = Math.max(7, world.sample(camera.position.x, camera.position.z).height + 3);
  camera.lookAt(boat.x + 8 * x, 3.5, boat.z + 8 * z);

  element("clock").textContent = asClock(race.seconds);
  element("speed").textContent = (Math.hypot(yacht.body.velocity.x, yacht.body.velocity.z) / KNOT).toFixed(1);
  element("wind").style.rotate = `${race.bearing - Math.atan2(wind.x, wind.z)}rad`;
  element("bearing").style.rotate = `${race.bearing - Math.atan2(mark.x - boat.x, mark.z - boat.z)}rad`;
  element("mark").textContent = `mark ${race.next + 1} of ${marks.length}: ${Math.round(boat.distanceTo(mark))} m`;
}

function fit() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 1.5));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fit);
fit();
restart();
dialog.showModal();

let lastTime = performance.now();
renderer.setAnimationLoop(() => {
  const time = performance.now();
  sea.advance((time - lastTime) / 1000, step);
  lastTime = time;
  show();
  renderer.render(scene, camera);
});

/** For tests, and for the curious. */
export { held, marks, race, renderer, sea, step, yacht };
