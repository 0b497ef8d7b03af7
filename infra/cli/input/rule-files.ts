import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LifeError, limitError, megabytes } from '../../../shared/errors.ts';
import { decodeText } from '../../../shared/formats/bytes/decode.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { RuleOptions } from '../../../shared/rules/options.ts';
import type { OperationFlags } from '../options.ts';
import { kindOf } from './files.ts';

const EXTENSIONS: readonly string[] = ['.rule', '.table', '.tree'];

function readRuleFile(path: string): string {
  if (kindOf(path) !== 'file') throw new LifeError('no-such-file', `There is no rule file "${path}". Check the name.`);
  if (statSync(path).size > LIMITS.ruleFileBytes) {
    throw limitError(`"${path}" is larger than the limit of ${megabytes(LIMITS.ruleFileBytes)} for a rule file.`);
  }
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new LifeError('unreadable-file', `"${path}" cannot be read (${(error as Error).message}).`);
  }
}

/** The rule file that the flags name, and a way to find one beside the seed's file or in the folder of rules. */
export function ruleFilesFor(seed: string, { ruleFile, rules }: OperationFlags): Omit<RuleOptions, 'annotations'> {
  if (rules !== undefined && kindOf(rules) !== 'folder') {
    throw new LifeError('no-such-file', `There is no folder "${rules}". Check the name after --rules.`);
  }
  const folderOfRules = rules ?? process.env.LIFELEAP_RULES;
  const folders = [...(kindOf(seed) === 'file' ? [dirname(seed)] : []), ...(folderOfRules ? [folderOfRules] : [])];
  return {
    ruleFile: ruleFile === undefined ? undefined : readRuleFile(ruleFile),
    nameOfFile: ruleFile,
    findRuleFile(name) {
      // The name comes from a pattern, which must not lead out of these folders.
      const paths = /[/\\]/.test(name)
        ? []
        : folders.flatMap((folder) => EXTENSIONS.map((each) => join(folder, name + each)));
      const found = paths.find((path) => kindOf(path) === 'file');
      return found && readRuleFile(found);
    },
  };
}
