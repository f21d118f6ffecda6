// Bad input that is costly to describe, given to a process that has little memory.
import { expect, test } from 'vitest';
import { scratchFolder, spawnCli, startCli } from '../support/cli.ts';
import { localCaller } from '../support/house.ts';
import { HARBOUR } from '../support/slots.ts';

const env = { NODE_OPTIONS: '--max-old-space-size=96' };
const tableOf = (length, value) => Object.fromEntries(Array.from({ length }, (_, at) => [at.toString(36), value]));
const LONG_KEY = '€'.padStart(64_000, 'k');
const SHOWN_KEY = `${'k'.repeat(32)}…`;

test('a server refuses thousands of faults under one long key, names the cause, and carries on', async () => {
  const serve = startCli(['serve', '--port', '0', '--data', scratchFolder().path, '--no-samples'], { env });
  const [, url] = await serve.shows(/serving on (\S+)\n[\s\S]*Ctrl-C/);
  const manager = localCaller(url, 'mia', ['manager']);
  for (const [fields, cause] of [
    [{ pays: { [LONG_KEY]: tableOf(6900, -1) } }, `pays.${SHOWN_KEY} must have at most 64 entries.`],
    [{ pays: { [LONG_KEY]: tableOf(36, 1) } }, `pays.${SHOWN_KEY} is not in symbols.`],
    [{ scatters: { [LONG_KEY]: tableOf(7900, 1) } }, `scatters.${SHOWN_KEY}.0 is not a known field.`],
  ]) {
    const { body, text } = await manager.send('POST', '/slots/previews', { definition: { ...HARBOUR, ...fields } });
    expect(body).toMatchObject({ status: 400, detail: expect.stringContaining(`definition.${cause}`) });
    expect(text.length).toBeLessThan(5000);
  }
  expect((await manager.previewSlot({ definition: HARBOUR })).odds.rtpPercent).toBeGreaterThan(0);
});

test('the command line does the same with a file, which may be larger than a request', async () => {
  const input = JSON.stringify({ ...HARBOUR, pays: { [LONG_KEY]: tableOf(180_000, -1) } });
  const { code, stderr } = await spawnCli(['odds', '-'], { input, env });
  expect([code, stderr]).toEqual([2, expect.stringContaining(`pays.${SHOWN_KEY} must have at most 64 entries.`)]);
  expect(stderr.length).toBeLessThan(500);
});
