import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClassicLevel } from 'classic-level';
import { expect, test } from 'vitest';
import { readManifest } from '../../../../infra/local/leveldb/manifest.ts';
import { readLevelDb } from '../../../../infra/local/leveldb/read-leveldb.ts';
import { readRecords } from '../../../../infra/local/leveldb/records.ts';
import { isTableIntact } from '../../../../infra/local/leveldb/table.ts';
import { seededRandom } from '../../../simulation/random.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { flipped, releasedFile } from '../../../support/folders.ts';

test('it reads what LevelDB itself does, after keys were written over and deleted across many files', async () => {
  const [{ path }, random] = [scratchFolder(), seededRandom('levels')];
  const level = new ClassicLevel(path, { valueEncoding: 'json', writeBufferSize: 65_536 });
  const anyWrite = () => {
    const key = `${random.pick(['item-log~', 'item-roster~', 'index-local~'])}${random.int(0, 3000)}`;
    return random.chance(0.2)
      ? { type: 'del', key }
      : { type: 'put', key, value: `é${random.hex(random.int(1, 700))}` };
  };
  for (let batch = 0; batch < 400; batch++) {
    await level.batch(Array.from({ length: 40 }, anyWrite));
    if (batch === 300) await level.compactRange('a', 'z');
  }
  const valuesOf = (table) => level.values({ gt: `item-${table}~`, lt: `item-${table}\x7f` }).all();
  const expected = [await valuesOf('log'), await valuesOf('roster'), []];
  await level.close();

  const { runs } = readManifest(readFileSync(join(path, readFileSync(join(path, 'CURRENT'), 'utf8').trim())));
  expect([runs.length > 1, runs.some((files) => files.length > 1)]).toEqual([true, true]);
  const { rowsOf } = readLevelDb(path, { stoppedCleanly: true });
  expect(['log', 'roster', 'derived'].map((table) => [...rowsOf(table)])).toEqual(expected);
});

test('a flipped bit is noticed in any byte of any header, and all through the data', () => {
  const [log, table] = ['000012.log', '000008.ldb'].map((name) =>
    readFileSync(releasedFile(`format-2/killed/dynamodb/${name}`)),
  );
  const every = (step, length) => Array.from({ length: Math.floor(length / step) }, (_, index) => index * step);
  const { records, rest } = readRecords(log);
  expect([rest, isTableIntact(table)]).toEqual(['none', true]);

  const headers = records.flatMap(({ offset }) => every(1, 7).map((byte) => offset + byte));
  const inLog = [...headers, ...every(97, log.length)];
  expect(inLog.filter((at) => readRecords(flipped(log, at)).rest !== 'damaged')).toEqual([]);
  // Most of a table's last 48 bytes are padding.
  expect(every(7, table.length - 48).filter((at) => isTableIntact(flipped(table, at)))).toEqual([]);
});
