import { unsupportedRule } from './invalid-rule.ts';

/** How the families that Lifeleap does not run are written. */
const FAMILIES: readonly (readonly [shape: RegExp, family: string])[] = [
  [/^(g\d+)?r\d+b[\da-f]+s/i, "of higher range in Catagolue's hexadecimal spelling"],
  [/^b\d*\/?s\d*\/?f\d*\/?k\d*\/?l\d*$/i, 'a BSFKL rule'],
  [/^2pca4,/i, 'a partitioned cellular automaton (PCA)'],
  [/^3d[\d,]*\//i, 'a three-dimensional rule'],
  [/^(jvn29|nobili32|hutton32)$/i, "one of von Neumann's self-replication rules"],
];

/** Refuses a rule from a family that Lifeleap knows of and does not run. */
export function refuseOtherFamilies(text: string): undefined {
  const family = FAMILIES.find(([shape]) => shape.test(text))?.[1];
  if (family !== undefined) throw unsupportedRule(text, family);
}
