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
import { loadFrame, storeFrame } from '../runtime/frames.ts';
import type { ServiceContext } from '../runtime/service.ts';
import type { CommonSettings } from '../runtime/settings.ts';
import { oneAtATime } from '../runtime/waiting.ts';
import { compare } from './change/compare.ts';
import { findStonesIn } from './gomoku/loose-stones.ts';
import { readBoardIn } from './gomoku/board/read-board.ts';
import { overlayBoard } from './gomoku/overlay.ts';
import { findMarkersIn } from './markers/find-markers.ts';
import { loadOpenCv } from './opencv.ts';
import { overlay } from './overlay.ts';
import { surveyPile } from './pile-survey.ts';
import { compareScreens } from './puzzles/screen-check.ts';
import { readPicture } from './read.ts';
import { inspect } from './stages/inspect.ts';
import { pileOverlay } from './sticks/overlay.ts';
import { readPile } from './sticks/read.ts';

const OVERLAY_SIDE_PX = 1600;

export async function start({ bus, storage, waitFor }: ServiceContext<CommonSettings>): Promise<void> {
  await loadOpenCv(waitFor);
  // One frame is asked about several times in a row.
  let latest: { id: string; bytes: Buffer } | undefined;
  async function load(id: string): Promise<Buffer> {
    if (latest?.id !== id) latest = { id, bytes: await loadFrame(storage, id) };
    return latest.bytes;
  }
  // One picture at a time bounds memory, and lets the broker be answered in between. More instances add speed.
  const inTurn = oneAtATime();
  bus.serve(readFrame, {}, ({ frame, hints }) =>
    inTurn(async () => ({ scene: await readPicture(await load(frame.id), hints) })),
  );
  bus.serve(checkScreen, {}, (query) => inTurn(() => compareScreens(query, ({ id }) => load(id))));
  bus.serve(readBoard, {}, ({ frame, hints }) =>
    inTurn(async () => ({ board: await readBoardIn(await load(frame.id), hints) })),
  );
  bus.serve(drawBoardOverlay, {}, ({ frame, board, advice }) =>
    inTurn(async () => {
      const drawn = await overlayBoard(await load(frame.id), board, advice, OVERLAY_SIDE_PX);
      return { frame: await storeFrame(storage, await drawn.jpeg({ quality: 88 }).toBuffer()) };
    }),
  );
  bus.serve(readSticks, {}, ({ frame, expected }) =>
    inTurn(async () => ({ pile: await readPile(await load(frame.id), { expected }) })),
  );
  bus.serve(surveySticks, {}, ({ frame, area }) =>
    inTurn(async () => ({ pile: await surveyPile(await load(frame.id), area) })),
  );
  bus.serve(drawSticksOverlay, {}, ({ frame, pile, plan }) =>
    inTurn(async () => {
      const drawn = await pileOverlay(await load(frame.id), pile, plan, OVERLAY_SIDE_PX);
      return { frame: await storeFrame(storage, await drawn.jpeg({ quality: 88 }).toBuffer()) };
    }),
  );
  bus.serve(drawStages, {}, ({ frame, hints }) =>
    inTurn(async () => ({
      frame,
      ...(await inspect(await load(frame.id), hints, (jpeg) => storeFrame(storage, jpeg))),
    })),
  );
  bus.serve(findMarkers, {}, ({ frame }) => inTurn(async () => findMarkersIn(await load(frame.id))));
  bus.serve(findStones, {}, ({ frame, ...search }) => inTurn(async () => findStonesIn(await load(frame.id), search)));
  bus.serve(compareFrames, {}, (frames) => inTurn(() => compare(frames, ({ id }) => load(id))));
  bus.serve(drawOverlay, {}, ({ frame, scene, decision }) =>
    inTurn(async () => {
      const drawn = await overlay(await load(frame.id), scene, decision, OVERLAY_SIDE_PX);
      return { frame: await storeFrame(storage, await drawn.jpeg({ quality: 88 }).toBuffer()) };
    }),
  );
}
