import type { PlayRequest } from '../../../../contracts/lab/operator.ts';
import { withLab } from '../../../../lib/terminal/connect.ts';
import { startOn, type StartOptions, waitForOutcome } from '../../../../lib/terminal/following.ts';
import { opponentOf } from '../../rules/board.ts';
import { requireUnfinished, setUp as withStones, type Variant } from '../../rules/game.ts';
import { positionAt } from '../../rules/position.ts';
import { MatchSettings } from '../../schemas/match.ts';
import { levelIn } from './level.ts';
import { readRecord } from './record.ts';

export type ArrangeOptions = StartOptions &
  Variant &
  Pick<PlayRequest, 'opponent'> & { level?: string; fromStart?: boolean };

const run = (options: ArrangeOptions, settings: Partial<MatchSettings>, deal: boolean) =>
  withLab(options, async (lab) => {
    const rig = await lab.chooseRig(options.rig);
    const gomoku = MatchSettings.parse({ ...options, size: undefined, level: levelIn(options), ...settings });
    const request = { game: 'gomoku', gomoku, deal, opponent: options.opponent };
    const start = (replaces: string | null) => lab.play(rig, { ...request, replaces });
    await waitForOutcome(lab, await startOn(lab, rig, options, start), options);
  });

/** The person takes the side that is to move. */
export async function setUp(input: string, options: ArrangeOptions): Promise<void> {
  const { game: last, played } = await readRecord(input, { size: options.size, rule: options.rule });
  const { stones, size, rule } = last;
  const first = stones.length - played;
  const game = options.fromStart
    ? withStones(stones.slice(0, first), stones[first]?.colour ?? last.toMove, last)
    : last;
  requireUnfinished(game);
  return run(options, { rule, colour: opponentOf(game.toMove), start: { size, ...positionAt(game) } }, true);
}

export const tidy = (options: ArrangeOptions): Promise<void> => run(options, { tidy: true }, false);
