export interface NamedRule {
  readonly name: string;
  /** The canonical spelling. */
  readonly rule: string;
}

/** Rules that may be given by name, the best known first. */
export const NAMED_RULES: readonly NamedRule[] = Object.entries({
  Life: 'B3/S23',
  HighLife: 'B36/S23',
  'Day & Night': 'B3678/S34678',
  Seeds: 'B2/S',
  'Life without Death': 'B3/S012345678',
  "Brian's Brain": '/2/3',
  'Star Wars': '345/2/4',
  '2x2': 'B36/S125',
  '34 Life': 'B34/S34',
  Amoeba: 'B357/S1358',
  Anneal: 'B4678/S35678',
  AntiLife: 'B0123478/S01234678',
  Assimilation: 'B345/S4567',
  Coagulations: 'B378/S235678',
  Coral: 'B3/S45678',
  Diamoeba: 'B35678/S5678',
  DotLife: 'B3/S023',
  DryLife: 'B37/S23',
  EightLife: 'B3/S238',
  Flock: 'B3/S12',
  Fredkin: 'B1357/S02468',
  Gnarl: 'B1/S1',
  HoneyLife: 'B38/S238',
  'Live Free or Die': 'B2/S0',
  LongLife: 'B345/S5',
  LowDeath: 'B368/S238',
  Maze: 'B3/S12345',
  Mazectric: 'B3/S1234',
  Morley: 'B368/S245',
  'Pedestrian Life': 'B38/S23',
  'Pseudo Life': 'B357/S238',
  Replicator: 'B1357/S1357',
  Serviettes: 'B234/S',
  Stains: 'B3678/S235678',
  'Walled Cities': 'B45678/S2345',
  'Just Friends': 'B2-a/S12',
  tlife: 'B3/S2-i34q',
  LeapLife: 'B2n3/S23-q',
  Snowflakes: 'B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e',
  Salad: 'B2i34c/S2-i3',
  'Travelling Ts': 'B3/S23-a5',
  "Bosco's Rule": 'R5,C0,M1,S34..58,B34..45,NM',
  Bugsmovie: 'R10,C0,M1,S123..212,B123..170,NM',
  Globe: 'R8,C0,M0,S163..223,B74..252,NM',
  Majority: 'R4,C0,M1,S41..81,B41..81,NM',
  Majorly: 'R7,C0,M1,S113..225,B113..225,NM',
  ModernArt: 'R10,C255,M1,S2..3,B3..3,NM',
  Waffle: 'R7,C0,M1,S100..200,B75..170,NM',
  Factorio: 'R3,C0,S2,B3,N+',
  Banners: '2367/3457/5',
  Bloomerang: '234/34678/24',
  Caterpillars: '124567/378/4',
  Cooties: '23/2/8',
  Fireworks: '2/13/21',
  Frogs: '12/34/3',
  Lava: '12345/45678/8',
  Lines: '012345/458/3',
  Sticks: '3456/2/6',
  Transers: '345/26/5',
  Xtasy: '1456/2356/16',
}).map(([name, rule]) => ({ name, rule }));

const OTHER_NAMES: Readonly<Record<string, string>> = {
  Bosco: "Bosco's Rule",
  Bugs: "Bosco's Rule",
  Conway: 'Life',
  'Conway Life': 'Life',
  "Conway's Life": 'Life',
  "Conway's Game of Life": 'Life',
  'Game of Life': 'Life',
  'Day Night': 'Day & Night',
  Flakes: 'Life without Death',
  LwoD: 'Life without Death',
  Move: 'Morley',
  'Persian Rug': 'Serviettes',
};

/** LifeViewer's rules for the names that mean another in Golly, whose rule is the one that is taken. */
const IN_LIFEVIEWER: Readonly<Record<string, string>> = { bugs: 'B3567/S15678', majority: 'B45678/S5678' };

/** Signs at either end stay, since they tell rules apart: `Conway--` is not `Conway`. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace('&', 'and')
    .replace('×', 'x')
    .replaceAll(' ', '')
    .replace(/(?<=[a-z\d])['’_-](?=[a-z\d])/g, '');
}

const RULES_BY_KEY: Map<string, string | undefined> = new Map(NAMED_RULES.map(({ name, rule }) => [keyOf(name), rule]));
for (const [other, usual] of Object.entries(OTHER_NAMES))
  RULES_BY_KEY.set(keyOf(other), RULES_BY_KEY.get(keyOf(usual)));

/** The rule with this name, in any case, and with any spaces or punctuation inside it. */
export function ruleNamed(name: string, warnings: string[]): string | undefined {
  const key = keyOf(name);
  const rule = RULES_BY_KEY.get(key);
  if (Object.hasOwn(IN_LIFEVIEWER, key)) {
    warnings.push(
      `${name} was read as in Golly, as ${rule}. For LifeViewer's ${name}, give the rule ${IN_LIFEVIEWER[key]}.`,
    );
  }
  return rule;
}
