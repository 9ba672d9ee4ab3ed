import sharp from 'sharp';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { Texture } from '../../../../lib/simulation/camera/render.ts';
import { canvasMmPerPx, PAGE, PHONE, SCREEN } from './body.ts';
import type { Bitmap } from '../desktop.ts';
import { KEYPAD, layKeys } from './keypad.ts';
import type { Shown } from './screen.ts';

const { widthMm: W, heightMm: H } = PHONE;

/** The phone from above, with the app between Android's bars. Its detail should match the camera's. */
export async function phoneFace(canvas: Bitmap, pxPerMm: number, shown: Omit<Shown, 'canvas'> = {}): Promise<Texture> {
  const [width, height] = [Math.round(W * pxPerMm), Math.round(H * pxPerMm)];
  const [left, top] = [-SCREEN.widthMm / 2, -SCREEN.heightMm / 2];
  const background = `rgb(${canvas.rgb.subarray(0, 3).join()})`;
  const svg = (content: string) =>
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
      viewBox="${-W / 2} ${-H / 2} ${W} ${H}" preserveAspectRatio="none">${content}</svg>`);
  const body = `
    <rect x="${0.4 - W / 2}" y="${0.4 - H / 2}" width="${W - 0.8}" height="${H - 0.8}" rx="8" fill="#101114" stroke="#6b6f78" stroke-width="0.8"/>
    <rect x="-8" y="${top - 4.6}" width="16" height="1.4" rx="0.7" fill="#3a3d44"/>
    <rect x="${left}" y="${top}" width="${SCREEN.widthMm}" height="${SCREEN.heightMm}" fill="#24262b"/>
    <rect x="${left}" y="${top + 14}" width="${SCREEN.widthMm}" height="${SCREEN.heightMm - 28}" fill="${background}"/>
    <g fill="none" stroke="#e8e8e8" stroke-width="0.55">
      <path d="M${left + 9} ${top + 8.5}h-5m2.2 -2.2l-2.2 2.2l2.2 2.2M${-left - 9} ${top + 6.5}h5m-5 2h5m-5 2h5"/>
      <path d="M-17 ${-top - 9}l-3.6 2l3.6 2zM17 ${-top - 9}h4v4h-4z"/><circle cy="${-top - 7}" r="2.2"/>
    </g>`;

  const isTurned = shown.mode === 'turned';
  const [across, down] = isTurned ? [canvas.height, canvas.width] : [canvas.width, canvas.height];
  const zoom = canvasMmPerPx(canvas, isTurned) * pxPerMm;
  // The same parity as the face, so that the app is centred exactly.
  const fit = (px: number, within: number) => within - 2 * Math.round((within - px * zoom) / 2);
  const size = { width: fit(across, width), height: fit(down, height) };
  const app = await sharp(canvas.rgb, { raw: { width: canvas.width, height: canvas.height, channels: 3 } })
    .rotate(isTurned ? 90 : 0)
    .resize({ ...size, fit: 'fill', kernel: 'mitchell' })
    .raw()
    .toBuffer();
  const cover = coverOf(shown);
  const rgba = await sharp(svg(body))
    .composite([{ input: app, raw: { ...size, channels: 3 } }, ...(cover ? [{ input: svg(cover) }] : [])])
    .raw()
    .toBuffer();
  return { width, height, rgba };
}

const wholeScreen = (paint: string) =>
  `<rect x="${-SCREEN.widthMm / 2}" y="${-SCREEN.heightMm / 2}" width="${SCREEN.widthMm}" height="${SCREEN.heightMm}" ${paint}/>`;

const text = (words: string, [x, y]: Point, sizeMm: number, fill: string) =>
  `<text x="${x}" y="${y + 0.36 * sizeMm}" font-family="sans-serif" font-size="${sizeMm}" text-anchor="middle" fill="${fill}">${words}</text>`;

/** Android dims all that lies behind a dialog. */
const dialog = (title: string, button: string, topMm: number) =>
  `${wholeScreen('opacity="0.6"')}<rect x="-31" y="${topMm}" width="62" height="34" rx="1" fill="#fafafa"/>
  ${text(title, [0, topMm + 9], 5, '#202020')}${text(button, [12, topMm + 26], 3.4, '#00796b')}`;

/** The app puts it at the foot of the screen. */
const COMPLETION_DIALOG = dialog('Completed!', 'NEW GAME', 28);
const OTHER_DIALOG = dialog('Battery low', 'CLOSE', -17);

const OTHER_APP = `${wholeScreen('fill="#16324f"')}${text('Incoming call', [0, -35], 6, '#fff')}
  <circle cx="-18" cy="45" r="7" fill="#d93025"/><circle cx="18" cy="45" r="7" fill="#1e8e3e"/>`;

function pageOf({ disc }: NonNullable<Shown['page']>): string {
  const { widthMm, heightMm } = PAGE;
  const paper = `<rect x="${-widthMm / 2}" y="${-heightMm / 2}" width="${widthMm}" height="${heightMm}" fill="#fff"/>`;
  return disc ? `${paper}<circle cx="${disc.at[0]}" cy="${disc.at[1]}" r="${disc.radiusMm}" fill="#2450be"/>` : paper;
}

/** What lies over the app. */
function coverOf({ keys = [], mode, hasDialog, page }: Omit<Shown, 'canvas'>): string {
  if (mode === 'asleep') return wholeScreen('fill="#060607"');
  if (page) return pageOf(page);
  if (mode === 'other-app') return OTHER_APP;
  const bar = `<rect x="${-SCREEN.widthMm / 2}" y="${KEYPAD.topMm}" width="${SCREEN.widthMm}" height="${2 * KEYPAD.rowMm}" fill="#24262b"/>`;
  const labels = layKeys(keys).map(({ key, centre }) => text(key, centre, 5.5, '#f4f4f4'));
  return (
    (keys.length > 0 ? bar + labels.join('') : '') +
    (mode === 'dialog' ? OTHER_DIALOG : hasDialog ? COMPLETION_DIALOG : '')
  );
}
