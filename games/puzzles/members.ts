// The family's facets are made of its members'. A module that loads them waits for them as it is imported, so it must
// be imported after `loadGames`, and by no member.
import { gamesOf } from '../../contracts/games/installed.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { loadFacet } from '../../lib/games/facets.ts';
import { FAMILY, type PuzzleName } from './schemas/names.ts';

/** One facet of each puzzle that has it, in the order of the list of games. */
export class Members<Facet> extends Map<PuzzleName, Facet> {
  static async load<Facet>(facet: string, only?: PuzzleName[]): Promise<Members<Facet>> {
    const games = gamesOf({ name: FAMILY }).filter(({ name }) => only?.includes(name) ?? true);
    const facets = await Promise.all(games.map((game) => loadFacet<Facet>(game, facet)));
    return new Members(games.flatMap(({ name }, at) => (facets[at] ? [[name, facets[at]] as const] : [])));
  }

  /** `what` names the facet in the refusal: "solver". */
  require(game: PuzzleName, what: string): Facet {
    if (this.has(game)) return this.get(game)!;
    throw new Failure('unsupported', `No ${what} for ${game} is installed.`);
  }
}
