// The lab's games, as the console shows them. A family of games is one kind, with one page.
import type { GameListing, Told } from '../../../contracts/games/listing.ts';
import type { JobEvent } from '../../../contracts/jobs/job.ts';
import { capitalised, narrateJob } from '../../../contracts/jobs/narration.ts';
import type { ConsoleFacet } from '../facet.ts';
import { explain } from './remedies.ts';

export interface Kind
  extends ConsoleFacet, Partial<Pick<GameListing, 'tool' | 'isForTwo' | 'settings' | 'deal' | 'duel'>> {
  name: string;
  title: string;
  called: string;
  games: string[];
}

let listed: GameListing[] = [];
let kinds: Kind[] = [];

const bareKind = (name: string): Kind => ({ name, title: titleOf(name), called: titleOf(name), games: [] });

/** `facetOf` gives the code that the console has for a kind, if any. */
export function installKinds(games: GameListing[], facetOf: (name: string) => ConsoleFacet | undefined): Kind[] {
  listed = games;
  kinds = [...new Set(games.map(({ family }) => family))].map((name) => {
    const members = games.filter(({ family }) => family === name);
    const { tool, isForTwo, settings, deal, duel } = members[0]!;
    return {
      ...bareKind(name),
      tool,
      isForTwo,
      settings,
      deal,
      duel,
      games: members.map((game) => game.name),
      ...facetOf(name),
    };
  });
  return kinds;
}

export const allKinds = (): Kind[] => kinds;

export const allGames = (): string[] => listed.map(({ name }) => name);

export const titleOf = (game: string): string =>
  listed.find(({ name }) => name === game)?.title ?? capitalised(game.replaceAll('-', ' '));

/** A game that the lab lacks has a bare kind, so that its jobs still show. */
export const kindOf = (game: string): Kind => kinds.find(({ games }) => games.includes(game)) ?? bareKind(game);

/** An entry of a journal, with what its game says of it. The gateway has the words of every game in the lab. */
export type Narrated = Told & { event: JobEvent };

/** A pause that is past needs no advice. */
export function narrateStep({ event, text }: Narrated): string {
  const code = event.type === 'paused' && event.reason.code;
  return code === 'paused' || code === 'stopped' ? `${capitalised(code)}.` : (text ?? narrateJob(event, { explain }));
}
