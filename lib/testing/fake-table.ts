// A table with no machine and no broker, on which a game's own `play`, `see` and `think` run in one process.
import { isDeepStrictEqual } from 'node:util';
import sharp from 'sharp';
import type { Entry } from '../../contracts/games/definition.ts';
import type { InstalledGame } from '../../contracts/games/installed.ts';
import { advanceJob, checkedEntry, Job, type JobEvent, type Outcome, type Request } from '../../contracts/jobs/job.ts';
import { Failure, problemOf, validate } from '../../contracts/messages/failure.ts';
import { fitHomography, type Mapping, rectangle } from '../../contracts/messages/geometry.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { PlayArea } from '../../contracts/rig/rig.ts';
import { loadFacet } from '../games/facets.ts';
import { loadOpenCv } from '../imaging/opencv.ts';
import type { Frames, See } from '../imaging/see.ts';
import { acceptedAnswer } from '../programs/answers.ts';
import type { Play } from '../table/play.ts';
import type { Caller, Grip, Reader, Seen, Stroke, Surface, Table, Touch } from '../table/table.ts';
import type { Think } from '../work/think.ts';
import { type Folder, gameIn, overTheWire } from './under-test.ts';

const SIDE_MM = 200;
const PX_PER_MM = 3;
/** A loop that looks this often would never end. */
const MOST_LOOKS = 1000;

const toPicture: Mapping = ([xMm, yMm]) => [xMm * PX_PER_MM, (SIDE_MM - yMm) * PX_PER_MM];
const toTable: Mapping = ([x, y]) => [x / PX_PER_MM, SIDE_MM - y / PX_PER_MM];

export type Action =
  | { type: 'look' }
  | { type: 'touch'; touches: Touch[]; on: Surface }
  | { type: 'carry'; from: Grip; to: Grip }
  | { type: 'draw'; strokes: Stroke[]; on: Surface; what: string };

export interface FakeTableOptions<State extends Job = Job> {
  /** The game's fields of the request for a job. */
  settings?: object;
  /** Takes the person's turn. If the table then reads as it did, the job pauses. */
  person?(table: FakeTable<State>, request?: Request): unknown;
  /** Told of each action before it is carried out. It can change the table, or call `table.pause()`. */
  before?(action: Action, table: FakeTable<State>): unknown;
  /** What the camera sees: an image file, 600 pixels square. By default, white paper with the `ink` on it. */
  picture?(table: FakeTable<State>): Buffer | Promise<Buffer>;
  /** Replies in place of `see` and `think`, under the names that the game's `subjects` have. */
  replies?: Record<string, (request: never) => unknown>;
  /** Answers in place of programs from outside, by the `kind` of each question. */
  answers?: Record<string, (request: never) => unknown>;
}

/** `folder` holds the game. The job is queued; `play()` runs it. */
export const fakeTable = async <State extends Job = Job>(folder: Folder, options: FakeTableOptions<State> = {}) =>
  new FakeTable(await gameIn(folder), options);

export class FakeTable<State extends Job = Job> implements Table<State> {
  job!: State;
  readonly area: PlayArea = { xMm: [0, SIDE_MM], yMm: [0, SIDE_MM] };
  /** It never fires: here a pause is thrown by the action that it meets. */
  readonly signal: AbortSignal = new AbortController().signal;
  readonly journal: (Entry | JobEvent)[] = [];
  readonly actions: Action[] = [];
  /** In millimetres. A test may change it. */
  ink: Stroke[] = [];
  private readonly pictures = new Map<string, Buffer>();
  private readonly frames: Frames = {
    load: ({ id }) => Promise.resolve(this.pictures.get(id)!),
    store: (bytes) => {
      const frame: Frame = { id: `frame-${this.pictures.size}`, takenAt: new Date().toISOString() };
      this.pictures.set(frame.id, bytes);
      return Promise.resolve(frame);
    },
  };

  constructor(
    private readonly game: InstalledGame,
    private readonly options: FakeTableOptions<State>,
  ) {
    this.append({ ...options.settings, type: 'queued', game: game.name });
  }

  /** Runs the game's loop, or resumes it. As in a lab, a `Failure` pauses the job, and is then in `job.error`. */
  async play(): Promise<Outcome | 'paused'> {
    const facet = await loadFacet<Play<State>>(this.game.plugin, 'play');
    if (!facet) throw new Error(`${this.game.title} has no facet "play".`);
    this.append({ type: 'running' });
    try {
      this.append({ type: 'ended', outcome: await facet.play(this) });
    } catch (error) {
      if (!(error instanceof Failure) || error.code === 'invalid-message') throw error;
      this.append({ type: 'paused', reason: problemOf(error) });
    }
    return this.job.outcome ?? 'paused';
  }

  pause(): never {
    throw new Failure('paused', 'A person paused the job.');
  }

