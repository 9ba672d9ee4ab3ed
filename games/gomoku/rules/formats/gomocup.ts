// The words of the Gomocup protocol that both of its ends need.
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Point, Rule } from '../board.ts';
import { excerpt } from './move-list.ts';

export const RULE_CODES: Record<Rule, number> = { freestyle: 0, standard: 1, renju: 4 };

/** The code is a bit mask. Some managers send Renju together with "exactly five". */
export function ruleOfCode(code: string): Rule {
  const rule = ({ 0: 'freestyle', 1: 'standard', 4: 'renju', 5: 'renju' } as const)[/^\d+$/.test(code) ? +code : -1];
  if (rule) return rule;
  throw new Failure(
    'unsupported',
    `Rule ${excerpt(code)} is not supported; use 0 (freestyle), 1 (standard) or 4 (Renju).`,
  );
}

/** Whole numbers between commas, such as "7,7". `form` shows how many there must be. */
export function parseNumbers(text: string, form: string): number[] {
  const words = text.split(',').map((word) => word.trim());
  if (words.length === form.split(',').length && words.every((word) => /^-?\d{1,9}$/.test(word)))
    return words.map(Number);
  throw new Failure('bad-input', `Expected ${form}, not ${excerpt(text)}.`);
}

/** The protocol counts x and y from 0 at the top left. */
export const fromCoordinates = (x: number, y: number, size: number): Point => ({ column: x, row: size - 1 - y });

export function parseCoordinates(text: string, size: number): Point {
  const [x, y] = parseNumbers(text, 'x,y');
  return fromCoordinates(x!, y!, size);
}

export const printCoordinates = ({ column, row }: Point, size: number): string => `${column},${size - 1 - row}`;
