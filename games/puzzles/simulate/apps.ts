import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { Members } from '../members.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { type AppTraits, plain, type TouchRules } from './touch-rules.ts';

const APPS = await Members.load<AppTraits>('simulate');

export const touchRulesOf = (game: PuzzleName, size: GridSize): TouchRules =>
  APPS.get(game)?.touchRules?.(size) ?? plain;

export const flashShareOf = (game: PuzzleName): number | undefined => APPS.get(game)?.flashShare;
