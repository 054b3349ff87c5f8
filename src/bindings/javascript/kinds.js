/** @file The five kinds of water. Their arrays are copies, in rows along z. */
import { STRUCTS } from "./api.js";
import { refusal, sizeOf } from "./native.js";
import { Water, WaterWithBodies, moveWindow } from "./water.js";

/** @import { FlowEdgeOptions, FlowOptions, GridOptions, GridScaleOptions, OceanOptions, Place, PoolOptions, SpringOptions, WorldOptions, WorldWeatherOptions } from "./api.js" */
/** @import { Native } from "./native.js" */
/** @typedef {{ values: ArrayLike<number>, width: number, height: number }} Raster `values` is in rows along z */

/** @param {Native} native @param {string} name @param {Raster} raster */
function borrowRaster(native, name, raster) {
  if (!(raster?.width > 0 && raster.height > 0)) throw refusal(name, raster, "{ values, width, height }");
  return native.borrowFloats(`${name}.values`, raster.values, raster.width * raster.height);
}

/** @param {Native} native @param {Raster} raster true or nonzero over water */
function borrowMask(native, raster) {
  const floats = borrowRaster(native, "mask", raster) / 4;
  const values = native.borrow(raster.values.length);
  for (let i = 0; i < raster.values.length; i++) native.bytes[values + i] = native.floats[floats + i] ? 255 : 0;
  return { values, width: raster.width, height: raster.height };
}

/** @param {Flow | World} water @param {SpringOptions[]} springs */
function setSprings({ native, handle, kind }, springs) {
  native.scoped(() => {
    const list = native.borrow(springs.length * sizeOf("tarn_spring"));
    springs.forEach((spring, i) => native.write("tarn_spring", list + i * sizeOf("tarn_spring"), spring, "spring"));
    native.call(`tarn_${kind}_set_springs`, handle.address, list, springs.length);
  });
}

/** @param {Flow | World} water @param {string} name @param {Raster} heights @param {number} x @param {number} z */
function setArea({ native, handle }, name, heights, x, z) {
  native.scoped(() => {
    const values = borrowRaster(native, "heights", heights);
    native.call(name, handle.address, { x, z, width: heights.width, height: heights.height }, values);
  });
}

/** @param {object} options @param {string[]} allowed @param {string} what */
function keepTo(options, allowed, what) {
  const fixed = Object.keys(options).find((key) => !allowed.includes(key));
  if (fixed) throw new RangeError(`${fixed} is not part of the ${what}, which has ${allowed.join(", ")}`);
}

/** A ripple tank: heights that follow the wave equation. Its own methods count in cells. With a `cellSize` it also lies in the world. */
export class Grid extends Water {
  /** @param {GridOptions & { cellSize?: number }} options */
  constructor({ cellSize, ...options } = {}) {
    super("grid", (native) => native.struct("tarn_grid_def", options, "tarn_grid_default_def"));
    const { width, height } = this.#view();
    /** @type {number} */
    this.width = width;
    /** @type {number} */
    this.height = height;
    this.cellSize = 0;
    if (cellSize !== undefined) this.setScale({ cellSize });
  }

  #view() {
    return this.native.get("tarn_heights", "tarn_grid_heights", this.handle.address);
  }

  /** Says what its numbers mean in metres and seconds. @param {GridScaleOptions} options */
  setScale(options) {
    const { native } = this;
    native.scoped(() => {
      const scale = native.struct("tarn_grid_scale", options, "tarn_grid_default_scale");
      native.check("tarn_grid_scale_check", scale);
      native.call("tarn_grid_set_scale", this.handle.address, scale);
      ({ cellSize: this.cellSize, stepSeconds: this.stepSeconds } = native.read("tarn_grid_scale", scale));
    });
  }

  /** @param {Float32Array} [out] to reuse */
  heights(out) {
    const { cells, stride } = this.#view();
    return this.native.copyRows(cells, stride, this.width, this.height, out);
  }

  /** Raises the water in a smooth heap. @param {number} x @param {number} z @param {number} radius @param {number} amount */
  drop(x, z, radius, amount) {
    this.native.call("tarn_grid_drop", this.handle.address, x, z, radius, amount);
  }

  /** Draws a fingertip along a line. @param {Place} from @param {Place} to @param {number} radius @param {number} amount */
  stir(from, to, radius, amount) {
    this.native.call("tarn_grid_stir", this.handle.address, { from, to, radius }, amount);
  }

  /** With amount = a cos(w t) before each step, this is a source of waves. @param {Place} from @param {Place} to @param {number} amount */
  pokeLine(from, to, amount) {
    this.native.call("tarn_grid_poke_line", this.handle.address, from, to, amount);
  }

  /** Makes walls where a raster, stretched over the grid, is 0. @param {Raster} mask */
  setMask(mask) {
    this.native.scoped(() =>
      this.native.call("tarn_grid_set_mask", this.handle.address, borrowMask(this.native, mask)),
    );
  }
}

