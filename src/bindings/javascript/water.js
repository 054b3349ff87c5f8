/** @file What every kind of water can do, and the bodies that float in some. What a frame calls makes no garbage. */
import { MAX_EVENTS } from "./api.js";
import { library } from "./module.js";
import { Owner, offsetOf, refusal, sizeOf } from "./native.js";
import { Quat, Vec3, handleOf, readVector, writeRig, writeVector } from "./shapes.js";

/** @import { BodyOptions, HelmOptions, Quaternion, RigOptions, Vector } from "./api.js" */
/** @import { Floater, Shape, Vector3, Vector4 } from "./shapes.js" */
/** @typedef {{ heights?: Float32Array, normals?: Float32Array, velocities?: Float32Array, depths?: Float32Array, foam?: Float32Array }} Samples */
/** @typedef {{ kind: "splash" | "slam" | "grounding" | "contact", body: Body, other?: Body, place: Vector3, speed: number, energy: number }} WaterEvent */

const BATCH = 256;
const SAMPLE = sizeOf("tarn_sample") / 4;
/** In floats. @param {string} struct @param {string[]} fields */
const indices = (struct, ...fields) => fields.map((field) => offsetOf(struct, field) / 4);
const [HEIGHT, NORMAL, VELOCITY, DEPTH, FOAM] = indices("tarn_sample", "height", "normal", "velocity", "depth", "foam");
const [FORCE, TORQUE, SUBMERGED] = indices("tarn_forces", "force", "torque", "submergedVolume");
const [FOIL_ANGLES] = indices("tarn_loads", "foilAngles");
const [SPEED, RUDDER, HELM] = [...indices("tarn_helm", "speed", "rudder"), sizeOf("tarn_helm") / 4];
const STATE = indices("tarn_body_state", "position", "orientation", "velocity", "spin", "submergedVolume");
/** @type {readonly WaterEvent[]} */
const NO_EVENTS = Object.freeze([]);

/** Memory that any call may use, since none waits. */
let workspace = 0;
const places = () => (workspace ||= library().allocate(BATCH * (8 + 4 * SAMPLE) + MAX_EVENTS * sizeOf("tarn_event")));

/** @param {Float32Array | undefined} to @param {number} first @param {number} count @param {number} parts @param {Float32Array} floats @param {number} from */
function gather(to, first, count, parts, floats, from) {
  if (!to) return;
  if (to.length < parts * (first + count))
    throw refusal("the length of an array in out", to.length, `${parts} for each place`);
  for (let part = 0; part < parts; part++) {
    for (let i = 0; i < count; i++) to[parts * (first + i) + part] = floats[from + i * SAMPLE + part];
  }
}

/** @param {any} vector an array, or an object with x, y and z @param {Float32Array} floats @param {number} at */
function writeEither(vector, floats, at) {
  if (vector.length === 3) floats.set(vector, at);
  else writeVector(vector, floats, at);
}

class Sample {
  height = 0;
  normal = new Vec3();
  velocity = new Vec3();
  depth = 0;
  foam = 0;
}

class BodyState {
  position = new Vec3();
  orientation = new Quat();
  velocity = new Vec3();
  spin = new Vec3();
  submergedVolume = 0;
}

/** Units are metres and seconds, with y up and the origin at the middle. */
export class Water extends Owner {
  #step;
  #water;

  /** @param {string} kind @param {(native: import("./native.js").Native) => number} define borrows its definition */
  constructor(kind, define) {
    const native = library();
    let stepSeconds = 1 / 60;
    const handle = native.scoped(() => {
      const definition = define(native);
      stepSeconds = native.read(`tarn_${kind}_def`, definition).stepSeconds ?? stepSeconds;
      return native.create(kind, definition);
    });
    super(native, handle);
    this.kind = kind;
    /** The time that a step covers. */
    this.stepSeconds = stepSeconds;
    this.#step = native.c[`tarn_${kind}_step`];
    this.#water = native.c[`tarn_${kind}_water`];
    places();
  }

  /** The address of its tarn_water. */
  get view() {
    const view = this.#water(this.handle.address);
    if (!view) throw new RangeError("this grid has no size in the world; give it a cellSize");
    return /** @type {number} */ (view);
  }

