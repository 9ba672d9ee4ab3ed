import { CELLS, defineSigns, EMPTY } from '../kit/index.ts';
import { BALL, BLANK, GEM, MINE, ON_FLOOR, ON_MINE, parseId, STOP, WALL } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: { places: CELLS, classes: [EMPTY, GEM, MINE, STOP, WALL, BALL, ON_FLOOR, ON_MINE] } },
  shown(_, marks, id) {
    const { cells, ball } = parseId(id, marks);
    const shownBall = { [BLANK]: ON_FLOOR, [MINE]: ON_MINE }[cells[ball]!] ?? BALL;
    return { cell: cells.map((thing) => (thing === BLANK ? EMPTY : thing)).with(ball, shownBall) };
  },
  hasNoTop: true,
});