/** Shallow water between walls, and bodies that float, sink and stack in it. */
export class Pool extends WaterWithBodies {
  /** @param {PoolOptions & { mask?: Raster }} options a mask is nonzero over water */
  constructor({ mask, ...options } = {}) {
    let made = { width: 0, height: 0, cellSize: 0 };
    super("pool", (native) => {
      const definition = native.struct(
        "tarn_pool_def",
        { ...(mask && { outline: "mask" }), ...options },
        "tarn_pool_default_def",
      );
      if (mask) native.set("tarn_pool_def", definition, "mask", borrowMask(native, mask));
      made = native.read("tarn_pool_def", definition);
      return definition;
    });
    this.width = made.width;
    this.height = made.height;
    this.cellSize = made.cellSize;
  }

  /** @param {Float32Array} [out] to reuse */
  heights(out) {
    const levels = 1;
    const { cells, stride } = this.native.get("tarn_heights", "tarn_pool_heights", this.handle.address, levels);
    return this.native.copyRows(cells, stride, this.width, this.height, out);
  }

  /** The place and the radius are in cells. @param {number} x @param {number} z @param {number} radius @param {number} amount metres */
  drop(x, z, radius, amount) {
    this.native.call("tarn_pool_drop", this.handle.address, x, z, radius, amount);
  }
}

/** The wind's sea, without end. */
export class Ocean extends WaterWithBodies {
  /** @param {OceanOptions} options `fetch` is in kilometres. For wakes and splashes, give `rippleCells: 256` */
  constructor(options = {}) {
    super("ocean", (native) => native.struct("tarn_ocean_def", options, "tarn_ocean_default_def"));
    const { rippleCells, rippleCellSize } = this.native.get(
      "tarn_ocean_def",
      "tarn_ocean_get_def",
      this.handle.address,
    );
    /** The side of a window for wakes, or 0 if there is none. @type {number} */
    this.windowSize = rippleCells * rippleCellSize;
  }

  #describe() {
    return this.native.get("tarn_ocean_info", "tarn_ocean_describe", this.handle.address);
  }

  /** @returns {number} */
  get significantHeight() {
    return this.#describe().significantHeight;
  }

  /** Set it to go straight to any time. @returns {number} */
  get time() {
    return this.#describe().time;
  }
  set time(seconds) {
    this.native.call("tarn_ocean_set_time", this.handle.address, seconds);
  }

  /** Changes what is given, over so many seconds. @param {WorldWeatherOptions & { depth?: number }} weather */
  setWeather(weather, seconds = 0) {
    const { native, handle } = this;
    keepTo(weather, [...(STRUCTS.tarn_world_weather.options ?? []), "depth"], "weather");
    native.scoped(() => {
      const definition = native.struct("tarn_ocean_def", weather, "tarn_ocean_get_def", handle.address);
      native.check("tarn_ocean_check_def", definition);
      native.call("tarn_ocean_set_weather", handle.address, definition, seconds);
    });
  }

  /** Moves a window for wakes. Keep it near the boat. @param {number} x @param {number} z */
  follow(x, z, window = 0) {
    moveWindow(this, this.native.c.tarn_ocean_follow, x, z, window);
  }

  /** Starts rings, inside a window. @param {number} x @param {number} z @param {number} amount @param {number} radius */
  splash(x, z, amount, radius) {
    this.native.call("tarn_ocean_splash", this.handle.address, [x, z], amount, radius);
  }
}

/** Water that flows over land: rivers, floods and surf. It starts dry, between four walls. */
export class Flow extends WaterWithBodies {
  /** @param {Raster} bed @param {Omit<FlowOptions, "width" | "height">} options */
  constructor(bed, options = {}) {
    super("flow", (native) => {
      const values = borrowRaster(native, "bed", bed);
      const definition = native.struct(
        "tarn_flow_def",
        { ...options, width: bed.width, height: bed.height },
        "tarn_flow_default_def",
      );
      native.set("tarn_flow_def", definition, "bed", values);
      return definition;
    });
    this.width = bed.width;
    this.height = bed.height;
    /** @type {number} */
    this.cellSize = this.#describe().cellSize;
  }

