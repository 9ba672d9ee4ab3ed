// Why no grid of a game was found, in words that a person can act on.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Extent } from './extent.ts';
import type { Sought } from './grid.ts';
import { areaOf, cornersOf } from './lattice.ts';
import { classes } from './network.ts';
import type { Photo } from './photo.ts';
import { gameOf } from './survey.ts';

const LIKELY = 0.5;

export function refusalOf(photo: Photo, seen: Extent[], { kinds, isNamed, within }: Sought): Failure {
  const [, ...games] = classes().kinds;
  const gameIn = ({ survey }: Extent) => games.find((kind) => survey.kinds.get(kind)! > LIKELY);
  const bySize = seen.toSorted((a, b) => areaOf(b.survey.lattice) - areaOf(a.survey.lattice));
  const extent = bySize.find((one) => kinds.includes(gameIn(one) ?? '')) ?? bySize.find(gameIn) ?? bySize[0];
  const noGrid = (message: string) => new Failure('no-grid', message);
  if (extent?.survey.isBlurred)
    return noGrid('The picture is too blurred to read; focus the camera, and hold it still.');
  if (!extent) return noGrid(within ? 'No grid lies between those corners.' : 'No grid was found in the picture.');

  const { survey, edges } = extent;
  const [game, size] = [gameIn(extent), `${survey.lattice.width}x${survey.lattice.height}`];
  if (game && edges === 'cut-off')
    return noGrid(
      `The grid is cut off at the ${sideNearest(photo, extent)} of the picture; all of it must be in view.`,
    );
  if (game && edges === 'open')
    return noGrid('It is not clear where the grid ends; something may lie over its edge, or touch it.');
  if (game && kinds.includes(game))
    return noGrid(`The grid in the picture has ${size} cells, which is not the size that was expected.`);
  if (within && !game)
    return noGrid(
      `The lines between those corners fit no grid of ${isNamed ? gameOf(kinds[0]!) : 'a supported game'}.`,
    );
  const grid = edges === 'proved' ? `The ${size} grid` : 'The grid';
  if (game && isNamed)
    return new Failure('unknown-game', `${grid} in the picture looks like ${gameOf(game)}, not ${gameOf(kinds[0]!)}.`);
  return new Failure(
    'unknown-game',
    `${grid} in the picture is not that of ${isNamed ? gameOf(kinds[0]!) : 'a supported game'}.`,
  );
}

function sideNearest({ picture }: Photo, { survey }: Extent): string {
  const room = cornersOf(survey.lattice).flatMap(([x, y]) => [
    { side: 'left', px: x },
    { side: 'top', px: y },
    { side: 'right', px: picture.width - x },
    { side: 'bottom', px: picture.height - y },
  ]);
  return room.reduce((least, other) => (other.px < least.px ? other : least)).side;
}
