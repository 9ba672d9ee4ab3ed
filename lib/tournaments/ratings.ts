import type { Pair } from './pairings.ts';

const AVERAGE = 1500;
const ELO_PER_LOG_ODDS = 400 / Math.LN10;
const Z_95 = 1.96;
/** Everyone is credited with this many draws against an average player, so that a clean sweep has a finite rating. */
const PRIOR_DRAWS = 2;
const SETTLED = 1e-5;

export interface Scored {
  pair: Pair;
  /** Of the first of the pair: 1, 0.5 or 0. */
  score: number;
}

/**
 * The Elo ratings under which the results are likeliest (Bradley and Terry), so the order of the games makes no
 * difference. `margin` is half of a 95 % interval, if the others' ratings are taken as known.
 */
export function ratingsOf(entrants: number, games: Scored[]): { rating: number; margin: number }[] {
  const records = Array.from({ length: entrants }, () => ({ points: PRIOR_DRAWS / 2, rivals: [] as number[] }));
  for (const { pair, score } of games) {
    pair.forEach((entrant, seat) => {
      records[entrant]!.points += seat === 0 ? score : 1 - score;
      records[entrant]!.rivals.push(pair[1 - seat]!);
    });
  }

  const strengths = records.map(() => 1);
  const chancesOf = (entrant: number) =>
    [...Array<number>(PRIOR_DRAWS).fill(1), ...records[entrant]!.rivals.map((rival) => strengths[rival]!)].map(
      (other) => strengths[entrant]! / (strengths[entrant]! + other),
    );
  // Newton's method, for one entrant at a time. A step is kept short, since far from the answer it overshoots.
  for (let change = Infinity, round = 0; change > SETTLED && round < 1000; round++) {
    change = 0;
    records.forEach(({ points }, entrant) => {
      const chances = chancesOf(entrant);
      const step = (points - sum(chances)) / information(chances);
      strengths[entrant]! *= Math.exp(Math.max(-1, Math.min(1, step)));
      change = Math.max(change, Math.abs(step));
    });
    // Only the credited draws say where the whole field stands, which single steps would take very long to find.
    const againstAverage = strengths.map((strength) => strength / (strength + 1));
    const shift = Math.exp((entrants / 2 - sum(againstAverage)) / information(againstAverage));
    strengths.forEach((strength, entrant) => (strengths[entrant] = strength * shift));
  }
  return strengths.map((strength, entrant) => ({
    rating: Math.round(AVERAGE + ELO_PER_LOG_ODDS * Math.log(strength)),
    margin: Math.round((Z_95 * ELO_PER_LOG_ODDS) / Math.sqrt(information(chancesOf(entrant)))),
  }));
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

const information = (chances: number[]) => sum(chances.map((chance) => chance * (1 - chance)));
