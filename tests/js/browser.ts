/** Serves a folder on the loopback address, and opens it in headless Chromium. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { TestContext } from 'node:test';
import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';
import { preview } from 'vite';

export async function serve(context: TestContext, folder: string): Promise<string> {
  const server = await preview({ build: { outDir: folder }, preview: { host: '127.0.0.1', port: 0 } });
  context.after(() => server.close());
  assert(server.resolvedUrls);
  return server.resolvedUrls.local[0];
}

/** Fails if the page logs an error or a warning, or throws. */
export async function visit(url: string, device: BrowserContextOptions, use: (page: Page) => Promise<void>) {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const complaints: string[] = [];
  try {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type())) complaints.push(message.text());
    });
    await page.goto(url);
    await use(page);
  } finally {
    await browser.close();
    assert.deepEqual(complaints, []);
  }
}
