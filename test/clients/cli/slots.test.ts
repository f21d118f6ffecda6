import { expect, test } from 'vitest';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import { runCli, scratchFolder, spawnCli } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';
import { HARBOUR, largeSlot, ORCHARD, slotReturn } from '../../support/slots.ts';
import { workbook } from '../../support/workbook.ts';

const piped = (args, definition) => runCli(args, { input: JSON.stringify(definition) });
const HARBOUR_CSV = 'Reel 1;Reel 2;Reel 3\r\nA;B;A\r\nB;A;B\r\nW;B;S\r\nB;S;B\r\nS;W;B\r\nB;B;W\r\n;;A\r\n';

test('odds prints a PAR sheet, and reads strips from a CSV beside the definition', async () => {
  const { file } = scratchFolder();
  file('strips.csv', HARBOUR_CSV);
  const game = { ...HARBOUR, reels: 'strips.csv', freeSpins: { ...HARBOUR.freeSpins, reels: 'strips.csv' } };
  const path = file('game.json', JSON.stringify(game));
  const [sheet, json] = await Promise.all([runCli(['odds', path]), runCli(['odds', path, '--json'])]);
  expect(sheet).toMatchObject({ code: 0, stderr: '' });
  expect(sheet.stdout).toMatch(/^Return +80\.032468%, of which the paid spin gives 51\.785714%$/m);
  expect(sheet.stdout).toMatch(/^Bonus +1 round in 9\.33,/m);
  expect(sheet.stdout).toMatch(/^All +6 +6 +7$/m);
  expect(JSON.parse(json.stdout)).toEqual({ odds: expect.objectContaining(slotReturn(HARBOUR)) });
});

test('strips that are not Unicode are read once the definition names their encoding, as the refusal shows', async () => {
  const { file } = scratchFolder();
  file('strips.csv', Buffer.from(`Entw\xfcrfe\r\n${HARBOUR_CSV}`, 'latin1'));
  const odds = (reels) => runCli(['odds', file('game.json', JSON.stringify({ ...HARBOUR, reels })), '--json']);
  const { code, stderr } = await odds('strips.csv');
  expect(code).toBe(2);
  const { stdout } = await odds(JSON.parse(/"reels": (\{.*\})/.exec(stderr)[1]));
  expect(JSON.parse(stdout).odds).toMatchObject(slotReturn(HARBOUR));
});

test('paid and free spins each take their strips from a sheet of one workbook', async () => {
  const { file } = scratchFolder();
  const free = ['ABS', 'WAB', 'BBA', 'ASW'].map((row) => [...row]);
  file('strips.xlsx', workbook({ Free: free, Base: HARBOUR_CSV.split('\r\n').map((line) => line.split(';')) }));
  const game = (reels, freeReels) => ({ ...HARBOUR, reels, freeSpins: { ...HARBOUR.freeSpins, reels: freeReels } });
  const path = file(
    'game.json',
    JSON.stringify(game(...['Base', 'Free'].map((sheet) => ({ file: 'strips.xlsx', sheet })))),
  );
  const expected = game(
    HARBOUR.reels,
    ['AWBA', 'BABS', 'SBAW'].map((strip) => [...strip]),
  );
  expect(JSON.parse((await runCli(['odds', path, '--json'])).stdout).odds).toMatchObject(slotReturn(expected));
});

test('two sets in one file are refused, with ranges that the definition can then name', async () => {
  const { file } = scratchFolder();
  const csv = file('strips.csv', `${HARBOUR_CSV}\r\nFree spins\r\nReel 1;Reel 2;Reel 3\r\nA;B;S\r\nW;A;B\r\nB;B;A\r\n`);
  const game = (reels, freeReels) => ({ ...HARBOUR, reels, freeSpins: { ...HARBOUR.freeSpins, reels: freeReels } });
  const odds = (...reels) => runCli(['odds', file('game.json', JSON.stringify(game(...reels))), '--json']);
  const { code, stderr } = await odds('strips.csv');
  expect(code).toBe(2);
  expect(stderr).toContain(`${csv}: It holds 2 sets of strips: A1:C8, A11:C14.`);

  const chosen = await odds(JSON.parse(/"reels": (\{.*\})/.exec(stderr)[1]), { file: 'strips.csv', range: 'A11:C14' });
  const free = ['AWB', 'BAB', 'SBA'].map((strip) => [...strip]);
  expect(JSON.parse(chosen.stdout).odds).toMatchObject(slotReturn(game(HARBOUR.reels, free)));
});

test('a simulated game has a margin on each figure and a column for its buy, the same on any number of threads', async () => {
  const { file } = scratchFolder();
  file('ante.csv', 'Reel 1,Reel 2,Reel 3\nA,B,C\nS,S,S\nB,C,A\nC,A,B\n');
  const path = file('game.json', JSON.stringify({ ...ORCHARD, buys: { ante: { costCoins: 90, reels: 'ante.csv' } } }));
  const [one, three] = await Promise.all(['1', '3'].map((threads) => runCli(['odds', path, '--threads', threads])));
  expect(three.stdout).toBe(one.stdout);
  expect(one.stdout).toMatch(/^ +Ordinary +Buy: ante\nCost, in coins +12 +90\nReturn( +\d+\.\d\d% ± \d\.\d\d){2}$/m);
  for (const row of [
    'Hit rate',
    'Wins 10 to under 25 stakes',
    'Wins the maximum',
    'Boosters: rounds',
    'Hold and win: return',
  ]) {
    expect(one.stdout).toMatch(new RegExp(`^${row} +[\\d.]+% ± `, 'm'));
  }
  expect(one.stdout).toMatch(/^Return +\d+\.\d\d% ± \d\.\d\d, simulated from [\d,]+ rounds/m);
});

