// What vision does for each of its subjects, in whichever process is asked to.
import type { Sharp } from 'sharp';
import type { z } from 'zod';
import type { Call } from '../../contracts/messages/contract.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { compareFrames, drawStages, findMarkers } from '../../contracts/subjects/index.ts';
import { readBoardIn } from '../../games/gomoku/see/board/read-board.ts';
import { findStonesIn } from '../../games/gomoku/see/loose-stones.ts';
import { overlayBoard } from '../../games/gomoku/see/overlay.ts';
import { drawBoardOverlay, findStones, readBoard } from '../../games/gomoku/subjects.ts';
import { overlay } from '../../games/puzzles/see/overlay.ts';
import { readPicture } from '../../games/puzzles/see/read.ts';
import { compareScreens } from '../../games/puzzles/see/screen-check.ts';
import { checkScreen, drawOverlay, readFrame } from '../../games/puzzles/subjects.ts';
import { pileOverlay } from '../../games/sticks/see/overlay.ts';
import { readPile } from '../../games/sticks/see/read.ts';
import { surveyPile } from '../../games/sticks/see/survey.ts';
import { drawSticksOverlay, readSticks, surveySticks } from '../../games/sticks/subjects.ts';
import { findMarkersIn } from '../../lib/imaging/markers/find-markers.ts';
import { compare } from './change/compare.ts';
import { inspect } from './inspect.ts';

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
