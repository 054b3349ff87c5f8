/** What state.c writes. */
export interface Param {
  name: string;
  type: "choice" | "number" | "size" | "lengths" | "file" | "flags";
  label: string;
  unit: string | null;
  help: string;
  range: string;
  group: string;
  order: number;
  featured: number;
  applies: boolean;
  initial: string;
  value: string;
  share: number;
  words: [word: string, label: string][];
}

export interface Binding {
  own: boolean;
  applies: boolean;
  featured: boolean;
  steers: boolean;
  shown: string | null;
  help: string | null;
  key: string | null;
  label: string | null;
  value?: string;
  /** The longest that the value can be, in letters. */
  widest?: number;
  pressed?: boolean | null;
}

export interface Tool {
  label: string;
  help: string;
  menu: string | null;
  /** The extension of the file that it writes. */
  saves: string | null;
  held: boolean;
  occasional: boolean;
  applies: boolean;
  on: boolean | null;
}

export interface Knob {
  label: string;
  unit: string | null;
  reading: number;
  value: number;
  low: number;
  high: number;
  step: number;
}

export interface Toolbox {
  caption: string | null;
  tools: Tool[];
  knobs: Knob[];
}

export interface State {
  scene: string;
  help: string;
  status: string;
  canUndo: boolean;
  canRedo: boolean;
  /** The period in steps, or 0 if the water doesn't repeat. */
  loopSteps: number;
  stepsPerSecond: number;
  paused: boolean;
  recording: boolean;
  paints: boolean;
  orbits: boolean;
  rate: number;
  scenes: string[];
  presets: Record<string, string>;
  params: Param[];
  bindings: Binding[];
  toolbox: Toolbox | null;
}
