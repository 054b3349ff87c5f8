/** @file `tarn-water/three`: a water as a mesh, and a way to float any object on it. */
import * as THREE from "three";
import { Drawing } from "./drawing.js";
import { Ocean, World } from "./kinds.js";
import { sprayMaterial, waterMaterial } from "./materials.js";
import { Floater, Shape } from "./shapes.js";
import { WaterWithBodies } from "./water.js";

/** @import { DrawViewOptions } from "./api.js" */
/** @import { Body, Water } from "./water.js" */
/** @typedef {{ object: THREE.Object3D, body: Body, floater: Floater, centre: THREE.Vector3, before: THREE.Vector3, turned: THREE.Quaternion, lid?: THREE.Mesh }} Floating */

const MAX_REMEMBERED = 256; // objects whose bodies are gone, which a restore may bring back
const LID_MATERIAL = new THREE.MeshBasicMaterial({ colorWrite: false, transparent: true });
const MAX_STEPS = 4; // in a frame; past that the water runs slow, and does not stall
const [point, quaternion, matrix] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Matrix4()];

/** @param {THREE.BufferGeometry} geometry */
function instanced(geometry) {
  const made = new THREE.InstancedBufferGeometry();
  made.index = geometry.index;
  made.attributes = geometry.attributes;
  return made;
}

/** @param {import("./drawing.js").Texture} source */
function textureFor({ width, height, layers, isFloat, repeats, wantsMipmaps }) {
  const texture = new THREE.DataArrayTexture(null, width, height, layers);
  texture.type = isFloat ? THREE.FloatType : THREE.HalfFloatType;
  texture.magFilter = isFloat ? THREE.NearestFilter : THREE.LinearFilter;
  texture.minFilter = wantsMipmaps ? THREE.LinearMipmapLinearFilter : texture.magFilter;
  texture.generateMipmaps = wantsMipmaps;
  texture.wrapS = texture.wrapT = repeats ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  return texture;
}

/** The solid of all an object's meshes, in its own axes but at its size in the world. @param {THREE.Object3D} object @param {"any" | "hull" | "wrap"} fit */
export function shapeOf(object, fit = "any") {
  /** @type {number[]} */
  const points = [];
  /** @type {number[]} */
  const triangles = [];
  object.updateWorldMatrix(true, true);
  const toOwn = new THREE.Matrix4()
    .makeScale(...object.getWorldScale(point).toArray())
    .multiply(object.matrixWorld.clone().invert());
  object.traverseVisible((part) => {
    if (!(part instanceof THREE.Mesh)) return;
    const { index, attributes } = /** @type {THREE.BufferGeometry} */ (part.geometry);
    const first = points.length / 3;
    matrix.multiplyMatrices(toOwn, part.matrixWorld);
    for (let i = 0; i < attributes.position.count; i++)
      points.push(...part.getVertexPosition(i, point).applyMatrix4(matrix));
    for (let i = 0; i < (index ?? attributes.position).count; i++) triangles.push(first + (index?.getX(i) ?? i));
  });
  if (triangles.length === 0) throw new RangeError("this object has no visible mesh to float");
  return new Shape("mesh", { points, triangles, fit });
}

/** Draws only depth, just before the water, which is then hidden inside an open boat. @param {Shape} shape */
function lidOf({ surface }) {
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(surface.points, 3));
  const lid = new THREE.Mesh(geometry.setIndex(new THREE.BufferAttribute(surface.triangles, 1)), LID_MATERIAL);
  return Object.assign(lid, { renderOrder: -2, raycast() {} });
}

/** It may be moved, but not turned or scaled. The water's places are then measured from it. */
export class WaterMesh extends THREE.Mesh {
  /** What the window for wakes follows: at first, the first thing that is floated. @type {THREE.Object3D | undefined} */
  follows;
  /** @type {Floating[]} */
  #floating = [];
  #textures;
  #camera = new THREE.Vector3();
  #sky = new THREE.Color();
  #sprites;
  #due = 0;
  #blend = 1;

