import { expect, test } from 'vitest';
import { spawnCli } from '../../support/cli.ts';

test('the top-level help gives the exit codes and the environment variables', async () => {
  const { stdout } = await spawnCli(['--help']);
  const [, environment, codes] = stdout.split(/^(?:Environment|Exit codes):$/m);
  expect(codes.match(/(?<=^ {2})\d+/gm)).toEqual(['0', '1', '2', '70', '130']);
  expect(environment.match(/(?<=^ {2})\w+/gm)).toEqual(
    expect.arrayContaining(['REEL_LEDGER_URL', 'REEL_LEDGER_TOKEN']),
  );
});
