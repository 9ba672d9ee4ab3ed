import sharp from 'sharp';
import type { Texture } from '../camera/render.ts';
import { canvasMmPerPx, PHONE, SCREEN } from './body.ts';
import type { Bitmap } from './desktop.ts';

const { widthMm: W, heightMm: H } = PHONE;

/** The phone from above, with the app between Android's bars. Its detail should match the camera's. */
export async function phoneFace(canvas: Bitmap, pxPerMm: number): Promise<Texture> {
  const [width, height] = [Math.round(W * pxPerMm), Math.round(H * pxPerMm)];
  const [left, top] = [-SCREEN.widthMm / 2, -SCREEN.heightMm / 2];
  const background = `rgb(${canvas.rgb.subarray(0, 3).join()})`;
  const body = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
      viewBox="${-W / 2} ${-H / 2} ${W} ${H}" preserveAspectRatio="none">
    <rect x="${0.4 - W / 2}" y="${0.4 - H / 2}" width="${W - 0.8}" height="${H - 0.8}" rx="8" fill="#101114" stroke="#6b6f78" stroke-width="0.8"/>
    <rect x="-8" y="${top - 4.6}" width="16" height="1.4" rx="0.7" fill="#3a3d44"/>
    <rect x="${left}" y="${top}" width="${SCREEN.widthMm}" height="${SCREEN.heightMm}" fill="#24262b"/>
    <rect x="${left}" y="${top + 14}" width="${SCREEN.widthMm}" height="${SCREEN.heightMm - 28}" fill="${background}"/>
    <g fill="none" stroke="#e8e8e8" stroke-width="0.55">
      <path d="M${left + 9} ${top + 8.5}h-5m2.2 -2.2l-2.2 2.2l2.2 2.2M${-left - 9} ${top + 6.5}h5m-5 2h5m-5 2h5"/>
      <path d="M-17 ${-top - 9}l-3.6 2l3.6 2zM17 ${-top - 9}h4v4h-4z"/><circle cy="${-top - 7}" r="2.2"/>
    </g>
  </svg>`;

  const zoom = canvasMmPerPx(canvas) * pxPerMm;
  // The same parity as the face, so that the app is centred exactly.
  const fit = (px: number, within: number) => within - 2 * Math.round((within - px * zoom) / 2);
  const size = { width: fit(canvas.width, width), height: fit(canvas.height, height) };
  const app = await sharp(canvas.rgb, { raw: { width: canvas.width, height: canvas.height, channels: 3 } })
    .resize({ ...size, fit: 'fill', kernel: 'mitchell' })
    .raw()
    .toBuffer();
  const rgba = await sharp(Buffer.from(body))
    .composite([{ input: app, raw: { ...size, channels: 3 } }])
    .raw()
    .toBuffer();
  return { width, height, rgba };
}