  /** @param {Water} water @param {{ quads?: number, spray?: number } & Pick<DrawViewOptions, "absorption" | "scattering" | "bedColour">} options */
  constructor(water, { quads, spray, ...look } = {}) {
    const drawing = new Drawing(water, { quads, spray });
    drawing.setLook(look);
    const side = drawing.quads;
    /** @type {Record<string, THREE.IUniform>} */
    const uniforms = { tarn_parameters: { value: drawing.parameters } };
    super(
      instanced(new THREE.PlaneGeometry(side, side, side, side).rotateX(-Math.PI / 2).translate(side / 2, 0, side / 2)),
      waterMaterial(uniforms),
    );
    this.water = water;
    this.drawing = drawing;
    this.#textures = drawing.textures.map((source) => (uniforms[source.name] = { value: textureFor(source) }).value);
    uniforms.tarn_camera = { value: this.#camera };
    uniforms.tarn_sky = { value: this.#sky };
    this.#sprites = new THREE.Mesh(instanced(new THREE.PlaneGeometry(2, 2)), sprayMaterial(uniforms));
    this.add(this.#sprites);
    for (const mesh of [this, this.#sprites]) mesh.frustumCulled = false;
    // Rounding would give a vertex the wrong parity.
    const corners = this.geometry.attributes.position.array;
    corners.forEach((value, i) => (corners[i] = Math.round(value)));
    this.#sprites.raycast = () => {};
    this.receiveShadow = true;
    this.renderOrder = -1;
  }

  /**
   * Makes an object of the scene a body of the water's, from where it now is. Its bow is its +z.
   * @param {THREE.Object3D} object
   * @param {{ density?: number, shape?: Shape, fit?: "any" | "hull" | "wrap", ballast?: boolean }} options
   *   `density` is relative to water's. With `ballast`, it floats upright
   */
  float(object, { density = 0.3, fit = "any", shape, ballast = true, ...rest } = {}) {
    if (!(this.water instanceof WaterWithBodies))
      throw new RangeError("a Grid has no bodies; use a Pool, or a Floater");
    for (const key in rest) throw new RangeError(`there is no option ${key}; there are density, fit, shape, ballast`);
    shape ??= shapeOf(object, fit);
    const centreOfMass = ballast ? shape.ballast(density).centreOfMass : undefined;
    this.lift(object);
    const body = this.water.addBody(shape, {
      density,
      centreOfMass,
      position: this.worldToLocal(object.getWorldPosition(point)),
    });
    const floater = Object.assign(
      new Floater(shape, { mass: 1000 * density * shape.volume, centreOfMass }),
      body.state,
    );
    const [centre, lid] = [new THREE.Vector3().copy(shape.centre), fit === "hull" ? lidOf(shape) : undefined];
    this.#floating.push({
      object,
      body,
      floater,
      centre,
      before: new THREE.Vector3(),
      turned: new THREE.Quaternion(),
      lid,
    });
    if (lid) this.add(lid);
    this.teleport(object);
    this.follows ??= object;
    return body;
  }

  /** After you have moved or turned an object that floats, puts its body there, at rest. @param {THREE.Object3D} object */
  teleport(object) {
    for (const { body, centre, before, turned } of this.#afloat(object)) {
      object.getWorldQuaternion(turned);
      body.setPose(
        this.worldToLocal(before.copy(centre).applyQuaternion(turned).add(object.getWorldPosition(point))),
        turned,
      );
      body.setVelocity([0, 0, 0]);
    }
  }

  /** @param {THREE.Object3D} object */
  #afloat(object) {
    return this.#floating.filter((one) => one.object === object && one.body.exists);
  }

  /** Takes an object out of the water. Restoring an earlier snapshot floats it again. @param {THREE.Object3D} object */
  lift(object) {
    for (const { body } of this.#afloat(object)) body.remove();
    const forgotten = this.#floating.filter(({ body }) => !body.exists).slice(0, -MAX_REMEMBERED);
    for (const { lid } of forgotten) lid?.removeFromParent().geometry.dispose();
    this.#floating = this.#floating.filter((one) => !forgotten.includes(one));
    if (this.follows === object) this.follows = this.#floating.find(({ body }) => body.exists)?.object;
  }

  /**
   * Takes as many of the water's fixed steps as the time calls for, and moves what floats. Call it before each frame.
   * @param {number} seconds since the last call
   * @param {(seconds: number) => void} [beforeStep] for your own physics, and for the last step's `events`
   */
  advance(seconds, beforeStep) {
    const { water, drawing } = this;
    if (!(seconds >= 0)) throw new RangeError(`seconds is ${seconds}; it takes 0 or more`);
    for (this.#due = Math.min(this.#due + seconds / water.stepSeconds, MAX_STEPS); this.#due > 1e-6; this.#due--) {
      beforeStep?.(water.stepSeconds);
      for (const { body, before, turned, floater } of this.#floating) {
        if (!body.exists) continue;
        before.copy(body.state.position);
        const { x, y, z, w } = body.state.orientation;
        turned.set(x, y, z, w);
        drawing.sprayFrom(floater);
      }
      this.#moveWindow();
      water.step();
      drawing.stepSpray(this.#camera.x, this.#camera.z);
    }
    this.#blend = Math.min(1 + this.#due, 1);
    for (const one of this.#floating) this.#place(one);
  }

  /** How far the picture is through the last step, for drawing your own bodies in time with it. */
  get blend() {
    return this.#blend;
  }

  #moveWindow() {
    const { water, follows } = this;
    if (!follows || !(water instanceof Ocean || water instanceof World) || !water.windowSize) return;
    const { x, z } = follows.getWorldDirection(point).multiplyScalar(-0.25 * water.windowSize);
    this.worldToLocal(follows.getWorldPosition(point));
    water.follow(point.x + x, point.z + z);
  }

  /** @param {Floating} floating */
  #place({ object, body, centre, before, turned, lid }) {
    if (lid) lid.visible = body.exists && object.visible;
    if (!body.exists) return;
    const { position, orientation } = body.state;
    object.quaternion.slerpQuaternions(
      turned,
      quaternion.set(orientation.x, orientation.y, orientation.z, orientation.w),
      this.#blend,
    );
    this.localToWorld(
      object.position
        .lerpVectors(before, position, this.#blend)
        .sub(point.copy(centre).applyQuaternion(object.quaternion)),
    );
    lid?.position.lerpVectors(before, position, this.#blend);
    lid?.quaternion.copy(object.quaternion);
    object.parent?.worldToLocal(object.position);
    if (object.parent) object.quaternion.premultiply(object.parent.getWorldQuaternion(quaternion).invert());
  }

  /** Water that mirrors nothing looks like paint. @param {THREE.Scene["background"]} sky */
  #mirror(sky) {
    if (sky instanceof THREE.Color) this.#sky.copy(sky);
    else this.#sky.setScalar(0);
    const isPanorama = sky instanceof THREE.Texture && sky.mapping !== THREE.UVMapping;
    /** @type {THREE.MeshPhysicalMaterial} */ (this.material).envMap = isPanorama ? sky : null;
  }

  /** @param {THREE.WebGLRenderer} _renderer @param {THREE.Scene} scene @param {THREE.Camera} camera */
  onBeforeRender(_renderer, scene, camera) {
    const { drawing } = this;
    this.#mirror(scene.environment ? null : scene.background);
    this.worldToLocal(this.#camera.setFromMatrixPosition(camera.matrixWorld));
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.matrixWorld);
    const far = "far" in camera ? Number(camera.far) : Infinity;
    drawing.update(this.#camera, matrix.elements, THREE.MathUtils.clamp(1.5 * far, 1, 2e5), this.#blend);
    for (let i = 0; i < this.#textures.length; i++) {
      const { texels, changedLayers, layers } = drawing.textures[i];
      const texture = this.#textures[i];
      texture.image.data = texels;
      for (let layer = 0; layer < layers && texture.version > 0; layer++)
        if (changedLayers & (1 << layer)) texture.addLayerUpdate(layer);
      if (changedLayers) texture.needsUpdate = true;
    }
    /** @type {THREE.InstancedBufferGeometry} */ (this.geometry).instanceCount = drawing.tileCount;
    this.#sprites.geometry.instanceCount = drawing.spriteCount;
  }

  /** @param {THREE.Raycaster} raycaster @param {THREE.Intersection[]} intersections */
  raycast({ ray, near, far }, intersections) {
    const distance = this.water.castRay(this.worldToLocal(point.copy(ray.origin)), ray.direction, Math.min(far, 2000));
    if (distance !== undefined && distance >= near)
      intersections.push({ distance, point: ray.at(distance, new THREE.Vector3()), object: this });
  }

  /** Frees what it made, but not the water. */
  dispose() {
    const { geometry, material } = this.#sprites;
    for (const { lid } of this.#floating) lid?.geometry.dispose();
    for (const part of [
      this.geometry,
      /** @type {THREE.Material} */ (this.material),
      geometry,
      material,
      ...this.#textures,
      this.drawing,
    ])
      part.dispose();
  }
}
