import { type Plugin, pluginOf, plugins } from '../../contracts/games/installed.ts';
import { Failure, isFailure } from '../../contracts/messages/failure.ts';

export const isOtherGame = (error: unknown): error is Failure => isFailure(error, 'no-grid', 'unknown-game');

/**
 * Asks the named game about a photo, or else each plug-in in turn until one knows it. If none does, the first refusal
 * stands. `ask` gives undefined for a plug-in that reads no photos.
 */
export async function byFirstToKnow<Answer>(
  game: string | undefined,
  ask: (plugin: Plugin) => Promise<Answer | undefined> | undefined,
): Promise<Answer> {
  let refusal: Failure | undefined;
  for (const plugin of plugins().filter((each) => !game || each === pluginOf(game))) {
    try {
      const answer = await ask(plugin);
      if (answer !== undefined) return answer;
    } catch (error) {
      if (!isOtherGame(error)) throw error;
      refusal ??= error;
    }
  }
  throw refusal ?? new Failure('unsupported', `${game ?? 'The game'} cannot be read from a photo.`);
}
