// What the site's build provides.

/** Each is in the script that needs it, with its wasm module gzipped and then in base64. */
declare const smallEngine: import('./protocol').Engine;
declare const fullEngine: import('./protocol').Engine;
/** In an engine's own code: the worker, or its stand-in on the page's thread. */
declare const workerPort: import('./protocol').Port;

declare module '*.css?inline' {
  const css: string;
  export default css;
}

declare module '*?raw' {
  const text: string;
  export default text;
}

declare module 'virtual:python' {
  /** The scripts that hold Pyodide, and the size of each of its files, in the order in which they are packed. */
  const packed: { parts: string[]; sizes: Record<keyof import('./protocol').PythonFiles, number> };
  export default packed;
}

declare module 'virtual:release' {
  /** `publicAddress` is empty unless the build was given one. */
  const release: { version: string; publicAddress: string };
  export default release;
}

declare module 'virtual:scene-fields' {
  /** The name of each of a scene's fields, as the engine declares them, with its group if it has one. */
  const fields: Record<string, string | null>;
  export default fields;
}

declare module 'virtual:offline' {
  /** The files that the lab needs without a network, and a name for this build of them. */
  const offline: { build: string; files: string[]; pages: string[]; pageFiles: string[] };
  export default offline;
}
