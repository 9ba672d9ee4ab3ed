// Android's night theme, for the desktop app, which takes the colour of each number from the environment.
import type { PuzzleName } from '../schemas/names.ts';

const [BLACK, GREY, WHITE] = ['000000', '666666', 'ffffff'];

/** Besides the background, which turns black. Colours that are not named stay as they are by day. */
const COLOURS: Record<PuzzleName, Record<number, string>> = {
  unruly: {},
  lightup: { 2: GREY },
  fifteen: { 1: WHITE },
  galaxies: { 1: 'bbbbbb', 6: WHITE },
  keen: { 1: WHITE, 2: '00bb00' },
  loopy: { 1: WHITE, 2: '808000', 5: WHITE, 6: GREY },
  pearl: { 3: GREY },
  range: { 1: WHITE },
  tents: { 1: WHITE },
  solo: { 1: GREY, 2: 'bbbbbb', 3: WHITE, 4: '00ff00' },
};

export const nightTheme = (game: PuzzleName): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries({ 0: BLACK, ...COLOURS[game] }).map(([number, colour]) => [
      `${game.toUpperCase()}_COLOUR_${number}`,
      colour,
    ]),
  );
