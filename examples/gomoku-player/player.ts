// Plays where the most fives can still be made, or spoilt. Run: node --import tablehand/register player.ts [TOURNAMENT]
import { Lab } from 'tablehand/client';
import { moveQuestion } from 'tablehand/gomoku';

const STEPS = [0, 1, 2, 3, 4];

function worth(rows: string[], point: string): number {
  const [x, y] = [point.charCodeAt(0) - 'a'.charCodeAt(0), rows.length - Number(point.slice(1))];
  const at = (dx: number, dy: number) => rows[y + dy]?.[x + dx];
  const along = (dx: number, dy: number) => STEPS.map((k) => STEPS.map((n) => at(dx * (n - k), dy * (n - k))));
  const fives = [...along(1, 0), ...along(0, 1), ...along(1, 1), ...along(1, -1)];
  const open = fives.filter((five) => !five.includes(undefined) && new Set(five).size <= 2);
  return open.reduce((sum, five) => sum + 8 ** five.filter((stone) => stone !== '.').length, 0);
}

const choose = ({ rows, legal }: { rows: string[]; legal: string[] }) => ({
  move: legal.reduce((best, point) => (worth(rows, point) > worth(rows, best) ? point : best)),
});

await new Lab().serve('fives-ts', moveQuestion, choose, { tournament: process.argv[2] });
