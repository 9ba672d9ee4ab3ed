import { isFailure, messageOf } from '../../../../contracts/messages/failure.ts';
import { sleep } from '../../../../lib/work/waiting.ts';
import { differencesOf, newsFor } from '../../rules/shared-game.ts';
import type { GuestAction, SharedGame } from '../../schemas/guest.ts';
import type { FriendsRig } from './friends-rig.ts';

const ROUND_MS = 700;
/** How long the end of a game is offered to a lab that is paused, or does not answer. */
export const LAST_WORD_MS = 24 * 3_600_000;
const AFTER_THE_END_ROUND_MS = 5000;
const MOST_NAMED = 6;

interface OwnRig {
  look(): Promise<SharedGame>;
  tell(action: GuestAction): Promise<void>;
}

/** Passes moves between two rigs. Each round compares the two games afresh, so nothing is lost in a restart. */
export class Mirror {
  /** Why the last round passed nothing that it should have. */
  trouble?: string;
  private endedAt?: number;

  constructor(
    private readonly own: OwnRig,
    private readonly friends: FriendsRig,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && performance.now() - (this.endedAt ?? Infinity) < LAST_WORD_MS) {
      const isDone = await this.round().catch((error: unknown) => {
        this.trouble = messageOf(error);
        return this.endedAt !== undefined && isFailure(error, 'forbidden');
      });
      if (isDone) return;
      await sleep(this.endedAt === undefined ? ROUND_MS : AFTER_THE_END_ROUND_MS, signal).catch(() => undefined);
    }
  }

  private async round(): Promise<boolean> {
    const here = await this.own.look();
    if (here.state === 'ended') this.endedAt ??= performance.now();
    const { game: there } = await this.friends.look();
    const [outgoing, incoming] = [newsFor(there, here), newsFor(here, there)];
    this.trouble = troubleBetween(here, there, incoming);
    const canHear = ({ state }: SharedGame, { type }: GuestAction) => state === 'playing' || type === 'resign';
    if (outgoing && canHear(there, outgoing)) await this.friends.tell(outgoing);
    else if (incoming && canHear(here, incoming)) await this.own.tell(incoming);
    return here.state === 'ended' && !outgoing;
  }
}

function troubleBetween(here: SharedGame, there: SharedGame, incoming: GuestAction | undefined): string | undefined {
  if (here.state === 'ended') return undefined;
  const stones = differencesOf(here, there).slice(0, MOST_NAMED);
  if (stones.length > 0)
    return `The boards differ in ${stones.join(', ')}; pause this game, set them alike, and join again.`;
  if (there.state === 'paused') return "Your friend's robot is paused.";
  return there.state === 'ended' && !incoming && !here.isPlacing ? 'Your friend has left the game.' : undefined;
}
