// The tools and the full engine. The lab has them from the start; an embed loads them on first use.

import type { Sandboxes } from '../engine/guest/sandbox';
import type { Engine, Guests, HostFeatures } from '../engine/protocol';
import type { Scene } from '../engine/types';
import { loadScript, RELEASE_FOLDER } from '../site';

/** As much of them as this folder needs. `hosts/late.ts` gives all. */
export interface LoadedTools {
  engine: Engine;
  /** The engines that run code. */
  sandboxes: Sandboxes;
  /** What a scene needs a sandbox for, if anything. */
  guestsOf(scene: Scene): Guests | undefined;
  /** The switches of the search's aids, given a panel's context. */
  aidToggles(context: unknown): unknown;
  /** Loads the `features` and `network` files that an element names, for all embeds on the page. It gives the network. */
  loadFiles(host: Element): Promise<Uint8Array | undefined>;
  /** What a scene is opened with. Without a network of its own it gets the page's, or the one in storage. */
  featuresFor(scene: Scene, network?: Uint8Array): Promise<HostFeatures>;
}

/** The second script's code, which fits only the first script of the same build. */
interface Part {
  build: string;
}

/** The build puts this round the element's script. A bundler's copy imports the tools. */
declare const linker: { build: string; importTools?(): Promise<{ default: Part }>; run(part: Part): void };

export let loadedTools: LoadedTools | undefined;
let loading: Promise<void> | undefined;

export const currentEngine = (): Engine => loadedTools?.engine ?? smallEngine;

/** The engine that a scene must be opened in. For one with code, the tools must have been loaded. */
export function engineOf(scene: Scene): Engine {
  const guests = loadedTools?.guestsOf(scene);
  return (guests && loadedTools?.sandboxes.engineFor(guests)) || currentEngine();
}

export function install(tools: LoadedTools): void {
  loadedTools = tools;
}

export async function loadTools(): Promise<LoadedTools> {
  // After a new release, the file beside the script is another's, and this one's is in its own folder.
  const found = (): Promise<Part> =>
    linker.importTools?.().then((module) => module.default) ?? inject('').catch(() => inject(RELEASE_FOLDER));
  if (!loadedTools)
    await (loading ??= found()
      .then(linker.run)
      .catch(() => (loading = undefined)));
  if (!loadedTools) throw new Error('The tools could not be loaded. Check the connection, or reload the page.');
  return loadedTools;
}

async function inject(folder: string): Promise<Part> {
  const part = await loadScript<Part>(`${folder}plyground-tools.js?${linker.build}`);
  return part?.build === linker.build ? part : Promise.reject();
}
