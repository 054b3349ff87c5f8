/** @file The yacht and the marks: bodies of cannon-es, on which Tarn's water acts. */
import * as CANNON from "cannon-es";
import * as THREE from "three";
import { Floater } from "tarn-water/sim";
import { shapeOf } from "tarn-water/three";

const [RUDDER, SAIL] = [0, 2];
const offset = new CANNON.Vec3();

export class Afloat {
  /** @param {THREE.Mesh} model @param {number} mass @param {number} ballast how far its centre of mass is lowered @param {ConstructorParameters<typeof Floater>[1]["rig"]} rig */
  constructor(model, mass, ballast, rig) {
    const shape = shapeOf(model);
    const { low, high } = shape.bounds;
    model.geometry.translate(-shape.centre.x, -shape.centre.y, -shape.centre.z);
    this.model = model;
    this.lever = new CANNON.Vec3(0, ballast, 0);
    this.body = new CANNON.Body({ mass, linearDamping: 0, angularDamping: 0 });
    this.body.addShape(new CANNON.Box(new CANNON.Vec3(high.x, (high.y - low.y) / 2, high.z)), this.lever);
    const { quaternion: orientation, velocity, angularVelocity: spin } = this.body;
    this.floater = Object.assign(new Floater(shape, { mass, centreOfMass: [0, -ballast, 0], rig }), {
      orientation,
      velocity,
      spin,
      position: new CANNON.Vec3(),
    });
  }

  /** @param {import("tarn-water/three").WaterMesh} sea */
  beforeStep(sea) {
    const { body, floater } = this;
    body.position.vadd(body.quaternion.vmult(this.lever, offset), floater.position);
    const { force, torque } = sea.water.forces(floater);
    body.force.set(force.x, force.y, force.z);
    body.torque.set(torque.x, torque.y, torque.z);
  }

  /** @param {number} blend */
  show(blend) {
    const { body, model } = this;
    const { x, y, z, w } = body.previousQuaternion.slerp(body.quaternion, blend, body.interpolatedQuaternion);
    model.quaternion.set(x, y, z, w);
    model.position
      .lerpVectors(body.previousPosition, body.position, blend)
      .add(body.interpolatedQuaternion.vmult(this.lever, offset));
  }
}

/** 9 by 2.6 metres, with its bow toward +z. */
function hullGeometry() {
  const geometry = new THREE.BoxGeometry(2, 2, 2, 4, 3, 12);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [across, up, along] = [position.getX(i), position.getY(i), position.getZ(i)];
    const beam =
      1.3 * (along > 0 ? 1 - 0.97 * along ** 2 : 1 - 0.45 * along ** 2) * (0.62 + 0.38 * Math.sin((up * Math.PI) / 2));
    position.setXYZ(
      i,
      across * beam,
      0.15 + up * 0.6 + (1 - up) * (0.2 * along ** 2 + 0.04 * across ** 2),
      along * (4.3 + 0.2 * up),
    );
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** @param {number} color */
const paint = (color) => new THREE.MeshStandardMaterial({ color, roughness: 0.5, side: THREE.DoubleSide });

export class Yacht extends Afloat {
  #boom = new THREE.Group();
  #helm = 0;

  constructor() {
    const sides = paint(0x1c4f8c);
    super(new THREE.Mesh(hullGeometry(), [sides, sides, paint(0xb89a6a), sides, sides, sides]), 2200, 1.1, {
      foils: [
        { centre: [0, -1.2, -3.3], span: [0, -1.4, 0], chord: [0, 0, -0.55] },
        { centre: [0, -1.4, 0.2], span: [0, -1.6, 0], chord: [0, 0, -1.3], hasEndPlate: true },
        { centre: [0, 4.8, 0.2], span: [0, 10, 0], chord: [0, 0, -3.6], hasEndPlate: true, isSail: true },
      ],
    });
    const cloth = new THREE.PlaneGeometry(1, 1, 6, 6).translate(0.5, 0.5, 0);
    const { position } = cloth.attributes;
    for (let i = 0; i < position.count; i++) {
      const [aft, up] = [position.getX(i), position.getY(i)];
      position.setXYZ(i, -1.6 * aft * (1 - aft) * (1 - up), 1.6 + 9.4 * up, -4.6 * aft * (1 - 0.9 * up ** 1.4));
    }
    cloth.computeVertexNormals();
    this.#boom.position.z = 1.6;
    this.#boom.add(
      new THREE.Mesh(cloth, paint(0xf4f0e6)),
      new THREE.Mesh(new THREE.CylinderGeometry(0.05, 0.08, 11).translate(0, 5.8, 0), paint(0x999999)),
    );
    this.model.add(
      this.#boom,
      new THREE.Mesh(
        new THREE.CapsuleGeometry(0.62, 1.8)
          .rotateX(Math.PI / 2)
          .scale(1, 0.6, 1)
          .translate(0, 0.55, 0),
        paint(0xeeeeee),
      ),
    );
  }

  get heading() {
    const { x, z } = this.body.quaternion.vmult(CANNON.Vec3.UNIT_Z, offset);
    return Math.atan2(x, z);
  }

  /** The crew holds the rate of turn that is asked for, and trims the sail. @param {number} helm from -1, port, to 1 @param {{ x: number, z: number }} wind */
  steer(helm, wind) {
    const { body, floater } = this;
    this.#helm += 0.08 * (helm - this.#helm);
    floater.foilAngles[RUDDER] = THREE.MathUtils.clamp(3 * (-0.45 * this.#helm - body.angularVelocity.y), -0.45, 0.45);
    const apparent = Math.atan2(body.velocity.x - wind.x, body.velocity.z - wind.z) - this.heading;
    floater.foilAngles[SAIL] = THREE.MathUtils.clamp(Math.acos(Math.cos(apparent)) - 0.24, 0.12, 1.4);
    // Head to wind, they scull her round.
    if (body.velocity.length() < 0.8) body.angularVelocity.y -= 0.03 * this.#helm;
    this.#boom.rotation.y += 0.1 * (floater.sailAngles[SAIL] - this.#boom.rotation.y);
    this.#boom.scale.x = Math.sign(this.#boom.rotation.y) || 1;
  }
}

export class Mark extends Afloat {
  #beacon = new THREE.Mesh(
    new THREE.ConeGeometry(0.8, 9).translate(0, 4.5, 0),
    new THREE.MeshBasicMaterial({ color: 0xff7a00 }),
  );

  /** @param {number} x @param {number} z */
  constructor(x, z) {
    super(new THREE.Mesh(new THREE.CylinderGeometry(0.9, 1.2, 1.6), paint(0xe8c020)), 2000, 1, undefined);
    this.mooring = new CANNON.Vec3(x, 0, z);
    this.body.position.set(x, -0.8, z);
    this.model.add(this.#beacon);
  }

  /** @param {boolean} isNext */
  light(isNext) {
    this.#beacon.visible = isNext;
  }

  /** @param {import("tarn-water/three").WaterMesh} sea */
  beforeStep(sea) {
    super.beforeStep(sea);
    this.body.force.x += 400 * (this.mooring.x - this.body.position.x);
    this.body.force.z += 400 * (this.mooring.z - this.body.position.z);
  }
}
