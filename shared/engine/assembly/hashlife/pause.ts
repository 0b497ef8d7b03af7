import { checkClock } from '../host';

const SQUARES_BETWEEN_CLOCK_CHECKS: f64 = 2048;

/** All that has been spent, in squares. */
export let work: f64 = 0;
let nextClockCheck: f64 = 0;

/** Counts work on some squares, and now and then lets the host interrupt. */
// @inline
export function spend(squares: u32): void {
  work += squares;
  if (work < nextClockCheck) return;
  nextClockCheck = work + SQUARES_BETWEEN_CLOCK_CHECKS;
  checkClock();
}
