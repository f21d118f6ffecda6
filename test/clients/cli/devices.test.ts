import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import decodeQR from 'qr/decode.js';
import { expect, test } from 'vitest';
import { DEVICES_PATH, devicesClient } from '../../../api/sign-in/devices.ts';
import { OWNER_TOKENS_PATH } from '../../../api/sign-in/settings.ts';
import { runCli, scratchFolder, startServe } from '../../support/cli.ts';
import { caller } from '../../support/house.ts';
import { pairDesk, startPairedServe } from '../../support/pairing.ts';

/** Reads the picture as a camera would: each character is two modules, and a block is light. */
function scan(printed) {
  const lines = printed.split('\n').filter((line) => /^[█▀▄ ]+$/.test(line));
  const rows = lines.flatMap((line) =>
    ['█▀', '█▄'].map((light) => [...line].map((at) => (light.includes(at) ? 255 : 0))),
  );
  const enlarged = (all) => all.flatMap((one) => Array(4).fill(one));
  const data = Uint8Array.from(enlarged(rows).flatMap((row) => enlarged(enlarged(row))));
  return decodeQR({ width: rows[0].length * 4, height: rows.length * 4, data });
}

test('paired desks are named in the history, outlive a kill, and stay revoked after one', async () => {
  const data = scratchFolder().path;
  const first = await startPairedServe(data);
  const [ann, otherAnn] = await Promise.all([pairDesk(first, 'Ann'), pairDesk(first, 'Ann')]);
  const { player } = await ann.addWalkIn({ name: 'Visitor' });
  await otherAnn.startTurn({ id: player.id, games: 1 });
  const actors = (await ann.listCommits({ stream: player.stream })).items.map(({ actor }) => actor);
  expect(actors).toEqual([`Ann (device ${ann.device.id})`, `Ann (device ${otherAnn.device.id})`]);
  expect(new Set(actors).size).toBe(2);

  const revoked = await first.cli('devices', 'revoke', otherAnn.device.id.toLowerCase());
  expect(revoked.stdout).toBe(`Revoked ${actors[1]}.\n`);
  await expect(otherAnn.getMe()).rejects.toMatchObject({ status: 401 });
  const { stdout, stderr } = await first.stop('SIGKILL');
  expect(stdout).toMatch(/with no players[\s\S]*devices pair "Your name" --role manager/);
  expect(stderr).toMatch(/No other machine can reach[\s\S]*This is plain HTTP/);
  expect(readFileSync(join(data, 'devices.json'), 'utf8')).not.toContain(ann.token);

  const second = await startPairedServe(data, { flags: ['--assets', 'clients/web/art'] });
  expect((await fetch(`${second.networkUrl}/assets/seven.svg`)).status).toBe(200);
  expect(await ann.at(second).getMe()).toMatchObject({ subject: actors[0], roles: ['attendant'] });
  await expect(otherAnn.at(second).getMe()).rejects.toMatchObject({ status: 401 });
  const { stdout: printed } = await second.cli('devices', 'pair', 'Bo');
  const [, code] = /Code for Bo, attendant: (\w{4}-\w{4})\n/.exec(printed);
  expect(scan(printed)).toBe(`${second.networkUrl}/#/pair/${code}`);
  const { stdout: list } = await second.cli('devices');
  expect(list).toMatch(new RegExp(`Bo +attendant +waiting[\\s\\S]*${otherAnn.device.id} +Ann +attendant +revoked`));

  await second.stop();
  expect(readdirSync(join(second.env.XDG_CONFIG_HOME, 'reel-ledger', 'serving'))).toEqual([]);
  writeFileSync(join(data, 'devices.json'), '{"format":1,"dev');
  await expect(startPairedServe(data)).rejects.toThrow('devices.json is damaged');
});

