/** Drives the live page, which must have been built. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { OctGrid, Sweep } from 'broadphase';
import type { Page } from 'playwright-core';
import { transformWithEsbuild } from 'vite';
import { serve, visit } from './browser.js';
import { inProject, randomBoxes, seeded } from './support.js';

const PAGE = inProject('src/live/dist');
/** With reduced motion the page starts paused, so every run sees the same frames. */
const LAPTOP = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' } as const;
const PHONE = { ...LAPTOP, viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const EXACT_METHODS = ['Sweep x', 'Sweep y', 'Sweep z', 'Variance axis', 'Grid', 'Automatic', 'World'];

async function figures(page: Page, selector: string): Promise<number[]> {
  return (await page.locator(selector).allTextContents()).map((text) => Number(text.replaceAll(',', '')));
}

const figure = async (page: Page, id: string) => (await figures(page, `#${id}`))[0];
const method = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });
const picture = (page: Page) => page.locator('#view').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const sum = (values: number[]) => values.reduce((total, value) => total + value);

async function expectAgreement(page: Page, methods: string[]): Promise<void> {
  await method(page, methods[0]).check();
  const pairs = await figure(page, 'pairs');
  assert(pairs > 0);
  for (const name of methods) {
    await method(page, name).check();
    assert.deepEqual([name, await figure(page, 'pairs'), await figure(page, 'missed')], [name, pairs, 0]);
    assert(await figure(page, 'milliseconds') >= 0);
  }
  await method(page, 'Grid by centre').check();
  const missed = await figure(page, 'missed');
  assert(missed > 0);
  assert.equal(await figure(page, 'pairs') + missed, pairs);
  const counts = await figures(page, '.sector data');
  assert.deepEqual([counts.length, sum(counts)], [8, await figure(page, 'count')]);
  assert.equal(await figure(page, 'candidates'), sum(counts.map((count) => (count * (count - 1)) / 2)));
}

test('every method agrees with brute force, and shows its work', async (context) => {
  await visit(await serve(context, PAGE), LAPTOP, async (page) => {
    await expectAgreement(page, ['Brute force', ...EXACT_METHODS]);
    const boundaries = new Set<string | null>();
    for (let step = 0; step < 4; step++) {
      await page.keyboard.press('n');
      boundaries.add(await page.textContent('#boundaries'));
    }
    assert(boundaries.size > 1);

    await method(page, 'Sweep y').check();
    const variances = await figures(page, '.variance data');
    await method(page, 'Variance axis').check();
    assert.deepEqual(await figures(page, '.variance data'), variances);
    await page.keyboard.press('n');
    assert.equal(await page.textContent('#axis'), 'xyz'[variances.indexOf(Math.max(...variances))]);

    await method(page, 'World').check();
    const before = await figure(page, 'pairs');
    await page.getByRole('button', { name: 'Step' }).click();
    const pairs = await figure(page, 'pairs');
    assert.equal(pairs, before + await figure(page, 'begun') - await figure(page, 'ended'));
    await method(page, 'Brute force').check();
    assert.deepEqual([await figure(page, 'pairs'), await figure(page, 'frame')], [pairs, 6]);

    await page.getByLabel('Objects').press('End');
    assert.equal(await figure(page, 'count'), 100_000);
    assert(await method(page, 'Automatic').isChecked());
    assert(await method(page, 'Brute force').isDisabled() && await method(page, 'Sweep y').isDisabled());
    assert.match(await page.innerText('#reasons'), /Sweep y.*freeze.*\nBrute force.*freeze/);
    await expectAgreement(page, EXACT_METHODS.filter((name) => name !== 'Sweep y'));
  });
});

test('the page works by keyboard, and fits a phone', async (context) => {
  await visit(await serve(context, PAGE), PHONE, async (page) => {
    const overflowing = await page.locator('html, aside, #figures').evaluateAll(
      (elements) => elements.filter((element) => element.scrollWidth > element.clientWidth).length);
    assert.equal(overflowing, 0);
    for (const key of ['w', 'ArrowLeft']) {
      const before = await picture(page);
      await page.keyboard.down(key);
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      await page.keyboard.up(key);
      assert.notEqual(await picture(page), before);
    }
    while (await page.locator('[type=radio]:focus').count() === 0) await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowLeft');
    assert(await method(page, 'Grid').isChecked());
    await page.keyboard.press('p');
    await page.waitForFunction(() => document.querySelector('#frame')?.textContent !== '0');
    await page.getByRole('button', { name: 'Pause' }).tap();
    assert(await page.getByRole('button', { name: 'Play' }).isVisible());
  });
});

test('the page counts the candidates that the library would list', async () => {
  const { code } = await transformWithEsbuild(readFileSync(inProject('src/live/src/candidates.ts'), 'utf8'), 'a.ts');
  const counters = await import(`data:text/javascript,${encodeURIComponent(code)}`) as {
    sweepCandidates(boxes: Float32Array, axis: number): number;
    gridCandidates(sectors: Uint8Array): number;
  };
  const boxes = Float32Array.from(randomBoxes(seeded(1), 500, 3).flat());
  const options = { candidates: true };
  assert.equal(counters.sweepCandidates(boxes, 2), new Sweep({ axis: 'z' }).find(boxes, options).length / 2);
  const grid = new OctGrid({ jitter: 1 });
  grid.lookAt([6, 6, 6], [0, 1, 2]);
  grid.reset();
  const listed = grid.find(boxes, options).length / 2;
  assert.equal(counters.gridCandidates(grid.boxSectors()), listed);
});
