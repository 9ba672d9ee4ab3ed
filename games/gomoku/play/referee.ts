import type { Outcome, Request } from '../../../contracts/jobs/job.ts';
import { GLANCE_MS, Lookout } from '../../../lib/table/lookout.ts';
import { Requests } from '../../../lib/table/requests.ts';
import type { Robot } from '../../../lib/table/robot.ts';
import { contentAt } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, positionOf, type Seen } from '../rules/formats/reading.ts';
import { type Game, requireUnfinished } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import type { Match, MatchAction } from '../schemas/match.ts';
import { analyse, correct, hint, requireFriendOf, takeBack, takeFriendsMove } from './actions.ts';
import { type BoardView, BoardWatch } from './board-watch.ts';
import { doubtAbout, judge } from './judge.ts';
import { Placer } from './placer.ts';
import type { StoneRig } from './stone-rig.ts';
import { gridOf, mappingOf, requirePlayable } from './survey.ts';

/** Too short for a hand to move a stone. */
const UNWATCHED_MS = 600;

const WAITING_FOR_FRIEND: Request = { need: 'friend', instruction: "Waiting for your friend's move." };

/** What comes after acting on a view: the same view again, a new one at once, or one after a pause. */
type Next = 'again' | 'look' | 'wait';

/** Every step starts from the journal and a fresh picture, so resuming after a crash is the same as playing on. */
export class Referee {
  private isPressed = false;
  private hasCheckedReach = false;

  constructor(
    private readonly robot: Robot,
    private readonly requests: Requests,
    private readonly lookout: Lookout,
    private readonly watch: BoardWatch,
    private readonly machine?: { rig: StoneRig; placer: Placer },
  ) {}

  private get match(): Match {
    return this.robot.job.match!;
  }

  async play(): Promise<Outcome> {
    let view: BoardView | undefined;
    for (let next: Next = 'look'; ;) {
      if (next === 'wait') {
        await this.robot.wait(GLANCE_MS);
        await this.robot.inbox.handleEach((action) => this.handle(action));
      }
      const { resigned, friendResigned, position, colour } = this.match;
      const game = position && gameOf(this.match);
      if (resigned || friendResigned) return resigned ? 'won' : 'lost';
      if (game?.outcome) return game.outcome === 'draw' ? 'drawn' : game.outcome === colour ? 'won' : 'lost';

      if (next !== 'again') view = await this.watch.glance();
      next = view ? await this.actOn(view, game) : 'wait';
    }
  }

  private actOn(view: BoardView, game: Game | undefined): Promise<Next> {
    const { machine, match } = this;
    if (machine && !this.hasCheckedReach) {
      const grid = gridOf(view.board, view.perspective!, machine.rig);
      requirePlayable(grid, view.perspective!, machine.rig, this.robot.head!.geometry);
      this.hasCheckedReach = true;
    }
    const seen = pointsOf(view.board, match.corrections);
    if (!game) return this.setUp(view, seen);
    return game.toMove === match.colour ? this.robotsTurn(view, seen, game) : this.personsTurn(view, seen, game);
  }

  private async setUp(view: BoardView, seen: Seen[]): Promise<Next> {
    if (!view.isSettled) return 'wait';
    const doubtful = seen.filter(({ isSure }) => !isSure);
    if (doubtful.length > 0) return this.ask(view, { need: 'put-right', ...doubtAbout(doubtful) });
    await this.watch.remember(view);
    const start = { size: view.board.size, position: positionOf(seen) };
    requireUnfinished(gameOf({ ...this.match, ...start }));
    await this.robot.record({ type: 'set-up', ...start });
    return 'again';
  }

  private async personsTurn(view: BoardView, seen: Seen[], game: Game): Promise<Next> {
    const verdict = judge(game, seen, !this.match.isTakingBack);
    const yourMove = (note = '') => this.ask(view, { need: 'move', instruction: note + this.invitation(game) });
    const isTrying = this.isPressed || this.match.isTakingBack || this.match.turnEnds === 'still';
    if (verdict.type === 'same' || !isTrying) {
      if (this.isPressed && !view.isSettled) return 'wait';
      const isInVain = this.isPressed && this.requests.need === 'move';
      this.isPressed = false;
      if (isInVain) return yourMove('The camera sees no new stone; if there is one, correct the reading. ');
      return this.requests.need === 'move' ? 'wait' : yourMove();
    }
    if (!view.isSettled) return 'wait';
    if (verdict.type === 'wrong') return this.object(view, verdict);
    this.isPressed = false;
    return this.accept(view, verdict.point, 'person');
  }

