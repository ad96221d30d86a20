import { gzipSync } from 'node:zlib';
import { myTurn } from './support/board';
import { expect, signedInTest as test } from './support/fixtures';

test('the Puzzles page is under 150 kB of gzipped JavaScript, and a strict policy', async ({
  page,
}) => {
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) scripts.push(response.body());
  });
  const response = await page.goto('/puzzles');
  await myTurn(page);

  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`The Puzzles page loads ${bytes} bytes of gzipped JavaScript.`);
  expect((await Promise.all(scripts)).join()).not.toContain('uplot');
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(150_000);
  const policy = response!.headers()['content-security-policy'];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toContain('unsafe');
});

test('the embedded board is one script of under 80 kB, gzipped', async ({ request }) => {
  const script = await (await request.get('/embed.js')).body();
  const bytes = gzipSync(script).length;
  console.log(`The embedded board is ${bytes} bytes, gzipped.`);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(80_000);
});
