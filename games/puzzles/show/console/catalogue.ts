import { count } from '../../../../contracts/jobs/narration.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import type { PuzzleName } from '../../schemas/names.ts';
import type { Decision } from '../../schemas/scene.ts';
import type { CatalogueEntry } from './entry.ts';

const ENTRIES = import.meta.glob<CatalogueEntry>('../../*/console.ts', { eager: true, import: 'default' });

/** A puzzle from outside was not there when the console was built, and gets a plain entry. */
export const entryOf = (game: PuzzleName): CatalogueEntry =>
  ENTRIES[`../../${game}/console.ts`] ?? { aim: '', presets: {}, clues: 'A clue' };

function verdictOf({ gestures: { length }, isPartial }: Decision): string {
  if (isPartial) return `next, ${count(length, 'gesture')}; the rest depends on what the app then shows`;
  return length > 0 ? `solved in ${count(length, 'gesture')}` : 'solved already';
}

export const byTitle = (games: string[]): string[] => games.toSorted((a, b) => titleOf(a).localeCompare(titleOf(b)));

export const nameOfGrid = ({ game, width, height }: GridSize & { game: PuzzleName }): string =>
  `${titleOf(game)}, ${width} × ${height}`;

/** The same sentence for a photo and for a text. */
export const describeAnswer = (
  puzzle: GridSize & { game: PuzzleName },
  { decision, hint }: { decision: Decision; hint?: { message: string } },
): string => nameOfGrid(puzzle) + (hint ? `. ${hint.message}` : `: ${verdictOf(decision)}.`);
