import { defineConfig, type Plugin } from 'vite';

/** Moves the style sheet into the script, which gives it to each element's shadow tree. */
function inlineStyles(): Plugin {
  return {
    name: 'inline-styles',
    enforce: 'post',
    generateBundle(_, bundle) {
      const { 'embed.js': script, 'embed.css': sheet } = bundle;
      if (script?.type !== 'chunk' || sheet?.type !== 'asset') this.error('A file is missing');
      // A rem would follow the font size of the embedding page.
      const css = String(sheet.source).replace(
        /([\d.]+)rem\b/g,
        'calc($1*var(--tactica-font-size,16px))',
      );
      script.code = script.code.replace(/(["'`])EMBED_CSS\1/, () => JSON.stringify(css));
      delete bundle['embed.css'];
    },
  };
}

/** Messages travel in binary, so protobuf's JSON is never run. It would be a tenth of the script. */
function withoutJson(): Plugin {
  return {
    name: 'without-json',
    transform(code, id) {
      if (!/@bufbuild\/protobuf\/.*\/(from|to)-json\.js$/.test(id)) return;
      const names = [...code.matchAll(/^export function (\w+)/gm)].map(([, name]) => name);
      return names
        .map((name) => `export function ${name}() { throw Error('no JSON'); }`)
        .join('\n');
    },
  };
}

/** Builds `/embed.js` as one file, beside the client. */
export default defineConfig({
  plugins: [withoutJson(), inlineStyles()],
  publicDir: false,
  resolve: { tsconfigPaths: true },
  build: {
    emptyOutDir: false,
    cssCodeSplit: false,
    // The first browsers with `light-dark()`, whose stand-in cannot follow the page's scheme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions: {
      input: 'src/embed/main.tsx',
      output: { entryFileNames: 'embed.js', assetFileNames: 'embed.css' },
    },
  },
});
