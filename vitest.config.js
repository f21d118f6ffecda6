import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** For the processes that run tests, and for those that tests start. They save processor time, and change nothing else. */
export const NODE_FLAGS = [
  // With room for young objects from the start, a process spends less of its life collecting them.
  '--min-semi-space-size=16',
  '--max-semi-space-size=32',
  // The WebAssembly in `fetch` and in CDK's validation runs too briefly to be worth optimizing.
  '--liftoff-only',
];

export const EVERY_SUITE = {
  // Only so that a hung test ends. No test asserts how long anything takes.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  execArgv: NODE_FLAGS,
  env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
};

/** A process forks fastest while it is still small. */
const FIRST = ['/test/process/', '/test/clients/cli/'];

/**
 * These use `AsyncLocalStorage`, which in Node 20 makes every later promise of the process dearer, and a test through
 * the SDK by a quarter. The pages end the run, since their many short files leave no core idle.
 */
const LAST = ['/test/simulation/', '/cli/sign-in.', '/outside-identity.', '/test/clients/web/'];

class CheapestOrder extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    const within = (paths) => paths.flatMap((path) => sorted.filter(({ moduleId }) => moduleId.includes(path)));
    const last = within(LAST);
    return [...new Set([...within(FIRST), ...sorted].filter((file) => !last.includes(file))), ...last];
  }
}

export default defineConfig({
  test: {
    ...EVERY_SUITE,
    // One more than the cores, since a test of a page or a command often waits.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: CheapestOrder },
    include: ['test/**/*.test.ts'],
    // Test files share what is already loaded, so none may replace a module.
    isolate: false,
  },
});
