/** Another site, whose pages embed the board. */

import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Locator } from '@playwright/test';
import { dump } from './catalogue';
import { type Server, startServer } from './server';

const SECRET = 'a shared secret of thirty-two bytes or more';

interface Site {
  tactica: Server;
  /** The address of a page with this body, on an origin that may make calls or on another. */
  page: (body: string, isAllowed?: boolean) => string;
}

/** The site's token for one of its users. */
export function hostToken(sub: string, secondsLeft = 600): string {
  const now = Math.floor(Date.now() / 1000);
  const claims = { iss: 'club', aud: 'tactica', sub, iat: now - 3600, exp: now + secondsLeft };
  const parts = [{ alg: 'HS256' }, claims].map((it) =>
    Buffer.from(JSON.stringify(it)).toString('base64url'),
  );
  return [...parts, createHmac('sha256', SECRET).update(parts.join('.')).digest('base64url')].join(
    '.',
  );
}

const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A club</title>
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <script>
    heard = [];
    for (const type of ['tactica-result', 'tactica-end', 'tactica-error'])
      addEventListener(type, (event) => heard.push({ type, ...event.detail }));
  </script>`;

export const test = base.extend<{ watchdog: void }, { site: Site }>({
  site: [
    async ({}, use) => {
      const pages: string[] = [];
      const hosts = [0, 1].map(() =>
        createServer((request, response) => {
          response.setHeader('content-type', 'text/html');
          response.end(HEAD + (pages[Number(request.url!.slice(1))] ?? ''));
        }).listen(0, '127.0.0.1'),
      );
      await Promise.all(hosts.map((host) => once(host, 'listening')));
      const [allowed, other] = hosts.map(
        (host) => `http://127.0.0.1:${(host.address() as AddressInfo).port}`,
      );
      const folder = mkdtempSync(join(tmpdir(), 'tactica-e2e-'));
      writeFileSync(join(folder, 'puzzles.csv'), dump());
      writeFileSync(join(folder, 'secret'), SECRET);
      const tactica = await startServer({
        prepare: [['load', join(folder, 'puzzles.csv')]],
        flags: [
          ...['--no-sample', '--no-engine', '--cors-origins', allowed],
          ...['--jwt-issuer', 'club', '--jwt-audience', 'tactica'],
          ...['--jwt-secret-file', join(folder, 'secret')],
        ],
      });
      const page = (body: string, isAllowed = true) =>
        `${isAllowed ? allowed : other}/${pages.push(body.replaceAll('https://HOST', tactica.url)) - 1}`;
      await use({ tactica, page });
      await tactica.stop();
      for (const host of hosts) host.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  watchdog: [
    async ({ context }, use) => {
      const problems: string[] = [];
      context.on('weberror', (error) => problems.push(String(error.error().stack)));
      await use();
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

export async function turnIn(element: Locator) {
  await expect(element.locator('.embed-frame')).toHaveAttribute('data-phase', 'turn');
}

/** The centres of a Move's two squares, once it is White's turn in this element. */
export async function pointsOf(element: Locator, uci: string) {
  await turnIn(element);
  await element.locator('cg-board').scrollIntoViewIfNeeded();
  const { x, y, width } = (await element.locator('cg-board').boundingBox())!;
  return [uci.slice(0, 2), uci.slice(2)].map((square) => ({
    x: x + (('abcdefgh'.indexOf(square[0]) + 0.5) * width) / 8,
    y: y + ((8.5 - Number(square[1])) * width) / 8,
  }));
}

export async function playIn(element: Locator, uci: string) {
  for (const { x, y } of await pointsOf(element, uci)) await element.page().mouse.click(x, y);
}
