/** @file The element `<tarn-water>`. types.d.ts says what it offers. */

/** @typedef {import("./types.js").Link} Link */
/** @typedef {import("./running.js").Runtime} Runtime */

/** As in web.h. */
const OPENED = 1;
const HEAVY = 2;

const NPY_HEADER = 128;
const STILL_STEPS = 120;

/** An `auto` width would follow a given height, by the shape. @param {number} shape */
const styleFor = (shape) => `
  :host { display: block; position: relative; aspect-ratio: ${shape}; contain: content;
    width: -moz-available; width: -webkit-fill-available; width: stretch; }
  :host([hidden]) { display: none; }
  .stage { position: absolute; z-index: -1; inset: 0; overflow: hidden; }
  canvas { position: absolute; left: 50%; top: 50%; translate: -50% -50%; outline: none;
    user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
  .poster { position: absolute; width: 100%; height: 100%; object-fit: cover; pointer-events: none; }
  .wait { position: absolute; left: 50%; top: 50%; translate: -50% -50%; margin: 0; padding: 8px 16px; border-radius: 99px;
    background: #0b1420cc; color: #e9f1f7; font: 14px/1.35 system-ui, sans-serif; white-space: nowrap; pointer-events: none;
    animation: late 0.6s step-end; }
  @keyframes late { from { opacity: 0; } }
  .trouble { position: absolute; inset: 0; display: grid; place-content: center; margin: 0; padding: 8%;
    background: #0b1420; color: #e9f1f7; font: 1rem/1.5 system-ui, sans-serif; text-align: center; overflow-wrap: anywhere; }`;

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} className */
const make = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

/** @param {Link} link */
function asLines(link) {
  if (link.flat().some((text) => /\p{Cc}/u.test(text))) throw new Error("a link can't hold control characters");
  return link.map((pair) => pair.join("\t")).join("\n");
}

/** @param {unknown} error */
function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  if (/fetch|import|network|load failed/i.test(message) && error instanceof TypeError) {
    return "Tarn could not be downloaded. Check the connection, and load the page again.";
  }
  if (!/memory|allocation/i.test(message)) return message;
  return `Tarn has run out of memory. Close other tabs, or choose a smaller grid or picture. (${message})`;
}

/** A server that renders pages may import this too. */
const Base = globalThis.HTMLElement ?? Object;

/** @import { TarnWater } from "./types.js" */
/** @implements {TarnWater} */
export class TarnWaterElement extends Base {
  static observedAttributes = ["scene", "preset", "src", "paused", "controls"];

  #root = this.attachShadow({ mode: "open" });
  /** A page's policy may forbid a <style>, and Safari before 16.4 has nothing else. */
  #sheet = "adoptedStyleSheets" in Document.prototype ? new CSSStyleSheet() : document.createElement("style");
  #stage = make("div", "stage");
  #poster = Object.assign(make("img", "poster"), { alt: "" });
  #wait = make("p", "wait", "Preparing the graphics…");
  #autosave;
  #shape = 0;
  /** @type {AbortController | undefined} */
  #lifetime;
  /** @type {AbortController | undefined} */
  #controls;
  /** @type {Promise<Runtime> | undefined} */
  #starting;
  /** @type {Runtime | undefined} */
  #runtime;
  /** @type {Promise<void> | undefined} */
  #addingControls;
  #firstLink;
  /** Whether it holds still because the user prefers reduced motion, until they touch it. */
  #reducedMotion = false;
  /** @type {(loading: Promise<void>) => void} */
  #settleReady = () => {};
  #awaitsLoad = false;
  #ready = this.#newReady();

