import { expect, test } from 'vitest';
import { chooseOwnSeed, createClient } from '../../api/client.ts';
import { ApiError, NoAnswerError } from '../../api/client-errors.ts';
import { testHouse } from '../support/house.ts';

/** A client whose next requests reach the house, and have their answers replaced on the way back. */
async function annBehind(mishaps, options = {}) {
  const house = await testHouse();
  const { stream } = (await house.as('ann').enrol({ name: 'Ann' })).player;
  const meddle = async (...request) => {
    const response = await fetch(...request);
    return mishaps.length > 0 ? mishaps.shift()() : response;
  };
  return {
    house,
    stream,
    ann: createClient({ url: `${house.url}/`, token: await house.token('ann'), fetch: meddle, ...options }),
  };
}

const dropped = () => Promise.reject(new TypeError('fetch failed'));
const fromGateway = (status) => () => Response.json({ message: 'Oh dear' }, { status });

test('retries a lost answer, a 5xx and a 429 under one UUIDv7, and spins once', async () => {
  const { house, stream, ann } = await annBehind([dropped, fromGateway(504), fromGateway(429)]);
  const { receipt } = await ann.spin({ id: 'me', game: 'classic' });
  const commits = await house.commits(stream);
  expect(commits.slice(1)).toMatchObject([{ ...receipt, key: expect.stringMatching(/^.{14}7.{21}$/) }]);
});

test('when it gives up, its error has the key to carry on with', async () => {
  const { ann } = await annBehind([dropped, dropped], { attempts: 2 });
  const error = await ann.spin({ id: 'me', game: 'classic' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NoAnswerError);
  expect((await ann.spin({ id: 'me', game: 'classic' }, { key: error.key })).receipt.version).toBe(2);
});

test('a refusal is a sentence with a code, and is not retried', async () => {
  const { house, ann } = await annBehind([]);
  house.logs.length = 0;
  const error = await ann.addMoney({ id: 'me', amountCents: 10_001 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({
    code: 'insufficient_funds',
    message: 'You do not have $100.01: the wallet holds $100.00.',
  });
  expect(house.logs).toHaveLength(1);
});

test.each([
  [fromGateway(401), /not signed in/],
  [fromGateway(404), /no such route/],
  [() => new Response('<html>'), /not from a Reel Ledger API/],
])("an answer that is not the API's own is explained too", async (mishap, sentence) => {
  const { ann } = await annBehind([mishap]);
  await expect(ann.getMe()).rejects.toThrow(sentence);
});

test('stops when told to', async () => {
  const { ann } = await annBehind([]);
  await expect(ann.getMe({}, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
});

test("chooses a client seed that is not the house's", async () => {
  const { ann } = await annBehind([]);
  const before = (await ann.getPlayer({ id: 'me' })).fairness.clientSeed;
  expect((await chooseOwnSeed(ann, 'me')).player.fairness.clientSeed).toMatch(
    new RegExp(`^(?!${before})[0-9a-f]{32}$`),
  );
});
