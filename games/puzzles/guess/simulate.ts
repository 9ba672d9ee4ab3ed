import { type AppTraits, dragging, range } from '../kit/index.ts';
import { originOf, pitchOf } from './layout.ts';
import { parseId } from './rules.ts';

const TILE_PX = 32;
/** From the top right corner of a row of pegs to the middle of its first hint, and from one hint to the next. */
const [HINT_PX, HINT_PITCH_PX] = [9.5, 14];

export default {
  ...dragging,
  // The app has no status bar and no flash. Black hints come first, so a row whose last one is black has won.
  isSolved({ width, rgb }, id) {
    const game = parseId(id);
    const [origin, pitch] = [originOf(game, TILE_PX), pitchOf(TILE_PX)];
    const x = origin[0] + game.width * pitch + HINT_PX + (Math.floor(game.width / 2) - 1) * HINT_PITCH_PX;
    const greenAt = (y: number) => rgb[3 * (Math.floor(y) * width + Math.floor(x)) + 1]!;
    return range(game.height).some((row) => greenAt(origin[1] + row * pitch + HINT_PX + HINT_PITCH_PX) < 40);
  },
} satisfies AppTraits;
