/** The clients that a frontend team would use, against the real server. No browser is needed. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@connectrpc/connect';
import { createConnectTransport } from '@connectrpc/connect-web';
import {
  Code,
  createTactica,
  ErrorReason,
  fieldOf,
  reasonOf,
  TrainingService,
  Verdict,
} from '@tactica/client';
import { CLIENT, snippet } from './support/docs';
import { expect, newPlayer, test } from './support/fixtures';

const run = (cwd: string, program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
const tool = (name: string) => join(CLIENT, 'node_modules/.bin', name);
const STRICT = [
  '--strict',
  '--skipLibCheck',
  '--module',
  'nodenext',
  '--target',
  'es2022',
  '--types',
  'node',
];

test('connect-web plays in JSON and in binary, by POST and by GET', async ({ server }) => {
  for (const useBinaryFormat of [false, true]) {
    const headers = { authorization: `Bearer ${(await newPlayer(server)).token}` };
    const transport = createConnectTransport({
      baseUrl: server.url,
      useBinaryFormat,
      useHttpGet: true,
    });
    const training = createClient(TrainingService, transport);
    const puzzleId = (await training.nextPuzzle({ theme: 'backRankMate' }, { headers })).puzzle!.id;
    const { verdict } = await training.playMove({ puzzleId, san: 'Re8' }, { headers });
    expect(verdict).toBe(Verdict.SOLVED);
    const { entries } = await training.listHistory({ pageSize: 5 }, { headers });
    expect(entries).toMatchObject([{ puzzleId }]);
    await expect(training.getRating({})).rejects.toMatchObject({ code: Code.Unauthenticated });
  }
});

test('the packed package plays its README in an empty project', async ({ server }, info) => {
  const project = info.outputPath();
  mkdirSync(project, { recursive: true });
  run(CLIENT, 'npm', 'pack', '-w', 'sdk', '--pack-destination', project);
  const [packed] = readdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${packed}`);
  const script = snippet('crates/web/client/sdk/README.md', 'js').replace(
    'http://127.0.0.1:7717',
    server.ownUrl,
  );
  writeFileSync(join(project, 'play.js'), script);
  expect(run(project, 'node', 'play.js')).toMatch(/^Puzzle rating: \d+\n$/);

  const mistyped = `import { createTactica } from '@tactica/client';
    // @ts-expect-error A Theme is text.
    await createTactica({ baseUrl: '' }).training.nextPuzzle({ theme: 1 });`;
  writeFileSync(join(project, 'typed.ts'), mistyped);
  run(project, tool('tsc'), ...STRICT, '--noEmit', 'typed.ts');
});

test('openapi-typescript makes a client that plays a Puzzle', async ({ server }, info) => {
  const project = info.outputPath();
  mkdirSync(project, { recursive: true });
  writeFileSync(
    join(project, 'openapi.json'),
    await (await fetch(`${server.ownUrl}/openapi.json`)).text(),
  );
  run(project, tool('openapi-typescript'), 'openapi.json', '-o', 'api.d.ts');
  const script = `import createClient from 'openapi-fetch';
    import type { paths } from './api.js';
    const api = createClient<paths>({ baseUrl: '${server.ownUrl}' });
    const trial = await api.POST('/tactica.v1.AccountService/StartTrial', { body: {} });
    const headers = { authorization: 'Bearer ' + trial.data?.token };
    const next = await api.POST('/tactica.v1.TrainingService/NextPuzzle', { headers, body: { theme: 'backRankMate' } });
    const body = { puzzleId: next.data?.puzzle?.id, uci: 'e1e8' };
    const move = await api.POST('/tactica.v1.TrainingService/PlayMove', { headers, body });
    const query = { message: JSON.stringify({ puzzleId: 'castled' }) };
    const unmet = await api.GET('/tactica.v1.TrainingService/GetAttempt', { headers, params: { query } });
    console.log(String(move.data?.verdict === 'VERDICT_SOLVED'), unmet.error?.details?.[0]?.debug?.reason);`;
  writeFileSync(join(project, 'play.mts'), script);
  run(project, tool('tsc'), ...STRICT, 'play.mts');
  expect(run(project, 'node', 'play.mjs')).toBe('true NO_ATTEMPT\n');
});

test('the package repeats only what counts once, and follows the token', async ({ server }) => {
  const [sent, tokens]: (string | undefined)[][] = [[], []];
  let toLose = 0;
  const { accounts, training, sets } = createTactica({
    baseUrl: server.url,
    onToken: (token) => tokens.push(token),
    fetch: async (url, init) => {
      sent.push(String(url).split('/').at(-1));
      const answer = await fetch(url, init);
      if (toLose-- > 0) throw new TypeError('lost');
      return answer;
    },
  });
  const tries = async (lost: number, call: () => Promise<unknown>) => {
    [toLose, sent.length] = [lost, 0];
    const outcome = await call().then(
      () => 'done',
      () => 'failed',
    );
    return `${outcome} in ${sent.length}`;
  };
  const { token } = await accounts.startTrial({});
  expect(await tries(2, () => training.nextPuzzle({ theme: 'mateIn2' }))).toBe('done in 3');
  const move = { puzzleId: 'doubled', uci: 'd7d1' };
  expect(await tries(1, () => training.playMove(move))).toBe('failed in 1');
  expect(await tries(1, () => training.playMove({ ...move, line: ['a2a3'] }))).toBe('done in 2');
  expect(await tries(1, () => sets.createSet({ title: 'A' }))).toBe('failed in 1');
  expect(await tries(1, () => sets.createSet({ title: 'B', requestId: 'b' }))).toBe('done in 2');
  expect(await tries(9, () => training.getRating({}))).toBe('failed in 4');

  toLose = 0;
  expect((await sets.listSets({})).sets).toHaveLength(2);
  const error = await sets.createSet({}).catch((error) => error);
  expect([reasonOf(error), fieldOf(error)]).toEqual([ErrorReason.INVALID_FIELD, 'title']);
  await accounts.signOut({});
  expect(tokens).toEqual([token, undefined]);
});
