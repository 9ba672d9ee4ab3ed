import { cv, type Mat } from '../../../../lib/imaging/opencv.ts';
import type { Raster } from './sampling.ts';

export type Channel = 'grey' | 'red' | 'green' | 'blue';
const COLOURS = ['red', 'green', 'blue'];

/** A picture in memory, whose channels and smaller copies are made when first asked for. */
export class Photo {
  readonly width: number;
  readonly height: number;
  private readonly rasters = new Map<Channel, Raster>();
  private readonly copies = new Map<number, Photo>();
  private greyMat?: Mat;
  private colourMats?: Mat[];

  /** `rgb` spares a copy, if the caller has the bytes of `colour`. */
  constructor(
    private readonly colour: Mat,
    private rgb?: Buffer,
  ) {
    [this.width, this.height] = [colour.cols, colour.rows];
  }

  mat(channel: Channel): Mat {
    if (channel === 'grey') return (this.greyMat ??= this.colour.cvtColor(cv.COLOR_RGB2GRAY));
    return (this.colourMats ??= this.colour.splitChannels())[COLOURS.indexOf(channel)]!;
  }

  raster(channel: Channel): Raster {
    if (!this.rasters.has(channel)) {
      const [bytes, step] =
        channel === 'grey'
          ? [this.mat(channel).getData(), 1]
          : [(this.rgb ??= this.colour.getData()).subarray(COLOURS.indexOf(channel)), COLOURS.length];
      this.rasters.set(channel, [bytes, step, this.width, this.height]);
    }
    return this.rasters.get(channel)!;
  }

  /** Each pixel of the copy is the mean of a square of this many a side. */
  shrunk(times: number): Photo {
    if (times === 1) return this;
    if (!this.copies.has(times)) {
      const [rows, columns] = [Math.floor(this.height / times), Math.floor(this.width / times)];
      const whole = this.colour.getRegion(new cv.Rect(0, 0, columns * times, rows * times));
      this.copies.set(times, new Photo(whole.resize(rows, columns, 0, 0, cv.INTER_AREA)));
    }
    return this.copies.get(times)!;
  }
}
