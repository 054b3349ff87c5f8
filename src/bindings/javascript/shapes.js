/** @file Solids, and floaters that your own physics engine moves. */
import { library } from "./module.js";
import { Owner, offsetOf, refusal, sizeOf } from "./native.js";

/** @typedef {{ x: number, y: number, z: number }} Vector3 */
/** @typedef {Vector3 & { w: number }} Vector4 */
/** @import { RigOptions, Vector } from "./api.js" */

/** Plain objects with these keys share a hidden class with any that hold other things, and V8 then boxes each number that is stored. */
export class Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

export class Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;
}

/** @param {Vector3} to @param {Float32Array} floats @param {number} at */
export function readVector(to, floats, at) {
  to.x = floats[at];
  to.y = floats[at + 1];
  to.z = floats[at + 2];
}

/** @param {Vector3} from @param {Float32Array} floats @param {number} at */
export function writeVector(from, floats, at) {
  floats[at] = from.x;
  floats[at + 1] = from.y;
  floats[at + 2] = from.z;
}

/** A solid that never changes, and that any number of bodies can share. Its axes start at its centre of mass. */
export class Shape extends Owner {
  /**
   * A mesh keeps its own size unless one is given, and is mended if it must be. The fit "hull" closes a boat that is open to the sky.
   * @param {"box" | "sphere" | "capsule" | "mesh"} kind
   * @param {{ size?: Vector, points?: ArrayLike<number>, triangles?: ArrayLike<number>, fit?: "exact" | "any" | "hull" | "wrap" }} options
   *   `points` has x, y and z for each, and `triangles` three of their indices for each
   */
  constructor(
    kind,
    { size = kind === "mesh" ? [0, 0, 0] : [1, 1, 1], points = [], triangles = [], fit = "any", ...rest } = {},
  ) {
    const native = library();
    const handle = native.scoped(() => {
      const definition = native.struct("tarn_shape_def", { kind, size, fit, ...rest }, "tarn_shape_default_def");
      const [pointCount, triangleCount, corners] = [
        points.length / 3,
        triangles.length / 3,
        native.borrow(4 * triangles.length),
      ];
      const wrong = Array.from(triangles).find(
        (index) => !(Number.isInteger(index) && index >= 0 && index < pointCount),
      );
      if (wrong !== undefined) throw refusal("an index in triangles", wrong, `0 to ${pointCount - 1}`);
      native.words.set(triangles, corners / 4);
      native.set("tarn_shape_def", definition, "mesh", {
        points: native.borrowFloats("points", points),
        pointCount,
        corners,
        triangleCount,
      });
      return native.create("shape", definition);
    });
    super(native, handle);
    const info = native.get("tarn_shape_info", "tarn_shape_describe", handle.address);
    /** @type {number} */
    this.volume = info.volume;
    /** About the centre of mass, for a density of 1: nine numbers. @type {number[]} */
    this.inertia = info.inertia;
    /** @type {{ low: Vector3, high: Vector3 }} */
    this.bounds = { low: info.low, high: info.high };
    /** Where the centre of mass was in the given mesh. @type {Vector3} */
    this.centre = info.centre;
  }

  /** A copy of its closed surface. */
  get surface() {
    const { floats, words } = this.native;
    const { points, pointCount, corners, triangleCount } = this.native.get(
      "tarn_shape_info",
      "tarn_shape_describe",
      this.handle.address,
    ).surface;
    return {
      points: floats.slice(points / 4, points / 4 + 3 * pointCount),
      triangles: words.slice(corners / 4, corners / 4 + 3 * triangleCount),
    };
  }

  /** How it floats upright. @param {number} density relative to water's @returns {{ waterline: number, centreOfMass: Vector3 }} */
  ballast(density) {
    const { native } = this;
    return native.scoped(() => {
      const trim = native.borrow(sizeOf("tarn_trim"));
      native.call("tarn_shape_ballast", this.handle.address, density, trim);
      return native.read("tarn_trim", trim);
    });
  }
}

/** @param {unknown} shape */
export function handleOf(shape) {
  if (!(shape instanceof Shape)) throw refusal("shape", shape, "a Shape");
  return shape.handle;
}

