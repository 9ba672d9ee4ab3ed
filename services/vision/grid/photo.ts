import { cv, type Mat } from '../opencv.ts';

export type Channel = 'grey' | 'red' | 'green' | 'blue';
const COLOURS = ['red', 'green', 'blue'];

/** A picture in memory, whose channels and smaller copies are made when first asked for. */
export class Photo {
  readonly width: number;
  readonly height: number;
  private readonly channels: Partial<Record<Channel, Buffer>> = {};
  private readonly copies = new Map<number, Photo>();
  private greyMat?: Mat;
  private colourMats?: Mat[];

  constructor(private readonly colour: Mat) {
    [this.width, this.height] = [colour.cols, colour.rows];
  }

  mat(channel: Channel): Mat {
    if (channel === 'grey') return (this.greyMat ??= this.colour.cvtColor(cv.COLOR_RGB2GRAY));
    return (this.colourMats ??= this.colour.splitChannels())[COLOURS.indexOf(channel)]!;
  }

  pixels(channel: Channel): Buffer {
    return (this.channels[channel] ??= this.mat(channel).getData());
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
