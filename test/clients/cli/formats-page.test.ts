// The page of formats promises enough for an independent checker, so it is held to a real history.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hashOf } from '../../../domain/core/commit.ts';
import { canonicalJson } from '../../../domain/core/hash.ts';
import { REVISION_0 } from '../../../domain/rules/document.ts';
import { openNotes } from '../../../domain/signatures/signed-notes.ts';
import { scratchFolder } from '../../support/cli.ts';
import { testHouse, winPrize } from '../../support/house.ts';
import { playLaterEvents } from '../../support/later-events.ts';
import { HARBOUR, publishSlot, spinUntil } from '../../support/slots.ts';

const page = readFileSync('docs/formats.md', 'utf8');

const check = (text) =>
  spawnSync(process.execPath, ['examples/check.mjs', scratchFolder().file('house.jsonl', text)], { encoding: 'utf8' });

async function historyOfEveryEvent() {
  const house = await testHouse();
  const { manager } = house;
  await manager.publishRules({ revision: 0, rules: REVISION_0.rules });
  const { id } = (await manager.addWalkIn({ name: 'Zoë' })).player;
  await manager.addMoney({ id, amountCents: 500 });
  await manager.changeBet({ id, amountCents: 50 });
  await manager.spin({ id, game: 'bandit' });
  await manager.rotateSeed({ id, clientSeed: 'mine: 🎲' });
  await manager.spin({ id, game: 'classic' });
  await publishSlot(house, 'harbour', { ...HARBOUR, freeSpins: { reels: HARBOUR.reels.toReversed() } });
  await spinUntil(manager, { id, game: 'harbour', count: 2 }, ({ freeStops }) => freeStops.length > 0);
  const { prize } = await winPrize(manager, id);
  await manager.redeemPrize({ id, prize, note: 'red' });
  await manager.grantCredit({ id, amountCents: 1, reason: 'a "quoted"\nreason' });
  await manager.removePlayer({ id });
  await manager.restock({ prize, quantity: 1 });
  await manager.resetPrizeTotals();
  await manager.removePlayer({ id: await playLaterEvents(house) });
  return house.exported();
}

test("the page's checker proves a real export, and its table has every field of every event", async () => {
  const history = await historyOfEveryEvent();
  const events = history
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).events ?? []);
  expect(new Set(events.map(({ type }) => type)).size).toBe(26);
  for (const { type, ...fields } of events) {
    const [, listed] = new RegExp(`^\\| [^|]*\`${type}\`[^|]* \\|([^|]*)\\|`, 'm').exec(page.split('## Events')[1]);
    expect(listed.match(/\w+/g) ?? []).toEqual(expect.arrayContaining(Object.keys(fields)));
  }

  const draws = events.filter(({ type }) => type === 'Spun' || type === 'TurnFinished').length;
  expect(check(history)).toMatchObject({ status: 0, stdout: `${draws} draws proved\n` });
  expect(check(history.replace('"amountCents":500', '"amountCents":501')).status).toBe(1);
});

test('keys that JavaScript treats apart are hashed as the page says, and its checker agrees', async () => {
  const house = await testHouse();
  const [, inLine, hashed] = /a line's `(.*?)` is hashed as `(.*?)`/.exec(page);
  expect(canonicalJson(JSON.parse(inLine))).toBe(hashed);
  const ids = ['7', '10', 'constructor', 'toJSON'];
  await publishSlot(house, 'harbour', {
    ...HARBOUR,
    rows: 4,
    symbols: [...HARBOUR.symbols, ...ids.map((id) => ({ id }))],
    pays: Object.fromEntries(ids.map((id) => [id, { 3: 1 }])),
    scatters: { S: { pays: JSON.parse(inLine) } },
  });
  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  await house.manager.spin({ id, game: 'harbour' });
  await house.manager.rotateSeed({ id });
  const history = await house.exported();
  expect(history).toContain(inLine);
  expect(check(history)).toMatchObject({ status: 0, stdout: '1 draw proved\n' });
  expect(check(history.replace('"10":50', '"10":51')).status).toBe(1);
});

test("the page's sample key signed its sample checkpoint", () => {
  const [key, checkpoint] = [...page.matchAll(/```text\n([\s\S]*?)```/g)].map(([, text]) => text);
  expect(openNotes({ keys: [key], checkpoints: [checkpoint], receipts: [] })).toMatchObject({
    faults: [],
    checkpoints: [{ entries: 4 }],
  });
});

test("the page's sample commit has the hash that it shows", () => {
  const commit = JSON.parse(/^\{"format".*/m.exec(page)[0]);
  expect(hashOf(commit)).toBe(commit.hash);
});
