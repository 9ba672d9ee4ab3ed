// What one picture says about the camera, the markers and the calibration.
import { messageOf } from '../../../contracts/messages/failure.ts';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { pixelsToMillimetres } from '../../../contracts/rig/calibration.ts';
import { HEAD_MARKER, MARKER_COLOURS, MARKER_DIAMETER_MM, type Sighting } from '../../../contracts/rig/camera-model.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../../contracts/rig/rig.ts';
import { locate, refuseIfMoved } from '../../../lib/camera-model/locate.ts';
import { failed, type Finding, fine, warning } from '../../../lib/terminal/finding.ts';
import { explainError } from '../../../lib/terminal/remedies.ts';
import type { PictureQuality } from '../../vision/picture-quality.ts';

const MAX_EDGE_WIDTH_PX = 4.5;
const MIN_HIGHLIGHTS = 90;
const MAX_WASHED_OUT_SHARE = 0.1;
const GOOD_RESIDUAL_MM = 0.6;

export function judgeFocus({ edgeWidthPx }: PictureQuality): Finding {
  if (Number.isNaN(edgeWidthPx))
    return failed('focus', 'The picture has no edges.', 'Uncover the lens, and aim it at the table.');
  const found = `Edges are ${edgeWidthPx.toFixed(1)} px wide.`;
  return edgeWidthPx <= MAX_EDGE_WIDTH_PX
    ? fine('focus', found)
    : failed('focus', found, 'Focus on the table, and turn autofocus off so that it does not follow the head.');
}

export function judgeExposure({ highlights, washedOutShare }: PictureQuality): Finding {
  const found = `Highlights reach ${Math.round(highlights)} of 255, and ${Math.round(100 * washedOutShare)} % is washed out.`;
  if (highlights < MIN_HIGHLIGHTS) return failed('exposure', found, 'Add diffuse light, or lengthen the exposure.');
  return washedOutShare > MAX_WASHED_OUT_SHARE
    ? failed('exposure', found, 'Dim any screen, move lamps to the side, or shorten the exposure.')
    : fine('exposure', found);
}

/** NaN if nothing gives the picture a scale. */
export function pixelsPerMm({ markers, picture }: Sighting, geometry?: RigGeometry): number {
  const onBed = markers.find(({ colour }) => colour !== HEAD_MARKER);
  if (onBed) return (2 * onBed.radiusPx) / MARKER_DIAMETER_MM;
  if (!geometry?.calibration) return NaN;
  const toMm = pixelsToMillimetres(geometry.calibration, geometry.calibration);
  const [x, y]: Point = [geometry.calibration.widthPx / 2, geometry.calibration.heightPx / 2];
  return picture.widthPx / geometry.calibration.widthPx / distance(toMm([x, y]), toMm([x + 1, y]));
}

export function judgeMarkers({ markers }: Sighting): Finding {
  const missing = MARKER_COLOURS.filter((colour) => !markers.some((marker) => marker.colour === colour));
  if (missing.length === 0) return fine('markers', 'The red, blue and green markers are in view.');
  return warning(
    'markers',
    `Not found: ${missing.join(', ')}.`,
    'Print "tablehand markers --sheet" on matte paper. If they are in place, jog the head to the middle, and shade any glare.',
  );
}

export function judgeTouchHeight({ tool }: RigGeometry): Finding {
  return tool.touchZMm === undefined
    ? failed('touch height', 'It has not been taught.', 'Run "tablehand teach height".')
    : fine('touch height', `Z ${tool.touchZMm} mm, with a hover at ${tool.hoverZMm} mm.`);
}

export function judgeCalibration(geometry: RigGeometry, position: Partial<Pose>, sighting?: Sighting): Finding {
  const { cameraModel: model, calibration } = geometry;
  const cure = 'Run "tablehand teach markers", then "tablehand calibrate".';
  try {
    if (model && sighting) refuseIfMoved(locate(model, sighting, position));
    else if (calibration && sighting) pixelsToMillimetres(calibration, sighting.picture);
  } catch (error) {
    return failed('calibration', model ? explainError(error) : messageOf(error), model ? undefined : cure);
  }
  if (!model) {
    return calibration
      ? warning('calibration', "It is the profile's own, which cannot notice a bumped camera or lost steps.", cure)
      : failed('calibration', 'There is none.', cure);
  }
  const found = `From ${model.calibratedAt.slice(0, 10)}, with a residual of ${model.residualMm} mm.`;
  return model.residualMm <= GOOD_RESIDUAL_MM
    ? fine('calibration', found)
    : warning('calibration', found, 'Tighten the belts, or slow the machine down; then calibrate again.');
}
