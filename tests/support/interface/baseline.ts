// A baseline is a line of JSON for each subject, route or command, and one for each schema that several of them share.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { breaksBetween } from './compare.ts';

const SHARED_NAME = /^@[0-9a-f]{6}$/;
const WORTH_SHARING = 40;

/** What `now` breaks of a baseline in tests/formats. With RENEW_BASELINE set, it takes its place if that is nothing. */
export function breaksOf(name, now) {
  const path = `tests/formats/interface-${name}.jsonl`;
  const breaks = breaksBetween(parseBaseline(readFileSync(path, 'utf8')), now);
  if (process.env.RENEW_BASELINE && breaks.length === 0) writeFileSync(path, printBaseline(now));
  return breaks;
}

export function parseBaseline(text) {
  const lines = text.split('\n').filter(Boolean);
  const entries = new Map(lines.map((line) => [JSON.parse(line)[0], line]));
  const expand = (name) =>
    JSON.parse(entries.get(name), (key, value) => (isReference(value) && value !== name ? expand(value) : value))[1];
  return Object.fromEntries(
    [...entries.keys()].filter((name) => !isReference(name)).map((name) => [name, expand(name)]),
  );
}

const isReference = (value) => typeof value === 'string' && SHARED_NAME.test(value);

export function printBaseline(described) {
  const uses = new Map();
  JSON.stringify(described, (_key, value) => {
    if (typeof value !== 'object') return value;
    const text = JSON.stringify(value);
    uses.set(text, (uses.get(text) ?? 0) + 1);
    return uses.get(text) === 1 ? value : undefined;
  });

  const shared = new Map();
  function lineOf(name, whole) {
    const json = JSON.stringify(whole, (key, value) => {
      const text = key !== '' && typeof value === 'object' ? JSON.stringify(value) : '';
      if (text.length < WORTH_SHARING || uses.get(text) < 2) return value;
      // Named by content, so that a renewal changes few lines.
      const reference = `@${createHash('sha1').update(text).digest('hex').slice(0, 6)}`;
      if (!shared.has(reference)) shared.set(reference, lineOf(reference, value));
      return reference;
    });
    return `[${JSON.stringify(name)},${json}]\n`;
  }
  const lines = Object.entries(described).map(([name, sides]) => lineOf(name, sides));
  return [...lines.sort(), ...[...shared.values()].sort()].join('');
}
