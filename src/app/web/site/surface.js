/** @file Where an element's frames are drawn.
 *
 * A browser allows a page only 8 or 16 WebGL contexts, and takes the oldest away. So the first few elements have their
 * own, and the rest share one and copy their frames out of it. */

const MAX_OWN_CONTEXTS = 6;

let ownContexts = 0;
/** @type {WebGL2RenderingContext | undefined} */
let sharedContext;

/** @param {HTMLCanvasElement} canvas */
function createContext(canvas) {
  const context = canvas.getContext("webgl2", { antialias: false, powerPreference: "high-performance" });
  if (!context) {
    throw new Error(
      "Tarn needs WebGL 2, which this browser lacks or has switched off. Turn on its hardware acceleration, or try another.",
    );
  }
  return context;
}

/**
 * Metal and Direct3D take a `flat` value from a triangle's first vertex, and are slow to imitate OpenGL's last. Ours
 * are the same at every vertex.
 * @param {WebGL2RenderingContext} context
 */
export function provokeByFirstVertex(context) {
  const extension = context.getExtension("WEBGL_provoking_vertex");
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

export class Surface {
  context;
  #canvas;
  /** @type {CanvasRenderingContext2D | null} */
  #copy = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    if (ownContexts < MAX_OWN_CONTEXTS) {
      this.context = createContext(canvas);
      ownContexts++;
    } else {
      this.context = sharedContext ??= createContext(document.createElement("canvas"));
      this.#copy = canvas.getContext("2d");
    }
  }

  /** Call before drawing. Returns the frame's width and height. */
  prepare() {
    const { context } = this;
    if (!this.#copy) return [context.drawingBufferWidth, context.drawingBufferHeight];
    const { width, height } = this.#canvas;
    if (context.canvas.width < width) context.canvas.width = width;
    if (context.canvas.height < height) context.canvas.height = height;
    return [width, height];
  }

  /** Call after drawing. */
  present() {
    const { width, height } = this.#canvas;
    const { canvas } = this.context;
    this.#copy?.clearRect(0, 0, width, height);
    this.#copy?.drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, width, height);
  }

  release() {
    if (this.#copy) return;
    this.context.getExtension("WEBGL_lose_context")?.loseContext();
    ownContexts--;
  }
}
