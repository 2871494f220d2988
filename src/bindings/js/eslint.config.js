// For all of the project's web code. Run from the project's root, with --config.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['**/build/', '**/dist/'] },
  js.configs.recommended,
  { rules: { 'max-len': ['error', 120], 'eqeqeq': 'error' } },
  {
    files: ['**/*.ts', '**/*.cts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-floating-promises': [
        'error', { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: 'test' }] },
      ],
    },
  },
);
