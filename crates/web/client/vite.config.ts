import { join } from 'node:path';
import { defineConfig, runnerImport, type Plugin } from 'vite';
import type { Feature } from './src/app/feature';

/** The patterns that the server reads: each part is a word, `:name` or `:name?`, and `*` may end. */
const PATTERN = /^(\/([\w-]+|:\w+\??))*(\/\*)?$/;

/** Lists the routes in `pages.txt`, so that the server answers any other path with 404. */
function pages(): Plugin {
  return {
    name: 'pages',
    apply: 'build',
    async generateBundle() {
      const { root } = this.environment.config;
      const { module } = await runnerImport<{ features: Feature[] }>(
        join(root, 'src/app/features.ts'),
        { root },
      );
      const paths = module.features.flatMap(({ routes }) => routes.map(({ path }) => path));
      const odd = paths.find((path) => !PATTERN.test(path));
      if (odd) this.error(`The server cannot match the route ${odd}`);
      this.emitFile({ type: 'asset', fileName: 'pages.txt', source: ['/', ...paths].join('\n') });
    },
  };
}

export default defineConfig({
  plugins: [pages()],
  resolve: { tsconfigPaths: true },
  server: { proxy: { '/tactica.v1.': process.env.TACTICA_URL ?? 'http://127.0.0.1:7717' } },
  // The Content-Security-Policy allows no inlined font.
  build: { assetsInlineLimit: 0, license: { fileName: 'licenses.txt' } },
});
