import type { Pictures } from '../../../lib/specimens/specimen.ts';
import { LAYER, MARKS } from '../see/classes.ts';
import { drawAwkwardBoard } from './awkward.ts';
import { drawBoard } from './board.ts';

const layers = { [LAYER]: Object.keys(MARKS) };

export default [
  { weight: 5, layers, draw: drawBoard },
  { name: 'awkward-boards', weight: 2, layers, draw: drawAwkwardBoard },
] satisfies Pictures[];