  /**
   * @param {Link} [link] to start from, in place of the attributes
   * @param {import("./autosave.js").Autosave} [autosave]
   */
  constructor(link, autosave) {
    super();
    this.#firstLink = link;
    this.#autosave = autosave;
    if (this.#sheet instanceof CSSStyleSheet) this.#root.adoptedStyleSheets = [this.#sheet];
    this.#wait.setAttribute("role", "status");
    this.#poster.onload = () => this.#setAspectRatio(this.#poster.naturalWidth / this.#poster.naturalHeight);
    this.#setAspectRatio(16 / 9);
    this.#stop();
  }

  /** @param {number} shape */
  #setAspectRatio(shape) {
    if (!shape || shape === this.#shape) return;
    this.#shape = shape;
    if (this.#sheet instanceof CSSStyleSheet) this.#sheet.replaceSync(styleFor(shape));
    else this.#sheet.textContent = styleFor(shape);
  }

  get ready() {
    return this.#ready;
  }

  get scene() {
    return this.getAttribute("scene") ?? "";
  }
  set scene(name) {
    this.setAttribute("scene", name);
  }
  get preset() {
    return this.getAttribute("preset") ?? "";
  }
  set preset(name) {
    this.setAttribute("preset", name);
  }
  get src() {
    return this.getAttribute("src") ?? "";
  }
  set src(address) {
    this.setAttribute("src", address);
  }
  get paused() {
    return this.hasAttribute("paused");
  }
  set paused(paused) {
    this.toggleAttribute("paused", Boolean(paused));
  }
  get controls() {
    return this.hasAttribute("controls");
  }
  set controls(shown) {
    this.toggleAttribute("controls", Boolean(shown));
  }

  connectedCallback() {
    if (this.#lifetime) return;
    this.#stop();
    this.#lifetime = new AbortController();
    this.#starting = this.#start(this.#lifetime.signal);
    this.#reload();
  }

  /** An element that is only being moved is reconnected before the microtask runs. */
  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (!this.#lifetime || before === now) return;
    if (name === "paused") {
      this.#reducedMotion = false;
      this.#runtime?.engine.call("pause", this.paused);
      this.#runtime?.display.wake();
    } else if (name === "controls") {
      void this.#showControls();
    } else {
      this.#reload();
    }
  }

  /** @returns {Promise<void>} */
  #newReady() {
    /** @type {Promise<void>} */
    const ready = new Promise((resolve) => (this.#settleReady = resolve));
    ready.catch(() => {}); // the element shows the message itself
    this.#awaitsLoad = true;
    return ready;
  }

  /** Attributes that change together are loaded together. */
  #reload() {
    if (!this.#awaitsLoad) this.#ready = this.#newReady();
    if (!this.#runtime) this.#showPoster();
    void this.#starting
      ?.catch(() => {})
      .then(() => {
        if (!this.#awaitsLoad || !this.#starting) return;
        this.#awaitsLoad = false;
        this.#settleReady(this.#load(this.#starting));
      });
  }

  /** The `src` picture stands in until the water is drawn, or permanently if that fails. */
  #showPoster() {
    if (!this.src || (this.scene || (this.preset ? "" : "picture")) !== "picture") return this.#poster.remove();
    this.#poster.src = this.src;
    this.#stage.append(this.#poster);
  }

  /** @param {AbortSignal} signal @returns {Promise<Runtime>} */
  async #start(signal) {
    const { start } = await import("./running.js");
    const runtime = await start(
      { element: this, autosave: this.#autosave, root: this.#root, stage: this.#stage, signal },
      {
        afterFrame: (paused, shape) => this.#follow(paused, shape),
        wait: (waiting) => {
          if (!waiting || !this.controls) this.#wait.remove();
          else if (!this.#wait.parentNode) this.#stage.append(this.#wait);
        },
        fail: (error) => this.#fail(error),
      },
    );
    runtime.canvas.addEventListener("pointerdown", () => this.#reducedMotion && (this.paused = false), { signal });
    return runtime;
  }

  /** @param {Promise<Runtime>} starting */
  async #load(starting) {
    const runtime = await starting.catch((/** @type {unknown} */ error) => {
      if (starting === this.#starting) this.#fail(error);
      throw error;
    });
    const { src } = this;
    const scene = this.scene || (src && !this.preset ? "picture" : "");
    const link =
      this.#firstLink ??
      /** @type {Link} */ (Object.entries({ scene, preset: this.preset }).filter(([, value]) => value));
    this.#firstLink = undefined;
    const ready = this.#ready;
    try {
      const photo = src && (await (await import("./running.js")).fetchPhoto(runtime.engine, src));
      runtime.signal.throwIfAborted();
      if (ready !== this.#ready) return await this.#ready;
      this.#root.querySelector(".trouble")?.remove();
      this.#runtime = runtime;
      void this.#showControls();
      await this.#open(link, false, photo);
      this.#poster.remove();
    } catch (error) {
      if (runtime.signal.aborted) throw error;
      // With controls there is still the default water to play with.
      this.#runtime = runtime;
      runtime.engine.call("pause", this.paused);
      runtime.display.shown = this.controls;
      if (this.controls) this.#poster.remove();
      else this.#showError(error);
      throw error;
    } finally {
      runtime.display.wake();
      await this.#showControls();
    }
  }

  /** @param {Link} link @param {boolean} force @param {string} photo */
  async #open(link, force, photo) {
    const { engine, display } = this.#running;
    const kept = this.#autosave && (await this.#autosave.prepare(this.#running, link));
    if ((kept?.link ?? link).some((pair) => !/^scene,(mesh|picture)$/.test(String(pair))))
      await engine.laterCode.join();
    const verdict = engine.call("open", asLines(kept?.link ?? link), force);
    if (verdict !== OPENED) throw Object.assign(engine.error(), verdict === HEAVY && { name: "HeavyLink" });
    kept?.restore();
    if (photo) {
      const param = engine.text("scene") === "picture" ? "image" : "texture";
      this.run(`set ${param} "${photo.replaceAll('"', '""')}"`);
    }
    if (this.#reducedMotion || (!this.paused && matchMedia("(prefers-reduced-motion: reduce)").matches)) {
      this.paused = true;
      this.#reducedMotion = true;
      this.step(STILL_STEPS);
    }
    engine.call("pause", this.paused);
    await display.settle();
    engine.laterCode.join().catch(() => {}); // whatever needs it will try again
  }

  /** @param {boolean} paused @param {number} shape */
  #follow(paused, shape) {
    if (!this.#runtime) return;
    this.paused = paused;
    this.#runtime.inputOptions.hoverPresses = shape > 0 && !this.controls && !paused;
    this.#setAspectRatio(shape);
  }

  async #showControls() {
    const runtime = this.#runtime;
    if (!runtime || this.controls === Boolean(this.#controls)) return this.#addingControls;
    this.#controls?.abort();
    const life = (this.#controls = this.controls ? new AbortController() : undefined);
    this.#addingControls =
      life &&
      import("./controls.js")
        .then(({ addControls }) => (life.signal.aborted ? undefined : addControls({ ...runtime, signal: life.signal })))
        .catch((/** @type {unknown} */ error) => this.#fail(error));
    return this.#addingControls;
  }

  /**
   * Logs the error, and shows it unless the element is a banner that has a poster or other content to show.
   * @param {unknown} error
   */
  #showError(error) {
    const note = make("p", "trouble", explain(error));
    note.setAttribute("role", "alert");
    const show = () => {
      this.#root.querySelector(".trouble")?.remove();
      this.#stage.append(note);
    };
    console.error(`<tarn-water>: ${note.textContent}`);
    this.#showPoster();
    if (this.controls) show();
    else if (this.#poster.parentNode) this.#poster.decode().catch(show);
    else if (this.childElementCount === 0 && getComputedStyle(this).backgroundImage === "none") show();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#stop();
    this.#showError(error);
  }

  /** Nothing else holds the engine, so its memory goes too. */
  #stop() {
    this.#controls?.abort();
    this.#lifetime?.abort();
    this.#lifetime = this.#controls = this.#starting = this.#runtime = undefined;
    this.#stage.replaceChildren();
    this.#root.replaceChildren(this.#stage, document.createElement("slot"));
    if (this.#sheet instanceof Element) this.#root.append(this.#sheet);
  }

  get #running() {
    if (!this.#runtime) throw new Error("this <tarn-water> is not running: put it in the page, and await its `ready`");
    this.#runtime.display.wake();
    return this.#runtime;
  }

  /** @param {string} text */
  run(text) {
    const { engine, display } = this.#running;
    display.isScripted = this.paused && !this.controls;
    engine.write("script", String(text));
    engine.must("run", "script");
  }

  step(count = 1) {
    if (!Number.isInteger(count) || count < 0 || count >= 2 ** 31) throw new Error(`${count} is not a number of steps`);
    this.#running.display.isScripted = this.paused && !this.controls && !this.#reducedMotion;
    this.#running.engine.must("step", count);
  }

  heights() {
    const { engine } = this.#running;
    engine.must("save_heights");
    const npy = engine.take("/saved");
    const [, rows, columns] = /\((\d+), (\d+)\)/.exec(new TextDecoder().decode(npy.subarray(0, NPY_HEADER))) ?? [];
    const shape = /** @type {[number, number]} */ ([Number(rows), Number(columns)]);
    const heights = new Float32Array(npy.slice(NPY_HEADER).buffer);
    return /** @type {ReturnType<TarnWater["heights"]>} */ (Object.defineProperty(heights, "shape", { value: shape }));
  }

  /** @returns {import("./types.js").Report} */
  report() {
    return JSON.parse(this.#running.engine.text("report"));
  }

  /** @param {Link} link */
  open(link, force = false) {
    return this.#open(link, force, "");
  }

  link() {
    const { engine } = this.#running;
    const text = engine.text("link");
    if (!text) throw engine.error();
    const pairs = /** @type {Link} */ (
      text
        .trimEnd()
        .split("\n")
        .map((line) => line.split("\t"))
    );
    return {
      link: pairs.filter(([key]) => key !== "omitted"),
      omitted: pairs.filter(([key]) => key === "omitted").map(([, name]) => name),
    };
  }
}

if (globalThis.customElements && !customElements.get("tarn-water"))
  customElements.define("tarn-water", TarnWaterElement);
