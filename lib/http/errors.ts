import { type IncomingMessage, maxHeaderSize, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { FastifyError } from 'fastify';
import { z } from 'zod';
import { type ErrorCode, Failure, problemOf } from '../../contracts/messages/failure.ts';
import { Problem } from '../../contracts/messages/problem.ts';
import { namingBrokerTrouble } from '../bus/broker-trouble.ts';
import { ARRIVAL_MS, MEGABYTE } from './limits.ts';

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
      'no-phone',
      'wrong-touch',
      'out-of-reach',
      'paused',
      'interrupted',
      'superseded',
      'repeated-motion',
      'owner-quiet',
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
      'wrong-key',
    ],
  ],
  [429, ['too-many']],
  // Nobody is left to read it, but it is no fault for the log or the metrics.
  [499, ['cancelled']],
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
  if (error.code === 'FST_ERR_BAD_URL') {
    return new Failure('bad-input', 'The address is malformed; a % in it must begin a UTF-8 character, such as %20.');
  }
  if (error.code === 'FST_ERR_MAX_PARAM_LENGTH') return new Failure('bad-input', 'A name in the address is too long.');
  if (error.validation) return new Failure('invalid-message', `The request is invalid: ${error.message}.`);
  if (error.statusCode === 404) return new Failure('not-found', error.message);
  return error.statusCode && error.statusCode < 500 ? new Failure('bad-input', error.message) : error;
}

const UNREADABLE: Record<string, [number, Problem]> = {
  ERR_HTTP_REQUEST_TIMEOUT: [408, { code: 'timeout', message: `A request must arrive within ${ARRIVAL_MS / 1000} s.` }],
  HPE_HEADER_OVERFLOW: [
    431,
    { code: 'too-large', message: `The address and the headers may have ${maxHeaderSize} bytes together.` },
  ],
};
const NOT_HTTP: [number, Problem] = [400, { code: 'bad-input', message: 'The request is not valid HTTP.' }];

/** Answers what never became a request, and so has only its socket. */
export function refuseUnreadable({ code }: { code: string }, socket: Duplex): void {
  const [status, error] = UNREADABLE[code] ?? NOT_HTTP;
  const body = JSON.stringify({ error });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  if (socket.writable) socket.write([...head, '', body].join('\r\n'));
  socket.destroy();
}

export function refuseExpectation(_request: IncomingMessage, response: ServerResponse): void {
  const error: Problem = { code: 'bad-input', message: 'The only Expect header that is met is "100-continue".' };
  response.writeHead(417, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
}
