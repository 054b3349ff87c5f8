/** @file Keeps the visitor's work as it is made, and brings it back when its address is opened again.
 *
 * When something takes the place of the work on screen, such as a new photo or a fresh start, the next save begins a
 * new record. The old one stays, under Earlier work. */
import { addressOf } from "./link.js";
import { foldersIn } from "./shelf.js";
import { Store } from "./store.js";

/** @typedef {import("./types.js").Link} Link */
/** @typedef {import("./store.js").Work} Work */
/** @typedef {import("./running.js").Parts} Parts */

export class Keeper {
  /** @type {Parts | undefined} */
  parts;
  /** The id of the work to restore next, if its address is the one opened. @type {string | undefined} */
  wanted;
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
  #seen = { revision: 0, replacements: 0 };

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
    this.opening.then((store) => store?.tidy()).catch(() => {});
  }

  /** Text that names the files which only the engine has. */
  unstored() {
    return [...this.#unstored.values()].map(({ script }) => script).join();
  }

  /**
   * Stores files ahead of the work that uses them, since they take the longest.
   * @param {string} folder
   * @param {import("./shelf.js").StoredFile[]} files
   */
  async storeFolder(folder, files) {
    await this.#store?.putFolder(folder, files).catch(() => {}); // the work's own saving reports a failure
  }

  /**
   * Drops the keys that other sites add to links, and reports any that looks like a typo.
   * @param {Parts} parts
   * @param {Link} link
   */
  #withoutUnknownKeys({ engine, notify }, link) {
    return link.filter(([key]) => {
      if (engine.call("knows_key", key)) return true;
      const meant = engine.text("message");
      if (meant) notify(`The link's '${key.slice(0, 80)}' was left out; did you mean '${meant}'?`);
      return false;
    });
  }

  /** @param {Parts} parts @param {string} address */
  async #fetch({ engine }, address) {
    const store = await this.opening;
    const wanted = this.wanted ? await store?.work(this.wanted) : undefined;
    this.wanted = undefined;
    const work = wanted?.address === address ? wanted : (this.#unstored.get(address) ?? (await store?.workAt(address)));
    for (const folder of work?.folders ?? []) {
      if (engine.shelf.namesIn(folder).length === 0) await engine.admit(folder, (await store?.files(folder)) ?? []);
    }
    return work;
  }

  /** Call before opening a link, and `restore` once the link that this gives has opened. @param {Parts} parts @param {Link} link */
  async prepare(parts, link) {
    this.parts = parts;
    parts.notify("", { clears: "texture" });
    const known = this.#withoutUnknownKeys(parts, link);
    const work = await this.#fetch(parts, addressOf(known)).catch((/** @type {Error} */ error) => this.#warn(error));
    this.save();
    return {
      link: known,
      restore: () => {
        this.#address = addressOf(known);
        this.#show(link);
        this.#work = work && this.#restore(parts, work);
        this.#isOwn = false;
        this.#seen = this.#readCounters(parts);
      },
    };
  }

  /** @param {Error} error @returns {undefined} */
  #warn({ message }) {
    this.parts?.notify(`Your work here could not be brought back: ${message}. It is still under Open, Earlier work.`, {
      topic: "work",
    });
  }

  /** @param {Parts} parts @param {Work} work */
  #restore(parts, work) {
    const { engine, notify } = parts;
    engine.write("/work", work.script);
    if (!engine.call("restore", "/work")) return this.#warn(engine.error());
    const act = async () => (await import("./toolbar.js")).startAfresh(parts);
    notify("Your work is as you left it.", { action: { label: "Start afresh", act } });
    this.#storedFolders = new Map(work.folders.map((folder) => [folder, engine.shelf.namesIn(folder).length]));
    if (!this.#unstored.has(work.address)) this.#store?.put(work, []).catch(() => {});
    return work;
  }

  /** @param {Parts} parts */
  #readCounters({ engine }) {
    return { revision: engine.call("revision"), replacements: engine.call("replacements") };
  }

  /** It costs little when nothing has changed. */
  save() {
    if (!this.parts || !this.#address || this.parts.signal.aborted) return;
    const { engine } = this.parts;
    const [before, now] = [this.#seen, this.#readCounters(this.parts)];
    /** @type {Link} */
    const plain = [["scene", engine.text("scene")]];
    const hasMoved = !engine.call("is_from_link") && this.#address !== addressOf(plain);
    if (!hasMoved && now.revision === before.revision && now.replacements === before.replacements) return;
    const script = engine.text("work");
    this.#seen = now;
    const left = this.#work;
    if (hasMoved || (now.replacements !== before.replacements && script !== left?.script)) this.#work = undefined;
    if (hasMoved) {
      this.#address = addressOf(plain);
      this.#show(plain);
    }
    if (script) return this.#write(engine.shelf, script);
    if (!left) return;
    // Nothing of the visitor's is on screen. Work that was undone piece by piece needs no record.
    this.#unstored.delete(this.#address);
    this.#store?.detach(this.#address).catch(() => {});
    if (this.#work) this.#store?.remove(this.#work).catch(() => {});
    this.#work = this.wanted = undefined;
    history.replaceState(null, "");
  }

  /** @param {import("./shelf.js").Shelf} shelf @param {string} script */
  #write(shelf, script) {
    const former = this.#work;
    if (!former) this.#storedFolders.clear();
    const folders = foldersIn(script);
    const changed = folders.filter((folder) => this.#storedFolders.get(folder) !== shelf.namesIn(folder).length);
    if (script === former?.script && changed.length === 0) return;
    const id = former && this.#isOwn ? former.id : crypto.getRandomValues(new Uint32Array(3)).join("-");
    const work = (this.#work = { id, address: this.#address, script, folders, modified: Date.now() });
    this.#isOwn = true;
    if (id !== former?.id) history.replaceState({ work: id }, "");
    for (const folder of changed) this.#storedFolders.set(folder, shelf.namesIn(folder).length);
    const store = this.#store;
    const storing =
      store?.put(
        work,
        changed.map((folder) => [folder, shelf.filesIn(folder)]),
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
        if (this.#unstored.size === 0) this.parts?.notify(warning, { topic: "storage" });
        this.#unstored.set(work.address, work);
      },
    );
  }

  async showEarlier() {
    this.save();
    await (await import("./earlier.js")).showEarlier(this, this.#work?.id);
  }
}
