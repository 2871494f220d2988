/** The default entry, which holds the WebAssembly as text and needs no set-up. */
import { embeddedModule } from './embedded.js';
import { IMPORTS, start } from './native.js';

export * from './api.js';

// Compiled synchronously: a top-level await would shut out require() and some bundlers' default targets.
start(new WebAssembly.Instance(embeddedModule(), IMPORTS));
