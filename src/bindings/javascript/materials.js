/** @file three.js's own physical materials, with tarn_water.glsl spliced in, so that they take a scene's lights, shadows, environment and fog. */
import * as THREE from "three";
import { SHADER } from "./shader.js";

/** @typedef {Record<string, THREE.IUniform>} Uniforms */

const DECLARATIONS = `#include <common>\n${SHADER}\nvarying vec3 tarnPoint;\nvarying vec4 tarnRest;`;

/** @param {THREE.Material} material @param {Uniforms} uniforms @param {string} vertex makes `tarn` @param {Record<string, string>} fragment what follows some chunks */
function splice(material, uniforms, vertex, fragment) {
  material.customProgramCacheKey = () => vertex;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace("#include <common>", DECLARATIONS)
      .replace(
        "#include <begin_vertex>",
        `TarnVertex tarn = ${vertex};\nvec3 transformed = tarnPoint = tarn.position;\ntarnRest = tarn.rest;`,
      );
    shader.fragmentShader = Object.entries(fragment).reduce(
      (source, [chunk, code]) => source.replace(`#include <${chunk}>`, `$&\n${code}`),
      shader.fragmentShader.replace("#include <common>", DECLARATIONS),
    );
  };
}

/** @param {Uniforms} uniforms */
export function waterMaterial(uniforms) {
  const material = new THREE.MeshPhysicalMaterial({
    ior: 1.333,
    transparent: true,
    side: THREE.DoubleSide,
    forceSinglePass: true,
  });
  splice(material, uniforms, "tarn_vertex(position.xz, gl_InstanceID)", {
    color_fragment: `TarnSurface tarn = tarn_surface(tarnPoint, tarnRest, dFdx(tarnRest.xy), dFdy(tarnRest.xy), tarn_camera);
      if (tarn.opacity <= 0.0) discard;
      diffuseColor *= vec4(tarn.albedo, tarn.opacity);`,
    roughnessmap_fragment: "roughnessFactor = tarn.roughness;",
    normal_fragment_maps: "normal = nonPerturbedNormal = normalize(mat3(viewMatrix) * tarn.normal);",
    clipping_planes_pars_fragment: "uniform vec3 tarn_camera, tarn_sky;",
    lights_fragment_maps: "radiance += tarn_sky;",
    // That adds roughness where a normal changes between pixels, which the water's own has allowed for.
    lights_physical_fragment: "material.roughness = max(tarn.roughness, 0.0525);",
  });
  return material;
}

/** @param {Uniforms} uniforms */
export function sprayMaterial(uniforms) {
  const material = new THREE.MeshLambertMaterial({ color: 0xe8eef0, transparent: true, depthWrite: false });
  splice(
    material,
    uniforms,
    "tarn_sprite(position.xy, gl_InstanceID, transpose(viewMatrix)[0].xyz, transpose(viewMatrix)[1].xyz)",
    {
      color_fragment: "diffuseColor.a *= tarn_sprite_opacity(tarnRest);",
      normal_fragment_maps: "normal = viewMatrix[1].xyz;",
    },
  );
  return material;
}
