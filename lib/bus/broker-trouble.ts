import { ClosedConnectionError, RequestError, TimeoutError } from '@nats-io/transport-node';
import { Failure } from '../../contracts/messages/failure.ts';
import { isDenied } from './sign-in.ts';

/** Any use of the storage can fail for want of the broker, and the client's errors then say only "timeout". */
export function namingBrokerTrouble(error: unknown): unknown {
  const isTrouble = (fault: unknown): boolean =>
    [TimeoutError, RequestError, ClosedConnectionError].some((kind) => fault instanceof kind) ||
    (fault instanceof Error && isTrouble(fault.cause));
  return isTrouble(error) && !isDenied(error)
    ? new Failure('no-broker', 'NATS did not answer in time; check that it is running, and that its disk is not full.')
    : error;
}
