import { AXES } from './finders.js';

export function whole(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function boundaryLabel(axis: number, offset: number): string {
  return `${AXES[axis]} ${offset < 0 ? '−' : '+'}${Math.abs(offset)}`;
}
