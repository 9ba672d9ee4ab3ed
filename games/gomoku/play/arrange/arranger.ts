import { Failure } from '../../../../contracts/messages/failure.ts';
import { isAsked } from '../../../../lib/table/logbook.ts';
import { mayPassInTime } from '../../../../lib/table/watch.ts';
import type { Colour } from '../../rules/board.ts';
import { pointsOf, type Seen } from '../../rules/formats/reading.ts';
import { newGame, requireUnfinished } from '../../rules/game.ts';
import { gameOf } from '../../rules/position.ts';
import type { Match, MatchAction } from '../../schemas/match.ts';
import { correct } from '../actions.ts';
import { BoardReader, type BoardView, type GomokuTable } from '../board-reader.ts';
import type { Cup } from '../cup.ts';
import { doubtAbout, type Objection } from '../judge.ts';
import { Placer } from '../placer.ts';
import { gridOf, requirePlayable } from '../survey.ts';
import { Clearer } from './clearer.ts';
import { askingFor, type Difference, differencesFrom } from './differences.ts';

/** On one point, after which it is left to the person. */
const MOST_ATTEMPTS = 6;

const EMPTY = { black: [], white: [], toMove: 'black' as const };

/** Makes the board show a match's `start`, or nothing. The robot does what it can, and then asks for the rest. */
export class Arranger {
  private readonly reader: BoardReader;
  private readonly machine?: { cup: Cup; placer: Placer; clearer: Clearer };
  private readonly attempts = new Map<string, number>();
  /** The contents that the robot cannot bring about: a colour that it lacks, or `empty` once the tray is full. */
  private readonly beyondIt = new Set<string>();
  private placing?: Difference;
  private isPersonsTurn = false;

  constructor(
    private readonly table: GomokuTable,
    /** Absent on a manual rig. */
    cup?: Cup,
  ) {
    this.reader = new BoardReader(table, cup?.rig.boardZMm);
    this.machine = cup && { cup, placer: new Placer(table, cup), clearer: new Clearer(table, cup) };
  }

  private get match(): Match {
    return this.table.job.match!;
  }

  async arrange(): Promise<void> {
    const { start, tidy } = this.match;
    if (start && tidy) throw new Failure('bad-input', 'A job sets a position up, or tidies the board, but not both.');
    const { size: wantedSize, ...position } = start ?? { ...EMPTY, size: undefined };
    const targetOn = (size?: number) => gameOf({ ...this.match, size, position });
    requireUnfinished(targetOn(wantedSize));
    for (let hasMoved = false; !this.match.resigned;) {
      const view = await this.see(hasMoved);
      const isSettled: boolean = !hasMoved;
      hasMoved = false;
      if (!view) continue;
      const { size } = view.scene;
      if (size !== (wantedSize ?? size)) {
        throw new Failure(
          'bad-input',
          `The position is for a ${wantedSize}x${wantedSize} board, and this is ${size}x${size}.`,
        );
      }
      const seen = pointsOf(view.scene, this.match.corrections);
      const doubtful = seen.filter(({ isSure }) => !isSure);
      const differences = differencesFrom(targetOn(size), seen);
      if (differences.length + doubtful.length === 0) {
        await this.machine?.cup.switchOff();
        await this.reader.remember(view);
        return this.table.record({ type: 'set-up', size, position });
      }
      hasMoved = await this.work(view, seen, differences);
      if (hasMoved || !isSettled) continue;
      this.isPersonsTurn ||= doubtful.length === 0;
      await this.ask(view, doubtful.length > 0 ? doubtAbout(doubtful) : askingFor(differences));
    }
  }

  /** Right after its own motion the robot expects what it sees; a person's doing must have settled. */
  private see(hasMoved: boolean): Promise<BoardView | undefined> {
    const { table, reader } = this;
    if (!hasMoved) {
      this.machine?.clearer.forgetTray();
      return table.untilChanged(reader, undefined, (action: MatchAction) => this.handle(action));
    }
    return table.look(reader).catch((error: unknown) => {
      if (!mayPassInTime(error)) throw error;
      return undefined;
    });
  }

  /** False if the robot has nothing that it can do. */
  private async work(view: BoardView, seen: Seen[], differences: Difference[]): Promise<boolean> {
    if (!this.machine || this.isPersonsTurn) return false;
    const { cup, placer, clearer } = this.machine;
    const { rig } = placer;
    requirePlayable(gridOf(view.scene, view.perspective!, rig), view.perspective!, rig, this.table.rig!);
    const stones = seen.flatMap(({ point, content, isSure }) =>
      isSure && content !== 'empty' ? { ...point, colour: content } : [],
    );
    // These stones may make no legal position, and only their places matter.
    const survey = (toMove: Colour) => placer.survey(view, { ...newGame({ size: view.scene.size }), stones, toMove });

    const { placing } = this;
    const isAstray =
      placing && seen.some(({ name, content, isSure }) => name === placing.name && (!isSure || content === 'empty'));
    if (isAstray && (await placer.putRight(await survey(placing.wanted as Colour), placing.point))) return true;
    const next = seen.every(({ isSure }) => isSure) ? this.nextOf(differences) : undefined;
    if (!next || next.name !== placing?.name || next.content !== 'empty') {
      // A stone that a hand has left on the cup was meant for another point.
      if (cup.isHolding) await cup.switchOff();
      placer.startAfresh();
    }
    this.placing = next?.content === 'empty' ? next : undefined;
    if (!next) return false;

    this.attempts.set(next.name, (this.attempts.get(next.name) ?? 0) + 1);
    await this.reader.remember(view);
    await this.table.ask();
    const isPossible = this.placing
      ? await placer.bring(await survey(next.wanted as Colour), next.point)
      : await clearer.takeAway(await survey(next.content as Colour), next.point);
    if (!isPossible) this.beyondIt.add(this.placing ? next.wanted : 'empty');
    return true;
  }

  /** Stones leave first, since they may be needed elsewhere. A feed has only the robot's colour. */
  private nextOf(differences: Difference[]): Difference | undefined {
    const open = differences.filter(({ name }) => (this.attempts.get(name) ?? 0) < MOST_ATTEMPTS);
    const canBring = (colour: string) =>
      !this.beyondIt.has(colour) && (!!this.machine!.cup.rig.tray || colour === this.match.colour);
    return (
      open.find(({ content }) => content !== 'empty' && !this.beyondIt.has('empty')) ??
      open.find(({ content, wanted }) => content === 'empty' && canBring(wanted))
    );
  }

  private async ask(view: BoardView, objection: Objection): Promise<void> {
    const request = { need: 'put-right', ...objection };
    if (isAsked(this.table.job, request)) return;
    await this.reader.remember(view);
    await this.table.ask(request);
  }

  private async handle(action: MatchAction): Promise<void> {
    if (action.type === 'correct') await correct(this.table, this.reader.latest?.scene, action.point, action.content);
    else if (action.type === 'resign' && !this.match.tidy) await this.table.record({ type: 'resigned' });
    else if (action.type !== 'moved') throw new Failure('bad-input', 'The board is still being arranged.');
  }
}
