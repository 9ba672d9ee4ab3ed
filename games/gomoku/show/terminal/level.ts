import { Option } from 'commander';
import { type Level, LEVEL_NAMES, type LevelName, STRONGEST_LEVEL } from '../../rules/levels.ts';

const NUMBERS = Array.from({ length: STRONGEST_LEVEL }, (_, index) => String(index + 1));

export const levelOption = (): Option =>
  new Option('--level <level>', `Gomoku's strength; full, or ${STRONGEST_LEVEL}, is the default`).choices([
    ...LEVEL_NAMES,
    ...NUMBERS,
  ]);

export const levelIn = ({ level = String(STRONGEST_LEVEL) }: { level?: string }): Level =>
  NUMBERS.includes(level) ? Number(level) : (level as LevelName);
