import { expect, onTestFinished, test, vi } from 'vitest';
import { signedReceiptOf } from '../../../api/client/client.ts';
import { checkpointsIn, keysIn, receiptsIn } from '../../../clients/cli/audit/evidence-files.ts';
import { scratchFolder } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';

const receipt = { stream: 'prizes', version: 1, hash: 'a'.repeat(64) };

test.each([
  [[], 'holds no receipt'],
  [[receipt, { ...receipt, version: '2' }], 'Entry 2 of the receipts must be a receipt'],
  [{ ...receipt, stream: 'prizes ' }, 'names the stream "prizes ", which no house has'],
  [{ ...receipt, stream: 'Prizes' }, 'which no house has'],
])('%j is bad input, and no fault of the house', async (given, sentence) => {
  await expect(receiptsIn(JSON.stringify(given))).rejects.toThrow(sentence);
});

test('keys and notes read the same however they were saved, and a damaged one is named', async () => {
  const { manager } = await testHouse();
  const base64 = signedReceiptOf(await manager.addWalkIn({ name: 'Ann' }));
  const [checkpoint, listed] = [await manager.getCheckpoint(), await manager.getKeys()];
  const note = Buffer.from(base64, 'base64').toString();
  const { file } = scratchFolder();
  const asSaved = (text) => [
    text.trim(),
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
    `\n${text.replaceAll('\n', ' \n\n')}`,
  ];
  for (const saved of asSaved(checkpoint)) expect(await checkpointsIn(file('a', saved))).toEqual([checkpoint]);
  for (const saved of asSaved(note + note)) expect(await receiptsIn(file('a', saved))).toEqual([note, note]);
  for (const saved of [...asSaved(`${listed.keys[0]}\n`), JSON.stringify(listed)]) {
    expect(await keysIn(file('a', saved))).toEqual(listed.keys);
  }
  for (const typed of [base64, `Signed-Receipt: ${base64}\r`]) expect(await receiptsIn(typed)).toEqual([base64]);

  await expect(checkpointsIn(file('b', note))).rejects.toThrow(/b cannot be used. It is a receipt/);
  await expect(checkpointsIn(file('b', checkpoint.split('—')[0]))).rejects.toThrow(/not a signed note/);
  await expect(keysIn(listed.keys[0].slice(0, -4))).rejects.toThrow(/Copy all of it/);
});

test('a checkpoint that Windows PowerShell garbled is still read, with a warning that names the cause', async () => {
  const checkpoint = await (await testHouse()).manager.getCheckpoint();
  const { file } = scratchFolder();
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  await checkpointsIn(file('clean', checkpoint));
  expect(stderr).not.toHaveBeenCalled();
  // Code pages 437, 850, 1252, 866, 932 and 936, of which the last two swallow the space; and ASCII.
  for (const dash of ['ΓÇö ', 'ÔÇö ', 'â€” ', 'тАФ ', '窶・', '鈥?', '??? ']) {
    const saved = Buffer.from(`\uFEFF${checkpoint.replace('— ', dash).replaceAll('\n', '\r\n').repeat(2)}`, 'utf16le');
    expect(await checkpointsIn(file('monday', saved))).toEqual([checkpoint, checkpoint]);
    expect(stderr.mock.calls.pop()[0]).toMatch(/monday has a garbled dash.*PowerShell.*--out/);
  }
});
