import { expect, test } from 'vitest';
import { newDeviceToken } from '../../../../api/sign-in/devices.ts';
import { foldCode } from '../../../../infra/local/pairing/codes.ts';
import { Devices } from '../../../../infra/local/pairing/devices.ts';

const WRONG = 'wrong, used or expired';

function desk() {
  const world = { nowMs: Date.UTC(2030, 5, 1), saved: [], isDiskFull: false };
  async function write(all) {
    if (world.isDiskFull) throw new Error('The disk is full.');
    world.saved = structuredClone(all);
  }
  const open = () => new Devices(structuredClone(world.saved), write, () => world.nowMs);
  const devices = open();
  const make = (name = 'Ann') => devices.makeCode({ name, role: 'attendant' });
  const pair = (code, token = newDeviceToken(), from = 'tablet') => devices.pair({ code, token }, from);
  return { world, devices, restarted: open, make, pair };
}

test('a code pairs one of two devices that race for it, and that one may ask again', async () => {
  const { devices, make, pair } = desk();
  const [{ code }, first, second] = [make(), newDeviceToken(), newDeviceToken()];
  const [device] = await Promise.all([pair(code, first), expect(pair(code, second)).rejects.toThrow(WRONG)]);
  expect([devices.holderOf(first), devices.holderOf(second)]).toEqual([device, undefined]);
  expect(await pair(code, first)).toEqual(device);
  await devices.revoke(device.id);
  await expect(pair(code, first)).rejects.toThrow(WRONG);
  await expect(pair(make().code, first)).rejects.toThrow(WRONG);
});

test('a code lasts ten minutes, and not past a restart, a revocation or a clock that is set back', async () => {
  const { world, devices, restarted, make, pair } = desk();
  const [inTime, late, cancelled] = [make(), make(), make()];
  await devices.revoke(cancelled.device.id);
  await expect(pair(cancelled.code)).rejects.toThrow(WRONG);
  await expect(restarted().pair({ code: late.code, token: newDeviceToken() }, 'tablet')).rejects.toThrow(WRONG);
  world.nowMs += 599_999;
  await pair(inTime.code);
  world.nowMs += 1;
  expect(Date.parse(late.expiresAt)).toBe(world.nowMs);
  await expect(pair(late.code)).rejects.toThrow(WRONG);
  const early = make();
  world.nowMs -= 3_600_000;
  await expect(pair(early.code)).rejects.toThrow(WRONG);
  expect(devices.list().map(({ status }) => status)).toEqual(['revoked', 'paired']);
});

test.each(['k7qm-01b1', ' K7QM 01B1 ', 'K7QM–OlBI', 'Ｋ７ＱＭ０１Ｂ１'])('"%s" is the code K7QM-01B1', (typed) => {
  expect(foldCode(typed)).toBe('K7QM01B1');
});

test('after five wrong codes an address waits out the minute, even with a right one, and others do not', async () => {
  const { world, make, pair } = desk();
  const { code } = make();
  for (let tries = 0; tries < 5; tries++) await expect(pair('0000-0000')).rejects.toThrow(WRONG);
  world.nowMs += 59_000;
  await expect(pair(code)).rejects.toThrow('Try again in 1 second.');
  await pair(make().code, newDeviceToken(), 'another tablet');
  world.nowMs += 1000;
  expect((await pair(code)).status).toBe('paired');
});

test('a hundred wrong codes in a minute make every address wait', async () => {
  const { make, pair } = desk();
  for (let from = 0; from < 100; from++) await expect(pair('0', newDeviceToken(), `${from}`)).rejects.toThrow(WRONG);
  await expect(pair(make().code)).rejects.toThrow('Try again in 60 seconds.');
});

test('on a full disk nothing is acknowledged, a revocation holds all the same, and a retry saves it', async () => {
  const { world, devices, restarted, make, pair } = desk();
  const [{ code, device }, token] = [make(), newDeviceToken()];
  world.isDiskFull = true;
  await expect(pair(code, token)).rejects.toThrow('cannot be saved. The disk is full.');
  world.isDiskFull = false;
  await pair(code, token);
  expect(restarted().holderOf(token).id).toBe(device.id);

  world.isDiskFull = true;
  await expect(devices.revoke(device.id)).rejects.toThrow('a restart would let it in');
  expect(devices.holderOf(token)).toBeUndefined();
  world.isDiskFull = false;
  await devices.revoke(device.id);
  expect(restarted().holderOf(token)).toBeUndefined();
});
