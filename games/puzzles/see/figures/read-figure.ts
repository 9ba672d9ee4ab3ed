// The puzzles that have no square grid.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { mapQuad, rectangle, rounded } from '../../../../contracts/messages/geometry.ts';
import { Sheet } from '../../../../lib/imaging/figures/sheet.ts';
import { clearGamesIn, searchOf } from '../../../../lib/imaging/grid/search.ts';
import { Members } from '../../members.ts';
import type { Hints, Puzzle, Scene } from '../../schemas/scene.ts';
import type { FigureReader } from './figure-reader.ts';

export const FIGURES = await Members.load<FigureReader>('figure');

export function figureOf({ game, id }: Puzzle): FigureReader | undefined {
  const reader = FIGURES.get(game);
  return (reader?.isFigure?.(id) ?? true) ? reader : undefined;
}

/** Undefined if the picture shows none, or not that of the game that is named. */
export async function readFigure(bytes: Buffer, hints: Hints): Promise<Scene | undefined> {
  const readers = [...FIGURES].filter(([game]) => game === (hints.game ?? game));
  const search = await searchOf(bytes);
  // Sticks and other grids have lines of every colour, and would be searched for long.
  const isOtherGame = search.isHeapOfRods || clearGamesIn(bytes).some((clear) => !FIGURES.has(clear));
  if (!hints.game && isOtherGame) return undefined;
  const { photo } = search;
  const { scale, original: picture } = photo.picture;
  for (const isDark of [false, true]) {
    const sheet = new Sheet(photo, isDark);
    for (const [game, reader] of readers) {
      const figure = reader.read(sheet, hints);
      if (!figure) continue;
      if (hints.corrections?.length)
        throw new Failure('unsupported', 'A puzzle without a square grid cannot be corrected; take another picture.');
      const { toPicture, width, height, confidence, ...reading } = figure;
      const inSheet = mapQuad(rectangle(width, height), toPicture);
      const corners = mapQuad(inSheet, ([x, y]) => [rounded(x / scale, 1), rounded(y / scale, 1)]);
      return { game, ...reading, width, height, corners, picture, confidence: rounded(confidence, 2) };
    }
  }
  return undefined;
}
