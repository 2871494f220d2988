/// <reference lib="esnext.disposable" preserve="true" />
/** The life of an object that owns memory inside WebAssembly. */
import { outOfMemory } from './errors.js';
import { BP_OK, RETURNED, heap, isStarted, native, returned, type Address, type Status } from './native.js';
import { checkInteger } from './options.js';
import { borrowStruct, borrows } from './scratch.js';

type Kind = 'sap' | 'octgrid' | 'world' | 'pairs' | 'neighbors' | 'hits';

const CONFIG = { bytes: 24, maxPairs: 2 };

/** @internal A bp_config. */
export function describeConfig(maxPairs = 0): Address {
  const config = borrowStruct(CONFIG.bytes);
  heap.u32[config + CONFIG.maxPairs] = maxPairs;
  return config << 2;
}

/** @internal The object that a call has just created. */
export function created(status: Status): Address {
  if (status !== BP_OK) throw outOfMemory();
  return returned(0);
}

/** @internal */
export const create = borrows((kind: Exclude<Kind, 'world'>, maxPairs?: number): Address =>
  created(native[`bp_${kind}_create`](describeConfig(maxPairs), RETURNED)));

/** One of the library's objects, and the one that it writes its results into. Both are NULL once they are freed. */
interface Owned { kind: Kind; object: Address; resultKind: Kind; results: Address }

function destroy(owned: Owned): void {
  native[`bp_${owned.kind}_destroy`](owned.object);
  native[`bp_${owned.resultKind}_destroy`](owned.results);
  owned.object = owned.results = 0;
}

const forgotten = new FinalizationRegistry(destroy);

/** No class of the package has #private fields, which throw behind a Proxy such as Vue's. */
export abstract class Owner {
  /** @internal Not enumerable, so that no deep copy of the object shares its memory. */
  declare protected readonly owned: Owned;

  declare [Symbol.dispose]: () => void;

  /** @internal A world is made by its own class. */
  protected constructor(kind: 'sap' | 'octgrid' | 'world', resultKind: 'pairs' | 'hits', maxPairs: number | undefined) {
    if (!isStarted()) throw new Error('broadphase/slim is not ready: await init() first');
    if (maxPairs !== undefined) checkInteger('maxPairs', maxPairs, 1, 2 ** 32 - 1);
    const owned = { kind, object: 0, resultKind, results: create(resultKind, maxPairs) };
    Object.defineProperty(this, 'owned', { value: owned, writable: true }); // or a Proxy could not wrap it
    forgotten.register(this, owned);
    if (kind !== 'world') owned.object = create(kind, maxPairs);
  }

  /** Frees the memory now, instead of some time after the object is forgotten. Results stay valid. */
  dispose(): void {
    destroy(this.owned);
  }

  /** @internal */
  get object(): Address {
    const { object } = this.owned;
    if (object === 0) throw new TypeError('the object has been disposed');
    return object;
  }

  /** @internal */
  get results(): Address {
    return this.owned.results;
  }

  /** @internal Gives back the memory of the latest result, if it is a set of pairs. */
  protected trimPairSet(): void {
    native.bp_pairs_clear(this.results, 0);
    native.bp_pairs_trim(this.results);
  }
}

// Where the engine lacks Symbol.dispose, compilers make `using` look for the registered symbol.
Object.defineProperty(Owner.prototype, (Symbol.dispose as symbol | undefined) ?? Symbol.for('Symbol.dispose'), {
  configurable: true,
  writable: true,
  value(this: Owner) {
    this.dispose();
  },
});
