import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { serve, visit } from './browser.js';
import { UNIT, times } from './support.js';

type Slim = typeof import('broadphase/slim');

const require = createRequire(import.meta.url);
const bytes = readFileSync(require.resolve('broadphase/broadphase.wasm'));

/** A query makes a new copy of the module. */
const freshSlim = (name: string) => import(`${require.resolve('broadphase/slim')}?${name}`) as Promise<Slim>;

test('a browser loads the package in every way', async (context) => {
  const input = ['site/index.html', 'site/slim.html'];
  await build({ root: 'site', logLevel: 'warn', build: { rollupOptions: { input } } });
  const development = await createServer({ root: 'site', logLevel: 'warn', server: { host: '127.0.0.1' } });
  context.after(() => development.close());
  assert((await development.listen()).resolvedUrls && development.resolvedUrls);
  const [plain, built] = [await serve(context, '.'), await serve(context, 'site/dist')];
  const urls = [
    ...['unbundled', 'classic', 'worker'].map((page) => `${plain}site/${page}.html`),
    ...[built, development.resolvedUrls.local[0]].flatMap((root) => [root, `${root}slim.html`]),
  ];
  await visit('about:blank', {}, async (page) => {
    for (const url of urls) {
      await page.goto(url);
      assert.equal(await page.locator('output:not(:empty)').textContent(), '0,1', url);
    }
  });
});

test('Jest loads the package with its default settings', () => {
  execFileSync(process.execPath, [require.resolve('jest/bin/jest'), '--rootDir', 'jest'], { stdio: 'pipe' });
});

test('CommonJS requires the package, with its types', () => {
  assert.deepEqual(require('./required.cjs'), Uint32Array.of(0, 1));
});

test('the slim entry takes bytes, a compiled module or a response', async () => {
  const sources = { bytes, module: new WebAssembly.Module(bytes), response: Promise.resolve(new Response(bytes)) };
  for (const [name, source] of Object.entries(sources)) {
    const { World, init, overlaps } = await freshSlim(name);
    assert.throws(() => overlaps([UNIT]), /await init\(\)/);
    await assert.rejects(init(new Response('', { status: 404 })), /404/);
    await Promise.all([init(source), init(source)]);
    const world = new World([UNIT, UNIT]);
    await init(source);
    assert.deepEqual(world.update().begun, Uint32Array.of(0, 1));
  }
});

test('the memory grows by a share of itself', async (context) => {
  const { World, init } = await freshSlim('growth');
  await init(bytes);
  const grow = context.mock.method(WebAssembly.Memory.prototype, 'grow');
  const worlds = times(4000, () => new World([UNIT, UNIT]));
  const megabytes = worlds.reduce((sum, world) => sum + world.memory, 0) / 1e6;
  assert(megabytes > 4);
  const count = grow.mock.callCount();
  assert(count > 0 && count < Math.log(2 * megabytes) / Math.log(1.25), `it grew ${count} times`);
});
