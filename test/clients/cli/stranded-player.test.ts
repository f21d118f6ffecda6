import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { revealSeeds } from '../../../api/client/export.ts';
import { runCli, scratchFolder, startServe } from '../../support/cli.ts';

async function addAndSpin(house, name) {
  const manager = house.as('mia', 'manager');
  const { id } = (await manager.addWalkIn({ name })).player;
  await manager.spin({ id, game: 'classic' });
  return id;
}

test("another house's secret is noticed at start, and a player whom it strands is named and passed over", async () => {
  const { file } = scratchFolder();
  const [data, secretPath] = [file('house'), file('house/house-secret.json')];
  const first = await startServe(data);
  const [ann] = [await addAndSpin(first, 'Ann'), await addAndSpin(first, 'Bo')];
  await first.stop();
  const ownSecret = readFileSync(secretPath);

  writeFileSync(secretPath, JSON.stringify({ current: 'the secret of another house, long enough' }));
  const refusing = await startServe(data);
  await expect(addAndSpin(refusing, 'Cy')).rejects.toThrow(/another house's/);
  expect((await refusing.stop()).stderr).toMatch(/^The house secret is not this house's own: .*--accept-loss/);

  const accepting = await startServe(data, '--accept-loss');
  const cy = await addAndSpin(accepting, 'Cy');
  expect((await accepting.stop()).stderr).toMatch(/^The house secret does not give the seeds of Ann, Bo\./);

  writeFileSync(secretPath, ownSecret);
  const house = await startServe(data);
  await house.shows(/does not give the seeds of Cy\./, 'stderr');
  const manager = house.as('mia', 'manager');
  expect(await manager.getHealth()).toEqual({ status: 'ok' });
  const run = (...args) => runCli([...args, '--url', house.url]);
  const passedOver = { code: 0, stderr: expect.stringMatching(`^Passed over Cy \\(${cy}\\): .*\n$`) };

  expect(await run('export', '--reveal', '--out', file('all.jsonl'))).toMatchObject(passedOver);
  const verdict = JSON.parse((await runCli(['verify', file('all.jsonl'), '--json'])).stdout);
  expect(verdict).toMatchObject({ ok: true, draws: { proved: 2, unrevealed: 1 } });

  const revealed = await run('reveal', '--unused', '--json');
  expect(revealed).toMatchObject(passedOver);
  expect(JSON.parse(revealed.stdout)).toEqual({ revealed: 2, stranded: [{ id: cy, name: 'Cy' }] });
  expect(await run('reveal', '--player', 'Cy')).toMatchObject({ code: 1, stderr: expect.stringMatching(/lacks key/) });

  // A program that does not ask to hear of stranded players gets an error, once the others are done.
  await manager.spin({ id: ann, game: 'classic' });
  await expect(revealSeeds(manager)).rejects.toMatchObject({ status: 503, stranded: true });
  expect((await manager.getPlayer({ id: ann })).fairness.nonce).toBe(0);

  // Each of the four was tried once: no retry can help a stranded player.
  expect((await house.stop()).stderr.match(/"status":503/g)).toHaveLength(4);
});
