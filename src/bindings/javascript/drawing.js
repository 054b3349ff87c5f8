/** @file What a renderer needs to draw a water and its spray. draw.h says what each part is. */
import { Flow, Grid, Pool } from "./kinds.js";
import { Owner, offsetOf, refusal, sizeOf } from "./native.js";
import { writeVector } from "./shapes.js";
import { Water } from "./water.js";

/** @import { DrawViewOptions } from "./api.js" */
/** @import { Floater, Vector3 } from "./shapes.js" */
/**
 * An array texture of RGBA. A view of the library's memory is lost when that grows, so take `texels` anew after each update.
 * @typedef {{ name: string, width: number, height: number, layers: number, isFloat: boolean, repeats: boolean, wantsMipmaps: boolean,
 *   changedLayers: number, texels: Float32Array | Uint16Array }} Texture
 */

/** In floats. @param {string} struct @param {string[]} fields */
const indices = (struct, ...fields) => fields.map((field) => offsetOf(struct, field) / 4);
const [EYE, VIEW_PROJECTION, REACH, BLEND] = indices("tarn_draw_view", "eye", "viewProjection", "reach", "blend");
const [PARAMETERS, TILE_COUNT, SPRITE_COUNT] = indices("tarn_draw_frame", "parameters", "tileCount", "spriteCount");
const [TEXELS, CHANGED] = indices("tarn_texture", "texels", "changedLayers");
const TEXTURE = sizeOf("tarn_texture") / 4;
const CHURN_REACH = 60;

export class Drawing extends Owner {
  tileCount = 0;
  spriteCount = 0;
  #view;
  #spray;
  #frame;

  /** @param {Water} water @param {{ quads?: number, spray?: number }} options `spray` is the most particles */
  constructor(water, { quads = 16, spray = 3000 } = {}) {
    if (!(water instanceof Water)) throw refusal("water", water, "an Ocean, a World, a Flow, a Pool or a Grid");
    const { native } = water;
    const isSheet = water instanceof Grid || water instanceof Pool || water instanceof Flow;
    const source = isSheet
      ? { sheet: water.view, columns: water.width, rows: water.height, spacing: water.cellSize }
      : { [water.kind]: water.handle.address };
    const particles = native.scoped(() =>
      native.create(
        "spray",
        native.struct(
          "tarn_spray_def",
          { budget: spray, stepSeconds: Math.min(water.stepSeconds, 0.1) },
          "tarn_spray_default_def",
        ),
      ),
    );
    try {
      super(
        native,
        native.scoped(() =>
          native.create(
            "drawing",
            native.struct(
              "tarn_drawing_def",
              { ...source, quads, spray: particles.address },
              "tarn_drawing_default_def",
            ),
          ),
        ),
      );
      this.handle.hold(particles);
    } finally {
      particles.release();
    }
    const view = native.own(sizeOf("tarn_draw_view") + 16);
    this.handle.hold(water.handle);
    this.handle.hold(view);
    view.release();
    native.c.tarn_draw_default_view(view.address);
    this.water = water;
    this.quads = quads;
    this.#view = view.address;
    this.#spray = particles.address;
    this.#frame = native.c.tarn_drawing_frame(this.handle.address) / 4;
    const frame = native.read("tarn_draw_frame", 4 * this.#frame);
    /** For the uniform `tarn_parameters`. */
    this.parameters = Float32Array.from(/** @type {number[]} */ (frame.parameters));
    /** @type {Texture[]} */
    this.textures = frame.textures.map((/** @type {Texture} */ texture) => ({ ...texture, texels: new Uint16Array() }));
  }

  /** @param {Pick<DrawViewOptions, "absorption" | "scattering" | "bedColour">} look */
  setLook(look) {
    const { native } = this;
    native.scoped(() => {
      const tried = native.borrow(sizeOf("tarn_draw_view"));
      native.bytes.copyWithin(tried, this.handle && this.#view, this.#view + sizeOf("tarn_draw_view"));
      native.write("tarn_draw_view", tried, look, "look");
      native.check("tarn_draw_view_check", tried);
      native.bytes.copyWithin(this.#view, tried, tried + sizeOf("tarn_draw_view"));
    });
  }

  /** @param {Vector3} eye @param {ArrayLike<number>} viewProjection in columns @param {number} reach @param {number} blend from the step before the last */
  update(eye, viewProjection, reach = 30000, blend = 1) {
    const { native } = this;
    const { floats, words } = native;
    const [drawing, view, frame] = [this.handle.address, this.#view / 4, this.#frame];
    writeVector(eye, floats, view + EYE);
    for (let i = 0; i < 16; i++) floats[view + VIEW_PROJECTION + i] = viewProjection[i];
    floats[view + REACH] = reach;
    floats[view + BLEND] = blend;
    if (native.c.tarn_drawing_update(drawing, this.#view)) native.check("tarn_draw_view_check", this.#view);
    for (let i = 0; i < this.parameters.length; i++) this.parameters[i] = floats[frame + PARAMETERS + i];
    this.tileCount = words[frame + TILE_COUNT];
    this.spriteCount = words[frame + SPRITE_COUNT];
    for (let i = 0; i < this.textures.length; i++) {
      const texture = this.textures[i];
      texture.changedLayers = words[frame + i * TEXTURE + CHANGED];
      if (texture.texels.buffer === floats.buffer) continue;
      const count = 4 * texture.width * texture.height * texture.layers;
      texture.texels = new (texture.isFloat ? Float32Array : Uint16Array)(
        floats.buffer,
        words[frame + i * TEXTURE + TEXELS],
        count,
      );
    }
  }

  /** Throws one step's spray from a floater. @param {Floater} floater */
  sprayFrom(floater) {
    this.native.c.tarn_spray_follow(
      this.handle && this.#spray,
      this.water.view,
      floater.written(),
      floater.addresses.wetness,
    );
  }

  /** Call it after each of the water's steps. Surf and whitecaps throw spray round a place. @param {number} x @param {number} z */
  stepSpray(x, z) {
    const { c, floats } = this.native;
    const [spray, places] = [this.handle && this.#spray, this.#view + sizeOf("tarn_draw_view")];
    c.tarn_water_wind(places, this.water.view);
    c.tarn_spray_set_wind(spray, places);
    floats[places / 4] = x;
    floats[places / 4 + 1] = z;
    floats[places / 4 + 2] = floats[places / 4 + 3] = CHURN_REACH;
    c.tarn_spray_churn(spray, this.water.view, places, places + 8, 0.5);
    c.tarn_spray_step(spray, this.water.view, 1);
  }
}
