// A seed ID holds no clues. Only the app's own generator can turn it into a puzzle.
import { spawnSync } from 'node:child_process';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { MAX_GRID_SIDE } from '../../../../contracts/pictures/grid-size.ts';
import { findProgram } from '../../../../lib/system/programs.ts';
import { badId } from '../../rules/grid.ts';
import { type PuzzleName, puzzleNames } from '../../schemas/names.ts';
import type { Brought } from './index.ts';

const ADVICE = 'Give the game ID, which the app shows under Game, Specific.';

/** Its first character is never a hyphen, which the app would take for an option. */
export const isSeedId = (text: string): boolean => /^([a-z\d][\w.%+-]*[ \t]*)?#[ -~]{1,200}$/i.test(text.trim());

export function dealSeedId(text: string, named: PuzzleName | undefined, budgetMs: number): Brought {
  const deadline = performance.now() + budgetMs;
  const [, parameters, seed] = /^(.*?)\s*#(.*)$/.exec(text.trim())!;
  const sides = /^(\d+)x(\d+)/.exec(parameters!)?.slice(1) ?? [];
  if (sides.some((side) => Number(side) > MAX_GRID_SIDE) || /(?<![.\d])\d{4}/.test(parameters!)) {
    throw new Failure('too-large', `This seed ID asks for too large a puzzle; a side is at most ${MAX_GRID_SIDE}.`);
  }
  const game = named ?? gameOfPreset(parameters!, deadline);
  const version = /Version (\S+)/.exec(askApp(game, ['--version'], deadline))?.[1];
  const note = `The installed app (version ${version}) dealt this puzzle. Another version may deal another from the same seed, so compare the clues.`;
  return { game, text: askApp(game, ['--generate', '1', `${parameters}#${seed}`], deadline), notes: [note] };
}

/** Many games would accept the same parameters, so only a game's menu can claim them. */
function gameOfPreset(parameters: string, deadline: number): PuzzleName {
  const installed = puzzleNames().filter((game) => findProgram(`sgt-${game}`));
  if (installed.length === 0) throw notInstalled('sgt-puzzles');
  const games = installed.filter((game) =>
    askApp(game, ['--list-presets'], deadline)
      .split('\n')
      .some((line) => line.startsWith(`${parameters} `)),
  );
  if (games.length === 1) return games[0]!;
  const doubt = games.length > 1 ? `could be of ${games.join(' or ')}` : 'does not tell which puzzle it is';
  throw badId(`This seed ID ${doubt}. Name the game (--game on the command line).`);
}

const notInstalled = (program: string) =>
  new Failure('missing-software', `A seed ID needs ${program}, which "tablehand setup" installs. Or else: ${ADVICE}`);

/** It blocks, so that even a thread that is being ended stays to end the app. */
function askApp(game: PuzzleName, args: string[], deadline: number): string {
  const program = findProgram(`sgt-${game}`);
  if (!program) throw notInstalled(`sgt-${game}`);
  const timeout = Math.max(1, Math.ceil(deadline - performance.now()));
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    timeout,
    killSignal: 'SIGKILL',
  });
  if (status === 0) return stdout.trim();
  if (error && 'code' in error && error.code === 'ETIMEDOUT') {
    throw new Failure('timeout', `The puzzle app did not deal this seed ID in time. ${ADVICE}`);
  }
  throw badId(`The puzzle app cannot deal this seed ID (${error?.message ?? stderr.trim().split(': ').at(-1)}).`);
}
