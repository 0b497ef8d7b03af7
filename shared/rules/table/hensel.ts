// Letters that name the arrangements of live neighbours, up to turns and mirrors: Alan Hensel's for squares, and three for hexagons.

/** The bit of each neighbour in a table's index, as `neighbourhood.ts` draws it. */
const BITS: Readonly<Record<string, number>> = { N: 128, NE: 64, E: 8, SE: 1, S: 2, SW: 4, W: 32, NW: 256 };

/** A cell, by its place beside the one in the middle. */
export interface Arranged {
  readonly x: number;
  readonly y: number;
  readonly isAlive: boolean;
}

export class Lettering {
  /** Whether `2-a` is written in place of two letters, which are as long. */
  readonly prefersMinus: boolean;
  private readonly arrangements: readonly Record<string, string>[];
  private readonly ring: readonly string[];
  private readonly neighbours: number;
  private readonly mask: number;
  private readonly byIndex: string[] = [];

  /**
   * `ring` has the neighbours clockwise, and the least turn moves each `turn` places on. `arrangements` has one for each
   * letter, by count, up to half the neighbours. The letters of higher counts name the complements of those.
   */
  constructor(ring: string, turn: number, arrangements: readonly Record<string, string>[], prefersMinus: boolean) {
    const names = ring.split(' ');
    const { length } = names;
    const indexOf = (places: readonly number[]): number =>
      places.reduce((index, place) => index | BITS[names[(place + length) % length]], 0);
    this.prefersMinus = prefersMinus;
    this.arrangements = arrangements;
    this.ring = names;
    this.neighbours = length;
    this.mask = indexOf([...names.keys()]);
    arrangements.forEach((letters, count) => {
      for (const [letter, arrangement] of Object.entries(letters)) {
        const places = arrangement.split(' ').map((name) => names.indexOf(name));
        for (let by = 0; by < length; by += turn) {
          for (const index of [1, -1].map((sense) => indexOf(places.map((place) => by + sense * place)))) {
            this.byIndex[index] = letter;
            if (2 * count < length) this.byIndex[index ^ this.mask] = letter;
          }
        }
      }
    });
  }

  /** The letter of a table index's neighbours. It is empty where their count has only one arrangement. */
  letterOf(index: number): string {
    return this.byIndex[index & this.mask] ?? '';
  }

  /** The letters that may follow a count, in alphabetical order. */
  lettersOf(count: number): string[] {
    return Object.keys(this.arrangements[Math.min(count, this.neighbours - count)]);
  }

  /** The neighbours clockwise, as one of the arrangements that a letter names has them. */
  exampleOf(count: number, letter: string): Arranged[] {
    const isComplement = 2 * count > this.neighbours;
    const listed = this.arrangements[isComplement ? this.neighbours - count : count][letter].split(' ');
    const along = (name: string, less: string, more: string): number => +name.includes(more) - +name.includes(less);
    return this.ring.map((name) => ({
      x: along(name, 'W', 'E'),
      y: along(name, 'N', 'S'),
      isAlive: listed.includes(name) !== isComplement,
    }));
  }
}

const ON_SQUARES: readonly Record<string, string>[] = [
  {},
  { c: 'NE', e: 'N' },
  { a: 'N NE', c: 'NE SE', e: 'N E', i: 'N S', k: 'N SE', n: 'NE SW' },
  {
    a: 'N NE E',
    c: 'NE SE SW',
    e: 'N E S',
    i: 'NE E SE',
    j: 'N E SE',
    k: 'N E SW',
    n: 'N NE SE',
    q: 'N NE SW',
    r: 'N NE S',
    y: 'N SE SW',
  },
  {
    a: 'N NE E SE',
    c: 'NE SE SW NW',
    e: 'N E S W',
    i: 'N NE SE S',
    j: 'N E S SW',
    k: 'N E SE SW',
    n: 'NE E SE SW',
    q: 'N NE E SW',
    r: 'N NE E S',
    t: 'N SE S SW',
    w: 'NE E S SW',
    y: 'N NE SE SW',
    z: 'N NE S SW',
  },
];

/** As in chemistry's rings: ortho, meta and para. */
const ON_HEXAGONS: readonly Record<string, string>[] = [
  {},
  {},
  { m: 'N SE', o: 'N E', p: 'N S' },
  { m: 'N E S', o: 'N E SE', p: 'N SE W' },
];

export const HENSEL: Lettering = new Lettering('N NE E SE S SW W NW', 2, ON_SQUARES, false);
export const HEXAGONAL_LETTERS: Lettering = new Lettering('N E SE S W NW', 1, ON_HEXAGONS, true);
