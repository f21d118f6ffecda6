import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Only so that a hung test ends. No test asserts how long anything takes.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
  },
});
