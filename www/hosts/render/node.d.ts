// The little of Node that the command uses. Node's own types would change those of the browser's timers.

declare module 'node:fs' {
  interface Entry {
    name: string;
    isFile(): boolean;
    isDirectory(): boolean;
  }
  export function chmodSync(path: string, mode: number): void;
  export function existsSync(path: string | URL): boolean;
  export function readdirSync(path: string, options: { withFileTypes: true }): Entry[];
  export function readFileSync(path: string | URL): Uint8Array;
  export function realpathSync(path: string): string;
  export function renameSync(from: string, to: string): void;
  export function statSync(path: string): Omit<Entry, 'name'> & { size: number; mode: number };
  export function writeFileSync(path: string, text: string, options?: { mode: number }): void;
}

declare module 'node:crypto' {
  export function createHash(name: string): { update(text: string): { digest(form: 'hex'): string } };
}

declare module 'node:path' {
  export const sep: string;
  export function basename(path: string): string;
  export function dirname(path: string): string;
  export function join(...parts: string[]): string;
}

declare module 'node:process' {
  const process: { argv: string[]; exit(code: number): never } & Record<
    'stdout' | 'stderr',
    { write(text: string, done: () => void): void }
  >;
  export default process;
}

declare module 'node:util' {
  export function parseArgs<Options extends Record<string, { type: 'string' | 'boolean'; short?: string }>>(config: {
    args: string[];
    options: Options;
    allowPositionals: true;
  }): {
    values: { [Name in keyof Options]?: Options[Name]['type'] extends 'string' ? string : boolean };
    positionals: string[];
  };
}

declare module 'node:worker_threads' {
  export class Worker {
    constructor(source: string, options: object);
    on(type: 'error', listener: () => void): void;
    terminate(): Promise<number>;
  }
}
