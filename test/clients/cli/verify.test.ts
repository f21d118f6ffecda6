import { readdirSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { runCli, scratchFolder, startCli } from '../../support/cli.ts';
import { startHouse } from '../../support/house.ts';

let earlier;
let later;
let answers;

beforeAll(async () => {
  const house = await startHouse();
  const ann = house.as('ann');
  answers = [await ann.enrol({ name: 'Ann' }), await ann.spin({ id: 'me', game: 'classic' })];
  earlier = await house.exported();
  answers.push(await ann.rotateSeed({ id: 'me' }), await ann.spin({ id: 'me', game: 'classic' }));
  later = await house.exported();
  await house.stop();
});

test('a sound file is exit code 0, with what was proved and what was not', async () => {
  const path = scratchFolder().file('later.jsonl', later);
  const { code, stdout } = await runCli(['verify', path]);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^Sound: 4 commits in 1 stream[\s\S]*1 draw proved.*; 1 draw awaiting a reveal[\s\S]*Not proved/,
  );
  expect(JSON.parse((await runCli(['verify', path, '--json'])).stdout)).toMatchObject({
    ok: true,
    streams: 1,
    commits: 4,
    draws: { proved: 1, unrevealed: 1 },
    pendingBookings: 0,
    faults: [],
  });
});

test('a fault is exit code 1, named by stream and version, even if nobody reads the output', async () => {
  const path = scratchFolder().file('forged.jsonl', later.replace('"stakeCents":100', '"stakeCents":1'));
  const { code, stdout } = await runCli(['verify', path]);
  expect(code).toBe(1);
  expect(stdout).toMatch(new RegExp(`^${answers[0].player.stream}, version 2: .*expected .*found `));
  expect(stdout).not.toContain('Sound');

  const { child, ended } = startCli(['verify', path]);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 1, stderr: '' });
});

test("a forger's text cannot drive the auditor's terminal", async () => {
  const stream = 'x\r\x1b[2K\x9bSound\n\u202E';
  const input = `${JSON.stringify({ stream })}\n${later}`;
  const [words, json] = await Promise.all(
    [[], ['--json']].map((flags) => runCli(['verify', '-', ...flags], { input })),
  );
  expect(words.stdout).toContain('x\\u000d\\u001b[2K\\u009bSound\\u000a\\u202e, version 1');
  expect(json.stdout).toMatch(/^[ -~\n]*$/);
  expect(JSON.parse(json.stdout).faults[0].stream).toBe(stream);
});

test('either file may come down a pipe, and no copy stays behind', async () => {
  const { file } = scratchFolder();
  const env = { TMPDIR: scratchFolder().path };
  const viaWindows = Buffer.from(`\uFEFF${later.replaceAll('\n', '\r\n')}`, 'utf16le');
  const [grown, shortened] = await Promise.all([
    runCli(['verify', '/dev/stdin', '--against', file('earlier.jsonl', earlier)], { input: viaWindows, env }),
    runCli(['verify', file('earlier.jsonl'), '--against', '-'], { input: later, env }),
  ]);
  expect(grown).toMatchObject({ code: 0, stdout: expect.stringContaining('is still there, unchanged') });
  expect(shortened).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('version 3: The history was shortened, unless the two exports were swapped'),
  });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test('a receipt counts inline or in a file, bare or in an answer, alone or among others', async () => {
  const { file } = scratchFolder();
  const flags = [
    JSON.stringify(answers[0].receipt),
    file('answer.json', Buffer.from(`\uFEFF${JSON.stringify(answers[3], null, 2)}`, 'utf16le')),
    file(
      'answers.jsonl',
      answers
        .slice(0, 2)
        .map((answer) => JSON.stringify(answer))
        .join('\r\n'),
    ),
    JSON.stringify([answers[0].receipt, answers[1].receipt]),
  ].flatMap((receipt) => ['--receipt', receipt]);
  const [kept, dropped] = await Promise.all(
    [later, earlier].map((input) => runCli(['verify', '-', ...flags], { input })),
  );
  expect(kept).toMatchObject({ code: 0, stdout: expect.stringContaining('6 receipts found') });
  expect(dropped).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("version 4: The receipt's commit is missing"),
  });
});

test('what cannot be judged is exit code 2, and never a verdict', async () => {
  const { path, file } = scratchFolder();
  const sound = file('later.jsonl', later);
  const cases = [
    [[], 'missing required argument'],
    [[file('missing.jsonl')], 'no such file'],
    [[path], 'is a folder, and holds no archive'],
    [[file('empty.jsonl', '')], 'is empty'],
    [[file('no-commits.jsonl', '{"heads":{},"end":true}')], 'holds no commits'],
    [[file('cut.jsonl', later.slice(0, -200))], 'cut off'],
    [[sound, '--against', file('empty.jsonl')], 'The earlier export cannot be used'],
    [[sound, '--against', sound, '--against', sound], 'one earlier export'],
    [[sound, '--receipt', '{"stream":"rules","version":1}'], 'must be a receipt'],
    [['-', '--against', '-'], 'Only one'],
  ];
  expect(await Promise.all(cases.map(([args]) => runCli(['verify', ...args, '--json'])))).toEqual(
    cases.map(([, why]) => ({ code: 2, stdout: '', stderr: expect.stringContaining(why) })),
  );
});

test('a pipe of something else is refused without waiting for its end', async () => {
  const { child, ended } = startCli(['verify', '-']);
  child.stdin.write('y\ny\n');
  expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining('not an export') });
});