  private async robotsTurn(view: BoardView, seen: Seen[], game: Game): Promise<Next> {
    const { placer } = this.machine ?? {};
    const { chosen } = this.match;
    // Right after its own motion the robot expects what it sees; a person's doing must have settled.
    if (!view.isSettled && (!placer || !chosen || this.requests.need)) return 'wait';

    const surveyed = chosen && placer ? await placer.survey(view, game) : undefined;
    // A stone that lies astray while another is missing is that one, and not the robot's new one.
    const isNothingMissing = !seen.some(
      ({ point, content, isSure }) => isSure && content === 'empty' && contentAt(game, point) !== 'empty',
    );
    if (surveyed && isNothingMissing && (await placer!.putRight(surveyed, parsePoint(chosen!)))) return 'look';
    const target = seen.find(({ name }) => name === chosen);
    const isRead = target?.isSure && target.content === game.toMove;
    if (isRead || (target?.reads === game.toMove && surveyed && placer!.hasArrived(surveyed, target.point))) {
      return this.accept(view, target.name, 'robot');
    }
    const verdict = judge(game, seen, false);
    if (verdict.type === 'wrong') return view.isSettled ? this.object(view, verdict) : 'wait';

    if (!chosen && this.match.friend) return this.ask(view, WAITING_FOR_FRIEND);

    const began = performance.now();
    const [point, scene] = await Promise.all([chosen ?? this.choose(), surveyed ?? placer?.survey(view, game)]);
    // A hand may have come and gone while the engine thought.
    if (!chosen && performance.now() - began > UNWATCHED_MS) return 'look';
    const covered = seen.filter(({ name, isSure }) => name === point && !isSure);
    if (scene && covered.length > 0) return view.isSettled ? this.object(view, doubtAbout(covered)) : 'wait';
    if (!scene || placer!.hasGivenUp) return this.ask(view, this.placeByHand(point, game));
    if (await placer!.bring(scene, parsePoint(point))) return 'look';
    const instruction = `The tray is empty; put some ${game.toMove} stones in it, side by side.`;
    return this.ask(view, { need: 'refill', instruction });
  }

  private async choose(): Promise<string> {
    this.machine?.placer.startAfresh();
    const analysis = await analyse(this.robot);
    await this.robot.record({ type: 'chosen', analysis });
    return analysis.move;
  }

  private async accept(view: BoardView, point: string, by: 'person' | 'robot'): Promise<Next> {
    await this.watch.remember(view);
    await this.robot.record({ type: 'moved', point, by });
    this.robot.noteProgress();
    return 'again';
  }

  /** A board that was nudged looks all wrong, so it is sought afresh before anyone is blamed. */
  private object(view: BoardView, { instruction, fixes }: Omit<Request, 'need'>): Promise<Next> {
    if (this.watch.doubtPlace() && this.requests.need !== 'put-right') return Promise.resolve('look');
    return this.ask(view, { need: 'put-right', instruction, fixes });
  }

  private async ask(view: BoardView, request: Request): Promise<Next> {
    if (this.requests.isNew(request)) {
      const { size, corners } = view.board;
      const [fix] = request.fixes ?? [];
      const at = fix && mappingOf(size, corners)(parsePoint(fix.point));
      await this.watch.remember(view);
      await this.requests.ask({ ...request, at: at && [Math.round(at[0]), Math.round(at[1])] });
    }
    return 'wait';
  }

  private invitation({ toMove }: Game): string {
    return `Your move, with ${toMove}${this.match.turnEnds === 'button' ? '; then press "I have moved"' : ''}.`;
  }

  private placeByHand(point: string, { toMove }: Game): Request {
    const fixes = [{ point, content: toMove }];
    const byHand = `Put a ${toMove} stone on ${point}`;
    if (!this.machine) return { need: 'place-stone', instruction: `${byHand} for the robot.`, fixes };
    const check = this.machine.rig.tray ? 'check the cup and the pump' : 'refill the feed';
    const instruction = `The robot cannot place its stone. ${byHand}, or ${check} and press "I have moved".`;
    return { need: 'place-stone', instruction, fixes };
  }

  private async handle(action: MatchAction): Promise<void> {
    switch (action.type) {
      case 'moved':
        this.lookout.overrule();
        if (this.requests.need === 'place-stone') this.machine?.placer.startAfresh();
        else this.isPressed = this.requests.need !== 'friend';
        return;
      case 'correct':
        return correct(this.robot, this.watch.latest?.board, action.point, action.content);
      case 'take-back':
        return takeBack(this.robot);
      case 'hint':
        return hint(this.robot);
      case 'resign':
        return this.robot.record({ type: 'resigned' });
      case 'friend-moves':
        requireFriendOf(this.robot.job, action.job);
        await takeFriendsMove(this.robot, action);
        return this.machine?.placer.startAfresh();
      case 'friend-resigns':
        requireFriendOf(this.robot.job, action.job);
        return this.robot.record({ type: 'friend-resigned' });
    }
  }
}
