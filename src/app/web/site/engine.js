/** @file One instance of the C viewer. web.h says what its functions do. */
import createCore from "./tarn-core.js";
import { LaterCode } from "./later.js";
import { decodePhoto } from "./photo.js";
import { FILES, MODEL, FileStore, withoutFolders } from "./file_store.js";

/** @typedef {import("./tarn-codecs.js").Codecs} Codecs */

/** Each URL is a literal, so that bundlers find it. @type {Record<string, URL>} */
const ART = {
  "water.png": new URL("./art/water.jpg", import.meta.url),
  "pond.jpg": new URL("./art/pond.jpg", import.meta.url),
  "lake.jpg": new URL("./art/lake.jpg", import.meta.url),
  "plants.png": new URL("./art/plants.png", import.meta.url),
};

const RELAY = "/relay";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Before version 8, Vite's development server moves a package's scripts away from its other files. @param {URL} url */
export function located(url) {
  return url.href.replace("/node_modules/.vite/deps/", "/node_modules/tarn-water/");
}

/** @param {URL} url */
async function download(url) {
  const response = await fetch(located(url));
  if (!response.ok) throw new Error(`${url.pathname} could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Hosts often give .wasm the wrong type, which streaming would refuse. */
async function compile() {
  const bytes = await download(new URL("./tarn-core.wasm", import.meta.url));
  if (!WebAssembly.validate(bytes)) {
    throw new Error("This browser is too old for Tarn, which needs WebAssembly with SIMD.");
  }
  return WebAssembly.compile(bytes);
}

/** Rewrites the engine's desktop-oriented messages for the page's users. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/(is drawn without a texture): cannot (?:open|read) (.*?): No such file.*/, "$1, $2. Open that too."],
  [/ sails with hull_up=.*/, "$&. If it goes backwards or lies wrongly, turn it under Settings, Vehicles."],
  [/cannot (?:open|read) ([^:]*): No such file or directory$/, "it needs $1. Open that too, and it will go on"],
  [/; choose from: ([^,]+, ){12}.*/, ""],
];

/** @param {string} message */
function forVisitors(message) {
  return REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), withoutFolders(message));
}

/** Returns the copy's address, or 0. @param {Codecs | import("./tarn-core.js").Core} module @param {Uint8Array} bytes */
function copyInto(module, bytes) {
  const address = module._malloc(bytes.length);
  if (address) module.HEAPU8.set(bytes, address);
  return address;
}

export class Engine {
  fileStore;
  laterCode;
  #core;
  #context = 0;
  /** @type {import("./tarn-models.js").Reader | undefined} */
  #reader;
  /** @type {Codecs | undefined} */
  #codecs;
  /** @type {Map<string, Promise<void>>} */
  #art = new Map();

  /** @param {import("./tarn-core.js").Core} core @param {LaterCode} laterCode */
  constructor(core, laterCode) {
    this.laterCode = laterCode;
    this.#core = core;
    for (const folder of [RELAY, "/art"]) core.FS.mkdir(folder);
    this.fileStore = new FileStore(core.FS);
    core.findFile = (path, use) => this.fileStore.find(path, use);
    core.runCodec = (job, detail, address, size) => {
      const codecs = this.#codecs;
      const request = codecs && copyInto(codecs, core.HEAPU8.subarray(address, address + size));
      if (!request) return 0;
      const reply = codecs._codecs_run(job, detail, request, size);
      const copy = reply && copyInto(core, codecs.HEAPU8.subarray(reply, reply + codecs.HEAPU32[reply / 4]));
      for (const used of [request, reply]) codecs._free(used);
      return copy;
    };
    core.readModel = (path, withNormals) => {
      try {
        this.#reader?.ccall("mesh_relay", null, ["string", "number"], [path, withNormals]);
        return this.#reader !== undefined;
      } catch {
        // The reader ran out of memory. The next model gets a new instance.
        this.#reader = undefined;
        return true;
      }
    };
  }

  /** @param {(message: string) => void} notify gets what the desktop would print */
  static async create(notify) {
    compiled ??= compile();
    const module = await compiled.catch((/** @type {unknown} */ error) => {
      compiled = undefined;
      throw error;
    });
    const later = new URL("./tarn-scenes.wasm", import.meta.url);
    const laterCode = new LaterCode(located(later), () => download(later));
    /** @type {import("./tarn-core.js").Core} */
    const core = await new Promise((resolve, reject) => {
      createCore({
        instantiateWasm(imports, done) {
          laterCode.instantiate(module, imports).then(done, reject);
          return {};
        },
        printErr: (line) => notify(forVisitors(line.replace(/^tarn: /, ""))),
      }).then(resolve, reject);
    });
    return new Engine(core, laterCode);
  }

  /** @param {string} name @param {(number | boolean | string)[]} values */
  call(name, ...values) {
    const core = this.#core;
    /** @type {number[]} */
    const borrowed = [];
    try {
      const numbers = values.map((value) => {
        if (typeof value !== "string") return Number(value);
        const address = copyInto(core, new TextEncoder().encode(`${value}\0`));
        if (!address) throw new Error("out of memory");
        borrowed.push(address);
        return address;
      });
      return core[`_web_${name}`](...numbers);
    } finally {
      for (const address of borrowed) core._free(address);
    }
  }

  /** For a function that returns text, or null. @param {string} name @param {(number | string)[]} values */
  text(name, ...values) {
    return this.#core.UTF8ToString(this.call(name, ...values));
  }

  /** The last failure. */
  error() {
    return new Error(forVisitors(this.text("message")));
  }

  /** For a function that can fail. @param {string} name @param {(number | boolean | string)[]} values */
  must(name, ...values) {
    if (!this.call(name, ...values)) throw this.error();
  }

  /** @param {string} path @param {Uint8Array | string} data which is the engine's from now on */
  write(path, data) {
    this.remove(path);
    this.#core.FS.writeFile(path, data, { canOwn: true });
  }

  /** Reads a file, and removes it. @param {string} path */
  take(path) {
    const bytes = this.#core.FS.readFile(path);
    this.remove(path);
    return bytes;
  }

  /** @param {string} path */
  remove(path) {
    const { FS } = this.#core;
    if (FS.analyzePath(path, true).exists) FS.unlink(path);
  }

  /**
   * Stores files, and fetches what is needed to read them.
   * @param {string} folder
   * @param {import("./file_store.js").StoredFile[]} files
   * @param {boolean} arePhotos they will only be looked at
   */
  async admit(folder, files, arePhotos = false) {
    if (files.some(({ name }) => MODEL.test(name))) await this.prepareForModels();
    if (!(await this.fileStore.put(folder, files)) || !arePhotos) await this.prepareForImages();
  }

  /** @param {WebGL2RenderingContext | null} context null as soon as it is lost */
  setContext(context) {
    const { GL } = this.#core;
    if (this.#context) {
      this.call("set_context", false);
      GL.deleteContext(this.#context);
    }
    this.#context = context ? GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: true }) : 0;
    if (!context) return;
    GL.makeContextCurrent(this.#context);
    this.must("set_context", true);
  }

  /** Starts to load the art that the last frame lacked, if nothing has yet. */
  loadMissingArt() {
    const name = this.text("missing_art");
    if (!name || this.#art.has(name)) return undefined;
    // A canvas would lose the colour of what is transparent.
    const art = ART[name].pathname.endsWith(".png")
      ? Promise.all([download(ART[name]), this.prepareForImages()]).then(([bytes]) => bytes)
      : decodePhoto(located(ART[name]));
    const loading = art.then((bytes) => this.write(`/art/${name}`, bytes));
    this.#art.set(name, loading);
    return loading;
  }

  async loadShaders() {
    const address = copyInto(this.#core, await download(new URL("./art/shaders.bin", import.meta.url)));
    if (!address) throw new Error("out of memory");
    this.call("supply_shaders", address);
  }

  /** Fetches what reads and writes PNG and JPEG, which must be there before a command needs it. */
  async prepareForImages() {
    if (this.#codecs) return;
    const [{ default: createCodecs }, wasmBinary] = await Promise.all([
      import("./tarn-codecs.js"),
      download(new URL("./tarn-codecs.wasm", import.meta.url)),
    ]);
    this.#codecs = await createCodecs({ wasmBinary });
  }

  /** Fetches what reads models, which must be there before a command names one. */
  async prepareForModels() {
    if (this.#reader) return;
    const [{ default: createReader }, wasmBinary] = await Promise.all([
      import("./tarn-models.js"),
      download(new URL("./tarn-models.wasm", import.meta.url)),
    ]);
    const reader = await createReader({ wasmBinary, printErr() {} });
    for (const folder of [FILES, RELAY]) {
      reader.FS.mkdir(folder);
      reader.FS.mount(reader.PROXYFS, { root: folder, fs: this.#core.FS }, folder);
    }
    this.#reader = reader;
  }

  /** @returns {import("./state.js").State} */
  state() {
    return JSON.parse(this.text("state"));
  }
}
