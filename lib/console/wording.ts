// The services name commands in their advice, where the console has a button or a page.
import type { Job, JobEvent } from '../../contracts/jobs/job.ts';
import { capitalised, narrateJob } from '../../contracts/jobs/narration.ts';
import type { Problem } from '../../contracts/messages/failure.ts';
import type { Game } from '../../contracts/messages/names.ts';
import { CATALOGUE } from '../../games/puzzles/show/console/catalogue.ts';

/** Longer phrases come before their parts. */
const PHRASES: [command: RegExp, words: string][] = [
  [/run "tablehand pause"/, 'press Pause'],
  [/run "tablehand resume"/, 'press Resume'],
  [/run "tablehand prune"/, 'delete old jobs under History'],
  [/run "tablehand fit (\w+)"/, 'press "The $1 tool is on"'],
  [/ \(at a terminal: [^)]*\)/, ''],
  [/run "tablehand reset"/, 'press Reset'],
  [/with "tablehand jog", then run "tablehand home --here \w+"/, 'under Set up, and home there'],
  [/with "tablehand (home --here \w+|teach markers)"/, 'under Set up'],
  [/with "tablehand jog"/, 'by jogging under Set up'],
  [/run "tablehand home[^"]*"/, 'home the rig under Set up'],
  [/run "tablehand teach"(, then "tablehand calibrate")?/, 'go through Set up'],
  [/run "tablehand teach markers"/, 'touch both markers under Set up'],
  [/run "tablehand calibrate"/, 'calibrate under Set up'],
  [/"tablehand doctor" shows/, "Set up's first step shows"],
  [/"tablehand status"/, 'the Monitor page'],
];

export const inConsoleWords = (message: string): string =>
  PHRASES.reduce((text, [command, words]) => text.replace(command, words), message);

/** The tool whose button a reworded message names. */
export const toolToFitIn = (message: string): string | undefined => /"The (\w+) tool is on"/.exec(message)?.[1];

export const reworded = (problem: Problem): Problem => ({ ...problem, message: inConsoleWords(problem.message) });

/** A pause that is past needs no advice. */
export function narrateStep(event: JobEvent, job: Pick<Job, 'rival'>): string {
  const code = event.type === 'paused' && event.reason.code;
  return code === 'paused' ? 'Paused.' : code === 'stopped' ? 'Stopped.' : inConsoleWords(narrateJob(event, job));
}

export const titleOf = (game: Game): string =>
  game === 'gomoku' || game === 'sticks' ? capitalised(game) : CATALOGUE[game].title;