  /** Puts ink on the paper, as a person would. */
  write(strokes: Stroke[], { width, height, corners }: Surface): void {
    const toMm = fitHomography(rectangle(width, height), corners);
    this.ink.push(...strokes.map((stroke) => stroke.map(toMm)));
  }

  async look<S>(reader: Reader<S>): Promise<Seen<S>> {
    await this.act({ type: 'look' });
    if (this.pictures.size >= MOST_LOOKS) throw new Error(`The game has looked ${MOST_LOOKS} times without ending.`);
    const frame = await this.frames.store(await (this.options.picture?.(this) ?? paperWith(this.ink)));
    const picture = { frame, toTable, toPicture };
    return { ...picture, scene: await reader.read(picture, { isStill: true, refuseOtherGames: async () => {} }) };
  }

  async untilChanged<S>(reader: Reader<S>, last?: Seen<S>): Promise<Seen<S>> {
    await this.options.person?.(this, this.job.request);
    const seen = await this.look(reader);
    if (last && (reader.isSame?.(last.scene, seen.scene) ?? isDeepStrictEqual(last.scene, seen.scene))) this.pause();
    return seen;
  }

  async touch(touches: Touch[], on: Surface) {
    await this.act({ type: 'touch', touches, on });
    return { made: touches.length, isDisturbed: false };
  }

  async carry(from: Grip, to: Grip): Promise<boolean> {
    await this.act({ type: 'carry', from, to });
    return true;
  }

  async draw(strokes: Stroke[], on: Surface, what: string): Promise<void> {
    await this.act({ type: 'draw', strokes, on, what });
    this.write(strokes, on);
  }

  async ask(request?: Request): Promise<void> {
    if (request || this.job.request) await this.record(request ? { ...request, type: 'asked' } : { type: 'running' });
  }

  record = (entry: Entry): Promise<void> => Promise.resolve(entry).then((event) => this.append(event));

  async *history() {
    yield* await Promise.resolve([...this.journal]);
  }

  call: Caller = async (contract, given) => {
    const { plugin } = this.game;
    const request = validate(contract.request, overTheWire(given), `The request on ${contract.subject}`);
    const name = Object.entries(plugin.subjects ?? {}).find(([, { subject }]) => subject === contract.subject)?.[0];
    const standIn = this.options.replies?.[name ?? contract.subject];
    const reply = await (standIn ? standIn(request as never) : this.serve(contract.subject, request));
    return validate(contract.reply, overTheWire(reply), `The reply on ${contract.subject}`) as never;
  };

  consult: Table['consult'] = async (kind, given, { check }) => {
    const program = this.options.answers?.[kind.kind];
    if (!program) return undefined;
    const request = validate(kind.request, overTheWire(given), `The question ${kind.kind}`);
    const answer: unknown = overTheWire(await program(request as never));
    return { answer: await acceptedAnswer('under-test', kind, { answer }, check), ms: 0 };
  };

  sizeOf = () => Promise.resolve({ widthPx: SIDE_MM * PX_PER_MM, heightPx: SIDE_MM * PX_PER_MM });

  useArm = () => undefined;

  private async serve(subject: string, request: unknown): Promise<unknown> {
    const taskOf = async <Facet extends See | Think>(facet: string) =>
      (await loadFacet<Facet>(this.game.plugin, facet))?.tasks?.find(({ contract }) => contract.subject === subject) as
        NonNullable<Facet['tasks']>[number] | undefined;
    const thinking = await taskOf<Think>('think');
    const { budgetMs = 1000 } = request as { budgetMs?: number };
    if (thinking) return thinking.run(request, { budgetMs, receivedAt: Date.now(), dueAt: Date.now() + budgetMs });
    const seeing = await taskOf<See>('see');
    if (!seeing) throw new Error(`Neither "see" nor "think" has a task for ${subject}.`);
    await loadOpenCv();
    return seeing.run(request, this.frames);
  }

  private async act(action: Action): Promise<void> {
    await this.options.before?.(action, this);
    if (action.type !== 'look') await this.ask();
    this.actions.push(action);
  }

  private append(entry: Entry | JobEvent): void {
    const event = checkedEntry(this.game.name, overTheWire(entry)) as JobEvent;
    const job = advanceJob(this.job, { rig: 'fake', job: 'test', time: new Date().toISOString(), event });
    this.job = validate(Job, job, `After the entry "${event.type}", the job`) as State;
    this.journal.push(event);
  }
}

function paperWith(ink: Stroke[]): Promise<Buffer> {
  const sidePx = SIDE_MM * PX_PER_MM;
  const lines = ink.map((stroke) => `<polyline points="${stroke.map(toPicture).join(' ')}"/>`).join('');
  const pen = `fill="none" stroke="navy" stroke-width="${0.9 * PX_PER_MM}" stroke-linecap="round"`;
  const svg = `<svg width="${sidePx}" height="${sidePx}"><g ${pen}>${lines}</g></svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: 'white' }).jpeg().toBuffer();
}
