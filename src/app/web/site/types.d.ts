/** A link's pairs, such as ["scene", "pool"], ["damping", "0.98"] and ["do", "wall 10 10 90 10"]. */
export type Link = [key: string, value: string][];

export interface Body {
  name: string;
  position: [x: number, y: number, z: number];
  orientation: [x: number, y: number, z: number, w: number];
  volume: number;
  submerged_volume: number;
  velocity: [x: number, y: number, z: number];
  spin: [x: number, y: number, z: number];
}

/** What `tarn export --report` writes. */
export interface Report {
  scene: string;
  steps: number;
  seconds: number;
  water_seconds: number;
  map?: { width: number; length: number; low: number; high: number };
  step_ms: number;
  frame_ms: number;
  max_height: number;
  volume: number;
  particles: number;
  bodies: Body[];
}

/** `<tarn-water>`. Its methods throw an Error with the usual message, and then have changed nothing. */
export interface TarnWater extends HTMLElement {
  /** Settles when the water that the attributes ask for has been drawn. It is new after each change. */
  readonly ready: Promise<void>;
  scene: string;
  preset: string;
  src: string;
  paused: boolean;
  controls: boolean;

  /** Runs script lines. Their step numbers count from now. */
  run(text: string): void;
  /** Takes `count` steps at once. */
  step(count?: number): void;
  /** Rows along z, laid out as the .npy is. */
  heights(): Float32Array & { readonly shape: [rows: number, columns: number] };
  report(): Report;

  /** Starts afresh from a link. One that would be very slow is refused with the name "HeavyLink", unless `force`. */
  open(link: Link, force?: boolean): Promise<void>;
  /** The link for what is set up now, and the files that it has had to leave out. */
  link(): { link: Link; omitted: string[] };
}

export const TarnWaterElement: { new (link?: Link): TarnWater; prototype: TarnWater };

declare global {
  interface HTMLElementTagNameMap {
    "tarn-water": TarnWater;
  }
}
