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

/** For the main suite's processes, which live long and run much code a little. Like those above, they only save time. */
const WORKER_FLAGS = [
  // Most functions are not worth optimizing, and the others soon show it. Later versions have a cheaper optimizer.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=400000'] : []),
  // Code that one file used is needed again by the next.
  '--no-flush-bytecode',
  '--initial-old-space-size=512',
  // No core is spare.
  '--single-threaded-gc',
];

const TYPESCRIPT_LOADER = new URL('test/support/typescript-loader.js', import.meta.url).href;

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
 * These two kinds end the run, by turns, so that a core computes while a page waits. The simulation, the pages and
 * sign-in use `AsyncLocalStorage`, which in Node 20 makes every later test through the SDK dearer by a quarter.
 */
const COMPUTING = ['/test/simulation/', '/test/domain/games/'];
const WAITING = ['/cli/sign-in.', '/outside-identity.', '/test/clients/web/'];

function byTurns(some, others) {
  return [...some.flatMap((file, at) => [file, ...others.slice(at, at + 1)]), ...others.slice(some.length)];
}

class CheapestOrder extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    const within = (paths) => paths.flatMap((path) => sorted.filter(({ moduleId }) => moduleId.includes(path)));
    const last = byTurns(within(WAITING), within(COMPUTING));
    return [...new Set([...within(FIRST), ...sorted].filter((file) => !last.includes(file))), ...last];
  }
}

export default defineConfig({
  test: {
    ...EVERY_SUITE,
    // More than the cores, since a test of a page or a command often waits.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: CheapestOrder },
    // Node imports the modules itself. Vite's runner reads each imported name through a getter, at every use.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: [...NODE_FLAGS, ...WORKER_FLAGS, '--enable-source-maps', '--import', TYPESCRIPT_LOADER],
    include: ['test/**/*.test.ts'],
    // Test files share what is already loaded, so none may replace a module.
    isolate: false,
  },
});