  #describe() {
    return this.native.get("tarn_flow_view", "tarn_flow_describe", this.handle.address);
  }

  /** @returns {number} */
  get time() {
    return this.#describe().time;
  }

  /** `peak` is the greatest depths so far. @param {"depths" | "bed" | "peak" | "foam"} name @param {Float32Array} [out] to reuse */
  cells(name, out) {
    if (!["depths", "bed", "peak", "foam"].includes(name)) throw refusal("name", name, "depths, bed, peak or foam");
    const view = this.#describe();
    return this.native.copyRows(view[name], view.stride, this.width, this.height, out);
  }

  /** Replaces the water with a still lake. @param {number} level */
  fill(level) {
    this.native.call("tarn_flow_fill", this.handle.address, level);
  }

  /** A cell is dry where its level is not above its bed. @param {ArrayLike<number>} levels @param {ArrayLike<number>} [velocities] x and z for each */
  setWater(levels, velocities) {
    const { native, handle } = this;
    const cells = this.width * this.height;
    native.scoped(() =>
      native.call(
        "tarn_flow_set_water",
        handle.address,
        native.borrowFloats("levels", levels, cells),
        velocities ? native.borrowFloats("velocities", velocities, 2 * cells) : 0,
      ),
    );
  }

  /** North is the first row. @param {"west" | "east" | "north" | "south"} side @param {FlowEdgeOptions & { series?: ArrayLike<number> }} options a series has pairs of seconds and a value */
  setEdge(side, { series = [], ...options }) {
    if (!options.kind) throw refusal("kind", options.kind, "wall, open, level, inflow, waves or series");
    const { native } = this;
    native.scoped(() => {
      const edge = native.struct("tarn_flow_edge", options);
      native.set("tarn_flow_edge", edge, "series", series.length && native.borrowFloats("series", series));
      native.set("tarn_flow_edge", edge, "seriesCount", series.length / 2);
      native.check("tarn_flow_edge_check", edge);
      native.call("tarn_flow_set_edge", this.handle.address, side, edge);
    });
  }

  /** Changes a rectangle of the bed, from its first cell. @param {Raster} heights */
  setBed(heights, column = 0, row = 0) {
    setArea(this, "tarn_flow_set_bed", heights, column, row);
  }

  /** A drain's discharge is negative. @param {SpringOptions[]} springs */
  setSprings(springs) {
    setSprings(this, springs);
  }

  /** @param {number} x @param {number} z @param {number} radius @param {number} volume */
  pour(x, z, radius, volume) {
    this.native.call("tarn_flow_pour", this.handle.address, [x, z], radius, volume);
  }

  /** @param {Omit<FlowOptions, "width" | "height" | "cellSize">} tuning `rainfall` is in metres a second */
  tune(tuning) {
    const { native, handle } = this;
    keepTo(
      tuning,
      (STRUCTS.tarn_flow_def.options ?? []).filter((key) => !["width", "height", "cellSize"].includes(key)),
      "tuning",
    );
    native.scoped(() => {
      const definition = native.struct("tarn_flow_def", tuning, "tarn_flow_get_def", handle.address);
      native.check("tarn_flow_check_def", definition);
      native.call("tarn_flow_tune", handle.address, definition);
      this.stepSeconds = native.read("tarn_flow_def", definition).stepSeconds;
    });
  }
}

/** An ocean with land in it, whose heights are from mean sea level. Surf needs cells of 1 to 4 m. */
export class World extends WaterWithBodies {
  /** @param {Raster} land @param {WorldOptions & { cellSize: number }} options `fetch` is in kilometres */
  constructor(land, { cellSize, ...options }) {
    let windowSize = 0;
    super("world", (native) => {
      const definition = native.struct("tarn_world_def", options, "tarn_world_default_def");
      if (!(cellSize >= 0.1 && cellSize <= 1e4)) throw refusal("cellSize", cellSize, "0.1 to 10000 metres");
      native.set("tarn_world_def", definition, "land", {
        heights: borrowRaster(native, "land", land),
        width: land.width,
        height: land.height,
        spacing: cellSize,
      });
      const { wakeWindows, wakeCells, wakeCellSize } = native.read("tarn_world_def", definition);
      windowSize = wakeWindows && wakeCells * wakeCellSize;
      return definition;
    });
    /** The side of a window for wakes, or 0 if there is none. */
    this.windowSize = windowSize;
  }

  /** @returns {number} */
  get time() {
    return this.native.get("tarn_world_view", "tarn_world_describe", this.handle.address).time;
  }

  /** Starts the water afresh so long ago, so that surf and rivers have formed by now. @param {number} seconds */
  settle(seconds) {
    this.native.call("tarn_world_settle", this.handle.address, seconds);
  }

  /** Changes what is given, over so many seconds. @param {WorldWeatherOptions} options */
  setWeather(options, seconds = 0) {
    const { native, handle } = this;
    native.scoped(() => {
      const weather = native.struct("tarn_world_weather", options, "tarn_world_get_weather", handle.address);
      native.check("tarn_world_weather_check", weather);
      native.call("tarn_world_set_weather", handle.address, weather, seconds);
    });
  }

  /** @param {number} level */
  setTide(level, seconds = 0) {
    this.native.call("tarn_world_set_tide", this.handle.address, level, seconds);
  }

  /** Changes a rectangle of the land, from its first cell. @param {Raster} heights */
  setLand(heights, column = 0, row = 0) {
    setArea(this, "tarn_world_set_land", heights, column, row);
  }

  /** Rivers start at them. @param {SpringOptions[]} springs */
  setSprings(springs) {
    setSprings(this, springs);
  }

  /** Moves a window for wakes. Keep it near the boat. @param {number} x @param {number} z */
  follow(x, z, window = 0) {
    moveWindow(this, this.native.c.tarn_world_follow, x, z, window);
  }

  /** Starts rings, inside a window. @param {number} x @param {number} z @param {number} amount @param {number} radius */
  splash(x, z, amount, radius) {
    this.native.call("tarn_world_splash", this.handle.address, [x, z], amount, radius);
  }
}
