import { Failure } from '../../../contracts/messages/failure.ts';
import type { Play } from '../../../lib/table/play.ts';
import type { GomokuJob, MatchAction, MatchEvent, MatchSettings } from '../schemas/match.ts';
import { actInMatch, readBoard } from '../subjects.ts';
import { requireFriendOf } from './actions.ts';
import { Arranger } from './arrange/arranger.ts';
import { Cup } from './cup.ts';
import { playVirtually, refuseInDuel } from './duel.ts';
import { Placer } from './placer.ts';
import { Referee } from './referee.ts';

export default {
  async play(table) {
    const cup = table.useArm(
      (machine) => new Cup(machine, (message) => table.record({ type: 'mishap', what: 'z-slip', message })),
    );
    const { start, tidy, position } = table.job.match!;
    if ((start || tidy) && !position) await new Arranger(table, cup).arrange();
    if (tidy) return 'cleared';
    return new Referee(table, cup && new Placer(table, cup)).play();
  },
  playVirtually,
  leftAfter: ({ type }) => (type === 'moved' ? 'less' : undefined),
  hearsButton: true,

  /** Only an empty board: stones that lie there may be the last player's. */
  async isLaidFor({ gomoku }: { game: string; gomoku?: MatchSettings }, frame, call) {
    const hints = { size: gomoku?.size, inSquares: gomoku?.inSquares ?? false };
    const { board } = await call(readBoard, { frame, hints });
    return !board.hidden?.length && !/[XO]/.test(board.rows.join(''));
  },

  serve(bus, jobsOf) {
    bus.serve(actInMatch, {}, async ({ rig, action }, { caller }) => {
      const jobs = jobsOf(rig, caller);
      const isLast = action.type === 'resign' || action.type === 'friend-resigns';
      const ended = isLast ? await jobs.endPaused((paused) => paused.match && resignation(paused, action)) : undefined;
      const job = ended ?? (await jobs.tell('gomoku', action, { isLast }));
      if (job) return job;
      throw new Failure('not-found', `Rig ${rig} is playing no game of Gomoku; start one, or resume a paused one.`);
    });
  },
} satisfies Play<GomokuJob, MatchEvent>;

function resignation(paused: GomokuJob, action: MatchAction) {
  refuseInDuel(paused, action);
  if (action.type !== 'friend-resigns') return { entry: { type: 'resigned' }, outcome: 'won' } as const;
  requireFriendOf(paused, action.job);
  return { entry: { type: 'friend-resigned' }, outcome: 'lost' } as const;
}
