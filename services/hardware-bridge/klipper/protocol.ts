export type Reply =
  { type: 'ok' } | { type: 'error'; text: string } | { type: 'unknown-command' } | { type: 'state'; state: string };

/** Undefined for chatter. */
export function parseReply(line: string): Reply | undefined {
  if (/^ok\b/.test(line)) return { type: 'ok' };
  if (line.startsWith('!!')) return { type: 'error', text: line.slice(2).trim() };
  if (line.startsWith('// Unknown command:')) return { type: 'unknown-command' };
  const state = /^\/\/ Klipper state: (.+)/.exec(line)?.[1];
  return state === undefined ? undefined : { type: 'state', state };
}

/** The names in the answer to HELP. G28 is among them only if a macro has taken its place. */
export const commandsIn = (lines: string[]): string[] =>
  lines.flatMap((line) => /^\/\/ ([A-Z]\w*)\s*:/.exec(line)?.[1] ?? []);
