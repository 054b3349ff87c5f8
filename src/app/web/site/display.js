/** @file The canvas: its context, its size, and the loop that draws on it. */
import { Governor } from "./governor.js";
import { Surface, provokeByFirstVertex } from "./surface.js";

/** As in web.h. */
const FAILED = 1;
const DRAWN = 2;
const IDLE = 4;
const PAUSED = 8;
const POSTPONED = 16;

const MAX_PIXELS = 3840 * 2160;
const CAPTURED_SIDE = 1920;
const POLL_MILLISECONDS = 15;

/**
 * @typedef {object} Listener
 * @property {() => void} beforeFrame
 * @property {(paused: boolean, shape: number) => void} afterFrame
 * @property {(waiting: boolean) => void} wait for shaders to compile
 * @property {(error: unknown) => void} fail
 * @property {(message: string) => void} notify
 */

export class Display {
  /** Whether a picture is cropped to fill the stage, or shown whole. */
  crops = true;
  /** The picture has text, which must stay legible however slow the frames are. */
  hasLettering = false;
  /** Nothing is drawn until there is something to show. */
  shown = false;
  /** Set while loop.js steps and draws the water, in place of the frame loop. */
  isSuspended = false;
  /** A script that steps a paused element expects the next frame to show that, however long it takes. */
  isScripted = false;

  #engine;
  #canvas;
  #surface;
  #listener;
  #governor = new Governor();
  #coarsePointer = matchMedia("(pointer: coarse)");
  #scene = "";
  #stageSize = { width: 0, height: 0 };
  #shape = 0;
  /** A video needs one size throughout. */
  #holdsSize = false;
  #inView = true;
  #lost = false;
  #paused = true;
  #postponed = false;
  #quality = Governor.best.quality;
  #request = 0;
  #last = { time: NaN, stepping: 0 };
  #signal;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {Promise<void> | undefined} */
  #fetchingShaders;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} stage which it fills
   * @param {Listener} listener
   * @param {AbortSignal} signal ends it all
   */
  constructor(engine, canvas, stage, listener, signal) {
    this.#engine = engine;
    this.#canvas = canvas;
    this.#surface = new Surface(canvas);
    this.#listener = listener;
    this.#signal = signal;
    this.#stageSize = { width: stage.clientWidth, height: stage.clientHeight };
    this.#watchPage(stage);
    this.#watchContext();
    this.#takeContext();
  }

  #takeContext() {
    provokeByFirstVertex(this.#surface.context);
    this.#engine.setContext(this.#surface.context);
  }

