// How a bundled script uses the names of its objects' members.

import { type ESTree, parseSync, Visitor } from 'rolldown/utils';

/** A member, and where its text stands in the script. */
export interface Member {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export interface Uses {
  /** After a dot, or in a destructuring. */
  readonly read: Set<string>;
  /** In a class, or in an object that a function makes. */
  readonly declared: Set<string>;
  /** Those that may be reached as text, in lower case: strings, and the keys of tables. */
  readonly spelled: Set<string>;
  readonly methods: Member[];
  /** Those of tables, which are the objects outside any function. */
  readonly entries: Member[];
}

export const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];

/** The names that a string may stand for. A word of a sentence stands for none, unless it is written like `thisOne`. */
function namesIn(text: string): string[] {
  if (text.startsWith('\0asm')) {
    const module = new WebAssembly.Module(Buffer.from(text, 'latin1'));
    const imports = WebAssembly.Module.imports(module).flatMap((entry) => [entry.module, entry.name]);
    return [...imports, ...WebAssembly.Module.exports(module).map(({ name }) => name)];
  }
  const isList = /^\w[\w ]*\w$|^\S*$/.test(text);
  return wordsOf(text).filter((word) => isList || /[a-z][A-Z]/.test(word));
}

type Keyed = ESTree.Span & { readonly key: ESTree.Node; readonly computed: boolean };

/** Those that have a plain name. */
const membersOf = (nodes: readonly (Keyed | ESTree.Span)[]): Member[] =>
  nodes.flatMap((node) =>
    'key' in node && !node.computed && node.key.type === 'Identifier'
      ? { name: node.key.name, start: node.start, end: node.end }
      : [],
  );

/** The script must be wrapped in one function. */
export function usesIn(script: string): Uses {
  const uses: Uses = { read: new Set(), declared: new Set(), spelled: new Set(), methods: [], entries: [] };
  const note = (set: Set<string>, members: readonly Member[]): void => {
    for (const { name } of members) set.add(name);
  };
  const spell = (names: readonly string[]): void => {
    for (const name of names) uses.spelled.add(name.toLowerCase());
  };
  let depth = -1;
  const [enter, exit] = [(): void => void depth++, (): void => void depth--];
  new Visitor({
    FunctionDeclaration: enter,
    'FunctionDeclaration:exit': exit,
    FunctionExpression: enter,
    'FunctionExpression:exit': exit,
    ArrowFunctionExpression: enter,
    'ArrowFunctionExpression:exit': exit,
    MemberExpression({ property, computed, start }) {
      if (computed || property.type !== 'Identifier') return;
      // A method is not needed just because it calls itself, or its namesake in another class.
      const latest = uses.methods.at(-1);
      if (latest?.name !== property.name || start >= latest.end) uses.read.add(property.name);
    },
    ObjectPattern: ({ properties }) => note(uses.read, membersOf(properties)),
    ObjectExpression({ properties }) {
      const members = membersOf(properties);
      if (depth > 0) return note(uses.declared, members);
      uses.entries.push(...members);
      spell(members.map(({ name }) => name));
    },
    PropertyDefinition: (node) => note(uses.declared, membersOf([node])),
    MethodDefinition(node) {
      note(uses.declared, membersOf([node]));
      uses.methods.push(...membersOf([node]));
    },
    Literal({ value }) {
      if (typeof value === 'string') spell(namesIn(value));
      if (value instanceof RegExp) spell(value.source.match(/(?<=\(\?<)\w+/g) ?? []);
    },
    TemplateElement: ({ value }) => spell(namesIn(value.cooked ?? '')),
  }).visit(parseSync('script.js', script).program);
  return uses;
}
