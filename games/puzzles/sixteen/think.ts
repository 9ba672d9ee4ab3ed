import { tileSorter } from '../think/search/sort-tiles.ts';
import { movesOf, parseId } from './rules.ts';

export default tileSorter(parseId, movesOf);
