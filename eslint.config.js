import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { globals: globals.node, parserOptions: { projectService: true } },
    rules: { eqeqeq: 'error', '@typescript-eslint/switch-exhaustiveness-check': 'error' },
  },
  {
    // Tests and configuration carry no annotations, so they belong to no TypeScript project.
    files: ['**/*.test.ts', 'tests/**', '*.{js,cjs,ts}'],
    extends: [typescript.configs.disableTypeChecked],
  },
);
