import type { Standing, StoredTournament, Tournament } from '../../contracts/tournaments/tournament.ts';
import { narrateForfeit } from '../../contracts/tournaments/words.ts';
import { printCsv } from './csv.ts';
import { ratingsOf } from './ratings.ts';

export function standingsOf({ entrants, games }: Pick<StoredTournament, 'entrants' | 'games'>): Standing[] {
  // A game for which a program never came says nothing of anyone's strength.
  const rated = games.flatMap(({ players, job, points }) => (job && points ? { pair: players, score: points[0] } : []));
  const rows = ratingsOf(entrants.length, rated).map((rating, entrant) => ({
    name: entrants[entrant]!.name,
    ...{ points: 0, played: 0, won: 0, drawn: 0, lost: 0, forfeited: 0 },
    ...rating,
  }));
  for (const { players, points, forfeit } of games) {
    points?.forEach((gained, seat) => {
      const row = rows[players[seat]!]!;
      row.points += gained;
      row.played++;
      row[gained === 1 ? 'won' : gained === 0 ? 'lost' : 'drawn']++;
      if (forfeit && gained === 0) row.forfeited++;
    });
  }
  return rows
    .sort((a, b) => b.points - a.points || b.rating - a.rating)
    .map((row) => ({ rank: 1 + rows.findIndex(({ points }) => points === row.points), ...row }));
}

const STANDING = ['name', 'rank', 'points', 'played', 'won', 'drawn', 'lost', 'forfeited', 'rating', 'margin'] as const;

/** The two files that a tournament is exported as. */
export const CSV_OF = {
  standings({ standings, entrants }: Tournament): string {
    const rows = standings.map((row) => ({ ...entrants.find(({ name }) => name === row.name), ...row }));
    return printCsv([...STANDING, 'owner', 'program', 'level'], rows);
  },
  games({ games, entrants }: Tournament): string {
    const rows = games.map(({ players, points, forfeit, job }, index) => ({
      game: index + 1,
      first: entrants[players[0]]!.name,
      second: entrants[players[1]]!.name,
      // In columns of their own, since a spreadsheet reads "1-0" as a date.
      firstPoints: points?.[0],
      secondPoints: points?.[1],
      forfeit: forfeit && narrateForfeit(forfeit),
      job,
    }));
    return printCsv(['game', 'first', 'second', 'firstPoints', 'secondPoints', 'forfeit', 'job'], rows);
  },
};
