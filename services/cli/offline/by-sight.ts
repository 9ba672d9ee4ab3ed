// `tablehand read` for a game that has no `show/terminal/offline`: whatever its `see` facet makes of the photo.
import type { Plugin } from '../../../contracts/games/installed.ts';
import type { See } from '../../../lib/imaging/see.ts';
import type { Offline } from '../../../lib/terminal/offline.ts';
import { openCv } from '../../../lib/terminal/start-up.ts';

export const bySight = (plugin: Plugin, see: See): Offline<object> => ({
  usage: { read: { summary: plugin.title } },
  async look({ bytes }, { game, size, corners }) {
    await openCv();
    return see.read!(bytes, { game, size, corners });
  },
  read: (scene) => ({
    fields: { game: plugin.name, ...scene },
    text: () => `${plugin.name}: ${see.describe?.(scene) ?? JSON.stringify(scene)}`,
  }),
});
