import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inProject } from './support.js';

const installed = (file: string) => readFileSync(`node_modules/broadphase/${file}`, 'utf8');

test('the package has the library’s version, and no dependency', () => {
  const manifest = JSON.parse(installed('package.json')) as Record<string, unknown>;
  const numbers = readFileSync(inProject('include/bp/core.h'), 'utf8').match(/(?<=#define BP_VERSION_[A-Z]+ )\d+/g);
  assert.equal(manifest.version, numbers?.join('.'));
  assert.equal(manifest.dependencies, undefined);
});

test('each sample prints what its comments say', () => {
  for (const page of [installed('README.md'), readFileSync(inProject('docs/javascript.md'), 'utf8')]) {
    const samples = page.match(/(?<=```js\n)[^]*?(?=```)/g) ?? [];
    assert(samples.length > 0);
    for (const input of samples) {
      const printed = execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
      assert.deepEqual(printed.trimEnd().split('\n'), input.match(/(?<=console\.log\(.*; \/\/ ).*/g), input);
    }
  }
});
