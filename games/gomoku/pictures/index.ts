import type { Pictures } from '../../../lib/specimens/specimen.ts';
import { LAYER, MARKS } from '../see/classes.ts';
import { drawBoard } from './board.ts';

export default { weight: 5, layers: { [LAYER]: Object.keys(MARKS) }, draw: drawBoard } satisfies Pictures;
