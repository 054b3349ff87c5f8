/** @file Calls into libtarn's WebAssembly, and converts between its structs and JavaScript's values. */
import { ENUMS, FLATTENED, FUNCTIONS, STRUCTS, VECTORS } from "./api.js";

/** @typedef {Record<string, any>} Fields */

const SCRATCH_BYTES = 1 << 15;
const OUT_OF_MEMORY = ENUMS.tarn_result.errorMemory;

/** Each whole type's size in bytes, and its range. @type {Record<string, [number, number, number]>} */
const WHOLE = {
  int: [4, -(2 ** 31), 2 ** 31 - 1],
  ptrdiff_t: [4, -(2 ** 31), 2 ** 31 - 1],
  uint32_t: [4, 0, 2 ** 32 - 1],
  size_t: [4, 0, 2 ** 32 - 1],
  pointer: [4, 0, 2 ** 32 - 1],
  uint64_t: [8, 0, 2 ** 64],
  bool: [1, 0, 1],
  char: [1, 0, 255],
};

/** @param {string} type */
export const sizeOf = (type) => STRUCTS[type]?.size ?? WHOLE[type]?.[0] ?? (type === "double" ? 8 : 4);

/** @param {string} struct @param {string} field */
export const offsetOf = (struct, field) => STRUCTS[struct].fields[field][0];

/** @param {string} name @param {unknown} value @param {string} rule */
export function refusal(name, value, rule) {
  const shown = typeof value === "string" ? `"${value}"` : Array.isArray(value) ? `[${value.slice(0, 9)}]` : value;
  return new RangeError(`${name} is ${shown}; it takes ${rule}`);
}

/** @param {string} name @param {string} type @param {any} value @returns {number | bigint} */
function scalar(name, type, value) {
  if (type in ENUMS) {
    if (!Object.hasOwn(ENUMS[type], value)) throw refusal(name, value, Object.keys(ENUMS[type]).join(", "));
    return ENUMS[type][value];
  }
  const isFlag = typeof value === "boolean" && (type === "bool" || type === "uint32_t");
  if (typeof value !== "number" && !isFlag && !(typeof value === "bigint" && type === "uint64_t"))
    throw refusal(name, value, "a number");
  const number = Number(value);
  if (type in WHOLE && !(Number.isInteger(number) && number >= WHOLE[type][1] && number <= WHOLE[type][2])) {
    throw refusal(name, value, "a whole number that fits");
  }
  return type === "uint64_t" ? BigInt(value) : number;
}

/** One instance of the library. Its views of memory are made anew whenever that grows. */
export class Native {
  /** @type {Record<string, (...values: any[]) => any>} */
  c = {};
  bytes = new Uint8Array();
  floats = new Float32Array();
  words = new Uint32Array();
  data = new DataView(new ArrayBuffer(0));
  /** @type {WebAssembly.Memory | undefined} */
  #memory;
  #scratch = 0;
  #top = 0;
  /** @type {number[]} */
  #borrowed = [];
  /** @type {FinalizationRegistry<() => void>} */
  registry = new FinalizationRegistry((release) => release());

  /** @param {WebAssembly.Module} module */
  static async create(module) {
    const native = new Native();
    const { exports } = await WebAssembly.instantiate(module, {
      env: { emscripten_notify_memory_growth: () => native.#look(), format_in_host: native.#format.bind(native) },
    });
    native.c = /** @type {Native["c"]} */ (exports);
    native.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    native.#look();
    native.c._initialize();
    native.#top = native.#scratch = native.allocate(SCRATCH_BYTES);
    return native;
  }

  #look() {
    const buffer = /** @type {ArrayBuffer} */ (this.#memory?.buffer);
    [this.bytes, this.floats, this.words, this.data] = [
      new Uint8Array(buffer),
      new Float32Array(buffer),
      new Uint32Array(buffer),
      new DataView(buffer),
    ];
  }

  /**
   * snprintf, for the %s and %g in refusals.
   * @param {number} buffer @param {number} capacity @param {number} format @param {number} next the arguments' address
   */
  #format(buffer, capacity, format, next) {
    const text = this.text(format).replace(/%[sg]/g, (conversion) => {
      if (conversion === "%s") return this.text(this.data.getUint32((next += 4) - 4, true));
      next = Math.ceil(next / 8) * 8 + 8;
      return String(Number(this.data.getFloat64(next - 8, true).toPrecision(6)));
    });
    this.bytes[
      buffer + new TextEncoder().encodeInto(text, this.bytes.subarray(buffer, buffer + capacity - 1)).written
    ] = 0;
  }

