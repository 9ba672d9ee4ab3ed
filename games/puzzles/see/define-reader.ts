import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Choice } from '../../../lib/imaging/grid/choice.ts';
import { type Signs, valueOf } from '../rules/signs.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import type { Sight } from './sight.ts';

interface ByLayer<Name extends string> extends Omit<PuzzleReader, 'signs' | 'clues' | 'toId' | 'fromId'> {
  /** For each layer that holds clues, a choice for each of its places. */
  clues: Record<Name, (sight: Sight) => Choice[]>;
  /** From one value for each of those choices. Undefined if they make no puzzle. A person may give the `preset`. */
  toId(values: Record<NoInfer<Name>, string[]>, size: GridSize, preset?: string): string | undefined;
  /** Only if the values are not what the signs show. */
  fromId?: PuzzleReader['fromId'];
}

/** The reader of a puzzle whose clues are whole layers of its signs, as those of most are. */
export function defineReader<Name extends string>(signs: Signs, reader: ByLayer<Name>): PuzzleReader {
  const layers = Object.keys(reader.clues) as Name[];
  return {
    signs,
    fromId(id) {
      const shown = signs.shown(id);
      return layers.flatMap((layer) => shown[layer]!.map(valueOf));
    },
    ...reader,
    clues: (sight) => layers.flatMap((layer) => reader.clues[layer](sight)),
    toId(values, { width, height }, preset) {
      const [size, rest] = [{ width, height }, [...values]];
      const byLayer = layers.map((layer) => [layer, rest.splice(0, signs.layers[layer]!.places(size).length)]);
      return reader.toId(Object.fromEntries(byLayer) as Record<Name, string[]>, size, preset);
    },
  };
}
