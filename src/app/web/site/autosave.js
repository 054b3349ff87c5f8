/** @file Keeps the visitor's work as it is made, and brings it back when its address is opened again.
 *
 * When something takes the place of the work on screen, such as a new photo or a fresh start, the next save begins a
 * new record. The old one stays, under Earlier work. */
import { queryOf } from "./link.js";
import { foldersIn } from "./file_store.js";
import { Store } from "./store.js";

/** @typedef {import("./types.js").Link} Link */
/** @typedef {import("./store.js").Work} Work */
/** @typedef {import("./running.js").Runtime} Runtime */

export class Autosave {
  /** @type {Runtime | undefined} */
  runtime;
  /** The id of the work to restore next, if its address is the one opened. @type {string | undefined} */
  requestedId;
  opening = Store.open().then(
    (store) => (this.#store = store),
    () => undefined,
  );

  /** @type {Store | undefined} */
  #store;
  #show;
  /** Empty until a link has been opened. */
  #address = "";
  /** The record of what is on screen, and whether this page made it. @type {Work | undefined} */
  #work;
  #isOwn = false;
  /** The number of files that have been stored of each of its folders. @type {Map<string, number>} */
  #storedFolders = new Map();
  /** Work that the browser refused to store, by address. It lasts as long as the page. @type {Map<string, Work>} */
  #unstored = new Map();
  #seen = { revision: 0, generation: 0 };

  /** @param {(link: Link) => void} show gets the address of what has come on screen */
  constructor(show) {
    this.#show = show;
    const flush = () => {
      this.save();
      this.#store?.noteUnfinished();
    };
    window.addEventListener("pagehide", flush);
    document.addEventListener("visibilitychange", flush);
    window.addEventListener("beforeunload", (event) => {
      flush();
      if (this.#unstored.size > 0) event.preventDefault();
    });
    this.opening.then((store) => store?.prune()).catch(() => {});
  }

  /** Text that names the files which only the engine has. */
  unstored() {
    return [...this.#unstored.values()].map(({ script }) => script).join();
  }

  /**
   * Stores files ahead of the work that uses them, since they take the longest.
   * @param {string} folder
   * @param {import("./file_store.js").StoredFile[]} files
   */
  async storeFolder(folder, files) {
    await this.#store?.putFolder(folder, files).catch(() => {}); // the work's own saving reports a failure
  }

  /**
   * Drops the keys that other sites add to links, and reports any that looks like a typo.
   * @param {Runtime} runtime
   * @param {Link} link
   */
  #withoutUnknownKeys({ engine, notify }, link) {
    return link.filter(([key]) => {
      if (engine.call("knows_key", key)) return true;
      const suggestion = engine.text("message");
      if (suggestion) notify(`The link's '${key.slice(0, 80)}' was left out; did you mean '${suggestion}'?`);
      return false;
    });
  }

  /** @param {Runtime} runtime @param {string} address */
  async #fetch({ engine }, address) {
    const store = await this.opening;
    const requested = this.requestedId ? await store?.work(this.requestedId) : undefined;
    this.requestedId = undefined;
    const work =
      requested?.address === address ? requested : (this.#unstored.get(address) ?? (await store?.workAt(address)));
    for (const folder of work?.folders ?? []) {
      if (engine.fileStore.namesIn(folder).length === 0) await engine.admit(folder, (await store?.files(folder)) ?? []);
    }
    return work;
  }

  /** Call before opening a link, and `restore` once the link that this gives has opened. @param {Runtime} runtime @param {Link} link */
  async prepare(runtime, link) {
    this.runtime = runtime;
    runtime.notify("", { clears: "texture" });
    const known = this.#withoutUnknownKeys(runtime, link);
    const work = await this.#fetch(runtime, queryOf(known)).catch((/** @type {Error} */ error) => this.#warn(error));
    this.save();
    return {
      link: known,
      restore: () => {
        this.#address = queryOf(known);
        this.#show(link);
        this.#work = work && this.#restore(runtime, work);
        this.#isOwn = false;
        this.#seen = this.#readCounters(runtime);
      },
    };
  }

  /** @param {Error} error @returns {undefined} */
  #warn({ message }) {
    this.runtime?.notify(
      `Your work here could not be brought back: ${message}. It is still under Open, Earlier work.`,
      {
        topic: "work",
      },
    );
  }

  /** @param {Runtime} runtime @param {Work} work */
  #restore(runtime, work) {
    const { engine, notify } = runtime;
    engine.write("/work", work.script);
    if (!engine.call("restore", "/work")) return this.#warn(engine.error());
    const act = async () => (await import("./toolbar.js")).startOver(runtime);
    notify("Your work is as you left it.", { action: { label: "Start afresh", act } });
    this.#storedFolders = new Map(work.folders.map((folder) => [folder, engine.fileStore.namesIn(folder).length]));
    if (!this.#unstored.has(work.address)) this.#store?.put(work, []).catch(() => {});
    return work;
  }

  /** @param {Runtime} runtime */
  #readCounters({ engine }) {
    return { revision: engine.call("revision"), generation: engine.call("generation") };
  }

