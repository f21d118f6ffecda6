import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';
import { serverThat } from '../../support/server.ts';

async function grown(house, ...names) {
  for (const name of names) {
    await house.manager.addWalkIn({ name });
    await house.booked();
  }
  return house;
}

async function watcherOf(house) {
  const { file } = scratchFolder();
  const [kept, keys] = [file('kept.txt'), file('keys.txt')];
  await runCli(['keys', '--url', house.url, '--out', keys]);
  await runCli(['checkpoint', '--url', house.url, '--out', kept]);
  const watch = ({ url }) => runCli(['checkpoint', '--url', url, '--since', kept, '--key', keys, '--out', kept]);
  return { watch, file, kept, readKept: () => readFileSync(kept, 'utf8') };
}

test('--since proves growth in two requests with no sign-in, and keeps the new checkpoint', async () => {
  const house = await testHouse();
  const { watch, kept, readKept } = await watcherOf(house);
  for (const [names, said] of [
    [['Ann', 'Bo', 'Cy'], 'its 0 entries, and has 3 new ones'],
    [[], 'its 3 entries, and has 0 new ones'],
    [['Di', 'Ed'], 'its 3 entries, and has 2 new ones'],
  ]) {
    await grown(house, ...names);
    house.logs.length = 0;
    expect(await watch(house)).toEqual({ code: 0, stdout: '', stderr: expect.stringContaining(said) });
  }
  expect(house.logs.map(({ route }) => route)).toEqual(['GET /v1/checkpoint', 'GET /v1/proofs/consistency']);
  expect(readKept()).toBe(await house.manager.getCheckpoint());
  expect(await runCli(['checkpoint', '--url', house.url, '--since', kept])).toEqual({
    code: 0,
    stdout: readKept(),
    stderr: expect.stringContaining('Nothing was checked against a known key'),
  });
});

test('it exits with 1 for a history that is shorter or rewritten, shows what was signed, and keeps the old checkpoint', async () => {
  const { watch, readKept } = await watcherOf(await grown(await testHouse(), 'Ann', 'Bo', 'Cy'));
  // It has the same name and secret.
  const [rewritten, before] = [await testHouse(), readKept()];
  for (const [names, cause] of [
    [['Ann', 'Bo'], 'The journal was shortened'],
    [['Di'], 'journal of 3 entries is not proved'],
    [['Ed', 'Flo'], 'journal of 5 entries is not proved to start with the 3 entries'],
  ]) {
    const { code, stderr } = await watch(await grown(rewritten, ...names));
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(stderr).toContain(await rewritten.manager.getCheckpoint());
  }
  expect(await watch(await testHouse({ seed: 'another house' }))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('another house'),
  });
  expect(readKept()).toBe(before);
});

test.each([
  [
    'a checkpoint that the key did not sign',
    '/checkpoint',
    (text) => text.replace('\n3\n', '\n2\n'),
    'signature is wrong',
  ],
  ['a proof with no hashes', '/proofs/', () => '{"proof":[]}', 'not proved'],
  ['a proof that is no list of hashes', '/proofs/', () => '{"proof":[7,"?"]}', 'not proved'],
  ['no proof', '/proofs/', () => '{}', 'not proved'],
])('and for %s', async (_, route, change, cause) => {
  const house = await grown(await testHouse(), 'Ann');
  const { watch } = await watcherOf(house);
  await grown(house, 'Bo', 'Cy');
  const url = await serverThat(async (request, response) => {
    const answer = await fetch(house.url + request.url);
    const text = await answer.text();
    response.writeHead(200, { 'content-type': answer.headers.get('content-type') });
    response.end(request.url.includes(route) ? change(text) : text);
  });
  expect(await watch({ url })).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});
