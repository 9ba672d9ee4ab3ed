import { advanceJob, type Job, type Request } from '../../../contracts/jobs/job.ts';
import type { Errand } from '../../../contracts/lab/simulation.ts';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { jobJournal } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import type { Log } from '../../../lib/service/log.ts';
import type { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import { latestJob } from '../../../lib/storage/journal.ts';
import { oneAtATime, sleep } from '../../../lib/work/waiting.ts';
import { type Colour, opponentOf, printPoint } from '../rules/board.ts';
import { gameOf } from '../rules/position.ts';
import type { Match } from '../schemas/match.ts';
import { actInMatch, chooseMove } from '../subjects.ts';
import { putRight, runErrand } from './errands.ts';
import { nearestPoint } from './sheet.ts';
import type { BoardTable } from './table.ts';

/** Good enough to make a game of it, and quick. */
const STRENGTH = { level: 3, budgetMs: 100 };
const RETRY_MS = 1000;

/** All that is asked beyond playing the game, in which a hand does get in the way of the camera. */
const isHelp = ({ need }: Request, { hand }: BoardTable): boolean =>
  need === 'clear-view' ? !hand.report().inView : need !== 'move' && need !== 'friend';

/** Whoever sits at the board. They follow the rig's journal, as a person reads the console. */
export class Person {
  private job?: Job;
  private readonly inTurn = oneAtATime();
  private readonly unsubscribe: () => void;

  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
    private readonly settings: Pick<SimulatorSettings, 'rig'>,
    private readonly board: () => BoardTable | undefined,
  ) {
    const { rig } = settings;
    this.unsubscribe = bus.subscribe(jobJournal, { rig }, (event, { job = '', time = '' }) => {
      if (event.type === 'queued' || job === this.job?.job) this.read(advanceJob(this.job, { rig, job, time, event }));
    });
    bus.on(
      'reconnect',
      () =>
        void latestJob(bus, rig).then(
          (job) => this.read(job),
          (error: unknown) => this.complain(error),
        ),
    );
  }

  run(errand: Errand): Promise<void> {
    return runErrand(this.requireBoard(), errand);
  }

  /** Lifts the stone that lies there, or places one. */
  async touch(at: Point): Promise<void> {
    const table = this.requireBoard();
    const nearest = nearestPoint(table.sheet, at);
    if (!nearest) return;
    const point = printPoint(nearest);
    if (table.stonesOn(nearest).length > 0) return runErrand(table, { type: 'remove', point });
    const wanted = this.job?.request?.fixes?.find((fix) => fix.point === point)?.content;
    return runErrand(table, { type: 'place', point, colour: wanted === 'empty' ? undefined : wanted });
  }

  close(): void {
    this.unsubscribe();
    this.job = undefined;
  }

  private requireBoard(): BoardTable {
    const table = this.board();
    if (!table) throw new Failure('unsupported', 'No board lies on the simulated bed; deal a game of Gomoku first.');
    return table;
  }

  private read(job: Job | undefined): void {
    const request = job?.request;
    const isNew = request !== this.job?.request;
    this.job = job;
    const table = this.board();
    if (!request || !isNew || table?.deal.opponent !== 'simulated') return;
    if (isHelp(request, table)) table.helps++;
    void this.inTurn(() => this.persist(table, request));
  }

  /** For as long as the request stands: the solver or the planner may be restarting. */
  private async persist(table: BoardTable, request: Request): Promise<void> {
    const stands = () => this.job?.request === request && this.board() === table;
    let isDone = false;
    while (stands()) {
      try {
        const match = this.job!.match!;
        isDone ||= await this.oblige(table, request, match);
        if (isDone && match.turnEnds === 'button' && stands()) await this.pressButton();
        return;
      } catch (error) {
        this.complain(error);
        await sleep(RETRY_MS);
      }
    }
  }

  /** False if the request is not for this person. */
  private async oblige(table: BoardTable, { need, fixes = [] }: Request, match: Match): Promise<boolean> {
    if (need === 'move') await this.move(table, match);
    else if (need === 'refill') await runErrand(table, { type: 'refill' });
    else if (need === 'put-right' || need === 'place-stone') await putRight(table, fixes);
    else return false;
    return true;
  }

  private async move(table: BoardTable, match: Match): Promise<void> {
    const toMove = opponentOf(match.colour);
    const pointsOf = (colour: Colour) => [
      ...new Set(table.onBoard().flatMap(({ stone, point }) => (stone.colour === colour ? printPoint(point) : []))),
    ];
    const position = { black: pointsOf('black'), white: pointsOf('white'), toMove };
    // A planner that has restarted asks again for a move that has been made.
    if (position[toMove].length > gameOf(match).stones.filter(({ colour }) => colour === toMove).length) return;
    const variant = { size: table.sheet.size, rule: match.rule };
    const { move } = await this.bus.call(
      chooseMove,
      { rig: this.settings.rig },
      { position, moves: [], ...variant, ...STRENGTH },
    );
    await runErrand(table, { type: 'place', point: move, colour: toMove });
  }

  private async pressButton(): Promise<void> {
    const { rig } = this.settings;
    await this.bus.call(actInMatch, { rig }, { rig, action: { type: 'moved' } });
  }

  private complain(error: unknown): void {
    this.log.warning(`The simulated opponent is held up: ${messageOf(error)}`, { rig: this.settings.rig });
  }
}