/** @param {RigOptions} options @param {number} rig its address */
export function writeRig(options, rig) {
  const native = library();
  native.c.tarn_rig_default(rig);
  native.write("tarn_rig", rig, options, "rig");
  native.set("tarn_rig", rig, "foilCount", options.foils?.length ?? 0);
  native.set("tarn_rig", rig, "propellerCount", options.propellers?.length ?? 0);
  native.check("tarn_rig_check", rig);
}

/** In floats. @param {string} field */
const inFloater = (field) => offsetOf("tarn_floater", field) / 4;
const [POSITION, ORIENTATION, VELOCITY, SPIN, MASS] = ["position", "orientation", "velocity", "spin", "mass"].map(
  inFloater,
);
const [FOILS, FOIL_ANGLE, PROPELLERS, POWER] = [
  ["tarn_rig", "foils"],
  ["tarn_foil", "angle"],
  ["tarn_rig", "propellers"],
  ["tarn_propeller", "power"],
].map(([struct, field]) => offsetOf(struct, field));

/**
 * A body that your own engine moves. Point `position`, `orientation`, `velocity` and `spin` at that engine's own vectors,
 * or keep them up to date, and give it to a water's `forces` and `push` before each step.
 */
export class Floater extends Owner {
  position = new Vec3();
  orientation = new Quat();
  velocity = new Vec3();
  spin = new Vec3();
  /** The last `forces`: at the centre of mass, and without gravity. */
  force = new Vec3();
  torque = new Vec3();
  submergedVolume = 0;
  /** With a rig: each foil's angle, or how far its sheet lets a sail swing; where the wind has swung each; and each propeller's power. */
  foilAngles = new Float32Array();
  sailAngles = new Float32Array();
  powers = new Float32Array();

  /**
   * @param {Shape} shape
   * @param {{ mass: number, centreOfMass?: Vector, stepSeconds?: number, waterDensity?: number, rig?: RigOptions }} options
   *   with a rig, even an empty one, its forces include added mass and the bed
   */
  constructor(shape, { rig, ...options }) {
    const native = library();
    const parts = ["tarn_floater", "tarn_wake", "tarn_wetness", "tarn_rig", "tarn_loads"].map(
      (type) => Math.ceil(sizeOf(type) / 8) * 8,
    );
    const shapeHandle = handleOf(shape);
    super(native, native.own(parts.reduce((sum, size) => sum + size)));
    this.handle.hold(shapeHandle);
    this.shape = shape;
    this.mass = options.mass;
    this.hasRig = Boolean(rig);
    let next = this.handle.address;
    const [floater, wake, wetness, rigAddress, loads] = parts.map((size) => (next += size) - size);
    this.addresses = { wake, wetness, rig: rigAddress, loads };
    native.c.tarn_floater_default(floater);
    native.write("tarn_floater", floater, options, "options");
    native.set("tarn_floater", floater, "shape", shapeHandle.address);
    native.check("tarn_floater_check", this.written());
    writeRig(rig ?? {}, rigAddress);
    this.foilAngles = Float32Array.from(rig?.foils ?? [], (foil) => foil.angle ?? 0);
    this.sailAngles = this.foilAngles.slice();
    this.powers = Float32Array.from(rig?.propellers ?? [], (propeller) => propeller.power ?? 0);
  }

  /** Copies its fields to the library, and returns their address. */
  written() {
    const { floats } = this.native;
    const at = this.handle.address / 4;
    writeVector(this.position, floats, at + POSITION);
    writeVector(this.orientation, floats, at + ORIENTATION);
    floats[at + ORIENTATION + 3] = this.orientation.w;
    writeVector(this.velocity, floats, at + VELOCITY);
    writeVector(this.spin, floats, at + SPIN);
    floats[at + MASS] = this.mass;
    const { rig } = this.addresses;
    for (let i = 0; i < this.foilAngles.length; i++)
      floats[(rig + FOILS + i * sizeOf("tarn_foil") + FOIL_ANGLE) / 4] = this.foilAngles[i];
    for (let i = 0; i < this.powers.length; i++)
      floats[(rig + PROPELLERS + i * sizeOf("tarn_propeller") + POWER) / 4] = this.powers[i];
    return 4 * at;
  }
}
