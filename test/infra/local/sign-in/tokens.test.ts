import { expect, onTestFinished, test, vi } from 'vitest';
import { localIdentity } from '../../../../infra/local/sign-in/tokens.ts';

test('a token that has been accepted is still refused once it expires, and by a house with another key', async () => {
  const [identity, other] = [await localIdentity('one key'), await localIdentity('another key')];
  const token = await identity.issue({ subject: 'ann', roles: [] });
  expect(await identity.verify(token)).toMatchObject({ sub: 'ann' });
  await expect(other.verify(token)).rejects.toThrow('signature');

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 24 * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  await expect(identity.verify(token)).rejects.toThrow('"exp"');
});
