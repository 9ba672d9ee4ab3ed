import { count } from '../../../../contracts/jobs/narration.ts';
import { messageOf } from '../../../../contracts/messages/failure.ts';
import type { Terminal } from '../../../../lib/terminal/facets.ts';
import { gameOf, rowsOf } from '../../rules/position.ts';
import type { GomokuJob } from '../../schemas/match.ts';
import type { BoardWorld } from '../../simulate/fields.ts';
import { narrateResult, narrateSettings } from '../commentary.ts';
import { flags } from './flags.ts';
import { describeMatch, drawMatch, invitationTo, linksIn } from './match.ts';

export default {
  flags,
  draw: drawMatch,
  drawsSeldom: true,
  describe: describeMatch,

  async introduce({ job, match, programs }, lab) {
    const settings = narrateSettings(match!, { programs });
    if (!match!.friend) return settings;
    const links = await invitationTo(lab, { job }).then(linksIn, (error: unknown) => `No links: ${messageOf(error)}`);
    return `${settings}\n${links}`;
  },

  conclude: ({ outcome, match }) => ({ text: narrateResult(outcome, match), fields: { moves: match!.moves } }),

  judge({ match }, { gomoku: truth, collisions }: BoardWorld) {
    if (!truth) throw new Error('its table holds no board any more.');
    const { rows, picks, failedPicks, drops, helps } = truth;
    const boardAgrees = rows.join() === rowsOf(gameOf(match!)).join();
    const counts = `${count(picks, 'pick')}, ${failedPicks} failed, ${drops} dropped, ${count(collisions.length, 'collision')}`;
    return {
      fields: { boardAgrees, picks, failedPicks, drops, helps, collisions: collisions.length },
      text: `The simulator's board ${boardAgrees ? 'agrees' : 'DISAGREES'} with the journal: ${counts}.`,
    };
  },
} satisfies Terminal<GomokuJob>;
