// `--house`, with the module from docs/own-games.md. It imports the built package, and so another copy of our code.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { REVISION_0 } from '../../../domain/rules/document.ts';
import { runCli, scratchFolder, startServe } from '../../support/cli.ts';

const [, MODULE] = /<!-- The tests run this block. -->\n```js\n(.*?)```/s.exec(
  readFileSync('docs/own-games.md', 'utf8'),
);
const six = { id: 'me', game: 'acme.dice', choice: { face: 6 } };

function project() {
  const { file } = scratchFolder();
  mkdirSync(file('node_modules'));
  symlinkSync(resolve('.'), file('node_modules/reel-ledger'), 'junction');
  const rules = file('rules.json', JSON.stringify({ ...REVISION_0.rules, 'acme.dice': { open: true, pays: 7 } }));
  return { file, rules, house: ['--house', file('house.mjs', MODULE)] };
}

test('a module is served, audited, missed when it is left out, and refused when it has changed', async () => {
  const { file, rules, house } = project();
  const served = await startServe(file('data'), ...house);
  const url = ['--url', served.url];
  const published = await runCli(['rules', 'publish', rules, ...url]);
  expect(published.stdout).toMatch(/acme.dice +\{"face":6\} +116.67% +exact/);
  expect(published.stdout).toContain('acme.dice with the choice {"face":1} returns 116.67%');
  const ann = served.as('ann');
  await ann.enrol({ name: 'Ann' });
  await ann.spin({ ...six, count: 20 });
  await expect(ann.spin({ ...six, choice: { face: 0 } })).rejects.toMatchObject({ status: 400 });

  const exported = file('house.jsonl');
  const [status, play] = await Promise.all([
    runCli(['status', ...url]),
    runCli(['play', ...url]),
    runCli(['export', '--reveal', '--out', exported, ...url]),
  ]);
  expect([status.code, play.code, play.stderr]).toEqual([0, 1, 'This house does not offer bandit.\n']);
  expect(published.stdout + status.stdout + (await served.stop()).stdout).not.toMatch(
    /bandit|classic|prize|\bturns|best-turn|desk| play --/,
  );

  const [proved, partly, reported, bare] = await Promise.all([
    runCli(['verify', exported, '--threads', '2', ...house]),
    runCli(['verify', exported]),
    runCli(['report', exported, '--section', 'returns', ...house]),
    runCli(['report', exported, '--section', 'returns']),
  ]);
  expect(proved).toMatchObject({ code: 0, stdout: expect.stringContaining('20 draws proved') });
  expect(partly).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('Not checked: the outcomes of 20 plays of acme.dice'),
  });
  expect(partly.stdout).not.toContain('Sound');
  expect(reported.stdout).toMatch(/acme.dice +20 .* 116.67% +of stakes/);
  expect([bare.stdout, bare.stderr]).toEqual([
    expect.stringMatching(/acme.dice +20 .*no odds/),
    expect.stringContaining('Not checked'),
  ]);
  expect(String(execFileSync(process.execPath, ['examples/check.mjs', exported]))).toContain(
    "20 of a studio's games not checked",
  );

  const changed = ['--house', file('changed.mjs', MODULE.replace('draw(6) + 1', '6 - draw(6)'))];
  for (const [flags, why] of [
    [[], 'without the module that defines acme.dice'],
    [changed, 'acme.dice has changed since it was played'],
  ]) {
    const again = await startServe(file('data'), ...flags);
    await expect(again.as('ann').spin(six)).rejects.toThrow(why);
    expect(await runCli(['status', '--url', again.url])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(why),
    });
    expect((await again.stop()).stderr.split('\n')[0]).toContain(why);
  }
});

test('rebuild names a view that throws, and checks the others', async () => {
  const { file } = project();
  const view = "{ name: 'broken', version: 1, initialRow: 0, rowsOf: () => ['a'], evolve: () => null.row }";
  const house = ['--house', file('view.mjs', MODULE.replace('without:', `views: [${view}], without:`))];
  const served = await startServe(file('data'), ...house);
  await served.as('ann').enrol({ name: 'Ann' });
  expect((await runCli(['reconcile', '--url', served.url])).stdout).toContain('The view broken fails');
  expect(await runCli(['rebuild', '--url', served.url, ...house])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/The view broken fails at version 1 of player-\w+: TypeError.*0 views differed/s),
  });
});

test('odds need only the module, and rules if its game has settings', async () => {
  const { file, rules, house } = project();
  const free = file('free.mjs', MODULE.replace(/settings: z.*/, '').replace('settings.pays', '3'));
  const [withRules, withNone, needsNone, halves] = await Promise.all([
    runCli(['odds', rules, '--json', ...house]),
    runCli(['odds', ...house]),
    runCli(['odds', '--house', free]),
    runCli(['odds', rules, '--house', file('halves.mjs', MODULE.replace('settings.pays', '0.25'))]),
  ]);
  expect(JSON.parse(withRules.stdout).odds['acme.dice']).toMatchObject(
    Array(6).fill({ rtpPercent: expect.closeTo(116.667, 3) }),
  );
  expect(withNone.stdout).toContain('acme.dice is closed, and has no odds, until the rules have a section for it');
  expect(needsNone.stdout).toMatch(/acme.dice +\{"face":6\} +50.00% +exact/);
  expect(halves).toMatchObject({ code: 2, stderr: expect.stringContaining('gave winCents 2.5') });
});

test.each([
  ['missing.mjs', undefined, 'no such file'],
  ['cut.mjs', MODULE.slice(0, 400), 'Cannot load the house in'],
  ['named.mjs', MODULE.replace('export default', 'export const house ='), 'export default defineHouse'],
  ['common.cjs', 'module.exports = {};', 'It is CommonJS'],
  ['dotless.mjs', MODULE.replace("'acme.dice'", 'dice'), 'games.dice must be'],
])('%s is refused with its cause, before a data folder is made', async (name, text, why) => {
  const { file } = project();
  const refused = await runCli(['serve', '--port', '0', '--data', file('data'), '--house', file(name, text)]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(why) });
  expect(existsSync(file('data'))).toBe(false);
});
