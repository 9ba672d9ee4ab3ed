// By day a wall is black, and by night the floor is. All walls have one fill, so a numbered one settles a doubt.
import { distance } from '../../../contracts/messages/geometry.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import { type Choice, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { takeData } from '../../../lib/imaging/opencv.ts';
import { EMPTY } from '../rules/grid.ts';
import { boxAt, centred } from '../rules/signs.ts';
import { oddsOf, weighed } from '../see/choices.ts';
import type { Sight } from '../see/sight.ts';
import { WALL } from './rules.ts';

const IN_DOUBT = 0.01;
/** A cell that is this many times darker than the nearest numbered wall is no wall. */
const UNLIKE = 2.5;
const PEDESTAL = 24;

export function withWallsAlike({ grid }: Sight, clues: Choice[]): Choice[] {
  const numbered = clues.filter((clue) => /\d/.test(likeliest(clue)));
  const fillOf = ({ place }: Choice) => PEDESTAL + median(takeData(grid.view(boxAt(place, centred(0.75)), 8, 8)));
  return clues.map((clue) => {
    if (numbered.length === 0 || Math.min(oddsOf(clue, WALL), oddsOf(clue, EMPTY)) < IN_DOUBT) return clue;
    const away = (other: Choice) => distance(other.place, clue.place);
    const nearest = numbered.reduce((best, other) => (away(other) < away(best) ? other : best));
    if (fillOf(nearest) < UNLIKE * fillOf(clue)) return clue;
    return weighed(
      clue.place,
      clue.options.map(({ value }) => [value, oddsOf(clue, value) * (value === WALL ? IN_DOUBT ** 2 : 1)]),
    );
  });
}
