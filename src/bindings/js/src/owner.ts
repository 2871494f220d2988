/// <reference lib="esnext.disposable" preserve="true" />
/** The life of an object that owns memory inside WebAssembly. */
import { outOfMemory } from './errors.js';
import { BP_OK, RETURNED, heap, native, returned, type Address, type Status } from './native.js';
import { checkInteger } from './options.js';
import { borrowStruct, borrows } from './scratch.js';

/** @internal */
export interface Kind {
  create: (config: Address, out: Address) => Status;
  destroy: (object: Address) => void;
}

/** @internal */
export const PAIR_SET: Kind = { create: native.bp_pairs_create, destroy: native.bp_pairs_destroy };

const CONFIG = { bytes: 24, maxPairs: 2 };

type Owned = { kind: Kind; address: Address }[];

function destroy(owned: Owned): void {
  for (const { kind, address } of owned.splice(0)) kind.destroy(address);
}

const forgotten = new FinalizationRegistry(destroy);

/** Owns one of the library's objects, and the set that it writes its results into. */
export abstract class Owner {
  readonly #owned: Owned = [];

  /** @internal */
  protected constructor(object: Kind, results: Kind, maxPairs: number | undefined) {
    if (maxPairs !== undefined) checkInteger('maxPairs', maxPairs, 1, 2 ** 32 - 1);
    forgotten.register(this, this.#owned, this);
    this.create(object, maxPairs);
    this.create(results, maxPairs);
  }

  /** Frees the memory now, instead of some time after the object is forgotten. Results stay valid. */
  dispose(): void {
    forgotten.unregister(this);
    destroy(this.#owned);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  protected get object(): Address {
    return this.addressOf(0);
  }

  /** @internal */
  protected get results(): Address {
    return this.addressOf(1);
  }

  /** @internal Gives back the memory of the latest result, if it is a set of pairs. */
  protected trimPairSet(): void {
    native.bp_pairs_clear(this.results, 0);
    native.bp_pairs_trim(this.results);
  }

  private addressOf(index: number): Address {
    if (this.#owned.length === 0) throw new TypeError('the object has been disposed');
    return this.#owned[index].address;
  }

  /** @internal */
  @borrows
  private create(kind: Kind, maxPairs = 0): void {
    const config = borrowStruct(CONFIG.bytes);
    heap.u32[config + CONFIG.maxPairs] = maxPairs;
    if (kind.create(config << 2, RETURNED) !== BP_OK) throw outOfMemory();
    this.#owned.push({ kind, address: returned(0) });
  }
}
