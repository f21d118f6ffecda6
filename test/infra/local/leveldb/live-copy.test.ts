import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DERIVED_TABLE } from '../../../../functions/store/tables.ts';
import { Dynalite } from '../../../../infra/local/database/dynalite.ts';
import { inspectDatabase } from '../../../../infra/local/leveldb/inspect.ts';
import { copyLiveDatabase } from '../../../../infra/local/leveldb/live-copy.ts';
import { scratchFolder } from '../../../support/cli.ts';

/** Enough for LevelDB to start ten logs, and to merge its tables. */
const [ROWS, ROW_BYTES] = [400, 100_000];

test('copies taken while LevelDB replaces its files each hold every write up to some moment', async () => {
  const scratch = scratchFolder();
  const live = await Dynalite.open(scratch.file('live'));
  await live.ensureTable('rows', DERIVED_TABLE);
  const data = { S: randomBytes(ROW_BYTES / 2).toString('hex') };
  let written = 0;
  async function write() {
    for (; written < ROWS; written++) {
      await live.run('PutItem', {
        TableName: 'rows',
        Item: { collection: { S: 'c' }, id: { S: `${1000 + written}` }, data },
      });
    }
  }
  const writing = write();
  const copies = [];
  for (let next = 0; written < ROWS; next = written + 50) {
    await expect.poll(() => written, { interval: 1, timeout: 60_000 }).toBeGreaterThanOrEqual(Math.min(next, ROWS));
    copies.push({ path: scratch.file(`copy-${copies.length}`), atLeast: written });
    mkdirSync(copies.at(-1).path);
    await copyLiveDatabase(scratch.file('live'), copies.at(-1).path);
  }
  await writing;
  await live.close();

  for (const { path, atLeast } of copies) {
    expect(await inspectDatabase(path)).toMatchObject({ state: 'intact' });
    const copy = await Dynalite.open(path);
    const ids = [];
    let ExclusiveStartKey;
    do {
      const page = await copy.run('Scan', { TableName: 'rows', ExclusiveStartKey });
      ids.push(...page.Items.map(({ id }) => id.S - 1000));
      ExclusiveStartKey = page.LastEvaluatedKey;
    } while (ExclusiveStartKey);
    await copy.close();
    expect(ids).toEqual([...ids.keys()]);
    expect(ids.length).toBeGreaterThanOrEqual(atLeast);
  }
});
