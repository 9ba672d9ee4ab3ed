// The one camera model, through which every specimen passes.
import { createCanvas, ImageData } from '@napi-rs/canvas';
import { between, centroid, clamp, distance } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { boxRound } from '../../imaging/grid/lattice.ts';
import { cv, loadOpenCv } from '../../imaging/opencv.ts';
import { along, slab } from '../brush.ts';
import { css } from '../colours.ts';
import { type Dice, grey } from '../dice.ts';
import type { Shot, Specimen } from '../specimen.ts';
import { edgeColour, paintDevice, paintPage, showThrough } from './backing.ts';
import { anyIntruder, type Cover, glare } from './intruders.ts';
import { anyLight } from './light.ts';
import { anyMoire } from './moire.ts';
import { anyPanel } from './panels.ts';
import { blurred, type Raster, rasterOf } from './raster.ts';
import { anyGain, encoded, expose, sharpened, smeared } from './sensor.ts';
import { type Subject, subjectOf } from './subject.ts';
import { paintSurroundings } from './surroundings.ts';
import { anyView, isInPicture, type View } from './view.ts';
import { warpOnto } from './warp.ts';

export interface ShotOptions {
  size?: PictureSize;
  /** Nothing hides or cuts off any of the grid, and it can be read. */
  unspoilt?: boolean;
}

const SHARES = {
  cutOff: 0.06,
  blurred: 0.02,
  panel: 0.05,
  intruder: 0.12,
  intruderOnSolid: 0.22,
  glare: 0.25,
  moire: 0.7,
  showThrough: 0.3,
};

export async function photograph(specimen: Specimen, dice: Dice, { size, unspoilt }: ShotOptions = {}): Promise<Shot> {
  if (!cv) await loadOpenCv();
  const isFile = specimen.medium === 'file';
  const subject = subjectOf(specimen);
  const isCut = !unspoilt && dice.chance(SHARES.cutOff);
  const isBlurred = !unspoilt && !isCut && dice.chance(SHARES.blurred);
  const view = anyView(specimen, subject, dice, isCut, size);

  const hasPanel = typeof specimen.grid === 'object' && dice.chance(SHARES.panel);
  const offered = [
    ...(hasPanel ? [anyPanel(specimen, subject, view, dice)] : []),
    ...(isFile ? [] : anyCovers(specimen, subject, view, dice)),
  ];
  const needed = offered.length > 0 || isCut ? subject.points().map(view.toPicture) : [];
  const harmless = offered.filter((cover) => !needed.some((at) => cover.hides(at)));
  const covers = unspoilt ? harmless : offered;

  let picture = compose(specimen, view, covers, dice);
  // How far the cells are from being too small to read.
  const room = view.cellPx / subject.leastCellPx;
  const hardship = clamp((room - 1) / 1.5, 0, 1);
  if (isBlurred) picture = blurred(picture, Math.min(subject.cell * view.zoom * dice.between(0.3, 0.5), 20));
  else if (!isFile || dice.chance(0.12)) picture = smeared(picture, dice, dice.scale(0.3, Math.min(0.65 * room, 2.2)));
  if (!isFile || dice.chance(0.08)) {
    const light = anyLight(view, dice, !isFile);
    const gain = anyGain(
      picture,
      light,
      boxRound(subject.outline.map(view.toPicture)),
      dice,
      specimen.medium === 'solid',
    );
    expose(picture, light, gain, dice, hardship);
  }
  if (dice.chance(isFile ? 0.1 : 0.3)) picture = sharpened(picture, dice);
  const quality = isFile && dice.chance(0.55) ? undefined : dice.whole(Math.round(60 - 30 * hardship), 95);

  const isCutOff = needed.some((at) => !isInPicture(at, view));
  const isCovered = covers.length > harmless.length;
  return {
    specimen,
    bytes: await encoded(picture, quality),
    toPicture: view.toPicture,
    isCovered: (at) => covers.some((cover) => cover.hides(at)),
    spoilt: isBlurred ? 'blurred' : isCutOff ? 'cut-off' : isCovered ? 'covered' : undefined,
  };
}

function anyCovers({ rods, medium }: Specimen, subject: Subject, view: View, dice: Dice): Cover[] {
  const outline = subject.outline.map(view.toPicture);
  const middle = centroid(outline);
  const span = distance(outline[0]!, outline.at(-1)!);
  const covers: Cover[] = [];
  if (dice.chance(SHARES.glare)) {
    const washesOut = dice.chance(0.12);
    const peak = washesOut ? dice.between(1, 2) : dice.between(0.12, medium === 'paper' ? 0.4 : 0.6);
    const at = along(dice.pick(outline), dice.around(4), span * dice.between(0, 0.2));
    covers.push(glare(dice, at, span * (washesOut ? dice.scale(0.06, 0.25) : dice.scale(0.1, 0.6)), peak));
  }
  if (dice.chance(medium === 'solid' ? SHARES.intruderOnSolid : SHARES.intruder)) {
    const edge = dice.pick(outline.filter((at) => distance(at, middle) > span / 5));
    // A fingertip of a cell's size is the easiest to take for a piece.
    const unit = dice.chance(0.35)
      ? view.cellPx * dice.between(0.6, 1.1)
      : Math.max(span * dice.scale(0.035, 0.11), view.cellPx * 0.6);
    const angle = Math.atan2(edge[1] - middle[1], edge[0] - middle[0]);
    const tip = dice.chance(0.5)
      ? between(middle, edge, dice.next())
      : along(edge, angle, unit * dice.between(-0.5, 2));
    covers.push(anyIntruder(dice, tip, angle + dice.around(0.6), unit, Boolean(rods?.length)));
  }
  return covers;
}

/** The scene in even light, and sharp. */
function compose(specimen: Specimen, view: View, covers: Cover[], dice: Dice): Raster {
  const { medium } = specimen;
  const canvas = createCanvas(view.widthPx, view.heightPx);
  const brush = canvas.getContext('2d');
  const drawing = rasterOf(specimen.canvas);
  if (medium === 'file') slab(brush, [0, 0], [view.widthPx, view.heightPx], 0, css(edgeColour(drawing) ?? grey(1)));
  else paintSurroundings(brush, view, dice);
  if (medium === 'screen') paintDevice(brush, drawing, view, dice);
  if (medium === 'paper' && !specimen.raise) paintPage(brush, drawing, view, dice);
  if (medium === 'paper' && dice.chance(SHARES.showThrough)) showThrough(drawing, dice);

  const picture = rasterOf(canvas);
  const moire = medium === 'screen' && dice.chance(SHARES.moire) ? anyMoire(view, dice) : undefined;
  // Without this, thin lines would fall between the pixels of a smaller picture.
  const softened = blurred(drawing, 0.45 * Math.sqrt(Math.max(1 / (view.zoom * view.leastZoom) - 1, 0)));
  warpOnto(picture, softened, view, moire);
  if (!specimen.raise && covers.length === 0) return picture;

  const { data, width, height } = picture;
  brush.putImageData(
    new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height),
    0,
    0,
  );
  brush.save();
  specimen.raise?.(brush, view.project);
  brush.restore();
  for (const cover of covers) cover.paint(brush);
  return rasterOf(canvas);
}
