import { liveCells } from '../rules/live-cells.ts';
import type { World } from '../world.ts';
import type { Analysis } from './analysis.ts';
import { commonPeriod } from './cycle.ts';
import { type Description, type Detail, motionOf } from './description.ts';
import { findOutput, findSourcePeriod } from './emission.ts';
import type { Evolver } from './evolver.ts';
import type { Finding } from './find-proof.ts';
import { findSources, findSteadyGrowth, formOf } from './growth.ts';
import { hasCodes } from './symmetry.ts';

export function describeGrowth(seed: World, finding: Finding, evolver: Evolver): Description {
  const sources = findSources(finding, evolver);
  const steady = findSteadyGrowth(seed, finding, evolver);
  const ownPeriod: Detail = () => {
    const period = findSourcePeriod(finding, sources, evolver);
    return period === undefined ? undefined : { sourcePeriod: `${period}` };
  };
  const emission: Detail = () => {
    const output = hasCodes(seed.rule) ? findOutput(finding, sources, evolver) : undefined;
    return output && { output };
  };
  const form = formOf(sources);
  const proved: Analysis = {
    kind: 'grows',
    mechanism: form === 'gun' ? 'gun' : 'puffer',
    form,
    period: `${commonPeriod(sources)}`,
    ...(sources.length === 1 && motionOf(sources[0], seed)),
    ...(steady && { settledAt: `${steady.generation}`, population: `${liveCells(steady)}` }),
  };
  return { proved, figures: [ownPeriod, emission] };
}
