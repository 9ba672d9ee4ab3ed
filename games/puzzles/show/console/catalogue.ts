import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { PuzzleName } from '../../schemas/names.ts';
import type { CatalogueEntry } from './entry.ts';

const ENTRIES = import.meta.glob<CatalogueEntry>('../../*/console.ts', { eager: true, import: 'default' });

/** A puzzle from outside was not there when the console was built, and gets a plain entry. */
export const entryOf = (game: PuzzleName): CatalogueEntry =>
  ENTRIES[`../../${game}/console.ts`] ?? { title: game, aim: '', presets: {}, clues: 'A clue' };

export const nameOfGrid = ({ game, width, height }: GridSize & { game: PuzzleName }): string =>
  `${entryOf(game).title}, ${width} × ${height}`;
