import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { signedReceiptOf } from '../../api/client/client.ts';
import { REVISION_0 } from '../../domain/rules/document.ts';
import { scratchFolder } from '../support/cli.ts';
import { journalOf } from '../support/forgery.ts';
import { testHouse } from '../support/house.ts';

/** Debian's golang-golang-x-mod-dev puts the packages here, so nothing is downloaded. */
const GO_SETTINGS = { GO111MODULE: 'off', GOPATH: '/usr/share/gocode', GOPROXY: 'off' };

test("Go's note and tlog packages open a receipt and a checkpoint, arrive at the same root, and accept every proof", async () => {
  const { file } = scratchFolder();
  execFileSync('go', ['build', '-o', file('check'), 'test/go/check.go'], { env: { ...process.env, ...GO_SETTINGS } });

  const house = await testHouse();
  const { manager } = house;
  const rules = await manager.publishRules({ revision: 0, rules: REVISION_0.rules });
  let added;
  for (let players = 0; players < 10; players++) {
    await house.booked();
    added = await manager.addWalkIn({ name: `Zoë ${players}` });
  }
  await house.booked();
  const { origin, keys } = await manager.getKeys();
  const receipt = Buffer.from(signedReceiptOf(added), 'base64').toString();
  const proofs = [];
  for (let to = 1; to <= 11; to++)
    for (let from = 1; from <= to; from++)
      proofs.push({ from, to, ...(await manager.getConsistencyProof({ from, to })) });
  const honest = {
    receipt,
    checkpoint: await manager.getCheckpoint(),
    history: await house.exported({ journal: true }),
    proofs: JSON.stringify(proofs),
  };
  expect(journalOf(honest.history)).toHaveLength(11);
  const check = (changed) => {
    const paths = Object.entries({ ...honest, ...changed }).map(([name, text]) => file(name, text));
    return spawnSync(file('check'), [keys[0], ...paths], { encoding: 'utf8' });
  };

  const pins = [added.receipt, rules.receipt].map(({ stream, version, hash }) => `${stream} ${version} ${hash}\n`);
  expect(check({})).toMatchObject({ status: 0, stdout: `${origin}\nreceipt\n${pins.join('')}66 proofs\n` });
  expect(check({ receipt: receipt.replace('rules 1', 'rules 2') }).stderr).toContain('invalid signature');
  expect(check({ history: honest.history.replace('"from":1', '"from":2') }).stderr).toContain('the journal gives');
  const reversed = proofs.map((each) => ({ ...each, proof: each.proof.toReversed() }));
  expect(check({ proofs: JSON.stringify(reversed) }).stderr).toContain('invalid transparency proof');
});