  /** @param {HTMLElement} stage */
  #watchPage(stage) {
    const signal = this.#signal;
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      this.#stageSize = { width: contentRect.width, height: contentRect.height };
      this.wake();
    });
    const scrolling = new IntersectionObserver((entries) => {
      this.#inView = entries[entries.length - 1].isIntersecting;
      this.#resetClock();
    });
    resizing.observe(stage);
    scrolling.observe(stage);
    document.addEventListener("visibilitychange", () => this.#resetClock(), { signal });
    window.addEventListener("resize", () => this.wake(), { signal }); // zooming changes devicePixelRatio
    signal.addEventListener("abort", () => {
      resizing.disconnect();
      scrolling.disconnect();
      cancelAnimationFrame(this.#request);
      this.#engine.setContext(null);
      this.#surface.release();
    });
  }

  /** The water is in the engine's memory, so a new context takes up where the old one stopped. */
  #watchContext() {
    const options = { signal: this.#signal };
    /** @param {Event} event */
    const lose = (event) => {
      event.preventDefault();
      this.#lost = true;
      this.#engine.setContext(null);
      this.#listener.notify("The browser has taken the graphics away for a moment. The water is safe.");
      this.#resetClock();
    };
    const restore = () => {
      this.#lost = false;
      this.#takeContext();
      this.#resetClock();
    };
    this.#surface.context.canvas.addEventListener("webglcontextlost", lose, options);
    this.#surface.context.canvas.addEventListener("webglcontextrestored", restore, options);
  }

  /** Discards the time spent hidden, so that the simulation doesn't try to catch up. */
  #resetClock() {
    this.#engine.call("frame", 0, 0, 0, true);
    this.#last.time = NaN;
    this.wake();
  }

  /** Call after anything that may have changed the picture. */
  wake() {
    if (this.#request || !this.shown || !this.#inView || this.#lost || document.hidden || this.#signal.aborted) return;
    this.#request = requestAnimationFrame((time) => {
      this.#request = 0;
      try {
        this.#tick(time);
      } catch (error) {
        this.#listener.fail(error);
      }
    });
  }

  /** @param {number} time */
  #tick(time) {
    if (!this.#inView || this.isSuspended) return;
    this.#listener.beforeFrame();
    const flags = this.#draw(time);
    const stepping = 1000 * this.#engine.call("stepping_seconds");
    const scene = this.#engine.text("scene");
    if (scene !== this.#scene) this.#governor = new Governor();
    else if (!this.#paused && !this.#postponed && this.#last.time) {
      this.#governor.note(time - this.#last.time - (stepping - this.#last.stepping));
    }
    this.#scene = scene;
    this.#last = { time: flags & (IDLE | POSTPONED) ? NaN : time, stepping };
    if (!(flags & IDLE)) this.wake();
  }

  /** Fits the canvas to the stage. Returns whether resizing had to be put off. */
  #fit() {
    const { scale, quality } = this.#paused ? Governor.best : this.#governor.setting;
    let { width, height } = this.#stageSize;
    const canvas = this.#canvas;
    const shape = this.#holdsSize ? canvas.width / canvas.height : this.crops && this.#shape;
    if (shape) {
      const fit = this.crops ? Math.max : Math.min;
      [width, height] = [fit(width, height * shape), fit(height, width / shape)];
    }
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#engine.call("limit_quality", quality);
    // Resizing wipes the canvas, so it waits for the shaders that will fill it again.
    const mayWait = this.#postponed || quality !== this.#quality;
    if (!this.#holdsSize && !mayWait) this.#resize(width, height, scale);
    this.#quality = quality;
    this.#engine.call("set_scale", canvas.width / Math.max(width, 1), this.#coarsePointer.matches ? 22 : 12);
    return mayWait;
  }

  /** @param {number} width @param {number} height @param {number} scale */
  #resize(width, height, scale) {
    const canvas = this.#canvas;
    const best = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    const density = Math.max(scale * best, this.hasLettering ? Math.min(best, 1) : 0);
    const [columns, rows] = [width, height].map((side) => Math.max(Math.round(side * density), 1));
    if (canvas.width === columns && canvas.height === rows) return;
    canvas.width = columns;
    canvas.height = rows;
  }

  /** @param {number} time */
  #draw(time) {
    const engine = this.#engine;
    const unsized = this.#fit();
    const flags = engine.call("frame", time / 1000, ...this.#surface.prepare(), !this.isScripted);
    if (flags & FAILED && !this.#surface.context.isContextLost()) throw engine.error();
    if (flags & DRAWN) this.#surface.present();
    this.#postponed = Boolean(flags & POSTPONED);
    this.#listener.wait(this.#postponed);
    if (!this.#postponed) this.isScripted = false;
    else if (!this.#fetchingShaders) this.#fetchingShaders = engine.loadShaders().catch(this.#listener.fail);
    const [paused, shape] = [Boolean(flags & PAUSED), engine.call("shape")];
    const hasChanged = paused !== this.#paused || shape !== this.#shape;
    if (unsized || (flags & (DRAWN | POSTPONED) && hasChanged)) this.#redraw();
    if (flags & FAILED) return IDLE;
    [this.#paused, this.#shape] = [paused, shape];
    this.#loading =
      engine.loadMissingArt()?.then(
        () => this.#redraw(),
        (/** @type {Error} */ error) => this.#listener.notify(error.message),
      ) ?? this.#loading;
    this.#listener.afterFrame(paused, shape);
    return flags;
  }

  /** Fixes the canvas's size for a capture, in which a photo has its own shape. @param {boolean} still */
  hold(still) {
    const { scale } = still ? Governor.best : this.#governor.setting;
    if (this.#shape) {
      const sides = [Math.min(this.#shape, 1), Math.min(1 / this.#shape, 1)];
      [this.#canvas.width, this.#canvas.height] = sides.map(
        (side) => 2 * Math.ceil((side * scale * CAPTURED_SIDE) / 2),
      );
    } else {
      this.#resize(this.#stageSize.width, this.#stageSize.height, scale);
    }
    this.#holdsSize = true;
    if (still) this.#engine.call("limit_quality", Governor.best.quality);
    this.#engine.call("hide_tools", true);
    this.capture();
  }

  /** Draws at once, so that the canvas can be read before the browser composites and clears it. */
  capture() {
    this.#engine.must("draw_capture", ...this.#surface.prepare());
    this.#surface.present();
    this.wake();
  }

  release() {
    this.#holdsSize = this.isSuspended = false;
    this.#engine.call("hide_tools", false);
    this.#resetClock();
    this.#redraw();
  }

  #redraw() {
    this.#engine.call("expose");
    this.wake();
  }

  /** Resolves once the picture has its shaders, its art and its shape. */
  async settle() {
    this.shown = true;
    while (!this.#signal.aborted) {
      const [shape, loading] = [this.#shape, this.#loading];
      this.#redraw();
      this.#draw(performance.now());
      const wasPostponed = this.#postponed;
      if (wasPostponed) await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      await this.#loading;
      if (!wasPostponed && loading === this.#loading && shape === this.#shape) return;
    }
  }
}
