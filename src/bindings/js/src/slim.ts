/** The entry that leaves the WebAssembly in a file of its own, `broadphase/broadphase.wasm`. */
import { IMPORTS, start } from './native.js';

export * from './api.js';

/** `broadphase.wasm`: compiled, as bytes, as the response that brings it, or by its address. */
export type WasmSource = WebAssembly.Module | ArrayBuffer | ArrayBufferView | Response | URL | string;

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof source === 'string' || 'href' in source) return compile(await fetch(source));
  if (!('arrayBuffer' in source)) {
    return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source as BufferSource);
  }
  // Development servers answer with their index page for a file that they lack.
  if (!source.ok || source.headers.get('content-type')?.includes('html')) {
    throw new Error(`init: ${source.url} is not broadphase.wasm (status ${source.status}), so pass its address`);
  }
  return WebAssembly.compile(await source.arrayBuffer()); // compileStreaming would fail on a server's wrong MIME type
}

async function load(source: WasmSource | PromiseLike<WasmSource>): Promise<void> {
  start(await WebAssembly.instantiate(await compile(await Promise.resolve(source)), IMPORTS));
}

let loading: Promise<void> | undefined;

/** Makes the package ready. By default it fetches the file beside this one. Further calls share the first's work. */
export function init(source?: WasmSource | PromiseLike<WasmSource>): Promise<void> {
  loading ??= load(source ?? new URL('broadphase.wasm', import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
