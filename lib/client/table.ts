import type { z } from 'zod';
import type { Job } from '../../contracts/jobs/job.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import type * as table from '../../contracts/programs/table.ts';
import { type Gateway, LabError, pathOf } from './gateway.ts';

export type Surface = z.input<typeof table.BorrowedSurface>;
export type Touch = z.input<typeof table.Touching>['touches'][number];
export type Grip = z.input<typeof table.Carrying>['from'];

/** Points are in millimetres, X to the right and Y to the back, unless `on` says otherwise. */
export class BorrowedTable {
  private step = 0;

  constructor(
    private readonly gateway: Gateway,
    readonly job: string,
  ) {}

  /** Parks the head, and takes a picture with no hand in it. */
  look({ untilChanged = false } = {}): Promise<table.TableView> {
    return this.insist('look', { untilChanged });
  }

  /** Where these pixels of the latest look lie on the table. */
  async toMm(pixels: Point[]): Promise<Point[]> {
    return (await this.post<{ points: Point[] }>('locate', { pixels })).points;
  }

  async toPixels(points: Point[]): Promise<Point[]> {
    return (await this.post<{ pixels: Point[] }>('locate', { points })).pixels;
  }

  touch(touches: Touch[], on?: Surface): Promise<table.MotionResult> {
    return this.insist('touch', { step: ++this.step, touches, on });
  }

  carry(from: Grip, to: Grip): Promise<table.MotionResult> {
    return this.insist('carry', { step: ++this.step, from, to });
  }

  draw(strokes: Point[][], on?: Surface): Promise<table.MotionResult> {
    return this.insist('draw', { step: ++this.step, strokes, on });
  }

  /** Tells the person at the table what to do. With no instruction, takes that back. */
  async ask(instruction?: string): Promise<void> {
    await this.post('ask', { instruction });
  }

  /** Writes a line in the job's journal. */
  async note(text: string): Promise<void> {
    await this.post('note', { text });
  }

  /** Call this while you compute for long: the lab takes the table back from a program that has gone quiet. */
  async keep(): Promise<void> {
    await this.post('keep');
  }

  release(): Promise<Job> {
    return this.post('release');
  }

  /** The lab replies `timeout` while a long motion goes on. The same step again gets its result, and moves nothing. */
  private async insist<Reply>(action: string, body: object): Promise<Reply> {
    for (;;) {
      try {
        return await this.post<Reply>(action, body);
      } catch (error) {
        if (!(error instanceof LabError && error.code === 'timeout')) throw error;
      }
    }
  }

  private post<Reply>(action: string, body?: object): Promise<Reply> {
    return this.gateway.post(pathOf('jobs', this.job, 'table', action), body);
  }
}
