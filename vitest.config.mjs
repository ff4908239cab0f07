import { defineConfig } from 'vitest/config';

// The timeouts only catch hangs. Speed is the benchmark's business.
const common = { testTimeout: 120_000, hookTimeout: 120_000, setupFiles: ['tests/support/no-hosts.ts'] };
const project = (name, options) => ({ test: { name, ...common, ...options } });

export default defineConfig({
  test: {
    projects: [
      project('unit', {
        include: ['tests/**/*.test.ts'],
        exclude: ['tests/{real-hosts,browser,package}/**'],
        isolate: false,
      }),
      project('real-hosts', { include: ['tests/real-hosts/**/*.test.ts'], testTimeout: 600_000 }),
      project('browser', { include: ['tests/browser/**/*.test.ts'] }),
      project('package', { include: ['tests/package/**/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 }),
    ],
  },
});
