import type { Outcome, Request } from '../../../contracts/jobs/job.ts';
import { isAsked } from '../../../lib/table/logbook.ts';
import { mayPassInTime } from '../../../lib/table/watch.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { contentAt } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, positionOf, type Seen } from '../rules/formats/reading.ts';
import { type Game, requireUnfinished } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import { choicesOpen, isInOpening, isRobotsTurn } from '../rules/openings/at-table.ts';
import type { Match, MatchAction, MatchRequest } from '../schemas/match.ts';
import { narrateChoices, narrateStonesDue } from '../show/commentary.ts';
import { analyse, correct, hint, requireFriendOf, takeBack, takeFriendsMove } from './actions.ts';
import { BoardReader, type BoardView, type GomokuTable } from './board-reader.ts';
import { chooseInDuel, outcomeOfDuel, refuseInDuel } from './duel.ts';
import { doubtAbout, judge } from './judge.ts';
import { chooseOpening, oneStoneAtATime, takeChoice } from './opening.ts';
import type { Placer } from './placer.ts';
import { chooseByProgram } from './programs.ts';
import { gridOf, mappingOf, requirePlayable } from './survey.ts';

/** Too short for a hand to move a stone. */
const UNWATCHED_MS = 600;

/** A choice that comes this soon is waited for, since it tells which stone makes the shortest trip. */
const QUICK_CHOICE_MS = 300;

const WAITING_FOR_FRIEND: Request = { need: 'friend', instruction: "Waiting for your friend's move." };

/** What comes after acting on a view: the same view again, a new one at once, or one that has settled. */
type Next = 'again' | 'look' | 'wait';

/** Every step starts from the journal and a fresh picture, so resuming after a crash is the same as playing on. */
export class Referee {
  private isPressed = false;
  private hasCheckedReach = false;
  /** Whether the view is of a table at rest, or else a single look. */
  private isSettled = false;
  private readonly reader: BoardReader;

  constructor(
    private readonly table: GomokuTable,
    /** Absent on a manual rig. */
    private readonly machine?: Placer,
  ) {
    this.reader = new BoardReader(table, machine?.rig.boardZMm);
  }

  /** In a duel or after an opening, the robot may need either colour. A feed holds one, so a person places the other. */
  private get placer(): Placer | undefined {
    const { machine, match } = this;
    const fed = this.table.job.duel ? match.colour : match.firstColour;
    const lacksColour = fed && !machine?.rig.tray && gameOf(match).toMove !== fed;
    return lacksColour ? undefined : machine;
  }

  private get need(): Request['need'] {
    return this.table.job.request?.need;
  }

  private get match(): Match {
    return this.table.job.match!;
  }

  async play(): Promise<Outcome> {
    let view: BoardView | undefined;
    for (let next: Next = 'wait'; ;) {
      const { resigned, friendResigned, position, colour } = this.match;
      const game = position && gameOf(this.match);
      const decided = this.table.job.duel && outcomeOfDuel(this.table.job);
      if (decided) return decided;
      if (resigned || friendResigned) return resigned ? 'won' : 'lost';
      if (game?.outcome) return game.outcome === 'draw' ? 'drawn' : game.outcome === colour ? 'won' : 'lost';

      if (next !== 'again') view = await this.see(next);
      next = view ? await this.actOn(view, game) : 'wait';
    }
  }

  /** Undefined if a person has told the game something, or a single look was in vain. */
  private see(how: 'look' | 'wait'): Promise<BoardView | undefined> {
    const { table, reader } = this;
    this.isSettled = how === 'wait';
    if (this.isSettled) return table.untilChanged(reader, undefined, (action: MatchAction) => this.handle(action));
    return table.look(reader).catch((error: unknown) => {
      if (!mayPassInTime(error)) throw error;
      return undefined;
    });
  }

  private actOn(view: BoardView, game: Game | undefined): Promise<Next> {
    const { placer, match } = this;
    if (placer && !this.hasCheckedReach) {
      const grid = gridOf(view.scene, view.perspective!, placer.rig);
      requirePlayable(grid, view.perspective!, placer.rig, this.table.rig!);
      this.hasCheckedReach = true;
    }
    const seen = pointsOf(view.scene, match.corrections);
    if (!game) return this.setUp(view, seen);
    if (isInOpening(match)) return this.openingTurn(view, seen, game);
    const isRobots = game.toMove === match.colour || this.table.job.duel;
    return isRobots ? this.robotsTurn(view, seen, game) : this.personsTurn(view, seen, game);
  }

