import { isIP } from 'node:net';
import { Failure } from '../../../contracts/messages/failure.ts';

/**
 * Keeps other web sites from driving the machine through the user's browser. A foreign page shows in Origin;
 * one that has pointed its own domain at this machine shows in Host.
 */
export function refuseOtherSites({ host = '', origin }: { host?: string; origin?: string }, hostNames: string): void {
  const name = host
    .replace(/:\d+$/, '')
    .replace(/^\[|\]$/g, '')
    .toLowerCase();
  const allowed = [
    'localhost',
    ...hostNames
      .toLowerCase()
      .split(/\s*,\s*/)
      .filter(Boolean),
  ];
  if (!isIP(name) && !allowed.includes(name)) {
    throw new Failure('forbidden', 'The console is not known by this host name; add it to TABLEHAND_HOST_NAMES.');
  }
  if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host) {
    throw new Failure('forbidden', 'Pages of other sites may not use this API.');
  }
}
