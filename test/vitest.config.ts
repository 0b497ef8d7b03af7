import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/**
 * These files get a process each, because they replace modules or globals, or use modules that keep state.
 * All others share their worker's modules, so that the engine is loaded and warmed up only once.
 */
const ISOLATED = [
  'test/{functions,web,infra/cli}/**/*.test.ts',
  'test/{front-ends.slow,new-operation}.test.ts',
  'test/e2e/search.slow.test.ts',
  'test/infra/stack/search*.test.ts',
  'test/shared/formats/quick-readers.slow.test.ts',
  'test/shared/search/budget.test.ts',
];

// `npm run test:slow` passes `--mode slow`. `.ci/run` passes `--mode merge` when it adds up the coverage of both suites.
export default defineConfig(({ mode }) => {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const otherSuite = mode === 'slow' ? '**/!(*.slow).test.ts' : '**/*.slow.test.ts';
  const project = (name: string, isolate: boolean, include: string[], exclude: string[] = []) => ({
    test: {
      name,
      root,
      isolate,
      include,
      exclude: [otherSuite, ...exclude],
      // Generous, so that only a hang fails, however busy the machine is.
      testTimeout: 180_000,
      hookTimeout: 180_000,
      setupFiles: 'test/support/tidy-up.ts',
    },
  });
  return {
    root,
    test: {
      projects: [project('isolated', true, ISOLATED), project('together', false, ['test/**/*.test.ts'], ISOLATED)],
      globalSetup: 'test/support/set-up.ts',
      // The default leaves one core free, which on two cores means one file at a time.
      maxWorkers: Math.max(2, availableParallelism() - 1),
      reporters: 'minimal',
      coverage: {
        include: ['functions/**/*.ts', 'shared/**/*.ts'],
        // The first is AssemblyScript, which runs as WebAssembly.
        exclude: ['shared/engine/assembly/**', 'test/**', '**/*.generated.ts', '**/*.d.ts'],
        reporter: ['text', 'json-summary', 'html'],
        skipFull: true,
        thresholds: mode === 'merge' ? { 'functions/**': { lines: 100 }, 'shared/**': { lines: 95 } } : undefined,
      },
    },
  };
});
