// The networks' channels. A channel keeps its number when more are added, so examples that were made before stay true.
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import type { Classes } from '../../../lib/imaging/grid/network.ts';
import { HEADS } from '../../../lib/imaging/grid/survey.ts';
import type { Pictures } from '../../../lib/specimens/specimen.ts';
import type { Example } from './seen.ts';

export const NO_GAME = 'none';

export const NO_CLASSES: Classes = {
  layers: {},
  firstKind: HEADS.layers,
  kinds: [NO_GAME],
  kindsWithNoTop: [],
  characters: SOMETHING_ELSE,
};

export function addLayers(known: Classes, games: Pictures[]): Classes {
  const layers = { ...known.layers };
  let { firstKind } = known;
  for (const [name, declared] of games.flatMap((game) => Object.entries(game.layers))) {
    const classes = [...declared, SOMETHING_ELSE];
    if (layers[name] && layers[name].classes.join() !== classes.join())
      throw new Error(`The classes of ${name} have changed; train in an empty folder.`);
    if (layers[name]) continue;
    layers[name] = { first: firstKind, classes };
    firstKind += classes.length;
  }
  const characters = [...new Set(known.characters + games.map((game) => game.characters ?? '').join(''))].join('');
  return { ...known, layers, firstKind, characters };
}

export function addKinds(known: Classes, examples: Example[]): Classes {
  const kindsOf = (some: Example[]) => some.map(({ facts }) => facts.kind as string);
  const withNoTop = kindsOf(examples.filter(({ facts }) => facts.hasNoTop && facts.kind !== NO_GAME));
  return {
    ...known,
    kinds: [...new Set([...known.kinds, ...kindsOf(examples)])],
    kindsWithNoTop: [...new Set([...known.kindsWithNoTop, ...withNoTop])],
  };
}