  /** Zeroed memory. @param {number} size */
  allocate(size) {
    const address = size < 2 ** 31 ? this.c.malloc(size + 8) : 0;
    if (!address) throw new RangeError("out of memory");
    this.bytes.fill(0, address, address + size);
    return /** @type {number} */ (address);
  }

  /** @param {number} size */
  own(size) {
    return new Handle(this, this.allocate(size), "free");
  }

  /** What `borrow` gives inside the action is taken back after it. @template T @param {() => T} action */
  scoped(action) {
    const [top, count] = [this.#top, this.#borrowed.length];
    try {
      return action();
    } finally {
      this.#top = top;
      while (this.#borrowed.length > count) this.c.free(this.#borrowed.pop());
    }
  }

  /** @param {number} size */
  borrow(size) {
    if (this.#top + size > this.#scratch + SCRATCH_BYTES)
      return this.#borrowed[this.#borrowed.push(this.allocate(size)) - 1];
    this.bytes.fill(0, this.#top, this.#top + size);
    const address = this.#top;
    this.#top += Math.ceil(size / 8) * 8;
    return address;
  }

  /** @param {string} name @param {ArrayLike<number>} values @param {number} [count] that there must be */
  borrowFloats(name, values, count = values?.length) {
    if (typeof values?.length !== "number" || values.length !== count)
      throw refusal(`the length of ${name}`, values?.length, count === undefined ? "an array" : String(count));
    const address = this.borrow(4 * count);
    this.floats.set(values, address / 4);
    const wrong = this.floats.subarray(address / 4, address / 4 + count).findIndex((value) => !Number.isFinite(value));
    if (wrong >= 0) throw refusal(`${name}[${wrong}]`, values[wrong], "a finite number");
    return address;
  }

  /** Borrows a struct. @param {string} type @param {Fields} options @param {string} [maker] gives its first values @param {number[]} values for that */
  struct(type, options, maker, ...values) {
    const address = this.borrow(sizeOf(type));
    if (maker) this.c[maker](address, ...values);
    this.write(type, address, options, "options");
    return address;
  }

  /** An array takes as many elements as are given. @param {string} type @param {number} address @param {any} value @param {string} name */
  write(type, address, value, name) {
    if (!(type in STRUCTS)) {
      const number = scalar(name, type, value);
      if (typeof number === "bigint") this.data.setBigUint64(address, number, true);
      else if (type === "float") this.data.setFloat32(address, number, true);
      else if (type === "double") this.data.setFloat64(address, number, true);
      else if (type === "bool") this.data.setUint8(address, number);
      else this.data.setUint32(address, number, true);
      return;
    }
    const { fields, options = Object.keys(fields) } = STRUCTS[type];
    if (typeof value !== "object" || !value) throw refusal(name, value, `an object with ${options.join(", ")}`);
    if (VECTORS.includes(type)) {
      if (typeof value.length === "number" && value.length !== options.length)
        throw refusal(name, value, options.join(", "));
      options.forEach((part, i) =>
        this.write(
          fields[part][1],
          address + fields[part][0],
          value[part] ?? value[i] ?? value["rgb"[i]],
          `${name}.${part}`,
        ),
      );
      return;
    }
    for (const [key, given] of Object.entries(value)) {
      if (!options.includes(key)) throw new RangeError(`there is no option ${key}; there are ${options.join(", ")}`);
      if (given !== undefined) this.set(type, address, key, given);
    }
  }

  /** Any field, even one that is no option. @param {string} struct @param {number} address @param {string} key @param {any} value */
  set(struct, address, key, value) {
    const { fields } = STRUCTS[struct];
    const [offset, type, count] = fields[key] ?? Object.values(fields).find(([, inner]) => FLATTENED.includes(inner));
    if (!(key in fields)) this.set(type, address + offset, key, value);
    else if (!count) this.write(type, address + offset, value, key);
    else if (!(value?.length <= count)) throw refusal(key, value, `an array of up to ${count}`);
    else
      for (let i = 0; i < value.length; i++)
        this.write(type, address + offset + i * sizeOf(type), value[i], `${key}[${i}]`);
  }

  /** A copy. @param {string} type @param {number} address @returns {any} */
  read(type, address) {
    if (type in ENUMS) return Object.keys(ENUMS[type])[this.data.getInt32(address, true)];
    if (type === "float") return this.data.getFloat32(address, true);
    if (type === "double") return this.data.getFloat64(address, true);
    if (type === "uint64_t") return this.data.getBigUint64(address, true);
    if (type === "bool") return this.bytes[address] !== 0;
    if (type in WHOLE)
      return WHOLE[type][1] < 0 ? this.data.getInt32(address, true) : this.data.getUint32(address, true);
    const entries = Object.entries(STRUCTS[type].fields).map(([key, [offset, inner, count]]) => {
      const element = (/** @type {unknown} */ _, /** @type {number} */ i) =>
        this.read(inner, address + offset + i * sizeOf(inner));
      return [
        key,
        inner === "char" ? this.text(address + offset) : count ? Array.from({ length: count }, element) : element(0, 0),
      ];
    });
    return Object.fromEntries(entries);
  }

  /** Calls a function that returns a struct. @param {string} type @param {string} name @param {number[]} values */
  get(type, name, ...values) {
    return this.scoped(() => {
      const address = this.borrow(sizeOf(type));
      this.c[name](address, ...values);
      return this.read(type, address);
    });
  }

  /** @param {number} address */
  text(address) {
    return String.fromCharCode(...this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Calls a function that gives a tarn_result, and throws what it refuses. @param {string} name @param {any[]} values */
  call(name, ...values) {
    const parameters = FUNCTIONS[name];
    const result = this.scoped(() =>
      this.c[name](
        ...parameters.map(([key, type], i) => {
          if (!(type in STRUCTS) || typeof values[i] === "number")
            return scalar(key, type in STRUCTS ? "pointer" : type, values[i]);
          const address = this.borrow(sizeOf(type));
          this.write(type, address, values[i], key);
          return address;
        }),
      ),
    );
    if (!result) return;
    const shown = parameters.flatMap(([key, type], i) =>
      type === "pointer" || result === OUT_OF_MEMORY
        ? []
        : `${key} is ${typeof values[i] === "object" ? `[${Object.values(values[i])}]` : values[i]}`,
    );
    const suspects = shown.filter((one) => /NaN|Infinity/.test(one));
    throw new RangeError(
      [this.text(this.c.tarn_result_message(result)), ...(suspects.length ? suspects : shown)].join("; "),
    );
  }

  /** Throws if one of check.h's functions refuses a struct. @param {string} name @param {number} address */
  check(name, address) {
    this.scoped(() => {
      const found = this.borrow(sizeOf("tarn_refusal"));
      if (!this.c[name](address, found)) return;
      throw new RangeError(
        this.text(found + offsetOf("tarn_refusal", "message")).replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
      );
    });
  }

  /** Checks a definition, and makes its object. @param {string} kind @param {number} definition */
  create(kind, definition) {
    this.check(`tarn_${kind}_check_def`, definition);
    const made = this.borrow(4);
    this.call(`tarn_${kind}_create`, definition, made);
    return new Handle(this, this.words[made / 4], `tarn_${kind}_destroy`);
  }

  /** Copies rows of floats. @param {number} address @param {number} stride @param {number} width @param {number} height @param {Float32Array} [out] */
  copyRows(address, stride, width, height, out = new Float32Array(width * height)) {
    if (out.length !== width * height) throw refusal("the length of out", out.length, String(width * height));
    for (let z = 0, from = address / 4; z < height; z++, from += stride) {
      for (let x = 0; x < width; x++) out[z * width + x] = this.floats[from + x];
    }
    return out;
  }
}

/** A library object, which is destroyed once nothing uses it. It holds those that must outlive it. */
export class Handle {
  /** @type {Set<Handle>} */
  held = new Set();
  #users = 1;
  #destroy;

  /** @param {Native} native @param {number} address @param {string} destroy */
  constructor(native, address, destroy) {
    this.address = address;
    this.#destroy = () => native.c[destroy](address);
  }

  /** @param {Handle} other */
  hold(other) {
    if (!this.held.has(other)) other.#users++;
    this.held.add(other);
  }

  release() {
    if (--this.#users > 0) return;
    this.#destroy();
    for (const other of this.held) other.release();
  }
}

/** What owns a handle, until it is disposed of or collected. */
export class Owner {
  /** @type {Handle | undefined} */
  #handle;

  /** @param {Native} native @param {Handle} handle */
  constructor(native, handle) {
    this.native = native;
    this.#handle = handle;
    native.registry.register(this, handle.release.bind(handle), this);
  }

  get handle() {
    if (!this.#handle) throw new Error(`this ${this.constructor.name} has been disposed of`);
    return this.#handle;
  }

  /** Frees its memory now, and not whenever it is collected. */
  dispose() {
    this.native.registry.unregister(this);
    this.#handle?.release();
    this.#handle = undefined;
  }
}
