/** The part of Emscripten's module that is used. The build makes tarn-core.js. */
export interface Core {
  [exported: `_${string}`]: (...values: number[]) => number;
  /** Ours, for io/model/mesh_relay.c to call. */
  readModel(path: string, withNormals: number): boolean;
  /** Ours, for images.c to call. */
  runCodec(job: number, detail: number, address: number, size: number): number;
  /** Ours, for files.c to call. */
  findFile(path: string, use: number): string | undefined;
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  FS: {
    mkdir(path: string): void;
    chdir(path: string): void;
    analyzePath(path: string, stopsAtLink: boolean): { exists: boolean };
    mkdirTree(path: string): void;
    unlink(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
  };
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
}

export default function createCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  printErr(line: string): void;
}): Promise<Core>;
