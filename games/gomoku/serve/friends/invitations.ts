import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { KV } from '@nats-io/kv';
import { z } from 'zod';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { refuseLaterVersion } from '../../../../contracts/messages/versions.ts';
import { oneAtATime } from '../../../../lib/work/waiting.ts';
import { type GuestView, type InvitationRequest, Ticket } from '../../schemas/guest.ts';

const Stored = z.object({
  version: z.literal(1),
  secrets: z.object({ player: z.string(), spectator: z.string() }),
  showsCamera: z.boolean(),
  joined: z.string().optional().describe("The link to the friend's game, which this job mirrors."),
});
export type Stored = z.infer<typeof Stored>;

export type Seat = Pick<GuestView, 'role' | 'showsCamera'> & { job: string };

const newSecret = () => randomBytes(16).toString('base64url');

/** The secrets behind each game's links. */
export class Invitations {
  private readonly inTurn = oneAtATime();

  constructor(private readonly bucket: KV) {}

  async find(job: string): Promise<Stored | undefined> {
    const entry = await this.bucket.get(job);
    if (entry?.operation !== 'PUT') return undefined;
    refuseLaterVersion(entry.json(), Stored.shape.version.value, `The invitation to job ${job}`);
    return Stored.parse(entry.json());
  }

  /** Makes the invitation if there is none. */
  amend(job: string, { renew, showsCamera, joined }: InvitationRequest & { joined?: string }): Promise<Stored> {
    return this.inTurn(async () => {
      const before = await this.find(job);
      if (before && !renew && showsCamera === undefined && !joined) return before;
      const stored: Stored = {
        version: 1,
        secrets: before && !renew ? before.secrets : { player: newSecret(), spectator: newSecret() },
        showsCamera: showsCamera ?? before?.showsCamera ?? false,
        joined: joined ?? before?.joined,
      };
      await this.bucket.put(job, JSON.stringify(stored));
      return stored;
    });
  }

  async jobs(): Promise<string[]> {
    const jobs = [];
    for await (const job of await this.bucket.keys()) jobs.push(job);
    return jobs;
  }

  async admit(ticket: string): Promise<Seat> {
    const [job = '', secret = ''] = ticket.split('.');
    const stored = Ticket.safeParse(ticket).success ? await this.find(job) : undefined;
    const role = (['player', 'spectator'] as const).find(
      (each) => stored && timingSafeEqual(Buffer.from(secret), Buffer.from(stored.secrets[each])),
    );
    if (!role) throw new Failure('forbidden', 'This link is incomplete, or no longer valid; ask for a new one.');
    return { job, role, showsCamera: stored!.showsCamera };
  }
}
