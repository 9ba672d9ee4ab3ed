import { count } from '../../../contracts/jobs/narration.ts';
import type { Tournament, TournamentSummary } from '../../../contracts/tournaments/tournament.ts';
import { narrateForfeit, narratePlan, narrateScore, playedIn } from '../../../contracts/tournaments/words.ts';
import { printable } from '../../../lib/terminal/terminal.ts';

/** The last column is left as it is, so a name of any width or script can stand there. */
function inColumns(rows: (string | number)[][]): string[] {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const padded = (cell: string | number, column: number) =>
    column === widths.length - 1 ? printable(String(cell)) : String(cell).padEnd(widths[column]!);
  return rows.map((row) => row.map(padded).join('  '));
}

export function describeList(tournaments: TournamentSummary[]): string {
  if (tournaments.length === 0) return 'The lab has no tournament; "tablehand tournament new" opens one.';
  const rows = tournaments.map((each) => {
    const { tournament, game, state, entrants, played, games, owner = '' } = each;
    return [tournament, game, state, entrants, `${played}/${games}`, owner];
  });
  return inColumns([['Name', 'Game', 'State', 'Entrants', 'Played', 'Owner'], ...rows]).join('\n');
}

export function describeTournament(shown: Tournament, { games = false } = {}): string {
  const { tournament, game, state, entrants, holdUp } = shown;
  const progress =
    state === 'open'
      ? count(entrants.length, 'entrant')
      : `${playedIn(shown)} of ${count(shown.games.length, 'game')} played`;
  return [
    `Tournament ${tournament} of ${game} ${state === 'ended' ? 'has' : 'is'} ${state}, with ${progress}.`,
    narratePlan(shown),
    ...(holdUp ? [printable(holdUp.message)] : []),
    ...(state === 'open' ? entrantsOf(shown) : games ? gamesOf(shown) : standingsOf(shown)),
  ].join('\n');
}

const entrantsOf = ({ entrants }: Tournament) =>
  entrants.map(({ name, isJoined }) => `  ${printable(name)}${isJoined ? '' : ' (not running)'}`);

const standingsOf = ({ standings }: Tournament) =>
  inColumns([
    ['Rank', 'Points', 'Won', 'Drawn', 'Lost', 'Forfeited', 'Rating', 'Name'],
    ...standings.map((row) => {
      const { rank, points, won, drawn, lost, forfeited, rating, margin, name } = row;
      return [rank, points, won, drawn, lost, forfeited, `${rating} ±${margin}`, name];
    }),
  ]);

const gamesOf = ({ games, entrants }: Tournament) =>
  inColumns([
    ['Game', 'Result', 'Job', 'Players'],
    ...games.map((game, index) => [
      index + 1,
      narrateScore(game) + (game.forfeit ? ` (${narrateForfeit(game.forfeit)})` : ''),
      game.job ?? '',
      game.players.map((player) => entrants[player]!.name).join(' – '),
    ]),
  ]);
