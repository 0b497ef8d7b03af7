import { invalidRule } from './invalid-rule.ts';
import { NAME_LISTS, REFUSED_LIST } from './name-list.ts';
import { type NamedRule, PRESET_RULES } from './presets.ts';

/** Signs at either end stay, since they tell rules apart: `Conway--` is not `Conway`. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace('&', 'and')
    .replace('×', 'x')
    .replaceAll(' ', '')
    .replace(/(?<=[a-z\d])['’_-](?=[a-z\d])/g, '');
}

const namesIn = (list: string): NamedRule[] =>
  [...list.matchAll(/^(\S+) (.+)/gm)].flatMap(([, rule, names]) => names.split('; ').map((name) => ({ name, rule })));

let running: readonly NamedRule[] | undefined;
let byKey: ReadonlyMap<string, readonly NamedRule[]> | undefined;

/** Every name of a rule that Lifeleap runs, the presets first. */
export function namedRules(): readonly NamedRule[] {
  running ??= [...PRESET_RULES, ...NAME_LISTS.flatMap(namesIn)];
  return running;
}

function index(): Map<string, NamedRule[]> {
  const lists = new Map<string, NamedRule[]>();
  for (const named of [...namedRules(), ...namesIn(REFUSED_LIST)]) {
    const key = keyOf(named.name);
    lists.set(key, [...(lists.get(key) ?? []), named]);
  }
  return lists;
}

/** Of names that differ only in case or spaces, the one that was written, or else the only one with its spaces. */
function chooseAmong(alike: readonly NamedRule[], written: string, warnings: string[]): string {
  const exact = alike.filter(({ name }) => name === written);
  const chosen = exact.length > 0 ? exact : alike.filter(({ name }) => name.toLowerCase() === written.toLowerCase());
  if (chosen.length !== 1) {
    const choices = alike.map(({ name, rule }) => `${name} for ${rule}`).join(', or ');
    throw invalidRule(written, `may mean more than one rule. Write ${choices}.`);
  }
  const [{ rule }] = chosen;
  for (const other of alike.filter((each) => each.rule !== rule)) {
    warnings.push(`${written} was read as ${rule}. For ${other.name}, which is another rule, give ${other.rule}.`);
  }
  return rule;
}

/** The rule with this name, in any case, and with any spaces or punctuation inside it. */
export function ruleNamed(name: string, warnings: string[]): string | undefined {
  byKey ??= index();
  const alike = byKey.get(keyOf(name));
  if (alike === undefined) return undefined;
  const rule = alike.length === 1 ? alike[0].rule : chooseAmong(alike, name, warnings);
  const theirs = byKey.get(keyOf(`${name} (LifeViewer)`))?.[0].rule;
  if (theirs)
    warnings.push(`${name} was read as in Golly, as ${rule}. For LifeViewer's ${name}, give the rule ${theirs}.`);
  return rule;
}

/** First those with this very name or spelling, then names that begin with it, and then names that have its words. */
export function searchRuleNames(query: string, others: readonly NamedRule[] = []): NamedRule[] {
  const [key, words] = [keyOf(query), query.split(' ').map(keyOf)];
  const tests: readonly ((name: string, rule: string) => boolean)[] = [
    (name, rule) => name === key || rule === key,
    (name) => name.startsWith(key),
    (name) => name.includes(key) || words.every((word) => name.includes(word)),
  ];
  const all = [...namedRules(), ...others];
  const found = tests.flatMap((test) => all.filter(({ name, rule }) => test(keyOf(name), rule.toLowerCase())));
  return [...new Set(found)];
}
