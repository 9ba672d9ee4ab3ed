// Why no grid of a game was found, in words that a person can act on.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Extent } from './extent.ts';
import { GATE } from './gate.ts';
import { fits, gameOf, type Sought } from './grid.ts';
import { areaOf, cornersOf, pitchOf } from './lattice.ts';
import type { Survey } from './survey.ts';

const noGrid = (message: string) => new Failure('no-grid', message);
const unknownGame = (message: string) => new Failure('unknown-game', message);

const kindIn = ({ survey }: Extent) => survey.knownKinds.find((kind) => survey.oddsOfGame(kind) > GATE.probable);

export function refusalOf(seen: Extent[], sought: Sought): Failure {
  const { kinds, isNamed, within } = sought;
  const isSought = (extent: Extent) => kinds.includes(kindIn(extent) ?? '');
  const bySize = seen.toSorted((a, b) => areaOf(b.survey.lattice) - areaOf(a.survey.lattice));
  const extent = bySize.find(isSought) ?? bySize.find(kindIn) ?? bySize[0];
  if (!extent) return noGrid(within ? 'No grid lies between those corners.' : 'No grid was found in the picture.');

  const { survey, edges } = extent;
  const [kind, size] = [kindIn(extent), `${survey.lattice.width}x${survey.lattice.height}`];
  const wanted = isNamed ? gameOf(kinds[0]!) : 'a supported game';
  if (survey.isBlurred) return noGrid('The picture is too blurred to read; focus the camera, and hold it still.');
  if (!kind && within) return noGrid(`The lines between those corners fit no grid of ${wanted}.`);
  if (!kind)
    return unknownGame(`The ${edges === 'proved' ? `${size} ` : ''}grid in the picture is not that of ${wanted}.`);
  if (isNamed && !isSought(extent))
    return unknownGame(`The grid in the picture looks like ${gameOf(kind)}, not ${wanted}.`);
  if (edges === 'open')
    return noGrid('It is not clear where the grid ends; something may lie over its edge, or touch it.');

  const mayBeWhole =
    edges === 'proved' &&
    (isSought(extent) ? fits(sought, survey.lattice) : survey.lattice.width === survey.lattice.height);
  if (mayBeWhole)
    return unknownGame(
      `The ${size} grid in the picture may be ${gameOf(kind)}, but not clearly; if it is, name the game.`,
    );
  const { side, cells } = nearestFrame(survey);
  if (!within && (edges === 'cut-off' || cells < 1))
    return noGrid(`The grid is cut off at the ${side} of the picture; all of it must be in view.`);
  return noGrid(`The grid in the picture has ${size} cells, which is not a size that was expected.`);
}

/** The side of the picture that a grid comes nearest to, and how near. */
function nearestFrame({ photo: { picture }, lattice }: Survey): { side: string; cells: number } {
  const room = cornersOf(lattice).flatMap(([x, y]) => [
    { side: 'left', px: x },
    { side: 'top', px: y },
    { side: 'right', px: picture.width - x },
    { side: 'bottom', px: picture.height - y },
  ]);
  const { side, px } = room.reduce((least, other) => (other.px < least.px ? other : least));
  return { side, cells: px / pitchOf(lattice) };
}
