import { gamesOf, plugins } from '../../contracts/games/installed.ts';
import { loadFacets } from '../games/facets.ts';
import type { Dice } from './dice.ts';
import type { Pictures } from './specimen.ts';
import strangers from './strangers/index.ts';

export interface Source {
  name: string;
  pictures: Pictures;
}

/** The pictures of each plug-in, and of each member of a family, that has any, and the near misses. */
export async function loadSources(): Promise<Source[]> {
  const members = plugins().flatMap((plugin) => gamesOf(plugin).filter(({ folder }) => folder !== plugin.folder));
  const games = await loadFacets<Pictures | Pictures[], { name: string; folder: string }>(
    [...plugins(), ...members],
    'pictures',
  );
  return [
    ...[...games].flatMap(([{ name }, facet]) =>
      [facet].flat().map((pictures) => ({ name: pictures.name ?? name, pictures })),
    ),
    { name: 'strangers', pictures: strangers },
  ];
}

/** By their weights. */
export function anySource(sources: Source[], dice: Dice): Source {
  const total = sources.reduce((sum, { pictures }) => sum + pictures.weight, 0);
  let left = dice.between(0, total);
  return sources.find(({ pictures }) => (left -= pictures.weight) < 0) ?? sources[0]!;
}
