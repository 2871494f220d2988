/** The default entry, which holds the WebAssembly as text and needs no set-up. */
import { unpack } from './lzma.js';
import { IMPORTS, start } from './native.js';

export * from './api.js';

/** bundle.js defines it. */
declare const EMBEDDED: { base64: string; size: number };

// Compiled synchronously: a top-level await would shut out require() and some bundlers' default targets.
start(new WebAssembly.Instance(new WebAssembly.Module(unpack(atob(EMBEDDED.base64), EMBEDDED.size)), IMPORTS));
