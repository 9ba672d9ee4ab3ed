import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { DuelSettings } from '../../contracts/games/duel.ts';
import { fieldsOfGames, pluginOf } from '../../contracts/games/installed.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { type JobPrograms, PROGRAM_ROLES } from '../../contracts/programs/program.ts';
import { requireLevel } from '../../lib/tournaments/entries.ts';

/**
 * The game's own settings in a request to play. Their defaults are spelled out, so that a later release reads the job
 * alike. Fails if the request has settings of another game.
 */
export function settingsIn(
  request: { game: string; programs?: JobPrograms; duel?: DuelSettings } & Record<string, unknown>,
): Record<string, unknown> {
  const own = pluginOf(request.game)?.fields?.settings ?? {};
  for (const [name, schema] of Object.entries(fieldsOfGames('settings'))) {
    if (name in own || isDeepStrictEqual(request[name], z.safeParse(schema, undefined).data)) continue;
    throw new Failure('bad-input', `"${name}" does not apply to ${request.game}.`);
  }
  const settings = Object.fromEntries(
    Object.entries(own).map(([name, schema]) => [name, request[name] ?? z.safeParse(schema, {}).data]),
  );
  if (request.duel) return { ...settings, duel: duelFor(request.game, request.duel, request.programs) };
  return request.programs ? { ...settings, programs: programsFor(request.game, request.programs) } : settings;
}

function duelFor(game: string, duel: DuelSettings, programs: JobPrograms | undefined): DuelSettings {
  if (programs) throw new Failure('bad-input', 'A duel names its own programs, so "programs" does not apply.');
  for (const { level = 0 } of duel.players) requireLevel(game, level);
  return duel;
}

/** A game that has no question for a role has no rules by which to check the answers. */
function programsFor(game: string, programs: JobPrograms): JobPrograms {
  const asked = Object.values(pluginOf(game)?.questions ?? {}).map(({ role }) => role);
  const idle = PROGRAM_ROLES.find((role) => programs[role] && !asked.includes(role));
  if (idle) throw new Failure('unsupported', `A program cannot be the ${idle} of ${game}.`);
  return programs;
}
