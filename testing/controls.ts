import { createClient } from '../api/client/client.ts';
import { parse } from '../functions/api/middleware/parse-request.ts';
import { type LocalIdentity, TokenRequest } from '../infra/local/sign-in/tokens.ts';
import type { ControlledHouse } from './controlled-house.ts';
import { seededHex } from './seeded-hex.ts';
import type { TestHouse } from './test-house.ts';

/** What a test can do with a house that listens at `url`. */
export function controlsOf(house: ControlledHouse, url: string, { issue }: Partial<LocalIdentity>): TestHouse {
  const nextKey = seededHex(`${house.seed} keys`);
  const token: TestHouse['token'] = async (subject, ...roles) => {
    if (!issue) throw new Error('This house signs nobody in by itself.');
    return issue(parse(TokenRequest, { subject, roles }));
  };
  return {
    url,
    seed: house.seed,
    clock: house.clock,
    token,
    client(subject, ...roles) {
      // A renewed client seed is random, and would give other draws each run.
      const client = createClient({ url, token: () => token(subject, ...roles), attempts: 1, seedRenewal: 'never' });
      // A walk-in's id comes from the key, and their seeds from the id. A random key would give other draws each run.
      const addWalkIn: typeof client.addWalkIn = (input, options) =>
        client.addWalkIn(input, { ...options, key: options?.key ?? nextKey(16) });
      return { ...client, addWalkIn };
    },
    forceNextDraw: (values) => house.draws.add(values),
    settled: house.settled,
    stop: house.stop,
  };
}
