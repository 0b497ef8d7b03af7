// What to search, read from a request's fields.

import { hasCodes } from '../analysis/symmetry.ts';
import { inField, LifeError, limitError } from '../errors.ts';
import { isUniform } from '../lattices/alignment.ts';
import { LIMITS } from '../limits.ts';
import {
  HEXAGONAL_SYMMETRIES,
  isOnHexagons,
  latticeOfSymmetry,
  parseSymmetry,
  SOUP_NAME,
  type SoupSymmetry,
} from '../pattern/hashsoup.ts';
import { parseRule } from '../rules/parse.ts';
import type { Rule } from '../rules/rule.ts';
import { hasEdges } from '../rules/topology.ts';
import type { Haul, SoupRange } from './haul.ts';

export interface SearchFields {
  /** Soup i is named by the root and then i in decimal. */
  readonly root: string;
  /** The first index: 0. */
  readonly from?: number;
  /** How many: 1,000. */
  readonly soups?: number;
  /** Catagolue's name for it: `C1`. */
  readonly symmetry?: string;
  /** `B3/S23`, or any other with two states, or a Generations rule. */
  readonly rule?: string;
  /** Searches even a rule whose soups explode, and gives up on each soup sooner: false. */
  readonly explosive?: boolean;
}

/**
 * The soups to search. It is plain data that `readSurvey` would take again, so it can be posted to a thread or stored.
 */
export interface Survey extends SoupRange {
  readonly rule: string;
  readonly root: string;
  readonly symmetry: SoupSymmetry;
  readonly explosive?: true;
}

const DEFAULT_SOUPS = 1000;

function invalid(field: string, message: string): LifeError {
  return new LifeError('invalid-field', message, { field });
}

function readRule(written: string): { rule: Rule; warnings: readonly string[] } {
  // A census is of live cells, and marks do not change those.
  const { rule, topology, warnings } = parseRule(written, { annotations: 'drop' });
  if (hasEdges(topology)) throw invalid('rule', 'Soups are searched on the endless plane. Give a rule with no grid.');
  if (hasCodes(rule)) return { rule, warnings };
  const cause = isUniform(rule.lattice)
    ? 'its states are not those of a rule with two states or of a Generations rule'
    : 'an apgcode cannot tell where an object lies among its triangles or blocks';
  throw invalid('rule', `${rule.name} has no census, as ${cause}.`);
}

/** A symmetry of the square is only a shape of soups under a hexagonal rule, but hauls have been made of such soups. */
function symmetryWarnings(symmetry: SoupSymmetry, rule: Rule): string[] {
  const needed = latticeOfSymmetry(symmetry);
  if (needed === undefined || (needed === 'hexagons') === isOnHexagons(rule)) return [];
  const cause = `${symmetry} is a symmetry of ${needed}`;
  if (needed === 'hexagons') throw invalid('symmetry', `${cause}. Give a hexagonal rule, such as B2/S34H.`);
  return [`${cause}, which ${rule.name} does not keep. Those of hexagons are ${HEXAGONAL_SYMMETRIES.join(', ')}.`];
}

/** Checks a search's fields, and fills in those that are left out. */
export function readSurvey(fields: Partial<SearchFields>): { survey: Survey; warnings: readonly string[] } {
  const { root, from = 0, soups = DEFAULT_SOUPS, explosive, rule: written = 'B3/S23' } = fields;
  if (root === undefined) {
    const message = 'The field "root" is missing. Give any word: soups are named by it and then their index.';
    throw new LifeError('missing-field', message, { field: 'root' });
  }
  if (!SOUP_NAME.test(root) || root.length > LIMITS.rootLength) {
    throw invalid('root', `The root must be 1 to ${LIMITS.rootLength} letters, digits, dots, hyphens and underscores.`);
  }
  if (from < 0) throw invalid('from', 'The first index cannot be negative.');
  if (soups < 1) throw invalid('soups', 'Ask for one soup or more.');
  if (from + soups > Number.MAX_SAFE_INTEGER)
    throw limitError('Indices end before 2^53. Use another root.', { field: 'from' });
  const { rule, warnings } = inField('rule', () => readRule(written));
  const symmetry = inField('symmetry', () => parseSymmetry(fields.symmetry ?? 'C1'));
  return {
    survey: { rule: rule.name, root, symmetry, ...(explosive && { explosive }), from, soups },
    warnings: [...warnings, ...symmetryWarnings(symmetry, rule)],
  };
}

/** The haul of none of its soups. */
export function emptyHaul({ rule, root, symmetry, explosive, from }: Survey): Haul {
  const lists = { census: [], growing: [], undecided: [], ...(explosive && { unsettled: [] }), longest: [] };
  return { version: 2, rule, root, symmetry, ...(explosive && { explosive }), from, soups: 0, ...lists };
}

/** What `seed` takes for a soup of a haul. */
export function soupSeed({ root, symmetry }: Pick<Haul, 'root' | 'symmetry'>, index: number): string {
  return `hashsoup/${symmetry}/${root}${index}`;
}