test('--exact walks a game that tumbles, or says why it cannot', async () => {
  const game = { ...HARBOUR, tumble: {} };
  const [walked, refused] = await Promise.all([
    piped(['odds', '-', '--exact', '--json'], game),
    piped(['odds', '-', '--exact'], ORCHARD),
  ]);
  expect(JSON.parse(walked.stdout).odds).toEqual(slotOdds(game, { walk: true }));
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('since maxWinCoins makes') });
});

test.each([
  [{ ...HARBOUR, lines: [[0, 0, 3]] }, 'lines.0 (line 1) must give a row from 0 to 2'],
  [{ ...HARBOUR, reels: 'missing.csv' }, 'missing.csv: there is no such file'],
  [{ ...HARBOUR, reels: 'bad.csv' }, 'bad.csv: Line 2, reel 3 has "Q"'],
  [{ ...HARBOUR, reels: 'bad.csv', symbols: [] }, 'valid slot. symbols must be a list of 2 to 32 symbols.\n'],
  [{ ...HARBOUR, reels: { file: 'bad.csv', encoding: 'ansi' } }, 'reels.encoding must be an encoding'],
  [{ ...HARBOUR, reels: { file: 'bad.csv', range: 'C9:A1' } }, 'reels.range must be cells such as "A1:E40"'],
  [{ ...HARBOUR, reels: { file: 'bad.csv', range: 'A:B' } }, 'bad.csv, whose reels have 2, 2 stops.'],
  [{ ...HARBOUR, freeSpins: { reels: { path: 'bad.csv' } } }, 'freeSpins.reels.file is required'],
  [largeSlot({ scatters: 20 }), 'scatters award free spins in too many combinations'],
])('a bad definition is refused with its cause (%#)', async (definition, message) => {
  const { file } = scratchFolder();
  file('bad.csv', 'A,B,A\nB,B,Q\n');
  const result = await runCli(['odds', file('game.json', JSON.stringify(definition))]);
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('tune prints the new definition and lists the changes, or gives the nearest that it found', async () => {
  const [tuned, impossible, badLock, unclear] = await Promise.all([
    runCli(['slots', 'tune', 'examples/lantern-night.json', '--rtp', '94%', '--lock', 'WILD,strips:free']),
    piped(['slots', 'tune', '-', '--rtp', '50'], { ...HARBOUR, costCoins: 1000, scatters: undefined }),
    piped(['slots', 'tune', '-', '--rtp', '50', '--lock', 'A', '--lock', 'reel:4'], HARBOUR),
    runCli(['slots', 'tune', 'examples/lantern-night.json', '--rtp', '0.96']),
  ]);
  expect(slotReturn(JSON.parse(tuned.stdout)).rtpPercent).toBeCloseTo(94, 1);
  expect(tuned.stderr).toMatch(
    /^Strips +Reel +Stop +Was +Now\n(paid((?!WILD).)*\n)+It returns 9\d\.\d+%, with \d stops? changed\./,
  );
  const nearest = slotReturn(JSON.parse(impossible.stdout)).rtpPercent.toFixed(4);
  expect(impossible).toMatchObject({ code: 1, stderr: expect.stringContaining(`nearest found was ${nearest}%`) });
  expect(badLock).toMatchObject({ code: 2, stderr: expect.stringContaining('--lock has "reel:4"') });
  expect(unclear).toMatchObject({ code: 2, stderr: expect.stringContaining('a percentage above 1') });
});

test('a slot is published, saved, closed and listed, and a stale file undoes nothing', async () => {
  const { url } = await testHouse();
  const slots = (args, input = undefined) => piped(['slots', ...args, '--url', url], input);
  expect((await slots([])).stdout).toContain('no slots');
  expect((await slots(['publish', 'harbour', '-'], HARBOUR)).stdout).toContain('revision 1, is open');
  const saved = JSON.parse((await slots(['show', 'harbour', '--json'])).stdout);
  expect(saved.definition).toEqual(HARBOUR);

  expect((await spawnCli(['slots', 'close', 'harbour', '--url', url])).stdout).toContain('revision 2, is closed');
  expect(await slots(['publish', 'harbour', '-'], saved)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--replaces'),
  });
  expect(await slots(['close', 'nowhere'])).toMatchObject({ code: 1, stderr: expect.stringContaining('no such slot') });

  saved.definition.costCoins = 6;
  saved.definition.symbols[0].picture = 'assets/wild\u202e.png';
  saved.definition.theme = { sounds: { win: 'assets/win.mp3' } };
  const copy = await slots(['publish', 'generous', '-'], saved);
  for (const { stderr } of [copy, await slots(['show', 'generous'])]) {
    expect(stderr).toMatch(
      /no file assets\/wild\\u202e.png, so players see the name "Wild".*\n.*win.mp3, so players hear/,
    );
  }
  expect(copy).toMatchObject({ code: 0, stderr: expect.stringContaining('the house loses money') });
  expect((await slots([])).stdout.split('\n').slice(1)).toEqual([
    'generous  Small Harbour         1  open    160.06%',
    'harbour   Small Harbour         2  closed   80.03%',
    '',
  ]);
});
