import { Failure, isFailure, messageOf } from '../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { timeLimit } from '../../../lib/work/time-limit.ts';
import { Members } from '../members.ts';
import { looksLikeGameId, parseSize } from '../rules/grid.ts';
import { describeId, faultOf, matchForms, NOTATIONS } from '../rules/notations.ts';
import { type PuzzleName, puzzleOf } from '../schemas/names.ts';
import { type Decision, isPress, type Puzzle } from '../schemas/scene.ts';
import { checkRules } from './solvers.ts';

/** What a puzzle's `text-format` exports by default: another program's way to write it. */
export interface TextFormat {
  /** For `--format`. */
  name: string;
  /** What such a text is called: "a matrix". */
  noun: string;
  /** Whether a text that is no game ID is meant as one of these. */
  resembles(text: string): boolean;
  /** Whether so many texts resemble it that every other format is asked first. */
  isLoose?: boolean;
  toId(text: string): string;
  /** The puzzle or, with a decision, its answer. */
  print(id: string, decision?: Decision): string;
}

const FORMATS = [...(await Members.load<TextFormat>('text-format'))]
  .map(([game, format]) => ({ game, ...format }))
  .sort((a, b) => Number(a.isLoose ?? false) - Number(b.isLoose ?? false));

const RECOGNITION_MS = 1000;

const formatOf = (text: string, named?: PuzzleName) =>
  looksLikeGameId(text) ? undefined : FORMATS.find((one) => one.game === (named ?? one.game) && one.resembles(text));

/** The puzzles whose solvers must be loaded before this text is parsed and solved. */
export function candidatesFor(text: string, named?: PuzzleName): PuzzleName[] {
  const known = named ?? formatOf(text)?.game;
  if (known) return [known];
  const { game, fitting } = matchForms(text);
  return game ? [game] : fitting;
}

/** Reads a game ID, or a puzzle's own text format. `checkTime` can end the search for an unnamed ID's game. */
export function parsePuzzle(text: string, named?: PuzzleName, checkTime?: () => void): Puzzle & GridSize {
  const format = formatOf(text, named);
  if (format) return { game: format.game, ...describeId(format.game, format.toId(text)) };
  if (!looksLikeGameId(text) && !/^\s*(["-]?\d|([a-z]\d+){2})/.test(text)) {
    const nouns = ['a picture', 'a game ID', 'a link', 'a saved game', ...FORMATS.map(({ noun }) => noun)];
    throw new Failure('bad-input', `This is not ${nouns.slice(0, -1).join(', ')} or ${nouns.at(-1)}.`);
  }
  const game = named ?? recognise(text, checkTime);
  return { game, ...describeId(game, text) };
}

/** By the ID's form and, where that leaves a doubt, by whose rules it has just one solution. */
function recognise(id: string, checkTime?: () => void): PuzzleName {
  const { game: byForm, fitting, claimants, faults } = matchForms(id);
  if (byForm) return byForm;
  const trials = fitting.map((game) => {
    const checkTrial = timeLimit(RECOGNITION_MS);
    const checkBoth = () => {
      checkTime?.();
      checkTrial();
    };
    return faultOf(() => checkRules({ game, id }, checkBoth));
  });
  const solvable = fitting.filter((_, at) => !trials[at]);
  // On a slow computer, the right game's trial may be the one that does not finish.
  const unrefuted = fitting.filter((_, at) => isFailure(trials[at], 'timeout'));
  if (solvable.length === 0) checkTime?.();
  const prevailing = solvable.filter((game) => NOTATIONS.get(game)!.prevails);
  const likely = [prevailing, solvable, unrefuted].find(({ length }) => length > 0) ?? [];
  if (likely.length === 1) return likely[0]!;

  const plain = [...faults.values()].find((fault) => isFailure(fault, 'unsupported', 'too-large'));
  if (plain && fitting.length === 0) throw plain;
  // A size that no game has is the fault, whichever was meant.
  const [, across, down] = /^\s*(\d+)(?:x(\d+))?/i.exec(id) ?? [];
  if (fitting.length === 0) parseSize(across, down);
  const [claimant] = claimants;
  const doubt =
    fitting.length > 1
      ? `This game ID could be of ${(solvable.length > 1 ? solvable : fitting).join(' or ')}.`
      : claimant
        ? `As ${puzzleOf(claimant).title}: ${messageOf(faults.get(claimant))}`
        : 'This is no whole game ID of a supported puzzle.';
  throw new Failure('bad-input', `${doubt} Name the game (--game on the command line).`);
}

/** For a terminal: the clues, and over them a solution or a player's marks. */
export function showPuzzle(puzzle: Puzzle, entered?: string[]): string {
  const notation = NOTATIONS.require(puzzle.game, 'notation');
  const rows = notation.draw(notation.parseId(puzzle.id), entered);
  const widest = rows.flat().reduce((most, text) => Math.max(most, text.length), 0);
  return rows.map((row) => `  ${row.map((text) => text.padStart(widest)).join(' ')}`.trimEnd()).join('\n');
}

/** The solution and, where that does not show it, the way there. */
export function showAnswer(puzzle: Puzzle, { solution, gestures }: Decision): string {
  const notation = NOTATIONS.require(puzzle.game, 'notation');
  const way = gestures.length > 0 && notation.spell?.(notation.parseId(puzzle.id), gestures.filter(isPress));
  return (
    showPuzzle(puzzle, solution) + (way ? `\n${way.replace(/(.{1,70}(?:[,:.↺↻]|$))(?: |$)/g, '$1\n').trimEnd()}` : '')
  );
}

/** A puzzle or its answer in the format of that name. */
export function printAs(name: string, { game, id }: Puzzle, decision?: Decision): string {
  const formats = FORMATS.filter((format) => format.name === name);
  const own = formats.find((format) => format.game === game);
  if (own) return own.print(id, decision);
  const owners = formats.map((format) => puzzleOf(format.game).title).join(' and ') || 'another game';
  throw new Failure('bad-input', `--format ${name} is for ${owners}, and this is ${game}.`);
}
