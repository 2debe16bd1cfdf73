import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// One call that reaches the full registry links every game and aid, which adds a third to a post's first download.
test('the small engine links nothing of the full registry', () => {
  const linksScripts = (folder) => readFileSync(`${folder}/engine_bg.wasm`).includes('script::position::Scripted');
  expect(['www/generated', 'www/generated/small'].map(linksScripts)).toEqual([true, false]);
});
