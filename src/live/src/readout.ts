/** Writes the figures of a frame into the page. */
import { find, setText, stamp } from './dom.js';
import { AXES, type GridDetails, type SweepDetails } from './finders.js';
import { boundaryLabel, whole } from './format.js';
import { PALETTE, Paint } from './paint.js';
import type { Snapshot } from './simulation.js';

/** In the order in which they lie around the camera. */
const SECTORS = [6, 2, 4, 0, 7, 3, 5, 1];

function nameOf(sector: number): string {
  return `${sector & 1 ? '↓' : '↑'} ${sector & 2 ? 'front' : 'back'} ${sector & 4 ? 'left' : 'right'}`;
}

export class Readout {
  private readonly varianceRows = AXES.map((axis) => {
    const row = stamp('#variance', '#variances');
    setText('span', axis, row);
    return row;
  });

  private readonly sectorCells = SECTORS.map((sector) => {
    const cell = stamp('#sector', '#sectors');
    cell.style.setProperty('--colour', PALETTE[sector]);
    setText('span', nameOf(sector), cell);
    return cell;
  });

  constructor() {
    for (const name of ['hit', 'missed', 'begun'] as const) {
      document.body.style.setProperty(`--${name}`, PALETTE[Paint[name]]);
    }
  }

  show({ field, found, missed, details }: Snapshot, candidates: number | undefined, milliseconds: number): void {
    setText('#frame', whole(field.frame));
    setText('#candidates', candidates === undefined ? '–' : whole(candidates));
    setText('#pairs', whole(found.count));
    setText('#missed', whole(missed.length / 2));
    setText('#milliseconds', milliseconds.toFixed(milliseconds < 10 ? 2 : 1));
    for (const kind of ['sweep', 'grid', 'world']) find(`#${kind}-details`, HTMLElement).hidden = kind !== details.kind;
    if (details.kind === 'sweep') this.showSweep(details);
    if (details.kind === 'grid') this.showGrid(details, field.count);
    if (details.kind === 'world') {
      setText('#begun', whole(details.begun.count));
      setText('#ended', whole(details.ended.count));
    }
  }

  private showSweep({ axis: swept, variances, ofLastFrame }: SweepDetails): void {
    setText('#measured', ofLastFrame ? 'Last frame’s variance' : 'Variance of the centres');
    setText('#axis', AXES[swept]);
    this.varianceRows.forEach((row, axis) => {
      row.classList.toggle('swept', axis === swept);
      find('.bar', HTMLElement, row).style.width = `${(100 * variances[axis]) / Math.max(...variances)}%`;
      setText('data', whole(variances[axis]), row);
    });
  }

  private showGrid({ counts, boundaries }: GridDetails, boxes: number): void {
    this.sectorCells.forEach((cell, i) => {
      setText('data', whole(counts[SECTORS[i]]), cell);
    });
    const sum = counts.reduce((total, count) => total + count);
    setText('#sector-sum', sum === boxes
      ? `They add up to ${whole(sum)}: each box is in one sector.`
      : `They add up to ${whole(sum)}: ${whole(boxes)} boxes, and ${whole(sum - boxes)} repeats of those on a plane.`);
    setText('#boundaries', Array.from(boundaries, (offset, axis) => boundaryLabel(axis, offset)).join('   '));
  }
}
