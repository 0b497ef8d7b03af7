import type { Analysis, Form } from '../../shared/analysis/analysis.ts';
import { counted, readable } from '../player/numbers.ts';

const GAVE_UP: Record<NonNullable<Analysis['reason']>, string> = {
  timeout: 'time ran out',
  memory: 'memory ran out',
  effort: 'the search ended',
};

const DOINGS: Record<Form, string> = {
  gun: 'It stays in place and fires.',
  puffer: 'It travels and leaves a trail.',
  rake: 'It travels and sends out ships.',
  wickstretcher: 'It travels and draws out an unbroken line.',
};

/** An analysis in words. */
export function verdictOf(analysis: Analysis): { headline: string; detail: string } {
  const { kind, settledAt = '0', period = '1', population = '0', speed, mechanism, reason, reached } = analysis;
  const every = `every ${BigInt(period) === 1n ? 'generation' : counted(period, 'generation')}`;
  switch (kind) {
    case 'still-life':
      return { headline: 'Still life', detail: 'It never changes.' };
    case 'oscillator':
      return { headline: `Oscillator, period ${readable(period)}`, detail: `It is back in the same place ${every}.` };
    case 'spaceship':
      return { headline: `Spaceship, ${speed}`, detail: `It has the same shape ${every}, a little further on.` };
    case 'dies':
      return { headline: `Dies at generation ${readable(settledAt)}`, detail: 'No cell is left from then on.' };
    case 'settles':
      return {
        headline: `Settles at generation ${readable(settledAt)}`,
        detail: `It has ${counted(population, 'cell')} then, and only repeats after.`,
      };
    case 'grows': {
      const { sourcePeriod = period } = analysis;
      const form = analysis.form ?? mechanism ?? 'gun';
      const doing = DOINGS[form];
      return {
        headline: `Grows for ever: a ${form}, period ${readable(sourcePeriod)}`,
        detail: sourcePeriod === period ? doing : `${doing} With what is beside it, it repeats ${every}.`,
      };
    }
    case 'unknown':
      return {
        headline: 'Unknown',
        detail: `Nothing was proved before ${GAVE_UP[reason ?? 'effort']}${reached ? `, at generation ${readable(reached)}` : ''}.`,
      };
  }
}
