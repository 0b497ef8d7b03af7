/** What a rule's name may need beside it. */
export interface RuleOptions {
  /** The text of a Golly rule file. It is used if the rule has its name. */
  readonly ruleFile?: string;
  /** @internal The name that `ruleFile` was saved under, which is all the name that an old `.table` or `.tree` file has. */
  readonly nameOfFile?: string;
  /** `drop` runs a History or Super rule as the plain rule, without its marks. The default is `keep`. */
  readonly annotations?: 'drop' | 'keep';
  /** Asked for the text of the rule file with this name, when the name spells no rule. */
  readonly findRuleFile?: (name: string) => string | undefined;
  /** @internal The rule of a pattern that names none, in place of Life. Its file serves a pattern that names it too. */
  readonly usualRule?: { readonly name: string; readonly file?: string };
}
