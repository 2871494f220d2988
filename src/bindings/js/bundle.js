// Makes the package's entries in dist/ from src/ and the compiled module.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const MODULE = 'build/broadphase.wasm';

const packed = execFileSync('xz', ['--stdout', '--format=raw', '--lzma1=lc=4,lp=0,pb=0,nice=273', MODULE]);
const embedded = `const EMBEDDED = {
  unpacker: '${readFileSync('build/unpacker.wasm', 'base64')}',
  packed: '${packed.toString('base64')}',
  size: ${statSync(MODULE).size},
};`;

// The code is in short lines of its own, since Node.js prints the line on which an error was thrown.
const common = { bundle: true, target: 'es2022', minify: true, lineLimit: 200, logLevel: 'warning' };
const whole = (format, outfile, before, after = '') => build({
  ...common, entryPoints: ['src/index.ts'], format, outfile, banner: { js: before + embedded }, footer: { js: after },
  globalName: format === 'iife' ? 'broadphase' : undefined,
});
await Promise.all([
  whole('esm', 'dist/index.js', ''),
  whole('cjs', 'dist/index.cjs', '"use strict";'),
  whole('iife', 'dist/global.js', '"use strict"; {', '}'),
  build({ ...common, entryPoints: ['src/slim.ts'], format: 'esm', outfile: 'dist/slim.js' }),
]);
copyFileSync(MODULE, 'dist/broadphase.wasm');
copyFileSync('../../../cmake/cglm-LICENSE.txt', 'dist/cglm-LICENSE.txt');

// The declarations count as CommonJS, which both kinds of module can import.
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
for (const [file, entry] of [['index.d.ts', 'index'], ['index.d.cts', 'index'], ['slim.d.ts', 'slim']]) {
  writeFileSync(`dist/${file}`, `export * from './types/${entry}.js';\n`);
}