  private async setUp(view: BoardView, seen: Seen[]): Promise<Next> {
    const doubtful = seen.filter(({ isSure }) => !isSure);
    if (doubtful.length > 0) return this.ask(view, { need: 'put-right', ...doubtAbout(doubtful) });
    const stones = this.match.opening ? seen.filter(({ content }) => content !== 'empty') : [];
    if (stones.length > 0) {
      const fixes = stones.map(({ name }) => ({ point: name, content: 'empty' as const }));
      return this.ask(view, { need: 'put-right', instruction: 'An opening needs an empty board; clear it.', fixes });
    }
    await this.reader.remember(view);
    const start = { size: view.scene.size, position: positionOf(seen) };
    requireUnfinished(gameOf({ ...this.match, ...start }));
    await this.table.record({ type: 'set-up', ...start });
    return 'again';
  }

  private async openingTurn(view: BoardView, seen: Seen[], game: Game): Promise<Next> {
    const { match } = this;
    if (isRobotsTurn(match)) {
      if (match.chosen || match.friend) return this.robotsTurn(view, seen, game);
      await chooseOpening(this.table);
      return 'look';
    }
    const choices = choicesOpen(match);
    if (choices.length > 0) return this.ask(view, { need: 'choose', instruction: narrateChoices(choices) });
    const [wasPressed, first] = [this.isPressed, oneStoneAtATime(match, seen)];
    const next = await this.personsTurn(view, first, game);
    // One press of the button counts for all the stones that lay there.
    if (next === 'again' && first.some((each, at) => each !== seen[at])) this.isPressed = wasPressed;
    return next;
  }

  private async personsTurn(view: BoardView, seen: Seen[], game: Game): Promise<Next> {
    const verdict = judge(game, seen, !this.match.isTakingBack);
    const yourMove = (note = '') => this.ask(view, { need: 'move', instruction: note + this.invitation(game) });
    const isTrying = this.isPressed || this.match.isTakingBack || this.match.turnEnds === 'still';
    if (verdict.type === 'same' || !isTrying) {
      if (this.isPressed && !this.isSettled) return 'wait';
      const isInVain = this.isPressed && this.need === 'move';
      this.isPressed = false;
      if (isInVain) return yourMove('The camera sees no new stone; if there is one, correct the reading. ');
      return this.need === 'move' ? 'wait' : yourMove();
    }
    if (!this.isSettled) return 'wait';
    if (verdict.type === 'wrong') return this.object(view, verdict);
    this.isPressed = false;
    return this.accept(view, verdict.point, 'person');
  }

  private async robotsTurn(view: BoardView, seen: Seen[], game: Game): Promise<Next> {
    const { placer } = this;
    const { chosen } = this.match;
    // Right after its own motion the robot expects what it sees; a person's doing must have settled.
    if (!this.isSettled && (!placer || !chosen || this.need)) return 'wait';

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
    if (verdict.type === 'wrong') return this.isSettled ? this.object(view, verdict) : 'wait';

    if (!chosen && this.match.friend) return this.ask(view, WAITING_FOR_FRIEND);

    const began = performance.now();
    const [point, scene] = chosen ? [chosen, surveyed] : await this.chooseAndPrepare(view, seen, game);
    if (!point) return 'again';
    // A hand may have come and gone while the engine thought. A machine has kept watch.
    if (!chosen && !placer && performance.now() - began > UNWATCHED_MS) return 'look';
    const covered = seen.filter(({ name, isSure }) => name === point && !isSure);
    if (scene && covered.length > 0) return this.isSettled ? this.object(view, doubtAbout(covered)) : 'wait';
    if (!scene || placer!.hasGivenUp) return this.ask(view, this.placeByHand(point, game));
    if (await placer!.bring(scene, parsePoint(point))) return 'look';
    const instruction = this.match.opening
      ? `The tray has no ${game.toMove} stones; put some in it, side by side, or put one on ${point} yourself.`
      : `The tray is empty; put some ${game.toMove} stones in it, side by side.`;
    return this.ask(view, { need: 'refill', instruction });
  }