  /** It costs little when nothing has changed. */
  save() {
    if (!this.runtime || !this.#address || this.runtime.signal.aborted) return;
    const { engine } = this.runtime;
    const [before, now] = [this.#seen, this.#readCounters(this.runtime)];
    /** @type {Link} */
    const plain = [["scene", engine.text("scene")]];
    const hasMoved = !engine.call("is_from_link") && this.#address !== queryOf(plain);
    if (!hasMoved && now.revision === before.revision && now.generation === before.generation) return;
    const script = engine.text("work");
    this.#seen = now;
    const left = this.#work;
    if (hasMoved || (now.generation !== before.generation && script !== left?.script)) this.#work = undefined;
    if (hasMoved) {
      this.#address = queryOf(plain);
      this.#show(plain);
    }
    if (script) return this.#write(engine.fileStore, script);
    if (!left) return;
    // Nothing of the visitor's is on screen. Work that was undone piece by piece needs no record.
    this.#unstored.delete(this.#address);
    this.#store?.detach(this.#address).catch(() => {});
    if (this.#work) this.#store?.remove(this.#work).catch(() => {});
    this.#work = this.requestedId = undefined;
    history.replaceState(null, "");
  }

  /** @param {import("./file_store.js").FileStore} fileStore @param {string} script */
  #write(fileStore, script) {
    const former = this.#work;
    if (!former) this.#storedFolders.clear();
    const folders = foldersIn(script);
    const changed = folders.filter((folder) => this.#storedFolders.get(folder) !== fileStore.namesIn(folder).length);
    if (script === former?.script && changed.length === 0) return;
    const id = former && this.#isOwn ? former.id : crypto.getRandomValues(new Uint32Array(3)).join("-");
    const work = (this.#work = { id, address: this.#address, script, folders, modified: Date.now() });
    this.#isOwn = true;
    if (id !== former?.id) history.replaceState({ work: id }, "");
    for (const folder of changed) this.#storedFolders.set(folder, fileStore.namesIn(folder).length);
    const store = this.#store;
    const storing =
      store?.put(
        work,
        changed.map((folder) => [folder, fileStore.filesIn(folder)]),
      ) ?? Promise.reject();
    storing.then(
      () => {
        this.#unstored.delete(work.address);
        if (former && former.id !== id) store?.remove(former).catch(() => {});
      },
      () => {
        this.#storedFolders.clear();
        const warning =
          "This browser's storage is full or switched off, so your work lasts only while this page is open. Save its settings to keep it.";
        if (this.#unstored.size === 0) this.runtime?.notify(warning, { topic: "storage" });
        this.#unstored.set(work.address, work);
      },
    );
  }

  async showEarlier() {
    this.save();
    await (await import("./earlier.js")).showEarlier(this, this.#work?.id);
  }
}
