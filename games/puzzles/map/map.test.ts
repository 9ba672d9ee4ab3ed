import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { innerEdgesOf } from '../rules/edges.ts';
import { cellAt } from '../rules/grid.ts';
import { regionOfEach, regionsBetween } from '../rules/regions.ts';
import { CELLS, INNER_EDGES, WALL } from '../rules/signs.ts';
import { weighed } from '../see/choices.ts';
import { joinedUp, uncut } from './borders.ts';
import { outlineOf } from './outline.ts';
import { parseId, printId } from './rules.ts';
import samples from './samples.ts';
import signs from './signs.ts';
import think from './think.ts';

const DEALT = execFileSync('/usr/games/sgt-map', ['--generate', '30', '12x10n20de#1']).toString().trim().split('\n');

test('a game ID whose borders make other regions than it says is refused', () =>
  expect(() => parseId(samples.ids[0].replace('n30', 'n31'))).toThrow('borders for 30'));

test('drags made for the map in a picture colour the map that the app dealt', () => {
  for (const id of DEALT) {
    const [map, outline, { cut, edge }] = [parseId(id), outlineOf(id), signs.shown(id)];
    const owners = uncut(
      map,
      cut,
      innerEdgesOf(map).flatMap(({ cells }, at) => (edge[at] === WALL ? [] : [cells])),
    );
    const regions = regionsBetween(map, (cell, next) => owners[cell] !== owners[next]);
    expect(regions).toHaveLength(map.regions.length);

    const regionAt = ([x, y]) => outline[cellAt(map, [x, y])][Number.isInteger(x) ? 'left' : 'top'];
    const regionOf = regionOfEach(map.regions);
    const shownIn = (cells) => {
      const sides = cells.map((cell) => Object.values(outline[cell]));
      return sides[0].find((region) => sides.every((some) => some.includes(region)));
    };
    const read = printId({ ...map, regions, clues: regions.map((cells) => map.clues[shownIn(cells)]) });
    const colours = [...map.clues];
    for (const { path } of think.solve({ id: read }, () => {}).gestures)
      colours[regionAt(path[1])] = colours[regionAt(path[0])];
    expect(regionOf.map((region) => colours[region]).join('')).toBe(think.solve({ id }, () => {}).solution.join(''));
  }
});

test('a faint piece of border is kept, and a stray one dropped', () => {
  const size = { width: 4, height: 4 };
  const odds = { '2,0.5': 0.99, '2,1.5': 0.1, '2,2.5': 0.99, '2,3.5': 0.99, '1,1.5': 0.9 };
  const seen = [
    ...CELLS(size).map((place) => weighed(place, [['.', 1]])),
    ...INNER_EDGES(size).map((place) =>
      weighed(place, [
        [WALL, odds[place] ?? 0.01],
        ['.', 1 - (odds[place] ?? 0.01)],
      ]),
    ),
  ];
  const walls = joinedUp(size, seen).filter(({ options }) => options[0].value === WALL);
  expect(walls.map(({ place }) => place.join())).toEqual(['2,0.5', '2,1.5', '2,2.5', '2,3.5']);
});
