import { unsupportedRule } from './invalid-rule.ts';

/** How the families that Lifeleap does not run are written. */
const FAMILIES: readonly (readonly [shape: RegExp, family: string])[] = [
  [/^(g\d+)?r\d+b[\da-f]+s/i, "of higher range in Catagolue's hexadecimal spelling"],
  [/^m(s,d)?\d+([,;]\d+){15}/i, 'a Margolus rule'],
  [/^(b[\dxyz]*\/?s[\dxyz]*(\/c?\d+)?|[\dxyz]*\/[\dxyz]*\/\d+)l[eviobr]?$/i, 'a rule on a triangular grid'],
  [/^b\d*\/?s\d*\/?f\d*\/?k\d*\/?l\d*$/i, 'a BSFKL rule'],
  [/^3d[\d,]*\//i, 'a three-dimensional rule'],
  [/\|/, 'an alternating rule'],
  [/^(jvn29|nobili32|hutton32)$/i, "one of von Neumann's self-replication rules"],
];

/** Refuses a rule from a family that Lifeleap knows of and does not run. */
export function refuseOtherFamilies(text: string): undefined {
  const family = FAMILIES.find(([shape]) => shape.test(text))?.[1];
  if (family !== undefined) throw unsupportedRule(text, family);
}
