import type { EngineError, Job, Scene, Scenes, Session } from './types';

type Method = Exclude<keyof Session, 'free' | symbol>;

/** A session's long work, and its methods that answer at once. */
export type JobName = { [Name in Method]: ReturnType<Session[Name]> extends Job ? Name : never }[Method];
export type CallName = Exclude<Method, JobName>;
export type Report<Name extends JobName> = ReturnType<Session[Name]> extends Job<infer Given> ? Given : never;

/** What the engine does with scenes and files, with no game open. */
export type ScenesCalls = Pick<
  typeof Scenes,
  'read' | 'legible' | 'write' | 'decode' | 'freshSeed' | 'language' | 'definesGame'
>;

/** More than any player's depth, so that the player's own applies. */
export const ANY_DEPTH = 1000;

/** One build of the engine, and the three ways to run it. */
export interface Engine {
  packedModule: string;
  /** Given where someone's bundler may rewrite `serve`, whose own text will otherwise do. */
  serveSource?: string;
  workerFile: string;
  serve(port: Port): void;
  /** How many pings a worker may leave unanswered, if some of its calls take seconds. */
  patience?: number;
  /** An engine that runs someone's code starts in its own way, and in no other. */
  connect?(): Promise<Connection>;
}

export interface Connection {
  port: Port;
  /** With the cause, if that was the code which it ran. */
  died?: Promise<EngineError | void>;
  close(): void;
}

/** What a session's formulas can name beside the game's own features: modules by address, and a network's file. */
export interface HostFeatures {
  scripts: string[];
  network?: Uint8Array;
}

/** `features` is left out if they are those of the last session that this worker opened. */
export type Request = { id: number; session: number } & (
  | { open: Scene; features?: HostFeatures }
  | { scenes: keyof ScenesCalls; args: unknown[] }
  | { call: CallName; args: unknown[] }
  | { start: JobName; args: unknown[] }
  | { stop: number }
  | { close: true }
);

export type Reply = { id: number } & ({ value: unknown; done: boolean } | { error: EngineError });

/** The first message to a worker. It answers with a reply of id 0. */
export interface Boot {
  packedModule: string;
}

export type PythonFiles = Record<'loader' | 'glue' | 'module' | 'library' | 'lock', Uint8Array>;

/** What a sandboxed worker is sent next, in this order. Each is answered like the first message. */
export type GuestRequest =
  | { language: string }
  | { python: PythonFiles; snapshot?: Uint8Array }
  | { game: string; script: string }
  | { code: string };

/** The texts that a sandbox runs: a game's rules, a player's code, or both. */
export interface Guests {
  rules?: { game: string; script: string };
  code?: string;
}

/** A worker, or its stand-in on the page's own thread. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
}

/** Whatever was thrown, as the engine would have put it. */
export function asEngineError(thrown: unknown): EngineError {
  const { message, span, needs_full_engine, in_code } = (thrown ?? {}) as Partial<EngineError>;
  return { message: String(message ?? thrown), span, needs_full_engine, in_code };
}
