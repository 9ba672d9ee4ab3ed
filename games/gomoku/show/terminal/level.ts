import { Option } from 'commander';
import { STRONGEST_LEVEL } from '../../rules/board.ts';

const LEVELS = Array.from({ length: STRONGEST_LEVEL }, (_, index) => String(index + 1));

export const levelOption = (): Option =>
  new Option('--level <level>', `Gomoku's strength; ${STRONGEST_LEVEL}, the default, is the greatest`).choices(LEVELS);

export const levelIn = ({ level }: { level?: string }): number => Number(level ?? STRONGEST_LEVEL);
