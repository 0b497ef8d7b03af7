import { type Exports as Core, instantiate } from '../core.generated.ts';
import { type Imports, Machine, type Program } from '../machine.ts';
import type { Generated } from './generate.ts';
import { assemble } from './wasm.ts';

/** A rule of range 1 as code, which the dense, tile and HashLife engines all call. */
export interface Kernel extends Program {
  /** Gives a module that exports what `../assembly/kernel.ts` declares. */
  compile(): WebAssembly.Module;
  /** The same for a memory that threads share. A kernel with `data` works in it, so it has none. */
  compileShared?(): WebAssembly.Module;
  /** It looks each cell up, and is no circuit. HashLife then uses small leaves. */
  readonly looksCellsUp?: boolean;
  /** Vector operations to step 128 cells, from which the chooser tells what an engine will cost. */
  readonly operations: number;
  /** While it meets new neighbourhoods it may be far slower. So engines work in pieces this many times shorter. */
  readonly caution?: number;
  /** Cells a generation by which a soup tends to spread: at light speed, or else at a glider's. */
  readonly spread: number;
}

export type KernelMachine = Machine<Kernel, Core>;

/** Makes a machine that shares its work among threads, if the kernel allows that. */
export type Threads = (kernel: Kernel, memoryBytes?: number) => KernelMachine | undefined;

export function generatedKernel({ code, operations }: Generated, states: number, spread: number): Kernel {
  let module: WebAssembly.Module | undefined;
  return {
    states,
    operations,
    spread,
    compile: () => (module ??= new WebAssembly.Module(assemble(code, 'own'))),
    compileShared: () => new WebAssembly.Module(assemble(code, 'shared')),
  };
}

export function linkCore(imports: Imports, kernel: WebAssembly.Module, core?: WebAssembly.Module): Core {
  // Only a kernel that looks cells up has `stepSmallLeaves`, and the core calls it for no other.
  const procedures = { stepSmallLeaves: (): void => {}, ...new WebAssembly.Instance(kernel, imports).exports };
  return instantiate({ ...imports, kernel: procedures }, core);
}

export function acquireMachine(kernel: Kernel, memoryBytes?: number): KernelMachine {
  return Machine.acquire(kernel, (imports) => linkCore(imports, kernel.compile()), memoryBytes);
}
