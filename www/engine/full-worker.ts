// The engine with everything.

import { initSync, Registry, Scenes } from '../generated/engine.js';
import { hostGuests } from './guest/host';
import { programOf } from './guest/javascript';
import { asEngineError, type HostFeatures } from './protocol';
import { serve } from './serve';
import { holdLock } from './watch';

const loaded = hostGuests(workerPort);
serve(workerPort, { initSync, Scenes, makeRegistry });
holdLock(workerPort);

async function makeRegistry({ scripts, network }: HostFeatures): Promise<Registry> {
  const [registry, { code, rules }] = [new Registry(), loaded];
  // A sandbox can load nothing.
  for (const address of code || rules ? [] : scripts) await loadScript(address, registry);
  if (rules) registry.registerRules(rules.game, rules.text, rules.rulebook);
  if (code) registry.registerCode(code.text, code.program);
  if (network) registry.registerNetwork(network);
  return registry;
}

/** Each function that the module exports becomes a feature of its name. */
async function loadScript(address: string, registry: Registry): Promise<void> {
  const exported: Record<string, unknown> = await import(/* @vite-ignore */ address).catch((thrown) => {
    throw new Error(`The features at ${address} could not be loaded: ${asEngineError(thrown).message}`);
  });
  for (const [name, feature] of Object.entries(exported)) {
    if (typeof feature === 'function')
      registry.registerScript(name, programOf({ evaluate: feature as () => unknown, name }));
  }
}
