// A newcomer's ordinary mistakes, each of which gets a message that names it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { signedReceiptOf } from '../../../api/client/client.ts';
import { checkpointsIn, keysIn, receiptsIn } from '../../../clients/cli/audit/evidence-files.ts';
import { takeSeat } from '../../../clients/cli/bandit/seat.ts';
import { findPlayer } from '../../../clients/cli/roster/find-player.ts';
import { namesIn } from '../../../clients/cli/roster/name-list.ts';
import { readRulesFile } from '../../../clients/cli/rules/rules-file.ts';
import { rulesOrSlot } from '../../../clients/cli/rules/rules-or-slot.ts';
import { readSlotFile, slotIn } from '../../../clients/cli/slots/slot-file.ts';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';

test('rules and a slot are told apart, even when half written or given to the wrong command', async () => {
  const rules = JSON.parse(readFileSync('examples/fair-house.json', 'utf8'));
  expect([{ name: 'New' }, { ...rules, name: 'Mine' }, { rules }, {}, null].map(rulesOrSlot)).toEqual([
    'slot',
    'rules',
    'rules',
    'unclear',
    'unclear',
  ]);
  await expect(readRulesFile('examples/deep-reef.json')).rejects.toThrow('holds a slot, not house rules');
  await expect(readSlotFile('examples/fair-house.json')).rejects.toThrow('holds house rules, not a slot');
});

test('missing strips are named, but not the CSV file of a slot that has no symbols yet', async () => {
  const faultsOf = (draft) => slotIn(draft, 'game.json').catch(({ message }) => message);
  expect(await faultsOf({ name: 'New' })).toContain('reels is required');
  expect(await faultsOf({ name: 'New', reels: 'a.csv', freeSpins: { reels: 'b.csv' } })).not.toContain('reels');
});

test('the note on a heading gives its line, and says if more was left out', () => {
  const notes = [];
  for (const text of ['Name\nAnn', 'Guests\n\nName\nAnn']) namesIn(text, { onNote: (note) => notes.push(note) });
  expect(notes).toEqual([
    'Line 1 is taken as the heading.',
    'Line 3 is taken as the heading, and what is above it is left out.',
  ]);
});

test('the wrong player, slot or evidence file is named in words for the command line', async () => {
  const house = await testHouse();
  const { manager } = house;
  const signed = signedReceiptOf(await house.as('ann').enrol({ name: 'Ann' }));
  await expect(takeSeat(manager, {}, { player: 'Ann' })).rejects.toThrow('Ann is not a walk-in');
  await expect(findPlayer(house.as('bo'), 'me')).rejects.toThrow('The account "bo" has no player yet');
  expect(await runCli(['slots', 'show', 'nope', '--url', house.url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no such slot: nope. "reel-ledger slots" lists'),
  });

  const { file } = scratchFolder();
  const [checkpoint, keys] = [await manager.getCheckpoint(), JSON.stringify(await manager.getKeys())];
  await expect(checkpointsIn(file('a', `\`\`\`\n${checkpoint}\`\`\`\n`))).rejects.toThrow('lines of Markdown');
  await expect(keysIn(file('a', `// Monday\n${keys}`))).rejects.toThrow('JSON allows no comments');
  await expect(receiptsIn(file('a', '// Monday\n{}'))).rejects.toThrow('JSON allows no comments');
  const fromCurl = `HTTP/1.1 201 Created\r\nsigned-receipt: ${signed}\r\ndate: today\r\n\r\n{"events":[]}`;
  expect(await receiptsIn(file('a', fromCurl))).toEqual([signed]);
});
