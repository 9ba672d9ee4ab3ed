// What the virtual firmwares share.
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import { letterOf } from '../../../contracts/jobs/narration.ts';
import { BED_MM, eachAxis, HEIGHT_MM } from '../../../lib/simulation/mechanics.ts';

export interface VirtualFirmware {
  /** Bytes from the host, cut anywhere. */
  receive(text: string): void;
  /** Resolves at rest. */
  powerOff(): Promise<void>;
}

export type Print = (line: string) => void;

/** Other work that a printer is doing. It is read anew for each answer. */
export interface PrinterWork {
  /** In °C: as it is, and as it is set. */
  nozzle?: [number, number];
  bed?: [number, number];
  /** Of the file on its card. */
  bytes?: [done: number, size: number];
}

export function temperatures({ nozzle = [20, 0], bed = [20, 0] }: PrinterWork, decimals: number) {
  const text = (celsius: number[]) => celsius.map((value) => value.toFixed(decimals)).join(' /');
  return { nozzle: text(nozzle), bed: text(bed) };
}

export const TRAVEL_MM: Pose = { xMm: BED_MM, yMm: BED_MM, zMm: HEIGHT_MM };

/** Turns bytes into lines. Both CR and LF end one. */
export function lineReader(onLine: (line: string) => void): (text: string) => void {
  let partial = '';
  return (text) => {
    const lines = (partial + text).split(/[\r\n]/);
    partial = lines.pop()!;
    for (const line of lines) onLine(line);
  };
}

/** The number after a letter. An exponent is not part of it. */
export function wordIn(words: string, letter: string): number | undefined {
  const text = new RegExp(`${letter}([-+]?(?:\\d+\\.?\\d*|\\.\\d+))`).exec(words)?.[1];
  return text === undefined ? undefined : Number(text);
}

export const targetIn = (words: string, from: Pose, isRelative: boolean): Pose =>
  eachAxis((axis) => {
    const mm = wordIn(words, letterOf(axis));
    return mm === undefined ? from[axis] : mm + (isRelative ? from[axis] : 0);
  });

/** Those that G28 names, or all. */
export function axesIn(words: string): (keyof Pose)[] {
  const named = AXES.filter((axis) => words.includes(letterOf(axis)));
  return named.length > 0 ? named : [...AXES];
}

export const labelled = (pose: Pose, decimals: number): string =>
  AXES.map((axis) => `${letterOf(axis)}:${pose[axis].toFixed(decimals)}`).join(' ');
