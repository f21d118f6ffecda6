import { defineConfig } from 'vitest/config';
import { EVERY_SUITE } from '../../vitest.config.js';

// Apart from `npm test`, which needs nothing but Node. All in one process, which loads CDK once.
export default defineConfig({
  test: { ...EVERY_SUITE, include: ['test/moto/**/*.moto.ts'], isolate: false, maxWorkers: 1 },
});