test('nobody gets in unasked, even on this machine or with a token from before --host', async () => {
  const data = scratchFolder().path;
  const open = await startServe(data);
  const earlier = (await runCli(['token', '--url', open.url])).stdout.trim();
  expect((await runCli(['devices', '--url', open.url])).stderr).toContain('pairs no devices');
  expect((await fetch(`${open.url}/local/devices`)).status).toBe(404);
  await open.stop();

  const house = await startPairedServe(data, { flags: ['--allow-origin', 'http://kiosk.example'] });
  await expect(caller(house.url, async () => earlier).getMe()).rejects.toMatchObject({ status: 401 });
  const desk = await pairDesk(house, 'Ann');
  const body = JSON.stringify({ subject: 'eve', roles: ['manager'] });
  for (const path of ['tokens', 'owner-tokens']) {
    for (const headers of [{}, { authorization: `Bearer ${desk.token}` }]) {
      expect((await fetch(`${house.url}/local/${path}`, { method: 'POST', headers, body })).status).toBe(403);
    }
  }
  const boss = await pairDesk(house, 'Mia', 'manager');
  for (const [token, status] of [
    [undefined, 401],
    [async () => desk.token, 403],
  ]) {
    const { list, makeCode, revoke } = devicesClient(house.url, token);
    for (const call of [list, () => makeCode({ name: 'Eve', role: 'manager' }), () => revoke(boss.device.id)]) {
      await expect(call()).rejects.toMatchObject({ status });
    }
  }
  const from = async (origin) => (await fetch(`${house.url}/v1/me`, { headers: { origin } })).status;
  expect([await from('http://kiosk.example'), await from('http://other.example')]).toEqual([401, 403]);

  const anotherUser = await runCli(['devices', '--url', house.url]);
  expect(anotherUser).toMatchObject({ code: 1, stderr: expect.stringContaining('the user who started it') });
  expect((await house.cli('token', '--as', desk.device.actor)).stderr).toContain('Only a paired device');
  expect((await house.cli('devices', 'pair', desk.device.actor)).stderr).toContain('name may hold only letters');
  const keys = join(house.env.XDG_CONFIG_HOME, 'reel-ledger', 'serving');
  if (process.platform !== 'win32') expect(statSync(join(keys, readdirSync(keys)[0])).mode & 0o777).toBe(0o600);
});

const ISSUER = ['--issuer', 'http://127.0.0.1:1', '--audience', 'a', '--client-id', 'c', '--roles-claim', 'r'];

test.each([
  [['--cert', 'a.pem'], 2, '--cert also needs --key.'],
  [['--cert', 'a.pem', '--key', 'b.pem'], 2, '--cert also needs --host.'],
  [['--host', '127.0.0.1', ...ISSUER], 2, '--host with --issuer also needs --cert and --key'],
  [['--host', 'http://127.0.0.1:3000'], 1, 'with no scheme, port or zone'],
  [['--host', '127.0.0.1', '--cert', 'README.md', '--key', 'README.md'], 1, '--cert README.md holds no usable cert'],
])('serve %j is refused', async (flags, code, why) => {
  const ended = await runCli(['serve', '--port', '0', '--data', scratchFolder().path, ...flags]);
  expect(ended).toMatchObject({ code, stderr: expect.stringContaining(why) });
});

test("through a proxy, neither the owner's key nor a manager's tablet counts as this machine", async () => {
  const house = await startPairedServe(scratchFolder().path);
  const keys = join(house.env.XDG_CONFIG_HOME, 'reel-ledger', 'serving');
  const { key } = JSON.parse(readFileSync(join(keys, readdirSync(keys)[0]), 'utf8'));
  const { token } = await pairDesk(house, 'Mia', 'manager');
  for (const [path, bearer, body] of [
    [OWNER_TOKENS_PATH, key, { subject: 'eve' }],
    [DEVICES_PATH, token, { name: 'Eve', role: 'manager' }],
  ]) {
    const post = (headers) =>
      fetch(house.url + path, {
        method: 'POST',
        headers: { authorization: `Bearer ${bearer}`, ...headers },
        body: JSON.stringify(body),
      });
    expect(await (await post({ 'x-forwarded-for': '192.0.2.7' })).json()).toMatchObject({
      status: 403,
      detail: expect.stringContaining('came through a proxy'),
    });
    expect((await post({})).status).toBe(200);
  }
});
