import type { Sharp } from 'sharp';
import { overlayGrid } from '../../../lib/imaging/overlay.ts';
import type { Decision, Scene } from '../schemas/scene.ts';
import { READERS } from './readers.ts';

/** The picture, no longer than `maxSidePx`, with the grid outlined and each answer drawn in its cell. */
export const overlay = (bytes: Buffer, scene: Scene, { solution }: Decision, maxSidePx: number): Promise<Sharp> =>
  overlayGrid(bytes, scene, READERS.require(scene.game, 'reader').drawAnswers(solution, scene.id), maxSidePx);
