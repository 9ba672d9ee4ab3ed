import { type Plugin, plugins } from '../../contracts/games/installed.ts';
import type { Inspection, StageHints } from '../../contracts/pictures/stages.ts';
import { loadFacets } from '../../lib/games/facets.ts';
import { byFirstToKnow } from '../../lib/games/recognise.ts';
import type { Frames, See } from '../../lib/imaging/see.ts';
import { Inspector, isBadRequest } from '../../lib/imaging/stages/inspector.ts';

/** Reads a picture, and stores one of each stage. A picture that cannot be read is a result, and not a failure. */
export async function inspect(
  bytes: Buffer,
  hints: StageHints,
  store: Frames['store'],
): Promise<Omit<Inspection, 'frame'>> {
  const facets = await loadFacets<See, Plugin>(plugins(), 'see');
  const inspector = new Inspector(bytes);
  const scene = await byFirstToKnow(hints.game, (plugin) => {
    const see = facets.get(plugin);
    const read = async () => ({ ...(await see!.read!(bytes, hints)) });
    return see?.read && inspector.watch(plugin, read, (found) => found);
  }).catch((error: unknown) => {
    if (isBadRequest(error)) throw error;
    return undefined;
  });
  const attempts = (await inspector.draw()).map(async ({ stages, ...attempt }) => {
    const stored = stages.map(async ({ picture, ...stage }) => ({
      ...stage,
      frame: picture && (await store(await picture.jpeg({ quality: 85, optimiseCoding: false }).toBuffer())),
    }));
    return { ...attempt, stages: await Promise.all(stored) };
  });
  return { attempts: await Promise.all(attempts), scene };
}