  step(steps = 1) {
    if (steps !== (steps | 0) || steps < 0) throw refusal("steps", steps, "a whole number from 0");
    this.#step(this.handle.address, steps);
  }

  /** On land it has the ground's height, and no depth. @param {number} x @param {number} z @param {Sample} out to reuse */
  sample(x, z, out = new Sample()) {
    const { floats, c } = this.native;
    const [place, sample] = [places() / 4, places() / 4 + 2];
    floats[place] = x;
    floats[place + 1] = z;
    if (c.tarn_water_sample(this.view, 4 * place, 1, 4 * sample))
      throw Number.isFinite(floats[place]) ? refusal("z", z, "a number") : refusal("x", x, "a number");
    out.height = floats[sample + HEIGHT];
    readVector(out.normal, floats, sample + NORMAL);
    readVector(out.velocity, floats, sample + VELOCITY);
    out.depth = floats[sample + DEPTH];
    out.foam = floats[sample + FOAM];
    return out;
  }

  /**
   * Fills in whichever arrays `out` has. Vectors take three numbers for each place.
   * @template {Samples} [T={ heights: Float32Array }]
   * @param {ArrayLike<number>} pairs x and z for each place @param {T} out
   */
  sampleMany(pairs, out = /** @type {T} */ ({ heights: new Float32Array(pairs.length >> 1) })) {
    if (pairs.length % 2 !== 0) throw refusal("the length of pairs", pairs.length, "two numbers for each place");
    const { floats, c } = this.native;
    const place = places() / 4;
    const sample = place + 2 * BATCH;
    for (let first = 0; first < pairs.length / 2; first += BATCH) {
      const count = Math.min(pairs.length / 2 - first, BATCH);
      for (let i = 0; i < 2 * count; i++) floats[place + i] = pairs[2 * first + i];
      if (c.tarn_water_sample(this.view, 4 * place, count, 4 * sample))
        throw new RangeError("pairs has a value that is not finite");
      gather(out.heights, first, count, 1, floats, sample + HEIGHT);
      gather(out.normals, first, count, 3, floats, sample + NORMAL);
      gather(out.velocities, first, count, 3, floats, sample + VELOCITY);
      gather(out.depths, first, count, 1, floats, sample + DEPTH);
      gather(out.foam, first, count, 1, floats, sample + FOAM);
    }
    return out;
  }

  /** How many lengths of `direction` away a ray meets the surface, if it does. @param {Vector} origin @param {Vector} direction @returns {number | undefined} */
  castRay(origin, direction, reach = 1000) {
    const { native } = this;
    return native.scoped(() => {
      const distance = native.borrow(4);
      const result = native.c.tarn_water_cast_ray(
        this.view,
        native.struct("tarn_vec3", origin),
        native.struct("tarn_vec3", direction),
        reach,
        distance,
      );
      if (result === 1) native.call("tarn_water_cast_ray", this.view, origin, direction, reach, distance);
      return result ? undefined : native.floats[distance / 4];
    });
  }

  /** 10 metres up. @returns {Vector3} */
  get wind() {
    return this.native.get("tarn_vec3", "tarn_water_wind", this.view);
  }

  /** Measures places from here. They are 32-bit floats, so do this to work far from the middle. @param {Vector} origin */
  setOrigin(origin) {
    this.native.call("tarn_water_set_origin", this.view, origin);
  }

  /** Sets a floater's `force`, `torque` and `submergedVolume`, for its engine's next step. @param {Floater} floater */
  forces(floater) {
    const { c, floats } = this.native;
    const { rig, loads } = floater.addresses;
    const address = floater.written();
    if (
      floater.hasRig
        ? c.tarn_water_loads(this.view, address, rig, 0, loads)
        : c.tarn_water_forces(this.view, address, loads)
    ) {
      this.native.check("tarn_floater_check", address);
      this.native.check("tarn_rig_check", rig);
      throw refusal("mass", floater.mass, "more than 0");
    }
    readVector(floater.force, floats, loads / 4 + FORCE);
    readVector(floater.torque, floats, loads / 4 + TORQUE);
    floater.submergedVolume = floats[loads / 4 + SUBMERGED];
    for (let i = 0; i < floater.sailAngles.length; i++) floater.sailAngles[i] = floats[loads / 4 + FOIL_ANGLES + i];
    return floater;
  }

