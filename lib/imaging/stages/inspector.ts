import { type Plugin, plugins } from '../../../contracts/games/installed.ts';
import { capitalised } from '../../../contracts/jobs/narration.ts';
import { Failure, isFailure, problemOf } from '../../../contracts/messages/failure.ts';
import { type Attempt, type Stage, STAGES } from '../../../contracts/pictures/stages.ts';
import { loadFacet } from '../../games/facets.ts';
import { isOtherGame } from '../../games/recognise.ts';
import { decodePicture, type Picture } from '../picture.ts';
import { type See, STAGE_SIDE_PX } from '../see.ts';
import type { Drawn } from './drawing.ts';
import { listen, type Trace } from './probe.ts';

export interface DrawnAttempt extends Omit<Attempt, 'stages'> {
  stages: (Drawn & Pick<Stage, 'name' | 'title'>)[];
}

interface Watched {
  plugin: Plugin;
  see?: See;
  trace?: Trace;
  scene?: object;
  error?: Failure;
}

/** Whether the fault lies with the file or the request, so that the picture has nothing to show for it. */
export const isBadRequest = (error: unknown): boolean =>
  !(error instanceof Failure) ||
  isFailure(error, 'not-an-image', 'too-large', 'bad-input', 'unsupported', 'out-of-reach');

const readerOf = (plugin: Plugin, see?: See) => see?.stages?.reader ?? plugin.name;

export const readerNames = (): Promise<string[]> =>
  Promise.all(plugins().map(async (plugin) => readerOf(plugin, await loadFacet<See>(plugin, 'see'))));

/** Watches the readers at work on one picture, and then draws what they saw. */
export class Inspector {
  private readonly watched: Watched[] = [];

  constructor(private readonly bytes: Buffer) {}

  /** Returns and fails as `read` does. No other picture may be read in this process meanwhile. */
  async watch<T>(plugin: Plugin, read: () => Promise<T>, sceneOf: (result: T) => object): Promise<T> {
    const see = await loadFacet<See>(plugin, 'see');
    const trace = see?.stages && new see.stages.Trace();
    const hand = (given?: Trace) => (listen(given), see?.stages?.listen(given));
    hand(trace);
    try {
      const result = await read();
      this.watched.push({ plugin, see, trace, scene: sceneOf(result) });
      return result;
    } catch (error) {
      if (!isBadRequest(error)) this.watched.push({ plugin, see, trace, error: error as Failure });
      throw error;
    } finally {
      hand(undefined);
    }
  }

  /** Of the reader that knew the picture, or of them all if none did. */
  async draw(): Promise<DrawnAttempt[]> {
    const last = this.watched.at(-1);
    if (!last) return [];
    const picture = await decodePicture(this.bytes, STAGE_SIDE_PX);
    return (isOtherGame(last.error) ? this.watched : [last]).map((watched) => attemptOf(picture, watched));
  }
}

function attemptOf(picture: Picture, { plugin, see, trace, scene, error }: Watched): DrawnAttempt {
  const drawings = see?.stages?.draw(picture, trace!, { scene, error });
  const { confidence } = (scene ?? {}) as { confidence?: unknown };
  const howSure = typeof confidence === 'number' ? ` (confidence ${confidence.toFixed(2)})` : '';
  return {
    reader: readerOf(plugin, see),
    title: see?.stages?.title ?? `As ${plugin.title}`,
    family: plugin.name,
    found: scene && `Read ${see?.describe?.(scene) ?? plugin.title}${howSure}.`,
    error: error && problemOf(error),
    stages: (drawings ? STAGES : []).map((name) => ({
      name,
      title: see!.stages!.titles?.[name] ?? capitalised(name),
      ...(drawings!.stages[name] ?? { note: 'The reader did not get this far.' }),
    })),
    refusals: drawings?.refusals ?? [],
  };
}
