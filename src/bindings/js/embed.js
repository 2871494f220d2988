// Puts the WebAssembly into a module, so that no runtime or bundler has a second file to find.
import { readFileSync, writeFileSync } from 'node:fs';

writeFileSync('dist/binary.js', `export default '${readFileSync('build/broadphase.wasm', 'base64')}';\n`);
