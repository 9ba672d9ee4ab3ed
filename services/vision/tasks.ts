// What vision does for each of its subjects, in whichever process is asked to.
import type { Sharp } from 'sharp';
import type { z } from 'zod';
import type { Call } from '../../contracts/contract.ts';
import type { Frame } from '../../contracts/scene.ts';
import {
  checkScreen,
  compareFrames,
  drawBoardOverlay,
  drawOverlay,
  drawStages,
  drawSticksOverlay,
  findMarkers,
  findStones,
  readBoard,
  readFrame,
  readSticks,
  surveySticks,
} from '../../contracts/subjects.ts';
import { compare } from './change/compare.ts';
import { readBoardIn } from './gomoku/board/read-board.ts';
import { findStonesIn } from './gomoku/loose-stones.ts';
import { overlayBoard } from './gomoku/overlay.ts';
import { findMarkersIn } from './markers/find-markers.ts';
import { overlay } from './overlay.ts';
import { surveyPile } from './pile-survey.ts';
import { compareScreens } from './puzzles/screen-check.ts';
import { readPicture } from './read.ts';
import { inspect } from './stages/inspect.ts';
import { pileOverlay } from './sticks/overlay.ts';
import { readPile } from './sticks/read.ts';

const OVERLAY_SIDE_PX = 1600;

export interface Frames {
  load: (frame: Frame) => Promise<Buffer>;
  store: (jpeg: Buffer) => Promise<Frame>;
}

export interface Task {
  contract: Call;
  run: (request: unknown, frames: Frames) => Promise<unknown>;
}

const task = <C extends Call>(
  contract: C,
  run: (request: z.output<C['request']>, frames: Frames) => Promise<z.input<C['reply']>>,
) => ({ contract, run }) as Task;

const stored = async (drawn: Sharp, store: Frames['store']) => ({
  frame: await store(await drawn.jpeg({ quality: 88 }).toBuffer()),
});

/** `loadOpenCv` must have run. */
export const TASKS: Task[] = [
  task(readFrame, async ({ frame, hints }, { load }) => ({ scene: await readPicture(await load(frame), hints) })),
  task(checkScreen, (query, { load }) => compareScreens(query, load)),
  task(readBoard, async ({ frame, hints }, { load }) => ({ board: await readBoardIn(await load(frame), hints) })),
  task(readSticks, async ({ frame, expected }, { load }) => ({
    pile: await readPile(await load(frame), { expected }),
  })),
  task(surveySticks, async ({ frame, area }, { load }) => ({ pile: await surveyPile(await load(frame), area) })),
  task(findMarkers, async ({ frame }, { load }) => findMarkersIn(await load(frame))),
  task(findStones, async ({ frame, ...search }, { load }) => findStonesIn(await load(frame), search)),
  task(compareFrames, (comparison, { load }) => compare(comparison, load)),
  task(drawStages, async ({ frame, hints }, { load, store }) => ({
    frame,
    ...(await inspect(await load(frame), hints, store)),
  })),
  task(drawOverlay, async ({ frame, scene, decision }, { load, store }) =>
    stored(await overlay(await load(frame), scene, decision, OVERLAY_SIDE_PX), store),
  ),
  task(drawBoardOverlay, async ({ frame, board, advice }, { load, store }) =>
    stored(await overlayBoard(await load(frame), board, advice, OVERLAY_SIDE_PX), store),
  ),
  task(drawSticksOverlay, async ({ frame, pile, plan }, { load, store }) =>
    stored(await pileOverlay(await load(frame), pile, plan, OVERLAY_SIDE_PX), store),
  ),
];
