import { typing } from '../kit/index.ts';
import { parseId } from './rules.ts';

/** A tap on a mirror leaves the selection where it is. */
export default (isResumed: boolean) => typing(isResumed, ({ id }, cell) => parseId(id).clues[cell] === null);
