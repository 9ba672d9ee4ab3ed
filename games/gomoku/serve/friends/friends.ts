import type { Job } from '../../../../contracts/jobs/job.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { User } from '../../../../contracts/people/access.ts';
import type { Lab } from '../../../../lib/lab/lab.ts';
import { loadJob } from '../../../../lib/storage/journal.ts';
import type { Storage } from '../../../../lib/storage/storage.ts';
import { opponentOf, printPoint } from '../../rules/board.ts';
import { requireUnfinished } from '../../rules/game.ts';
import { gameOf } from '../../rules/position.ts';
import { isInOpening } from '../../rules/openings/at-table.ts';
import type { GuestAction, Invitation, InvitationRequest, JoinRequest, SharedGame } from '../../schemas/guest.ts';
import { type GomokuJob, type MatchAction, MatchSettings } from '../../schemas/match.ts';
import { actInMatch } from '../../subjects.ts';
import { FollowedGames } from './followed-games.ts';
import { FriendsRig } from './friends-rig.ts';
import { Invitations, type Seat } from './invitations.ts';
import { LAST_WORD_MS, Mirror } from './mirror.ts';

/** A little longer than a guest's request waits. */
const PRESENT_FOR_MS = 25_000;

/** Games over the network: who is invited to ours, and which of other labs' we have joined. */
export class Friends {
  readonly games: FollowedGames;
  /** Where guests reach this lab, which is known once it listens for them. */
  baseUrl = '';
  private readonly invitations: Invitations;
  private readonly mirrors = new Map<string, Mirror>();
  private readonly presence = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly lab: Lab,
    storage: Storage,
    private readonly shutdown: AbortSignal,
  ) {
    this.games = new FollowedGames(lab, shutdown);
    this.invitations = new Invitations(storage.invitations);
  }

  async invite(name: string, request: InvitationRequest): Promise<Invitation> {
    const { match }: GomokuJob = await this.lab.job(name);
    if (!match) throw new Failure('not-found', `Job ${name} is not a game of Gomoku.`);
    const { secrets, showsCamera, joined } = await this.invitations.amend(name, request);
    this.games.wake(name);
    const linkWith = (secret: string) => `${this.baseUrl}#${name}.${secret}`;
    const mirror = this.mirrors.get(name);
    return {
      playerLink: match.friend && !joined ? linkWith(secrets.player) : undefined,
      spectatorLink: linkWith(secrets.spectator),
      showsCamera,
      isFriendPresent: mirror ? !mirror.trouble : this.presence.has(name),
      trouble: mirror?.trouble,
    };
  }

  async admit(ticket: string): Promise<Seat> {
    const seat = await this.invitations.admit(ticket);
    if (seat.role === 'player') {
      clearTimeout(this.presence.get(seat.job));
      this.presence.set(seat.job, setTimeout(() => this.presence.delete(seat.job), PRESENT_FOR_MS).unref());
    }
    return seat;
  }

  async tell(job: string, action: GuestAction): Promise<void> {
    const { rig, game } = await this.games.current(job);
    if (game.state === 'ended') throw new Failure('game-over', 'The game is over.');
    await this.lab.askPlanner(actInMatch, {
      rig,
      action: asFriend(action, job),
    });
  }

  /** Starts a game on `rig` whose robot places the stones of the person who sent the link. */
  async join(rig: string, { link, opponent, replaces, ...settings }: JoinRequest, caller: User): Promise<Job> {
    const { game, role } = await new FriendsRig(link).look();
    if (role !== 'player') throw new Failure('forbidden', "That link is for watching; ask for the player's link.");
    if (game.state === 'ended') throw new Failure('game-over', 'That game is over.');
    if (!game.position) throw new Failure('unavailable', "Your friend's robot has not seen its board yet; try again.");
    const opening = isInOpening(game) ? game.opening : undefined;
    // A rig begins an opening from its first stone, and cannot be told what its own person has done in it.
    if (opening && (game.choices?.length || (game.colour === 'black' && game.moves.length > 0)))
      throw new Failure('unavailable', 'You began the opening in a browser; finish it there, and then join.');
    requireUnfinished(gameOf(game));
    const { size, rule, colour } = game;
    const gomoku = MatchSettings.parse({ ...settings, size, rule, opening, colour: opponentOf(colour), friend: true });
    const id = !opening && (await this.lab.isSimulated(rig)) ? movesLeadingTo(game) : undefined;
    const job = await this.lab.as(caller).play(rig, { game: 'gomoku', gomoku, id, opponent, replaces, deal: true });
    await this.invitations.amend(job.job, { joined: link });
    this.mirror(job.job, link);
    return job;
  }

  /** After a restart. */
  async resumeMirrors(): Promise<void> {
    for (const job of await this.invitations.jobs()) {
      const link = (await this.invitations.find(job))?.joined;
      const joined = link && (await loadJob(this.lab.bus, { job }));
      if (!joined) continue;
      const isLongOver = joined.state === 'ended' && Date.now() - Date.parse(joined.updatedAt) > LAST_WORD_MS;
      if (!isLongOver) this.mirror(job, link);
    }
  }

  private mirror(job: string, link: string): void {
    const own = {
      look: async () => (await this.games.current(job)).game,
      tell: (action: GuestAction) => this.tell(job, action),
    };
    const mirror = new Mirror(own, new FriendsRig(link));
    this.mirrors.set(job, mirror);
    void mirror.run(this.shutdown).then(() => this.mirrors.delete(job));
  }
}

function asFriend(action: GuestAction, job: string): MatchAction {
  if (action.type === 'move') return { ...action, type: 'friend-moves', job };
  return action.type === 'choose' ? { ...action, type: 'friend-chooses', job } : { type: 'friend-resigns', job };
}

/** For a simulator to lay out. */
function movesLeadingTo(shared: SharedGame): string | undefined {
  const { stones } = gameOf(shared);
  const [black = [], white = []] = ['black', 'white'].map((wanted) => stones.filter(({ colour }) => colour === wanted));
  return black.flatMap((stone, turn) => [stone, ...white.slice(turn, turn + 1)].map(printPoint)).join(' ') || undefined;
}
