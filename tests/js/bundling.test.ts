import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { serve, visit } from './browser.js';

async function expectPair(url: string): Promise<void> {
  await visit(url, {}, async (page) => {
    assert.equal(await page.locator('output:not(:empty)').textContent(), '0,1');
  });
}

test('a browser imports the package as it is', async (context) => {
  await expectPair(`${await serve(context, '.')}site/unbundled.html`);
});

test('Vite bundles the package with its default settings', async (context) => {
  await build({ root: 'site', logLevel: 'warn' });
  await expectPair(await serve(context, 'site/dist'));
});

test('Vite’s development server serves the package', async (context) => {
  const server = await createServer({ root: 'site', logLevel: 'warn', server: { host: '127.0.0.1' } });
  context.after(() => server.close());
  assert((await server.listen()).resolvedUrls && server.resolvedUrls);
  await expectPair(server.resolvedUrls.local[0]);
});
