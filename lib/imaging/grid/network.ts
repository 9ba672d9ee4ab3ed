// The one way in which a trained network is run.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Net } from '@u4/opencv4nodejs';
import { shippedFile } from '../../system/installation.ts';
import { cv, type Mat } from '../opencv.ts';

type Name = 'finder' | 'grid' | 'text';

/** What the trainer wrote beside the networks. */
export interface Classes {
  /** With the channel of each layer's first class. */
  layers: Record<string, { first: number; classes: string[] }>;
  firstKind: number;
  /** The first is that of a grid of no game. */
  kinds: string[];
  kindsWithNoTop: string[];
  characters: string;
}

/** A network is shown each level less `mean`, over `spread`. */
export interface Levels {
  mean: number;
  spread: number;
}

/** By picture, channel, row and column. */
export interface Outputs {
  channels: number;
  width: number;
  height: number;
  values: Float32Array;
}

/** Keeps the noise of a blank picture from being stretched into a pattern. */
const LEAST_SPREAD = 8;

/** The set that finds loose rods, and that a game's pictures train unless they name another. */
export const BASIC_SET = 'basic';

/** A folder of three networks, trained together on some of the games. Each is loaded when it is first run. */
export class Networks {
  readonly classes: Classes;
  private loaded: Partial<Record<Name, Net>> = {};

  constructor(private readonly folder: string) {
    this.classes = JSON.parse(readFileSync(join(folder, 'classes.json'), 'utf8')) as Classes;
  }

  unload(): void {
    this.loaded = {};
  }

  /** Uses up the pictures. */
  run(name: Name, pictures: Mat[], { mean, spread }: Levels): Outputs {
    const network = (this.loaded[name] ??= cv.readNetFromONNX(join(this.folder, `${name}.onnx`)));
    const size = new cv.Size(pictures[0]!.cols, pictures[0]!.rows);
    const input = cv.blobFromImages(pictures, 1 / spread, size, new cv.Vec3(mean, mean, mean), false, false);
    network.setInput(input);
    const blob = network.forward();
    const [count, channels, height, width] = blob.sizes as [number, number, number, number];
    const bytes = blob.flattenFloat(count * channels, height * width).getData();
    for (const mat of [...pictures, input, blob]) mat.release();
    return { channels, width, height, values: new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4) };
  }
}

let sets: Map<string, Networks> | undefined;

/** By name. One in `TABLEHAND_MODELS` takes the place of a shipped one of its name. */
export const networkSets = (): Map<string, Networks> =>
  (sets ??= new Map(
    [shippedFile('models'), process.env.TABLEHAND_MODELS || []]
      .flat()
      .flatMap((folder) =>
        readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
          entry.isDirectory() ? [[entry.name, new Networks(join(folder, entry.name))] as const] : [],
        ),
      ),
  ));

export const basicNetworks = (): Networks => networkSets().get(BASIC_SET)!;

/** Of all three colours together, so that hues are kept. */
export function levelsIn(picture: Mat): Levels {
  const { mean, stddev } = picture.meanStdDev();
  const average = (channels: Mat) => channels.getDataAsArray().reduce((sum, [value]) => sum + value!, 0) / 3;
  return { mean: average(mean), spread: average(stddev) + LEAST_SPREAD };
}

export const sigmoid = (score: number): number => 1 / (1 + Math.exp(-score));