  /** Makes the waves of one step of a floater's. @param {Floater} floater */
  push(floater) {
    if (this.native.c.tarn_water_push(this.view, floater.written(), floater.addresses.wake))
      this.native.check("tarn_floater_check", floater.written());
  }

  /** A snapshot, which C, Python and Godot can restore too. */
  save() {
    const { native, kind } = this;
    return native.scoped(() => {
      const size = native.borrow(4);
      native.call(`tarn_${kind}_save`, this.handle.address, 0, 0, size);
      const bytes = native.borrow(native.words[size / 4]);
      native.call(`tarn_${kind}_save`, this.handle.address, bytes, native.words[size / 4], size);
      return native.bytes.slice(bytes, bytes + native.words[size / 4]);
    });
  }

  /** Goes back to a snapshot of a water that was made alike. @param {Uint8Array} snapshot @param {Shape[]} shapes of any bodies that this one never had */
  restore(snapshot, shapes = []) {
    if (!(snapshot instanceof Uint8Array)) throw refusal("snapshot", snapshot, "a Uint8Array");
    const { native, kind, handle } = this;
    for (const shape of shapes) handle.hold(handleOf(shape));
    native.scoped(() => {
      const [bytes, list] = [native.borrow(snapshot.length), native.borrow(4 * handle.held.size)];
      native.bytes.set(snapshot, bytes);
      native.words.set(
        Array.from(handle.held, ({ address }) => address),
        list / 4,
      );
      native.call(`tarn_${kind}_restore`, handle.address, bytes, snapshot.length, list, handle.held.size);
    });
  }
}

/** A water that moves rigid bodies of its own. */
export class WaterWithBodies extends Water {
  /** @type {Map<string, Body>} */
  #bodies = new Map();
  /** The address of its tarn_bodies. @type {number} */
  bodies = this.native.c[`tarn_${this.kind}_bodies`](this.handle.address);

  /** @type {((...addresses: number[]) => number) | undefined} */
  steerBody = this.native.c[`tarn_${this.kind}_steer`];

  /** @param {Shape} shape @param {BodyOptions} options `density` is relative to water's */
  addBody(shape, options = {}) {
    const { native, handle } = this;
    return native.scoped(() => {
      const [definition, id] = [native.struct("tarn_body_def", options, "tarn_body_default_def"), native.borrow(8)];
      native.set("tarn_body_def", definition, "shape", handleOf(shape).address);
      native.check("tarn_body_check_def", definition);
      native.call(`tarn_${this.kind}_add_body`, handle.address, definition, id);
      handle.hold(shape.handle);
      return this.#bodyOf(native.read("tarn_body_id", id));
    });
  }

  /** @param {Body["id"]} id */
  #bodyOf(id) {
    const known = this.#bodies.get(String(id.index));
    const body = known?.id.generation === id.generation ? known : new Body(this, id);
    this.#bodies.set(String(id.index), body);
    return body;
  }

  /** What happened in the last `step`. @returns {readonly WaterEvent[]} */
  get events() {
    const { native } = this;
    const count = this.handle && native.c.tarn_bodies_events(this.bodies, places());
    if (count === 0) return NO_EVENTS;
    return Array.from({ length: count }, (_, i) => {
      const event = native.read("tarn_event", places() + i * sizeOf("tarn_event"));
      return {
        ...event,
        body: this.#bodyOf(event.body),
        other: event.other.generation ? this.#bodyOf(event.other) : undefined,
      };
    });
  }
}

/** One of a water's bodies. Once it has been removed, it throws. */
export class Body {
  #state = new BodyState();
  #helm = new Float32Array(2);

  /** @param {WaterWithBodies} water @param {{ index: number, generation: number }} id */
  constructor(water, id) {
    this.water = water;
    this.id = id;
  }

