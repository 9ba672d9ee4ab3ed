import type { Sharp } from 'sharp';
import { overlayGrid } from '../../../../lib/imaging/overlay.ts';
import type { Hint } from '../../schemas/hint.ts';
import type { Decision, Scene } from '../../schemas/scene.ts';
import { figureOf } from '../figures/read-figure.ts';
import { drawHint } from './hint.ts';
import { READERS } from '../readers.ts';

/** The picture, no longer than `maxSidePx`, with the grid outlined and each answer drawn in its cell, or only a hint. */
export function overlay(
  bytes: Buffer,
  scene: Scene,
  { solution }: Decision,
  maxSidePx: number,
  hint?: Hint,
): Promise<Sharp> {
  const answers = (figureOf(scene) ?? READERS.require(scene.game, 'reader')).drawAnswers(solution, scene.id);
  return overlayGrid(bytes, scene, hint ? drawHint(hint, answers) : answers, maxSidePx);
}
