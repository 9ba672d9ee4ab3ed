import type { Canvas } from '@napi-rs/canvas';
import { cv, type Mat } from '../../imaging/opencv.ts';

/** Red, green, blue and alpha, the colours multiplied by the alpha. */
export interface Raster {
  data: Buffer;
  width: number;
  height: number;
}

export const rasterOf = (canvas: Canvas): Raster => ({
  data: Buffer.from(canvas.data()),
  width: canvas.width,
  height: canvas.height,
});

export const wordsOf = ({ data }: Raster): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** Frees OpenCV's copies at once: the collector does not know how large they are. */
export function filtered({ data, width, height }: Raster, filter: (source: Mat) => Mat): Raster {
  const source = new cv.Mat(data, height, width, cv.CV_8UC4);
  const result = filter(source);
  const raster = { data: result.getData(), width: result.cols, height: result.rows };
  source.release();
  result.release();
  return raster;
}

export function blurred(raster: Raster, sigma: number): Raster {
  if (sigma < 0.35) return raster;
  const side = 2 * Math.ceil(sigma * 2) + 1;
  return filtered(raster, (source) => source.gaussianBlur(new cv.Size(side, side), sigma, sigma, cv.BORDER_REPLICATE));
}
