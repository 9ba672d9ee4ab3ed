import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { Members } from '../members.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { type AppTraits, plain, type TouchRules } from './touch-rules.ts';

const APPS = await Members.load<AppTraits>('simulate');

export const traitsOf = (game: PuzzleName): AppTraits => APPS.get(game) ?? {};

export const touchRulesOf = (game: PuzzleName, { id, ...size }: GridSize & { id: string }): TouchRules =>
  traitsOf(game).touchRules?.(size, id) ?? plain;
