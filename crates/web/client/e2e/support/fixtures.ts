import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import type { DescService } from '@bufbuild/protobuf';
import { type Client, createClient } from '@connectrpc/connect';
import { createGrpcWebTransport } from '@connectrpc/connect-web';
import { test as base, expect, type Page, type Route } from '@playwright/test';
import { AccountService, CoachService } from '@tactica/client';
import { type Server, type ServerOptions, startServer } from './server';

export { expect };

export const PASSWORD = 'correct horse';
export const PHONE = { width: 360, height: 740 };
/** What a browser's own bars leave of a screen, upright and on its side. */
export const SMALL_PHONES = [
  { width: 390, height: 664 },
  { width: 360, height: 640 },
  { width: 844, height: 390 },
  { width: 640, height: 360 },
];
export const PUZZLES = fileURLToPath(new URL('puzzles.csv', import.meta.url));

export interface Player {
  username: string;
  token: string;
  /** Calls the server as this Player, beside the browser. */
  client: <T extends DescService>(service: T) => Client<T>;
}

export function clientAt<T extends DescService>(service: T, baseUrl: string, token = '') {
  const transport = createGrpcWebTransport({
    baseUrl,
    interceptors: [
      (next) => (request) => {
        if (token) request.header.set('authorization', `Bearer ${token}`);
        return next(request);
      },
    ],
  });
  return createClient(service, transport);
}

export const newName = () => `player-${randomUUID().slice(0, 8)}`;

export async function newPlayer({ url }: Server): Promise<Player> {
  const username = newName();
  const { token } = await clientAt(AccountService, url).signUp({ username, password: PASSWORD });
  return { username, token, client: (service) => clientAt(service, url, token) };
}

/** Gives the browser this Player's Session, and leaves it on no page of the client. */
export async function signIn(page: Page, { token, username }: Player) {
  await page.goto('/licenses.txt');
  await page.evaluate(
    (session) => localStorage.setItem('tactica.session', session),
    JSON.stringify({ token, username }),
  );
}

export const test = base.extend<
  { player: Player; watchdog: void },
  { serverOptions: ServerOptions; server: Server }
>({
  serverOptions: [
    { prepare: [['load', '--strict', PUZZLES]], flags: ['--no-sample'] },
    { scope: 'worker', option: true },
  ],

  server: [
    async ({ serverOptions }, use) => {
      const server = await startServer(serverOptions);
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  baseURL: ({ server }, use) => use(server.url),

  // A new Account, signed in in the browser.
  player: async ({ server, page }, use) => {
    const player = await newPlayer(server);
    await signIn(page, player);
    await use(player);
  },

  // Any test fails on a script error, a breach of the policy, or a request to another host.
  watchdog: [
    async ({ context, server }, use) => {
      const problems: string[] = [];
      context.on('weberror', (error) => problems.push(String(error.error().stack)));
      context.on('console', (message) => {
        if (/Content.Security.Policy/.test(message.text())) problems.push(message.text());
      });
      context.on('request', (request) => {
        if (!request.url().startsWith(server.url)) problems.push(request.url());
      });
      await use();
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

/** `test`, with a new Player signed in whether or not the test names them. */
export const signedInTest = test.extend<{ signedIn: Player }>({
  signedIn: [({ player }, use) => use(player), { auto: true }],
});

/** Skips the test on a server with no engine, unless every suite must run. */
export async function needsEngine(player: Player) {
  const { engineAvailable } = await player.client(CoachService).getCoach({});
  test.skip(!engineAvailable && !process.env.TACTICA_TEST_ALL, 'Install Stockfish.');
}

/** No serious axe finding, and nothing wider than the window. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect(serious).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()!.width);
}

/** The next call of `method` reaches the server, and its answer never comes back. */
export async function loseAnswer(page: Page, method: string) {
  const lose = async (route: Route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route(`**/${method}`, lose, { times: 1 });
}