  /** The machine makes ready while the engine thinks. */
  private async chooseAndPrepare(view: BoardView, seen: Seen[], game: Game) {
    const { placer } = this;
    const choosing = this.choose();
    const mayForfeit = !!this.table.job.duel;
    const isQuick = Promise.race([choosing.then(() => true), sleep(QUICK_CHOICE_MS).then(() => false)]);
    async function prepare() {
      const [scene, hasChosen] = await Promise.all([placer?.surveyForMove(view, game), isQuick]);
      if (scene && !hasChosen && !mayForfeit && seen.every(({ isSure }) => isSure)) await placer!.fetchAhead(scene);
      return scene;
    }
    // Neither may go on after the other has failed the job.
    const preparing = prepare();
    await Promise.allSettled([choosing, preparing]);
    return [await choosing, await preparing] as const;
  }

  /** Undefined if the player has forfeited. */
  private async choose(): Promise<string | undefined> {
    this.placer?.startAfresh();
    if (this.table.job.duel) return chooseInDuel(this.table).then(() => this.match.chosen);
    const byProgram = await chooseByProgram(this.table);
    if (byProgram) return byProgram;
    const analysis = await analyse(this.table);
    await this.table.record({ type: 'chosen', analysis });
    return analysis.move;
  }

  private async accept(view: BoardView, point: string, by: 'person' | 'robot'): Promise<Next> {
    await this.reader.remember(view);
    await this.table.record({ type: 'moved', point, by });
    // In an opening the robot's next stone may follow at once.
    if (this.match.chosen) this.placer?.startAfresh();
    return 'again';
  }

  /** A board that was nudged looks all wrong, so it is sought afresh before anyone is blamed. */
  private object(view: BoardView, { instruction, fixes }: Omit<MatchRequest, 'need'>): Promise<Next> {
    if (this.reader.doubtPlace() && this.need !== 'put-right') return Promise.resolve('wait');
    return this.ask(view, { need: 'put-right', instruction, fixes });
  }

  private async ask(view: BoardView, request: MatchRequest): Promise<Next> {
    if (!isAsked(this.table.job, request)) {
      const { size, corners } = view.scene;
      const [fix] = request.fixes ?? [];
      const at = fix && mappingOf(size, corners)(parsePoint(fix.point));
      await this.reader.remember(view);
      await this.table.ask({ ...request, at: at && [Math.round(at[0]), Math.round(at[1])] });
    }
    return 'wait';
  }

  private invitation({ toMove }: Game): string {
    const wanted = narrateStonesDue(this.match) ?? `Your move, with ${toMove}`;
    return `${wanted}${this.match.turnEnds === 'button' ? '; then press "I have moved"' : ''}.`;
  }

  private placeByHand(point: string, { toMove }: Game): MatchRequest {
    const fixes = [{ point, content: toMove }];
    const byHand = `Put a ${toMove} stone on ${point}`;
    if (!this.placer) return { need: 'place-stone', instruction: `${byHand} for the robot.`, fixes };
    const check = this.placer.rig.tray ? 'check the cup and the pump' : 'refill the feed';
    const instruction = `The robot cannot place its stone. ${byHand}, or ${check} and press "I have moved".`;
    return { need: 'place-stone', instruction, fixes };
  }

  private async handle(action: MatchAction): Promise<void> {
    refuseInDuel(this.table.job, action);
    switch (action.type) {
      case 'moved':
        if (this.need === 'place-stone') this.placer?.startAfresh();
        else this.isPressed = this.need !== 'friend';
        return;
      case 'correct':
        return correct(this.table, this.reader.latest?.scene, action.point, action.content);
      case 'take-back':
        return takeBack(this.table);
      case 'hint':
        return hint(this.table);
      case 'resign':
        return this.table.record({ type: 'resigned' });
      case 'choose':
        return takeChoice(this.table, action.choice);
      case 'friend-chooses':
        requireFriendOf(this.table.job, action.job);
        return takeChoice(this.table, action.choice, action.after);
      case 'friend-moves':
        requireFriendOf(this.table.job, action.job);
        await takeFriendsMove(this.table, action);
        return this.placer?.startAfresh();
      case 'friend-resigns':
        requireFriendOf(this.table.job, action.job);
        return this.table.record({ type: 'friend-resigned' });
    }
  }
}
