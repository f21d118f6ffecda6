import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';
import { HARBOUR } from '../../support/slots.ts';

const NAME = 'Café 熊 🧸';
const read = (path) => readFileSync(path, 'utf8');

async function houseWithAccents() {
  const house = await testHouse();
  const { rules } = await house.manager.getGames();
  rules.prize.names[0] = NAME;
  await house.manager.publishRules({ revision: 0, rules });
  await house.manager.publishSlot({ game: 'harbour', revision: 0, open: true, definition: { ...HARBOUR, name: NAME } });
  await house.manager.addWalkIn({ name: 'Zoë' });
  const { file, path } = scratchFolder();
  const run = (args, options = {}) => runCli(args, { env: { REEL_LEDGER_URL: house.url }, ...options });
  return { run, file, path, history: file('house.jsonl', await house.exported()) };
}

test('--out saves just what would have been printed, in UTF-8 and without colour', async () => {
  const { run, file, history } = await houseWithAccents();
  for (const [args, text] of [
    [['rules', '--revision', '1'], 'Revision 1'],
    [['slots', 'show', 'harbour'], NAME],
    [['slots', 'tune', 'examples/lantern-night.json', '--rtp', '94'], '"Lantern Night"'],
    [['keys'], '+'],
    [['report', history, '--csv'], 'Zoë'],
  ]) {
    const [printed, saved] = await Promise.all([run(args), run([...args, '--out', file('saved')], { terminal: true })]);
    expect(saved).toMatchObject({ code: 0, stdout: '' });
    expect(read(file('saved'))).toBe(printed.stdout);
    expect(printed.stdout).toContain(text);
  }
  await run(['checkpoint', '--out', file('monday.txt')]);
  expect(read(file('monday.txt'))).toMatch(/\n\n— \S+ \S+\n$/);
});

test("JSON is ASCII, so it means the same in any shell's encoding", async () => {
  const { run, history } = await houseWithAccents();
  for (const [args, text] of [
    [['rules', '--revision', '1'], NAME],
    [['slots', 'show', 'harbour', '--out', '-'], NAME],
    [['report', history], 'Zoë'],
  ]) {
    const { stdout } = await run([...args, '--json']);
    expect(stdout).toMatch(/^[ -~\n]+$/);
    expect(JSON.stringify(JSON.parse(stdout))).toContain(text);
  }
});

test("a file's name chooses its format, unless a flag does", async () => {
  const { run, file, history } = await houseWithAccents();
  await run(['rules', '--revision', '1', '--out', file('rules.JSON')]);
  expect(JSON.parse(read(file('rules.JSON'))).rules.prize.names[0]).toBe(NAME);
  await run(['report', history, '--out', file('day.csv')]);
  expect(read(file('day.csv'))).toMatch(/^\uFEFF.*\r\n/);
  await run(['report', history, '--csv', '--out', file('day.json')]);
  expect(read(file('day.json'))).toBe(read(file('day.csv')));
});

test('a command that fails leaves the file as it was, and a report never replaces its export', async () => {
  const { run, file, path, history } = await houseWithAccents();
  const before = read(history);
  for (const [args, code, cause] of [
    [['slots', 'show', 'nowhere', '--out', history], 1, 'no such slot'],
    [['report', history, '--out', `${path}/./house.jsonl`], 2, 'would replace the export'],
    [['keys', '--out', file('missing/keys.txt')], 2, 'keys.txt: there is no such file or folder'],
    [['keys', '--out', path], 2, 'it is a folder'],
    [['keys', '--out', ''], 2, 'must not be blank'],
  ]) {
    expect(await run(args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
  }
  expect(readdirSync(path)).toEqual(['house.jsonl']);
  expect(read(history)).toBe(before);
});
