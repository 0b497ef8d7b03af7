// Holds the build to the interface of the latest release.

import { describe, expect, test } from 'vitest';
import { useServedBuild } from '../support/served-build.ts';
import { describeAnswers, describeCli, describeLibrary, describeOpenApi, recorded } from './describe.ts';
import { declarationLosses, losses, openApiLosses } from './losses.ts';
import { upgradedDeclarations } from './upgrades.ts';

describe('the build keeps', () => {
  const served = useServedBuild();

  test('the OpenAPI document', async () => {
    expect(openApiLosses(recorded('openapi'), await describeOpenApi(served.url))).toEqual([]);
  });
  test('the commands and flags', () => expect(losses(recorded('cli'), describeCli(served.build))).toEqual([]));
  test('the declarations', () =>
    expect(declarationLosses(upgradedDeclarations(recorded('library')), describeLibrary(served.build))).toBe(''));
  test('the answers', async () => {
    expect(losses(recorded('answers'), await describeAnswers(served.build, served.url))).toEqual([]);
  });
});
