// A review in plain words.
import { capitalised, count } from '../../../contracts/jobs/narration.ts';
import { COLOURS, opponentOf, type Point } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { type Game, play } from '../rules/game.ts';
import { foulAt } from '../rules/renju.ts';
import { threatsOf } from '../rules/threats.ts';
import type { Proof, ReviewedMove, Verdict } from '../schemas/coach.ts';
import { afterLine } from './positions.ts';
import type { Standing } from './verdicts.ts';

export const percent = (chance: number): string => `${Math.round(100 * chance)} %`;

/** The moves of one side, in so many plies of both. */
export const movesIn = (plies: number): string => count(Math.ceil(plies / 2), 'move');

/** What the side to move makes on a point. A double threat is one that no single stone can stop. */
function shapeAt(game: Game, point: Point): { name: string; isDouble: boolean } | undefined {
  const { isFive, fivePoints, fours, threes } = threatsOf(game, point);
  const double = (name: string) => ({ name, isDouble: true });
  if (isFive) return double('five in a row');
  if (fivePoints.length > 1) return double(fours > 1 ? 'two fours' : 'an open four');
  if (fours && game.rule === 'renju' && game.toMove === 'white' && foulAt(play(game, point), fivePoints[0]!)) {
    return double('a four that black is forbidden to block');
  }
  if (fours) return threes ? double('a four and an open three') : { name: 'a four', isDouble: false };
  if (threes > 1) return double('two open threes');
  return threes ? { name: 'an open three', isDouble: false } : undefined;
}

/** It follows "lets black" or "could". */
function winBy(game: Game, { winIn, line }: Proof): string {
  const shapes = line.flatMap((move, ply) =>
    ply % 2 ? [] : { move, ...shapeAt(afterLine(game, line.slice(0, ply)), parsePoint(move)) },
  );
  const first = shapes[0]!;
  if (winIn === 1) return `make five in a row at ${first.move}`;
  if (first.isDouble) return `make ${first.name} at ${first.move}, and win within ${movesIn(winIn)}`;
  const blow = shapes.find(({ isDouble }) => isDouble);
  const opening = first.name ? `${first.name} at ${first.move}` : first.move;
  return `force a win within ${movesIn(winIn)}, by ${opening}${blow ? ` and later ${blow.name} at ${blow.move}` : ''}`;
}

/** Such as "blocks a four and makes an open three"; empty for a quiet move. */
export function deedOf(game: Game, move: string): string {
  const point = parsePoint(move);
  const theirs = threatsOf(game, point, opponentOf(game.toMove));
  const isForking = theirs.fours + theirs.threes > 1;
  const block = theirs.isFive ? 'a four' : theirs.fivePoints.length > 1 ? 'a three' : isForking && 'a double threat';
  const made = shapeAt(game, point);
  return [block && `blocks ${block}`, made && `makes ${made.name}`].filter(Boolean).join(' and ');
}

export function commentOn(game: Game, move: string, verdict: Verdict, before: Standing, after?: Standing): string {
  const [player, opponent] = [game.toMove, opponentOf(game.toMove)];
  const next = play(game, parsePoint(move));
  if (!after) return next.outcome === 'draw' ? 'No move is left, so it is a draw.' : 'This makes five in a row.';
  const deed = deedOf(game, move);
  const missed = before.win && `${capitalised(player)} could ${winBy(game, before.win)}.`;
  const bestDeed = deedOf(game, before.best);
  const better = `Better is ${before.best}${bestDeed && `, which ${bestDeed}`}.`;

  if (verdict === 'losing') {
    return `This lets ${opponent} ${winBy(next, after.win!)}. ${missed ?? (before.best === move ? '' : better)}`.trim();
  }
  if (verdict === 'best' || verdict === 'good') {
    const does = deed ? `This ${deed}.` : verdict === 'best' ? 'The engine would play this too.' : '';
    if (after.lossIn) return `${does} ${capitalised(player)} wins within ${movesIn(after.lossIn)}.`.trim();
    if (before.lossIn) return `${deed && does} No move saves ${player} against the best play.`.trim();
    return verdict === 'best' ? does : `${does || 'This is sound.'} The engine slightly prefers ${before.best}.`;
  }
  if (missed) return `${after.lossIn ? 'This still wins, but slowly.' : 'This misses a forced win.'} ${missed}`;
  if (after.win) return `This lets ${opponent} ${winBy(next, after.win)}. The longest defence is ${before.best}.`;
  const reply = shapeAt(next, parsePoint(after.best));
  const answer = reply ? `makes ${reply.name} at ${after.best}` : `answers at ${after.best}`;
  const fall = `from ${percent(before.chance)} to ${percent(1 - after.chance)}`;
  return `${capitalised(player)}'s chance falls ${fall}, as ${opponent} ${answer}. ${better}`;
}

export function summaryOf(moves: ReviewedMove[], { outcome }: Game): string {
  const last = moves.at(-1)!;
  const leader = COLOURS.find(
    (colour) => outcome === colour || (!outcome && last.chance === Number(colour === 'black')),
  );
  const ending = outcome === 'draw' ? 'It was a draw' : outcome ? `${capitalised(outcome)} won` : 'The record ends';
  const decisive = moves.findLast(({ colour, verdict }) => leader && colour !== leader && verdict === 'losing');
  const misses = COLOURS.map((colour) => {
    const { length } = moves.filter((move) => move.colour === colour && move.missed && move.verdict !== 'inaccuracy');
    return length > 0 && `${capitalised(colour)} missed ${count(length, 'win')}.`;
  });
  return [
    `${ending} after ${count(moves.length, 'move')}.`,
    decisive && `The move that lost was ${decisive.colour}'s ${decisive.move}, move ${decisive.ply}.`,
    ...misses,
  ]
    .filter(Boolean)
    .join(' ');
}
