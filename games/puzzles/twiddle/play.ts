import { type Habits, moved, range } from '../kit/index.ts';
import { movesOf, parseId } from './rules.ts';

/** No picture shows the size of the blocks. The first reading's stands until a move is seen to turn another. */
export default (): Partial<Habits> => {
  let block: number | undefined;
  return {
    hints: ({ game, id, width, height, corners }) => ({
      game,
      size: { width, height },
      near: { width, height, corners },
      preset: `${width}x${height}n${(block ??= parseId(id).block)}`,
    }),
    confirm({ scene }, before) {
      const now = parseId(scene.id);
      const tiles = before ? parseId(before.scene.id).tiles : now.tiles;
      const explains = (side: number) =>
        movesOf({ ...now, block: side }).some((move) => String(moved(tiles, move)) === String(now.tiles));
      const sides = [now.block, ...range(Math.min(now.width, now.height) - 1, 2)];
      if (String(tiles) !== String(now.tiles)) block = sides.find(explains) ?? block;
      return (block ?? now.block) === now.block;
    },
    suspect: 'the size of the blocks that turn, which a preset such as 5x5n3 gives',
  };
};
