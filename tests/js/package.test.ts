import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { inProject } from './support.js';

const installed = (file: string) => readFileSync(`node_modules/broadphase/${file}`, 'utf8');

test('the package has the library’s version, and no dependency', () => {
  const manifest = JSON.parse(installed('package.json')) as Record<string, unknown>;
  const numbers = readFileSync(inProject('include/bp/core.h'), 'utf8').match(/(?<=#define BP_VERSION_[A-Z]+ )\d+/g);
  assert.equal(manifest.version, numbers?.join('.'));
  assert.equal(manifest.dependencies, undefined);
});

test('the package carries the notice of cglm', () => {
  assert.equal(installed('dist/cglm-LICENSE.txt'), readFileSync(inProject('cmake/cglm-LICENSE.txt'), 'utf8'));
});

test('each entry is as small as the manual says', (context) => {
  const limits = { 'index.js': 170, 'index.cjs': 170, 'global.js': 170, 'slim.js broadphase.wasm': 210 };
  for (const [files, limit] of Object.entries(limits)) {
    const sizes = files.split(' ').map((file) => gzipSync(readFileSync(`node_modules/broadphase/dist/${file}`)).length);
    const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
    context.diagnostic(`${files}: ${kilobytes} KB gzipped`);
    assert(kilobytes < limit, `${files}: ${kilobytes} KB gzipped`);
  }
});

test('each sample prints what its comments say', () => {
  const manual = ['javascript', 'javascript-recipes'].map((page) => readFileSync(inProject(`docs/${page}.md`), 'utf8'));
  for (const page of [installed('README.md'), ...manual]) {
    const samples = page.match(/(?<=```js\n)[^]*?(?=```)/g) ?? [];
    assert(samples.length > 0);
    for (const input of samples) {
      const printed = execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
      assert.deepEqual(printed.trimEnd().split('\n'), input.match(/(?<=console\.log\(.*; \/\/ ).*/g), input);
    }
  }
});
