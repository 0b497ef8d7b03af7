import type { Circuit, Wire } from './circuit.ts';

/** A neighbourhood's wires, row by row: NW N NE W C E SW S SE. */
export type Cells = readonly Wire[];

/** The sum and the carry of two or three wires. What it does with the first two can be shared with another adder. */
function add(circuit: Circuit, [a, b, c]: readonly Wire[]): [Wire, Wire] {
  const [odd, both] = [circuit.xor(a, b), circuit.and(a, b)];
  return c === undefined ? [odd, both] : [circuit.xor(odd, c), circuit.or(both, circuit.and(odd, c))];
}

/** How many of some wires are set, as a binary number, lowest first. */
export function countOf(circuit: Circuit, wires: readonly Wire[]): Wire[] {
  const [left, carries] = [[...wires], [] as Wire[]];
  while (left.length > 1) {
    const [sum, carry] = add(circuit, left.splice(0, 3));
    left.push(sum);
    carries.push(carry);
  }
  return carries.length > 0 ? [...left, ...countOf(circuit, carries)] : left;
}

/** As bits of a rule table's index. */
export const ALL_CELLS = 0o777;

/** The ones and twos of each row. A row's sum takes 5 gates and serves three cells. */
function rowSums(circuit: Circuit, cells: Cells, counted: number): Wire[][] {
  const countedIn = (at: number): number[] => [at, at + 2, at + 1].filter((cell) => counted & (256 >> cell));
  return [0, 3, 6].map((at) =>
    add(
      circuit,
      countedIn(at).map((cell) => cells[cell]),
    ),
  );
}

/** The centre, and the number of live `counted` cells as ones + 2 · (carry + twos) + 4 · fours: 13 gates a cell. */
export function countFeatures(circuit: Circuit, cells: Cells, counted: number = ALL_CELLS): Wire[] {
  const [top, middle, bottom] = rowSums(circuit, cells, counted);
  const [ones, carry] = add(circuit, [middle[0], bottom[0], top[0]]);
  const [twos, fours] = add(circuit, [middle[1], bottom[1], top[1]]);
  return [cells[4], ones, carry, twos, fours];
}

/**
 * Conway's rule in 17½ gates a cell, as the sum of the two lower rows (7 gates) serves two cells. Of the nine cells
 * it wants 3 alive, or 4 with the centre. So half their number, rounded up, must be 2, and that half is
 * roundedUp + topTwo + lowerTwo + 2 · lowerFour.
 */
export function life(circuit: Circuit, cells: Cells): Wire {
  const [[topOne, topTwo], middle, bottom] = rowSums(circuit, cells, ALL_CELLS);
  const [lowerOne, carry] = add(circuit, [middle[0], bottom[0]]);
  const [lowerTwo, lowerFour] = add(circuit, [middle[1], bottom[1], carry]);
  const oddOrAlive = circuit.or(circuit.xor(lowerOne, topOne), cells[4]);
  const roundedUp = circuit.or(lowerOne, topOne);
  const halfIsOdd = circuit.xor(circuit.xor(roundedUp, topTwo), lowerTwo);
  const halfIsTwoIfEven = circuit.xor(circuit.or(roundedUp, topTwo), lowerFour);
  return circuit.and(circuit.andNot(oddOrAlive, halfIsOdd), halfIsTwoIfEven);
}

/** Of four cells around the centre, in which a faces c and b faces d. */
function ringFeatures(circuit: Circuit, a: Wire, b: Wire, c: Wire, d: Wire): Wire[] {
  const [anyAC, anyBD] = [circuit.or(a, c), circuit.or(b, d)];
  const [bothAC, bothBD] = [circuit.and(a, c), circuit.and(b, d)];
  const facing = circuit.or(bothAC, bothBD);
  const adjacent = circuit.and(anyAC, anyBD);
  const odd = circuit.xor(circuit.xor(a, c), circuit.xor(b, d));
  return [circuit.or(anyAC, anyBD), facing, adjacent, odd, circuit.or(facing, adjacent), circuit.and(bothAC, bothBD)];
}

/** With the count, these tell the letters of a hexagonal rule apart. */
export function hexagonFeatures(circuit: Circuit, cells: Cells): Wire[] {
  const [nw, n, , w, , e, , s, se] = cells;
  const or = (...wires: Wire[]): Wire => wires.reduce((sum, wire) => circuit.or(sum, wire));
  const and = (...wires: Wire[]): Wire => wires.reduce((all, wire) => circuit.and(all, wire));
  const anyFacing = or(and(n, s), and(e, w), and(se, nw));
  const everyAxis = and(or(n, s), or(e, w), or(se, nw));
  // Every second neighbour makes a tripod. Two live ones are `m` if they are on the same tripod, and so are two dead ones.
  const bothTripods = and(or(n, se, w), or(e, s, nw));
  const oneWholeTripod = or(and(n, se, w), and(e, s, nw));
  return [anyFacing, everyAxis, bothTripods, oneWholeTripod];
}

/** Facts that no turn or mirror changes. A few of them tell the letters of a Hensel rule apart. */
export function shapeFeatures(circuit: Circuit, cells: Cells): Wire[] {
  const [nw, n, ne, w, , e, sw, s, se] = cells;
  const [, , carry, twos, fours] = countFeatures(circuit, cells);
  const any = (...wires: Wire[]): Wire => wires.reduce((sum, wire) => circuit.or(sum, wire));
  const and = (a: Wire, b: Wire): Wire => circuit.and(a, b);
  const onSides = (join: (a: Wire, b: Wire) => Wire, north: Wire, east: Wire, south: Wire, west: Wire): Wire =>
    any(and(north, join(nw, ne)), and(south, join(sw, se)), and(west, join(nw, sw)), and(east, join(ne, se)));
  const cornerBetweenEdges = any(and(w, any(and(n, nw), and(s, sw))), and(e, any(and(n, ne), and(s, se))));
  return [
    circuit.xor(carry, twos),
    circuit.xor(and(carry, twos), fours),
    ...ringFeatures(circuit, n, e, s, w),
    ...ringFeatures(circuit, nw, ne, se, sw),
    onSides(any, n, e, s, w),
    onSides(and, n, e, s, w),
    onSides(any, s, w, n, e),
    cornerBetweenEdges,
  ];
}
