import type { Locator, Page } from '@playwright/test';
import { SetService, TrainingService } from '@tactica/client';
import { RIGHT, WRONG } from './support/catalogue';
import { snippet } from './support/docs';
import {
  clientAt,
  expect,
  expectAccessible,
  loseAnswer,
  newPlayer,
  PHONE,
} from './support/fixtures';
import { hostToken, playIn, pointsOf, test, turnIn } from './support/site';

const TWO_LINES = snippet('README.md', 'html');
const SCRIPT = TWO_LINES.split('\n')[0];

const heard = (page: Page) => page.evaluate('heard') as Promise<Record<string, unknown>[]>;
const press = (element: Locator, name: string) =>
  element.getByRole('button', { name, exact: true }).last().click();

function callsOf(page: Page): string[] {
  const calls: string[] = [];
  page.on('request', (request) => {
    if (request.method() === 'POST') calls.push(request.url().split('/').at(-1)!);
  });
  return calls;
}

test('two lines put training on another site, and a trial starts at the first touch', async ({
  page,
  site,
}) => {
  const calls = callsOf(page);
  await page.goto(site.page(TWO_LINES));
  const element = page.locator('tactica-puzzle');
  await expect(element.getByRole('button', { name: 'Start' })).toBeVisible();
  await expectAccessible(page);
  expect([calls, await page.evaluate(() => localStorage.length)]).toEqual([[], 0]);

  await loseAnswer(page, 'PlayMove');
  await element.locator('.embed-still').click();
  await playIn(element, RIGHT);
  await expect(element.locator('.prompt')).toContainText('Solved!');
  expect(calls).toEqual(['StartTrial', 'NextPuzzle', 'PlayMove', 'PlayMove']);
  const [result, ...more] = await heard(page);
  expect(result).toMatchObject({ type: 'tactica-result', mode: 'training', solved: true });
  expect([result.puzzleId, result.rating, more]).toEqual([
    expect.stringMatching(/^fork/),
    1500 + Number(result.ratingChange),
    [],
  ]);
  await expectAccessible(page);

  await page.reload();
  await turnIn(element);
  await expect(element.locator('.embed-status')).toContainText(String(result.rating));
  await press(element, 'Give up');
  await press(element, 'Give up');
  await expect.poll(() => heard(page)).toMatchObject([{ solved: false }]);

  // A trial that has ended is not started again unasked.
  await page.evaluate(() => localStorage.setItem(localStorage.key(0)!, '"tactica_gone"'));
  await page.reload();
  await press(element, 'Start');
  await turnIn(element);
  await expect(element.locator('.embed-status')).toContainText('1500');
});

test('two elements share a trial, and keep their own game, language and styles', async ({
  page,
  site,
}) => {
  const calls = callsOf(page);
  const styles = `<style>${snippet('docs/embedding.md', 'css')}
    html { font-size: 10px } body { color: red; text-transform: uppercase } h2, .prompt { display: none }</style>`;
  const body = `<p class="button card">Ours</p><tactica-puzzle theme="pin"></tactica-puzzle>
    <tactica-puzzle mode="storm" lang="fr"></tactica-puzzle>`;
  await page.goto(site.page(SCRIPT + styles + body));
  const [training, storm] = await page.locator('tactica-puzzle').all();
  await press(storm, 'Commencer');
  await playIn(storm, RIGHT);
  await expect(storm.locator('.embed-status')).toContainText(/[23]:\d\d.*Résolus 1/);
  await playIn(training, WRONG);
  await expect(training.locator('.prompt')).toContainText('d6 is not the Move');
  await turnIn(storm);
  await press(storm, 'Arrêter');
  await press(storm, 'Arrêter');
  await expect
    .poll(() => heard(page))
    .toMatchObject([
      { type: 'tactica-result', mode: 'storm', solved: true },
      { type: 'tactica-result', mode: 'training', solved: false },
      { type: 'tactica-end', mode: 'storm', solvedCount: 1 },
    ]);
  expect(calls.filter((name) => name === 'StartTrial')).toHaveLength(1);

  await expect(page.getByRole('log')).toHaveCount(1);
  await expect(page.getByText('Ours')).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
  await expect(training.locator('.prompt p')).toHaveCSS('text-transform', 'none');
  await expect(training.locator('.prompt p')).toHaveCSS('font-size', '14px');
  await expect(training.locator('cg-board')).toHaveCSS('background-image', /rgb\(118, 150, 86\)/);
  await training.evaluate((element) => element.remove());
  await expect(page.getByRole('log')).toHaveCount(1);
});

