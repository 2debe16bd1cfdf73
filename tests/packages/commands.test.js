// The build script's commands, as the README and the manual give them. The engines are compiled by now.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { version } from '../../scripts/bundle.js';
import { run, scratchPath } from './project.js';

test('./build.sh serves the lab and the lessons at the address that it prints', async (t) => {
  const server = spawn('./build.sh', { env: { ...process.env, PORT: '8248' }, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  let [printed, address] = [''];
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    if ((address = /is at (http\S+) /.exec((printed += text))?.[1])) break;
  }
  assert.match(await (await fetch(address)).text(), /<ply-lab>/);
  assert.match(await (await fetch(`${address}lessons/`)).text(), /Ten lessons/);
});

for (const [command, file] of Object.entries({ zip: 'zip', package: 'tgz' })) {
  test(`./build.sh ${command} writes its file`, () => {
    const path = `release/plyground-${version}.${file}`;
    rmSync(path, { force: true });
    run('.', './build.sh', [command]);
    assert.ok(existsSync(path));
  });
}

test('./build.sh picture draws a moving one', () => {
  run('.', './build.sh', ['picture', scratchPath('lab.png')]);
  // The chunk that makes a PNG an animation.
  assert.ok(readFileSync(scratchPath('lab.png')).includes('acTL'));
});
