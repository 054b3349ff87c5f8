/** @file `tarn-water/sim`: the simulations, with no picture. They give the C library's bits. What is refused throws a RangeError. */
import { Drawing } from "./drawing.js";
import { Flow, Grid, Ocean, Pool, World } from "./kinds.js";
import { loadLibrary } from "./module.js";
import { Floater, Shape } from "./shapes.js";

export { Body, Water, WaterWithBodies } from "./water.js";
export { Drawing, Floater, Flow, Grid, Ocean, Pool, Shape, World };

/** Nothing can be made before this has finished. @param {{ wasm?: BufferSource }} options the bytes of tarn-sim.wasm, if it can't be fetched */
export async function load({ wasm } = {}) {
  await loadLibrary(wasm);
  return { Drawing, Floater, Flow, Grid, Ocean, Pool, Shape, World };
}
