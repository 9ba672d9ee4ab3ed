import type { FastifyError } from 'fastify';
import { z } from 'zod';
import { type ErrorCode, Failure, problemOf } from '../../contracts/failure.ts';
import { Problem } from '../../contracts/problem.ts';
import { namingBrokerTrouble } from '../runtime/broker-trouble.ts';
import { MEGABYTE } from './limits.ts';

export const ErrorBody = z.object({ error: Problem });

const STATUSES: [number, ErrorCode[]][] = [
  [400, ['bad-input', 'invalid-message']],
  [401, ['not-signed-in']],
  [403, ['forbidden']],
  [404, ['not-found']],
  [
    409,
    [
      'rig-busy',
      'stopped',
      'not-homed',
      'confirm-homing',
      'not-calibrated',
      'wrong-tool',
      'slow-tap',
      'printer-in-use',
      'camera-moved',
      'no-marker',
      'out-of-reach',
    ],
  ],
  [413, ['too-large']],
  [415, ['not-an-image']],
  [
    422,
    [
      'no-grid',
      'unknown-game',
      'unsure',
      'no-solution',
      'several-solutions',
      'occluded',
      'illegal-move',
      'game-over',
      'unsupported',
    ],
  ],
  [429, ['too-many']],
  [503, ['no-broker', 'unavailable', 'gantry-fault', 'not-stopped', 'camera-fault']],
  [504, ['timeout']],
  [507, ['disk-full']],
];

export function httpError(error: FastifyError, bodyLimit: number): { status: number; error: Problem } {
  const problem = problemOf(namingBrokerTrouble(asFailure(error, bodyLimit)));
  const status = STATUSES.find(([, codes]) => codes.includes(problem.code as ErrorCode))?.[0] ?? 500;
  return { status, error: problem };
}

function asFailure(error: FastifyError, bodyLimit: number): Error {
  if (error.statusCode === 413) {
    const limit = bodyLimit < MEGABYTE ? `${bodyLimit} bytes` : `${bodyLimit / MEGABYTE} MB`;
    return new Failure('too-large', `The body of this request may be at most ${limit}.`);
  }
  if (error.validation) return new Failure('invalid-message', `The request is invalid: ${error.message}.`);
  if (error.statusCode === 404) return new Failure('not-found', error.message);
  return error.statusCode && error.statusCode < 500 ? new Failure('bad-input', error.message) : error;
}
