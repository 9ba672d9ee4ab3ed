// What keeps one client from using up the gateway.
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { Failure } from '../../contracts/messages/failure.ts';

export const MEGABYTE = 1024 * 1024;
/** For a request to arrive whole. */
export const ARRIVAL_MS = 120_000;
export const REQUESTS = { most: 2000, seconds: 10 };
/** About as long as a few photos take. */
export const RETRY_AFTER_S = 5;

/** For a route whose requests are counted apart from all the others. */
export const OWN_ALLOWANCE = { rateLimit: {} };

export async function limitRate(app: FastifyInstance): Promise<void> {
  const { most, seconds } = REQUESTS;
  await app.register(rateLimit, {
    max: most,
    // A class may share one address.
    keyGenerator: ({ ip, caller }) => `${ip} ${caller?.name}`,
    timeWindow: 1000 * seconds,
    errorResponseBuilder: () =>
      new Failure(
        'too-many',
        `One address, or one account there, may make ${most} requests in ${seconds} s; wait, and ask less often.`,
      ),
  });
}
