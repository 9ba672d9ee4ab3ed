import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { fieldsOfGames, pluginOf } from '../../contracts/games/installed.ts';
import { Failure } from '../../contracts/messages/failure.ts';

/**
 * The game's own settings in a request to play. Their defaults are spelled out, so that a later release reads the job
 * alike. Fails if the request has settings of another game.
 */
export function settingsIn(request: { game: string } & Record<string, unknown>): Record<string, unknown> {
  const own = pluginOf(request.game)?.fields?.settings ?? {};
  for (const [name, schema] of Object.entries(fieldsOfGames('settings'))) {
    if (name in own || isDeepStrictEqual(request[name], z.safeParse(schema, undefined).data)) continue;
    throw new Failure('bad-input', `"${name}" does not apply to ${request.game}.`);
  }
  return Object.fromEntries(
    Object.entries(own).map(([name, schema]) => [name, request[name] ?? z.safeParse(schema, {}).data]),
  );
}
