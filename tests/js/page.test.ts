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

const nextFrames = (page: Page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

async function hold(page: Page, key: string): Promise<void> {
  await page.keyboard.down(key);
  await nextFrames(page);
  await page.keyboard.up(key);
}

/** Takes single steps, and gives for each the axis swept and the variances shown. */
function stepSweep(page: Page, steps: number): Promise<{ axis: string; variances: number[] }[]> {
  return page.evaluate((length) => Array.from({ length }, () => {
    document.querySelector<HTMLElement>('#step')?.click();
    const cells = document.querySelectorAll('.variance data');
    return {
      axis: document.querySelector('.swept span')?.innerHTML ?? '',
      variances: Array.from(cells, (cell) => Number(cell.innerHTML.replaceAll(',', ''))),
    };
  }), steps);
}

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
    await page.keyboard.press('n');
    await method(page, 'Variance axis').check();
    assert.deepEqual(await figures(page, '.variance data'), variances);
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
      await hold(page, key);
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

test('what the page shows is what runs', async (context) => {
  const url = await serve(context, PAGE);
  await visit(url, LAPTOP, async (page) => {
    await context.test('Back restores no choice that does not run', async () => {
      await method(page, 'World').check();
      await page.goto(`${url}?elsewhere`);
      await page.goBack();
      await page.locator('[type=radio]:checked').waitFor();
      await nextFrames(page);
      assert.equal(await method(page, 'World').isChecked(), await page.isVisible('#world-details'));
    });

    await context.test('a world shows a real step, and keeps it while paused', async () => {
      const events = () => figures(page, '#begun, #ended');
      await method(page, 'World').check();
      await page.keyboard.press('n');
      const stepped = await events();
      assert(sum(stepped) > 0);
      await method(page, 'Grid').check();
      await method(page, 'World').check();
      const milliseconds = await figure(page, 'milliseconds');
      await hold(page, 'w');
      await page.setViewportSize({ width: 1200, height: 700 });
      await nextFrames(page);
      assert.deepEqual([await events(), await figure(page, 'milliseconds')], [stepped, milliseconds]);
    });

    await context.test('after a click on a control, arrows turn the camera', async () => {
      for (const control of [method(page, 'Grid'), page.getByLabel('Objects')]) {
        await control.click();
        const [before, count] = [await picture(page), await figure(page, 'count')];
        await hold(page, 'ArrowLeft');
        assert.notEqual(await picture(page), before);
        assert.deepEqual([await method(page, 'Grid').isChecked(), await figure(page, 'count')], [true, count]);
      }
    });

    await context.test('the sum of the sectors is explained', async () => {
      const [total, count] = [sum(await figures(page, '.sector data')), await figure(page, 'count')];
      const told = (await page.innerText('#sector-sum')).replaceAll(',', '').match(/\d+/g)?.map(Number);
      assert.deepEqual(told, [total, count, total - count]);
    });

    await context.test('Pause keeps the frame that was on screen', async () => {
      await page.keyboard.press('p');
      await nextFrames(page);
      const before = await page.locator('#view').evaluate((canvas: HTMLCanvasElement) => {
        const shown = canvas.toDataURL();
        document.querySelector<HTMLElement>('#pause')?.click();
        return shown;
      });
      await nextFrames(page);
      assert(await picture(page) === before);
    });

    await context.test('the axis swept is that of the greatest variance shown', async () => {
      await page.getByLabel('Objects').press('Home');
      await method(page, 'Variance axis').check();
      const steps = await stepSweep(page, 480);
      assert.deepEqual([steps[0].axis, steps[479].axis], ['x', 'z']);
      for (const { axis, variances } of steps) assert.equal(variances['xyz'.indexOf(axis)], Math.max(...variances));
      await method(page, 'Sweep x').check();
      await method(page, 'Variance axis').check();
      assert.equal(await page.textContent('#axis'), 'z');
    });

    await context.test('a small screen shows the title, the hint and all that floats over the field', async () => {
      for (const [width, height] of [[390, 720], [667, 320]]) {
        await page.setViewportSize({ width, height });
        const parts = await page.locator('header, #figures, #map, #transport, #thrusters').evaluateAll(
          (elements) => elements.map((element) => element.getBoundingClientRect().toJSON() as DOMRect));
        parts.forEach((a, index) => {
          assert(a.height > 0 && a.top >= 0 && a.bottom <= height && a.left >= 0 && a.right <= width);
          for (const b of parts.slice(0, index)) {
            assert(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top);
          }
        });
      }
    });

    await context.test('without WebAssembly, the page says so', async () => {
      await page.addInitScript(() => Reflect.deleteProperty(globalThis, 'WebAssembly'));
      await page.reload();
      assert.match(await page.getByRole('alert').innerText(), /needs JavaScript, and WebAssembly/);
      assert(!await page.isVisible('main'));
    });
  });
});

test('the page counts the candidates that the library would list', async () => {
  const { code } = await transformWithEsbuild(readFileSync(inProject('src/live/src/candidates.ts'), 'utf8'), 'a.ts');
  const counters = await import(`data:text/javascript,${encodeURIComponent(code)}`) as {
    sweepCandidates(boxes: Float32Array, axis: number): number;
    gridCandidates(sectors: Uint8Array): number;
  };
  const boxes = Float32Array.from(randomBoxes(seeded(1), 500, 3).flat());
  const options = { candidates: true, dimensions: 3 } as const;
  assert.equal(counters.sweepCandidates(boxes, 2), new Sweep({ axis: 'z' }).find(boxes, options).length / 2);
  const grid = new OctGrid({ jitter: 1 });
  grid.lookAt([6, 6, 6], [0, 1, 2]);
  grid.reset();
  const listed = grid.find(boxes, options).length / 2;
  assert.equal(counters.gridCandidates(grid.boxSectors()), listed);
});