  /** Puts its id in the workspace, and returns the address. */
  #written() {
    const { words } = this.water.handle && this.water.native;
    words[places() / 4] = this.id.index;
    words[places() / 4 + 1] = this.id.generation;
    return places();
  }

  /** @param {string} name @param {unknown[]} values */
  #call(name, ...values) {
    this.water.native.call(name, this.water.handle && this.water.bodies, this.id, ...values);
  }

  /** False once it has been removed, or a restore has gone back to before it. */
  get exists() {
    return !this.water.native.c.tarn_body_get(this.water.bodies, this.#written(), places() + 8);
  }

  /** The same object each time, brought up to date. */
  get state() {
    const { c, floats } = this.water.native;
    const at = places() / 4 + 2;
    const state = this.#state;
    if (c.tarn_body_get(this.water.bodies, this.#written(), 4 * at)) throw new RangeError("this body has been removed");
    readVector(state.position, floats, at + STATE[0]);
    readVector(state.orientation, floats, at + STATE[1]);
    state.orientation.w = floats[at + STATE[1] + 3];
    readVector(state.velocity, floats, at + STATE[2]);
    readVector(state.spin, floats, at + STATE[3]);
    state.submergedVolume = floats[at + STATE[4]];
    return state;
  }

  /** Its position is that of the middle of its volume. @param {Vector} position @param {Quaternion} orientation */
  setPose(position, orientation = [0, 0, 0, 1]) {
    this.#call("tarn_body_set_pose", position, orientation);
  }

  /** @param {Vector} velocity @param {Vector} spin */
  setVelocity(velocity, spin = [0, 0, 0]) {
    this.#call("tarn_body_set_velocity", velocity, spin);
  }

  /** For the next step only. @param {Vector} force in newtons @param {Vector} point in the world; by default, its middle */
  applyForce(force, point = this.state.position) {
    const { c, floats } = this.water.native;
    const at = places() / 4 + 2;
    writeEither(force, floats, at);
    writeEither(point, floats, at + 3);
    if (c.tarn_body_apply_force(this.water.bodies, this.#written(), 4 * at, 4 * at + 12))
      this.#call("tarn_body_apply_force", force, point);
  }

  /** Sets an engine's `speed`, and a `rudder` from -1 to 1. What is left out stays. The bow is the shape's +z. @param {HelmOptions} helm */
  steer(helm) {
    const { native, handle, steerBody } = this.water;
    const at = places() / 4 + 2;
    const { speed = this.#helm[0], rudder = this.#helm[1] } = helm;
    native.words.fill(0, at, at + HELM);
    let isPlain = true;
    for (const key in helm) isPlain &&= key === "speed" || key === "rudder";
    native.floats[at + SPEED] = speed;
    native.floats[at + RUDDER] = rudder;
    if (!isPlain || steerBody?.(handle.address, this.#written(), 4 * at) !== 0)
      this.#steerOrThrow({ ...helm, speed, rudder });
    this.#helm[0] = speed;
    this.#helm[1] = rudder;
    return this;
  }

  /** @param {HelmOptions} helm */
  #steerOrThrow(helm) {
    const { native, kind, handle } = this.water;
    if (kind === "pool") throw new RangeError("a pool's bodies have no helm");
    native.scoped(() => {
      const struct = native.struct("tarn_helm", helm);
      native.check("tarn_helm_check", struct);
      native.call(`tarn_${kind}_steer`, handle.address, this.id, struct);
    });
  }

  /** Gives it foils and propellers, in place of a helm. @param {RigOptions} options */
  setRig(options) {
    const { native } = this.water;
    native.scoped(() => {
      const rig = native.borrow(sizeOf("tarn_rig"));
      writeRig(options, rig);
      this.#call("tarn_body_set_rig", rig);
    });
  }

  remove() {
    this.#call("tarn_body_remove");
  }
}

/** For kinds.js: calls an ocean's or a world's `follow` with no garbage. @param {Water} water @param {(...values: number[]) => number} follow @param {number} x @param {number} z @param {number} window */
export function moveWindow(water, follow, x, z, window) {
  const { floats } = water.native;
  floats[places() / 4] = x;
  floats[places() / 4 + 1] = z;
  if (follow(water.handle.address, window, places()))
    throw new RangeError(`window ${window} can't go to ${x}, ${z}; an ocean has windows only if it has rippleCells`);
}
