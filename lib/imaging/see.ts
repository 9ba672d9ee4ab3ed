// A game's facet `see`, which vision loads.
import type { Sharp } from 'sharp';
import type { z } from 'zod';
import type { Call } from '../../contracts/messages/contract.ts';
import type { Failure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { StageHints, StageName } from '../../contracts/pictures/stages.ts';
import type { Picture } from './picture.ts';
import type { Drawings } from './stages/drawing.ts';
import type { Trace } from './stages/probe.ts';

export interface See<Scene extends object = object, Notes extends Trace = Trace> {
  /** One for each of the game's subjects under `tablehand.rpc.vision.`. OpenCV is loaded before any runs. */
  tasks?: VisionTask[];
  /** Reads a photo that comes with no rig. One of something else fails with `no-grid` or `unknown-game`. */
  read?(bytes: Buffer, hints: StageHints): Promise<Scene>;
  /** What was read, to follow the word "Read". */
  describe?(scene: Scene): string;
  stages?: Stages<Scene, Notes>;
}

/** Pictures of how a reading went, for a person who wants to know why. */
export interface Stages<Scene, Notes extends Trace> {
  /** In the names of the pictures' files; by default, the game's name. */
  reader?: string;
  title?: string;
  /** In place of those that suit a grid. */
  titles?: Partial<Record<StageName, string>>;
  Trace: new () => Notes;
  /** Hands the reader a trace to write in, or takes it back. */
  listen(trace?: Notes): void;
  /** `picture` has been shrunk to `STAGE_SIDE_PX`. */
  draw(picture: Picture, trace: Notes, outcome: { scene?: Scene; error?: Failure }): Drawings;
}

export const STAGE_SIDE_PX = 1600;
export const OVERLAY_SIDE_PX = 1600;

export interface Frames {
  load: (frame: Frame) => Promise<Buffer>;
  store: (jpeg: Buffer) => Promise<Frame>;
}

export interface VisionTask {
  contract: Call;
  run: (request: unknown, frames: Frames) => Promise<unknown>;
}

type Request<C extends Call> = z.output<C['request']>;
type OnFrame = Call & { request: z.ZodType<{ frame: Frame }> };

export const visionTask = <C extends Call>(
  contract: C,
  run: (request: Request<C>, frames: Frames) => Promise<z.input<C['reply']>>,
) => ({ contract, run }) as VisionTask;

/** For a request that names one `frame`, whose bytes `read` is given. */
export const frameTask = <C extends OnFrame>(
  contract: C,
  read: (bytes: Buffer, request: Request<C>) => Promise<z.input<C['reply']>>,
): VisionTask => visionTask(contract, async (request, { load }) => read(await load(request.frame), request));

/** Replies with a new `frame` that holds the drawing. */
export const overlayTask = <C extends OnFrame>(
  contract: C,
  draw: (bytes: Buffer, request: Request<C>) => Promise<Sharp>,
): VisionTask =>
  visionTask(contract, async (request, { load, store }) => {
    const drawn = await draw(await load(request.frame), request);
    return { frame: await store(await drawn.jpeg({ quality: 88 }).toBuffer()) } as z.input<C['reply']>;
  });
