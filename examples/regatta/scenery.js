/** @file The island, the sky and the light. */
import * as THREE from "three";

export const CELL_SIZE = 3;
const SIDE = 112;

/** @param {number} x @param {number} z */
function heightAt(x, z) {
  const angle = Math.atan2(x, z);
  const inland = 58 + 11 * Math.sin(2 * angle + 1) + 7 * Math.sin(3 * angle) - Math.hypot(x, z);
  if (inland < 0) return Math.max(0.05 * inland - 0.0011 * inland * inland, -14);
  const lumps = Math.sin(x / 9 + 2 * Math.sin(z / 14)) * Math.cos(z / 11);
  return 2 * (1 - Math.exp(-inland / 12)) + THREE.MathUtils.smoothstep(inland, 14, 55) * (17 + 4 * lumps);
}

export const land = { width: SIDE, height: SIDE, values: new Float32Array(SIDE * SIDE) };
const geometry = new THREE.PlaneGeometry((SIDE - 1) * CELL_SIZE, (SIDE - 1) * CELL_SIZE, SIDE - 1, SIDE - 1).rotateX(
  -Math.PI / 2,
);
const { position } = geometry.attributes;
for (let i = 0; i < position.count; i++)
  position.setY(i, (land.values[i] = heightAt(position.getX(i), position.getZ(i))));

export function island() {
  const [wet, sand, grass] = [0x9c8a68, 0xc4b08a, 0x4a6a2c].map((hex) => new THREE.Color(hex));
  const colours = Array.from(land.values, (height) =>
    wet
      .clone()
      .lerp(sand, THREE.MathUtils.smoothstep(height, 0.3, 0.8))
      .lerp(grass, THREE.MathUtils.smoothstep(height, 1.4, 2.2))
      .toArray(),
  );
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  geometry.computeVertexNormals();
  const ground = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true }));
  const roots = [...land.values.keys()].filter((i) => land.values[i] > 3 && (i * i * 31) % 97 < 13);
  const trees = new THREE.InstancedMesh(
    new THREE.ConeGeometry(2, 6, 7).translate(0, 2.5, 0),
    new THREE.MeshLambertMaterial({ color: 0x2c5226 }),
    roots.length,
  );
  roots.forEach((cell, i) => {
    const size = 0.7 + (cell % 7) / 10;
    trees.setMatrixAt(
      i,
      new THREE.Matrix4()
        .makeScale(size, size, size)
        .setPosition(new THREE.Vector3().fromBufferAttribute(position, cell)),
    );
  });
  return ground.add(trees);
}

/** @param {THREE.Scene} scene */
export function addDaylight(scene) {
  const [rows, columns] = [128, 256];
  const [zenith, horizon] = [new THREE.Color(0.1, 0.24, 0.6), new THREE.Color(0.62, 0.74, 0.9)];
  const texels = new Uint16Array(4 * rows * columns);
  for (let row = 0; row < rows; row++) {
    const elevation = Math.max((2 * row + 1) / rows - 1, 0);
    const colour = [...zenith.clone().lerp(horizon, Math.exp(-7 * elevation)), 1].map(THREE.DataUtils.toHalfFloat);
    for (let column = 0; column < columns; column++) texels.set(colour, 4 * (row * columns + column));
  }
  const sky = new THREE.DataTexture(
    texels,
    columns,
    rows,
    THREE.RGBAFormat,
    THREE.HalfFloatType,
    THREE.EquirectangularReflectionMapping,
  );
  sky.magFilter = sky.minFilter = THREE.LinearFilter;
  sky.needsUpdate = true;
  scene.background = scene.environment = sky;
  scene.fog = new THREE.FogExp2(horizon, 1 / 7000);
  const sun = new THREE.DirectionalLight(0xfff2e0, 4.5);
  sun.position.set(0.3, 0.55, 0.8);
  scene.add(sun);
}
