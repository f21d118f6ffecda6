import { readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { expect, test } from 'vitest';
import { connect } from '../../../clients/cli/connection.ts';
import type { SlotReturn } from '../../../domain/games/slot/odds/figures.ts';
import { SAMPLES_ACTOR } from '../../../domain/streams.ts';
import { systemRuntime } from '../../../functions/core/runtime.ts';
import { startLocalHouse } from '../../../infra/local/local-house.ts';
import { runCli, scratchFolder, startServe, startServeWithSamples } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';
import { pairDesk, startPairedServe } from '../../support/pairing.ts';

const SAMPLE_NAMES = readFileSync('examples/players.txt', 'utf8').trim().split('\n');
const SAMPLE_IDS = ['deep-reef', 'lantern-night', 'magpie', 'updraft', 'windfall'];
const SAMPLE_SLOTS = SAMPLE_IDS.map((id) => ({ id, revision: 1, open: true }));

test('a house starts with the sample players and slots, and is the same after a restart', async () => {
  const data = scratchFolder().file('house');
  // A start that finds its port taken is not the folder's first.
  const { port } = new URL((await testHouse()).url);
  expect((await runCli(['serve', '--port', port, '--data', data])).stderr).toContain(`Port ${port} is in use.`);

  const first = await startServeWithSamples(data);
  const manager = first.as('mia', 'manager');
  const { items: samples } = await manager.listPlayers();
  expect(samples.map(({ name }) => name)).toEqual(SAMPLE_NAMES);
  expect(samples).toHaveLength(8);
  expect((await manager.listSlots()).items).toMatchObject(SAMPLE_SLOTS);
  for (const game of SAMPLE_IDS) {
    const { odds } = await manager.getSlot({ game });
    for (const { rtpPercent } of [odds, ...Object.values<SlotReturn>(odds.buys)]) {
      expect(rtpPercent, game).toSatisfy((percent) => percent >= 95 && percent <= 97);
    }
  }
  await manager.removePlayer({ id: samples[0].id });

  await runCli(['play', '--url', first.url, '--as', 'ann', '--name', 'Ann'], { input: '1\n20\n2\n2.50\n3\n3\n' });
  const ann = first.as('ann');
  await ann.spin({ id: 'me', game: 'classic' });
  await ann.startTurn({ id: 'me', games: 1 });
  const { player } = await ann.spin({ id: 'me', game: 'prize' });
  const history = await ann.listCommits({ stream: player.stream });
  expect(history.items).toHaveLength(9);

  const { code, stdout, stderr } = await first.stop();
  expect({ code, stderr }).toEqual({ code: 0, stderr: 'Stopped. Everything is saved.\n' });
  expect(stdout).toContain(`reel-ledger play --url ${first.url}`);
  expect(stdout).not.toContain('"event"');
  expect(stdout).toContain(`Made a new house in ${data}, with sample players.`);

  const second = await startServeWithSamples(data);
  expect(await second.as('ann').getPlayer({ id: 'me' })).toEqual(player);
  expect(await second.as('ann').listCommits({ stream: player.stream })).toEqual(history);
  const { items: roster } = await second.as('mia', 'manager').listPlayers();
  expect(roster.map(({ name }) => name)).toEqual(['Ann', ...SAMPLE_NAMES.slice(1)]);
  expect(await second.stop('SIGTERM')).toEqual({
    code: 0,
    stdout: expect.not.stringMatching(/new house|sample/),
    stderr: 'Stopped. Everything is saved.\n',
  });
});

test('--no-samples makes an empty house, which stays empty at a later start without it', async () => {
  const data = scratchFolder().path;
  expect((await (await startServeWithSamples(data, '--no-samples')).stop()).stdout).toMatch(
    /^Made a new house .* no players/,
  );
  const second = await startServeWithSamples(data);
  expect((await second.as('mia', 'manager').listStreams()).items).toEqual([]);
});

test('a first start that was interrupted among its samples is finished by the next, even with --host and --log', async () => {
  const data = scratchFolder().path;
  async function setUp(url, token) {
    const client = await connect({ url, token });
    await client.addWalkIn({ name: SAMPLE_NAMES[0] });
    const definition = JSON.parse(readFileSync('examples/lantern-night.json', 'utf8'));
    await client.publishSlot({ game: 'lantern-night', revision: 0, open: true, definition }, { key: 'sample' });
    throw new Error('Interrupted');
  }
  const runtime = { ...systemRuntime, log() {} };
  await expect(startLocalHouse({ port: 0, dataDir: data, notify() {}, runtime, setUp })).rejects.toThrow('Interrupted');

  const house = await startPairedServe(data, { samples: true, flags: ['--log'] });
  const manager = await pairDesk(house, 'Mia', 'manager');
  const { items } = await manager.listPlayers();
  expect(items.map(({ name }) => name)).toEqual(SAMPLE_NAMES);
  expect((await manager.listSlots()).items).toMatchObject(SAMPLE_SLOTS);
  // Added, and then given a client seed that the house did not choose.
  for (const { id } of items) expect((await manager.getPlayer({ id })).version).toBe(2);

  const { stdout } = await house.stop();
  expect(stdout).toMatch(/with sample players[\s\S]*devices pair "Your name" --role manager/);
  expect(stdout).toContain('"route":"GET /v1/slots"');
  expect(stdout).not.toContain(SAMPLES_ACTOR);
});

test('a port or a folder in use is said plainly, and a signal that comes again still stops cleanly', async () => {
  const { file } = scratchFolder();
  const house = await startServe(file('house'));
  const { port } = new URL(house.url);
  // A request under way keeps the stop from ending before the last signal is sent.
  const underWay = createConnection(Number(port), '127.0.0.1').on('error', () => {});
  underWay.write('GET /v1/health HTTP/1.1\r\n');
  const [samePort, sameFolder, notAFolder, noAssets] = await Promise.all([
    runCli(['serve', '--port', port, '--data', file('other')]),
    runCli(['serve', '--port', '0', '--data', file('house')]),
    runCli(['serve', '--port', '0', '--data', file('notes.txt', 'text')]),
    runCli(['serve', '--port', '0', '--data', file('other'), '--assets', file('art')]),
  ]);
  expect(noAssets).toMatchObject({ code: 1, stderr: expect.stringMatching(/art cannot be read: there is no such/) });
  expect(samePort).toEqual({ code: 1, stdout: '', stderr: `Port ${port} is in use. Choose another with --port.\n` });
  expect(sameFolder).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^.* in use.*\n$/) });
  expect(notAFolder).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/it is a file, not a folder.\n$/) });

  house.child.kill('SIGINT');
  house.child.kill('SIGTERM');
  const ended = house.stop('SIGINT');
  underWay.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: 'Stopped. Everything is saved.\n' });
});

test('--log prints a line a request, and the house outlives whoever reads them', async () => {
  const house = await startServe(scratchFolder().path, '--log');
  const ann = house.as('ann');
  await ann.enrol({ name: 'Ann' });
  const [line] = await house.shows(/^\{.*\}$/m);
  expect(JSON.parse(line)).toMatchObject({ route: 'POST /v1/players/me', status: 201, subject: 'ann' });

  house.child.stdout.destroy();
  house.child.stderr.destroy();
  for (let spins = 0; spins < 3; spins++) await ann.spin({ id: 'me', game: 'classic' });
  expect((await ann.getPlayer({ id: 'me' })).version).toBe(4);
  expect((await house.stop()).code).toBe(0);
});
