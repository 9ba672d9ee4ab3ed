// A game's facet `bench`: its own benchmarks, and its part in those that play every game.
import { type Command, InvalidArgumentError } from 'commander';
import { type Plugin, pluginOf, plugins } from '../../contracts/games/installed.ts';
import type { Job } from '../../contracts/jobs/job.ts';
import type { PlayRequest } from '../../contracts/lab/operator.ts';
import type { WorldReport } from '../../contracts/lab/simulation.ts';
import type { Bus } from '../../lib/bus/bus.ts';
import { loadFacets } from '../../lib/games/facets.ts';

/** `Truth` is what the simulator says of the game's table, as plain data. */
export interface Bench<Truth = unknown> {
  addBenchmarks(
    benchmark: <Options>(name: string, about: string, run: (options: Options) => Promise<object>) => Command,
  ): void;
  /** A game that is soon over. */
  smallGame(seed: number, isShort: boolean): PlayRequest;
  truthOn(bus: Bus, rig: string): Promise<Truth>;
  /** How the table contradicts a job that has finished, if it does. */
  faultOf(job: Job, truth: Truth): string | undefined;
  /** Only ever grows at its end. */
  progressOf(job: Job): string;
  /** What must never be so, at any moment of a job. */
  violationOn?(world: WorldReport, job: Job): string | undefined;
}

const benches = new Map<string, Bench>();

/** By the name of the game, or of its family. */
export async function loadBenches(): Promise<Map<string, Bench>> {
  for (const [{ name }, bench] of await loadFacets<Bench, Plugin>(plugins(), 'bench')) benches.set(name, bench);
  return benches;
}

export const benchOf = (game: string): Bench => benches.get(pluginOf(game)?.name ?? game)!;

/** Takes turns among the kinds of game, with `share` turns for the first, whose games are the quickest. */
export function smallGameAt(turn: number, seed: number, share: number): PlayRequest {
  const [first, ...others] = benches.values();
  const kinds = others.length > 0 ? others.flatMap((other) => [...Array<Bench>(share).fill(first!), other]) : [first!];
  return kinds[turn % kinds.length]!.smallGame(seed, true);
}

/** A run over nothing would find no fault. */
export function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number, from 1.');
  return Number(text);
}

/** Adds up one figure of all results, or counts those of which something is true. */
export const totalling =
  <Result>(results: Result[]) =>
  (figure: (result: Result) => number | boolean): number =>
    results.reduce((sum, result) => sum + Number(figure(result)), 0);
