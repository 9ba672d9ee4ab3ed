import { noSolution, sumOf } from '../kit/index.ts';
import { tileSorter } from '../think/search/sort-tiles.ts';
import { movesOf, parseId, stepsOf, type Twiddle } from './rules.ts';

/** An even block turns a multiple of four tiles, and takes each to the other colour of a chessboard. */
function checkTurns({ block, isByRows, tiles, turns, ...size }: Twiddle): void {
  if (!turns || block % 2 === 1) return;
  const isInStep =
    isByRows || tiles.every((tile, cell) => (stepsOf(size, cell) + stepsOf(size, tile - 1) + turns[cell]!) % 2 === 0);
  if (!isInStep || sumOf(turns) % 4 !== 0) throw noSolution('its tiles cannot all end up upright');
}

export default tileSorter(parseId, movesOf, checkTurns);
