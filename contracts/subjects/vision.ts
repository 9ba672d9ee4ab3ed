import { z } from 'zod';
import type { Call } from '../messages/contract.ts';
import { Frame } from '../pictures/frame.ts';
import { Inspection, StageHints } from '../pictures/stages.ts';
import { Change, Comparison } from '../pictures/surroundings.ts';
import { Sighting } from '../rig/camera-model.ts';

export const compareFrames = {
  subject: 'tablehand.rpc.vision.compare',
  access: 'student',
  summary: 'Tells from earlier frames whether the picture is still, and whether a hand has come into it.',
  request: Comparison,
  reply: Change,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const findMarkers = {
  subject: 'tablehand.rpc.vision.markers',
  access: 'student',
  summary: 'Finds the printed markers in a frame.',
  request: z.object({ frame: Frame }),
  reply: Sighting,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const drawStages = {
  subject: 'tablehand.rpc.vision.stages',
  access: 'student',
  summary: 'Reads a frame, and stores a picture of each stage of that as a new frame, even if the reading fails.',
  request: z.object({ frame: Frame, hints: StageHints.default({}) }),
  reply: Inspection,
  deadlineMs: 60_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;
