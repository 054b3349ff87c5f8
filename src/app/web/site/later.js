/** @file The 3D scenes' code, which the build splits from the rest, and which may arrive after the mesh is moving. */

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** For a command that can't wait. @param {string} address */
function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${address} could not be loaded (${request.status})`);
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}

export class LaterCode {
  #address;
  #download;
  /** @type {WebAssembly.Exports} */
  #first = {};
  #isJoined = false;

  /** @param {string} address @param {() => Promise<BufferSource>} download */
  constructor(address, download) {
    this.#address = address;
    this.#download = download;
  }

  /**
   * Until the two are joined, a placeholder fills each missing function's slot in the table.
   * @param {WebAssembly.Module} module the first part
   * @param {WebAssembly.Imports} imports
   */
  async instantiate(module, imports) {
    /** @param {number} slot @param {unknown[]} values */
    const callNow = (slot, values) => {
      compiled ??= new WebAssembly.Module(downloadNow(this.#address));
      new WebAssembly.Instance(compiled, { primary: this.#first });
      this.#isJoined = true;
      const table = Object.values(this.#first).find((value) => value instanceof WebAssembly.Table);
      return /** @type {WebAssembly.Table} */ (table).get(slot)(...values);
    };
    const placeholder = new Proxy(
      {},
      {
        get:
          (_, slot) =>
          (/** @type {unknown[]} */ ...values) =>
            callNow(Number(slot), values),
      },
    );
    const instance = await WebAssembly.instantiate(module, { ...imports, placeholder });
    this.#first = instance.exports;
    return instance;
  }

  async join() {
    if (this.#isJoined) return;
    compiling ??= this.#download().then((bytes) => WebAssembly.compile(bytes));
    compiled ??= await compiling.finally(() => (compiling = undefined));
    await WebAssembly.instantiate(compiled, { primary: this.#first });
    this.#isJoined = true;
  }
}
