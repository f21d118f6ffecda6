import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';

const FAIR_HOUSE = 'examples/fair-house.json';
const fairText = readFileSync(FAIR_HOUSE, 'utf8');

test('the sheet of the default rules has the exact figures, and warns of both money games', async () => {
  const { code, stdout } = await runCli(['odds', '--visitors', '2000']);
  expect(code).toBe(0);
  for (const line of [
    /^bandit +440\.82% +216\/49 +93\.22% +2\.62 +24$/m,
    /^classic +164\.43% +564\/343 /m,
    /^ +2\.00 +9,624,720 /m,
    /^ +24\.00 +7 +1\.7e-5%$/m,
    /^ +1 +61\.3685% .* 6\.5599%$/m,
    /^ +1 .* 131\.2$/m,
    /^ +10 .* 7\.3$/m,
    /^Warning: .*bandit returns 440\.82%.*\nWarning: .*classic returns 164\.43%/m,
  ]) {
    expect(stdout).toMatch(line);
  }
});

test('rules that are not Unicode are refused, with no word of a flag that the command lacks', async () => {
  const input = Buffer.from(fairText.replace('Mug', 'Café mug'), 'latin1');
  expect(await runCli(['odds', '-'], { input })).toEqual({
    code: 2,
    stdout: '',
    stderr: 'Standard input is not UTF-8 text. Save it as plain text, in UTF-8.\n',
  });
});

test('the example returns 90% to 99% in both money games, however it is saved', async () => {
  const input = Buffer.from(`\uFEFF${fairText.replaceAll('\n', '\r\n').replace('Mug', 'Café mug')}`, 'utf16le');
  const { stdout, stderr } = await runCli(['odds', '-', '--games', '1', '--json'], { input });
  const { rules, odds } = JSON.parse(stdout);
  for (const { rtpPercent } of [odds.bandit, odds.classic]) expect(rtpPercent).toSatisfy((rtp) => rtp > 90 && rtp < 99);
  expect(rules.prize.names[2]).toBe('Café mug');
  expect(odds.prize.turns.map(({ games }) => games)).toEqual([1]);
  expect(stderr).toMatch(/^These rules do not allow a turn of length 1.*\n$/);
});

test.each([
  [fairText.replace('"machines": 3', '"machines": 11'), 'classic.machines must be a whole number from 1 to 10'],
  [fairText.replace('pairPays', 'pairpays'), 'bandit.pairpays is not a known field'],
  [fairText.replace('"oneSevenCents": 50', '"oneSevenCents": 50,'), 'is not JSON, at line 12: the last item'],
  [fairText.replace('"UTC"', '"IST"'), 'prize.timeZone must name a place, such as Asia/Kolkata or'],
  ['null', 'must be a JSON object'],
])('bad rules are refused with the place named (%#)', async (input, why) => {
  expect(await runCli(['odds', '-'], { input })).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(why) });
});

test('a manager saves, edits, previews and publishes the rules, without undoing a colleague', async () => {
  const house = await testHouse();
  const rules = (...args) => runCli(['rules', ...args, '--url', house.url]);
  const saved = await rules('--json');
  expect(JSON.parse(saved.stdout)).toEqual(await house.manager.getGames());
  expect(saved.stderr).toContain('Warning: On average bandit returns 440.82%');
  const edited = scratchFolder().file('rules.json', saved.stdout.replace('"pairPays": 2', '"pairPays": 1'));
  expect((await runCli(['odds', edited])).stdout).toMatch(/^bandit +244\.90% +120\/49 /m);

  const fair = await rules('publish', FAIR_HOUSE);
  expect(fair.stdout).toMatch(/^Published revision 1[\s\S]*48\/49/);
  expect(fair.stdout).not.toContain('Warning');
  expect(await rules('publish', edited)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/revision 1, not 0.*--replaces/),
  });
  expect((await rules('publish', edited, '--replaces', '1')).stdout).toContain(
    'Warning: On average bandit returns 244.90%',
  );
  expect(await house.manager.getGames()).toMatchObject({ revision: 2, rules: { bandit: { pairPays: 1 } } });

  expect((await rules('--revision', '1')).stdout).toMatch(/^Revision 1 [\s\S]*10 games, with 3 turns a day/);
  expect(await rules('--revision', '3')).toMatchObject({ code: 1, stdout: '' });
});
