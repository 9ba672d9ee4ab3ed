// Guests have a port of their own, on which no route of the console exists.
import { createHash } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import staticFiles from '@fastify/static';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Failure, isFailure } from '../../../../contracts/messages/failure.ts';
import { ErrorBody } from '../../../../lib/http/errors.ts';
import { OWN_ALLOWANCE } from '../../../../lib/http/limits.ts';
import type { Gateway } from '../../../../lib/http/serve.ts';
import { type App, createServer } from '../../../../lib/http/server.ts';
import { cannotListen } from '../../../../lib/service/listen.ts';
import { shippedFile } from '../../../../lib/system/installation.ts';
import { isAtRest } from '../../rules/shared-game.ts';
import { GuestAction, GuestView } from '../../schemas/guest.ts';
import { DEFAULT_GUEST_PORT, type GuestSettings } from '../settings.ts';
import type { Friends } from './friends.ts';

/** Short of the time after which proxies drop a silent request. */
const LONGEST_WAIT_MS = 20_000;
const MOST_WAITING = { player: 20, spectator: 500 };
const MOST_BODY_BYTES = 1024;

export async function createGuestApp({ log, watch }: Gateway, friends: Friends): Promise<App> {
  const app = await createServer(log, 'There is no such page.');
  await app.register(staticFiles, { root: shippedFile('dist', 'console', 'assets'), prefix: '/assets/' });
  app.get('/', (_request, reply) => reply.sendFile('guest.html', shippedFile('dist', 'console')));

  const seatOf = ({ headers }: FastifyRequest) => friends.admit(headers.authorization?.replace(/^Bearer /i, '') ?? '');

  async function viewFor(request: FastifyRequest): Promise<GuestView> {
    const { job, ...seat } = await seatOf(request);
    const { game, holdUp } = await friends.games.current(job);
    const view = { game, holdUp, role: seat.role, showsCamera: seat.showsCamera && !isAtRest(game) };
    return { ...view, tag: createHash('sha256').update(JSON.stringify(view)).digest('base64url').slice(0, 16) };
  }

  /** By job and role, so that one game's guests cannot crowd out another's. */
  const waiting = new Map<string, number>();
  function count(seats: string, change: number): void {
    const now = (waiting.get(seats) ?? 0) + change;
    if (now > 0) waiting.set(seats, now);
    else waiting.delete(seats);
  }
  const response = { 200: GuestView, default: ErrorBody };
  const querystring = z.object({ seen: z.string().max(64).optional() });
  app.get('/api/game', { schema: { access: 'public', querystring, response } }, async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const { job, role } = await seatOf(request);
    const seats = `${job} ${role}`;
    if ((waiting.get(seats) ?? 0) >= MOST_WAITING[role])
      throw new Failure('unavailable', 'Too many are watching; try later.');
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), LONGEST_WAIT_MS);
    reply.raw.once('close', () => patience.abort());
    count(seats, 1);
    try {
      for (;;) {
        const changed = friends.games.changed(job, patience.signal);
        const view = await viewFor(request);
        if (view.tag !== request.query.seen || isAtRest(view.game) || patience.signal.aborted) return view;
        await changed;
      }
    } finally {
      count(seats, -1);
      clearTimeout(timer);
      patience.abort();
    }
  });

  app.post(
    '/api/game',
    { bodyLimit: MOST_BODY_BYTES, schema: { access: 'public', body: GuestAction } },
    async (request, reply) => {
      const { job, role } = await seatOf(request);
      if (role !== 'player') throw new Failure('forbidden', 'This link is for watching only.');
      await friends.tell(job, request.body).catch((error: unknown) => {
        // Other messages speak of the host's lab, and tell its owner what to do.
        if (isFailure(error, 'illegal-move', 'game-over')) throw error;
        throw new Failure('unavailable', "Your friend's robot cannot take that just now; try again in a moment.");
      });
      return reply.status(204).send();
    },
  );

  // Behind a tunnel all guests share an address, and their pictures must not crowd out the player's move.
  app.get('/api/camera.jpg', { config: OWN_ALLOWANCE }, async (request, reply) => {
    if (!(await viewFor(request)).showsCamera) throw new Failure('forbidden', 'The camera is not shared.');
    const { rig } = await friends.games.current((await seatOf(request)).job);
    for await (const sight of watch(rig)) {
      if ('error' in sight) break;
      return reply.type('image/jpeg').header('cache-control', 'no-store').send(sight.jpeg);
    }
    throw new Failure('unavailable', 'The camera gives no picture.');
  });
  return app;
}

/** Resolves with the port. One that was asked for, or that a URL leads to, must be free; otherwise another will do. */
export async function listenForGuests(
  app: App,
  { guestHost: host, guestPort, guestUrl }: GuestSettings,
): Promise<number> {
  const port = guestPort ?? DEFAULT_GUEST_PORT;
  await app.listen({ host, port }).catch(async (error: unknown) => {
    if ((guestPort ?? guestUrl) !== undefined || (error as NodeJS.ErrnoException).code !== 'EADDRINUSE')
      throw cannotListen(host, port, error);
    await app.listen({ host, port: 0 });
  });
  return (app.server.address() as AddressInfo).port;
}
