import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', 'test-results', 'sdk/dist', 'sdk/src/gen']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['{src,sdk/src}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'react-hooks': hooks },
    rules: {
      // French puts a no-break space before some punctuation.
      'no-irregular-whitespace': ['error', { skipTemplates: true }],
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]',
          message: 'Text stays text.',
        },
      ],
    },
  },
  {
    files: ['src/{board,stage,play,embed}/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              group: [
                '**/app/*',
                '**/features/*',
                '**/lib/api',
                '**/lib/session',
                'wouter-preact',
                '@tanstack/*',
              ],
              message: 'The embedded board shares this folder, and has no router and no Session.',
            },
          ],
        },
      ],
    },
  },
  // Playwright reads a fixture's needs from its first parameter, even when it has none.
  { files: ['e2e/**'], rules: { 'no-empty-pattern': 'off' } },
);