test('a host gives its token, early or late, and renews a refused one', async ({ page, site }) => {
  const calls = callsOf(page);
  const tokens = `<script>
    let token = '${hostToken('ada', -600)}';
    myTokens = { get: ({ renew }) => (renew ? (token = '${hostToken('ada')}') : token) };
    ${snippet('docs/embedding.md', 'js')}</script>`;
  await page.goto(site.page(TWO_LINES + tokens));
  const element = page.locator('tactica-puzzle');
  await playIn(element, RIGHT);
  await expect(element.locator('.prompt')).toContainText('Solved!');
  const history = await clientAt(TrainingService, site.tactica.url, hostToken('ada')).listHistory(
    {},
  );
  expect(history.entries).toHaveLength(1);

  await element.evaluate(
    (it, token) => Object.assign(it, { getToken: () => token }),
    hostToken('bob'),
  );
  await turnIn(element);
  await expect(element.locator('.embed-status')).toContainText('1500');
  expect(calls).not.toContain('StartTrial');
});

test('the Puzzle of the day, and a Set by its join code', async ({ page, site }) => {
  const sets = (await newPlayer(site.tactica)).client(SetService);
  const setId = (await sets.createSet({ title: 'Week 1' })).set!.id;
  const epd = ['K7', '1K6'].map((rank) => `7k/8/8/2pP4/8/8/8/${rank} w - c6 bm dxc6;\n`).join('');
  await sets.addSetPuzzles({ setId, source: { case: 'file', value: Buffer.from(epd) } });
  const { joinCode } = (await sets.updateSet({ setId, shared: true })).set!;
  await page.goto(site.page(`${SCRIPT}<tactica-puzzle join-code="${joinCode}"></tactica-puzzle>`));
  const element = page.locator('tactica-puzzle');
  await element.getByLabel('Your name').fill('<b>Zoé</b>');
  await press(element, 'Start');
  await playIn(element, WRONG);
  await expect(element.locator('.prompt')).toContainText('The Move was dxc6');
  await press(element, 'Next Puzzle');
  await playIn(element, RIGHT);
  await expect(element.locator('.prompt')).toContainText('1 of 2 solved');
  expect(
    JSON.stringify((await sets.listSetResults({ setId })).members.map((it) => it.displayName)),
  ).toBe('["<b>Zoé</b>"]');

  await element.evaluate((it) => it.setAttribute('mode', 'daily'));
  await turnIn(element);
  await element.getByLabel('Type a Move').fill('dxc6');
  await page.keyboard.press('Enter');
  await expect(element.locator('.prompt')).toContainText('A new one comes at midnight');
  expect((await heard(page)).slice(-2)).toMatchObject([
    { mode: 'daily', solved: true },
    { type: 'tactica-end' },
  ]);
});

test('it says what is wrong with the origin or an attribute', async ({ page, site }) => {
  const address = site.page(TWO_LINES, false);
  await page.goto(address);
  await expect(page.getByRole('alert')).toContainText(
    `add ${new URL(address).origin} to --cors-origins`,
  );
  await expect.poll(() => heard(page)).toMatchObject([{ reason: 'ORIGIN_NOT_ALLOWED' }]);

  await page.goto(
    site.page(`${SCRIPT}<tactica-puzzle mode="blitz" theme="frok"></tactica-puzzle>`),
  );
  const element = page.locator('tactica-puzzle');
  await expect(page.getByRole('alert')).toContainText('attributes: mode');
  await element.evaluate((it) => it.removeAttribute('mode'));
  await press(element, 'Start');
  await expect(page.getByRole('alert')).toContainText('a Theme that does not exist');
});

test.describe('on a phone', () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test('a finger drags a piece', async ({ page, site }) => {
    await page.goto(site.page(TWO_LINES));
    const element = page.locator('tactica-puzzle');
    await element.getByRole('button', { name: 'Start' }).tap();
    const [from, to] = await pointsOf(element, RIGHT);
    const screen = await page.context().newCDPSession(page);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(element.locator('.prompt')).toContainText('Solved!');
    await expectAccessible(page);
  });
});
