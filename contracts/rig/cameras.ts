// How a rig's camera is reached. Only the bridge reads this part of a profile, since an address can hold a password.
import { z } from 'zod';
import { validate } from '../messages/failure.ts';

/** The last @ ends the password. A number between the first colon and a path is a port, and no password. */
const LOGIN = /^(\w+:\/\/)(?![^/?#@]*:\d+[/?])([^/?#:]*)(?::(.*))?@([^@]*)$/s;
/** But an @ that no path follows may belong to a value of the query, such as a mail address. */
const AT_IN_QUERY = /^(\w+:\/\/(?:[^/]*@)?[^/@:]+(?::\d+)?\/[^?@]*\?[^@]*=)([^/]*)$/s;

/** What is escaped already stays as it is. */
const escaped = (text: string) =>
  text
    .split(/((?:%[\da-f]{2})+)/i)
    .map((piece) => encodeURIComponent(unescaped(piece)))
    .join('');

function unescaped(piece: string): string {
  try {
    return decodeURIComponent(piece);
  } catch {
    return piece;
  }
}

/** People write `user:password@` as the password is, though a URL takes `/`, `?`, `#` and `%` for its own. */
function withEscapedLogin(typed: string): string {
  const text = typed.trim();
  const [, head = text, tail = ''] = AT_IN_QUERY.exec(text) ?? [];
  const [, scheme, user = '', password = '', place] = LOGIN.exec(head) ?? [];
  return scheme ? `${scheme}${escaped(user)}:${escaped(password)}@${place}${tail}` : text;
}

const urlOf = (protocol: RegExp, example: string) =>
  z
    .string()
    .overwrite(withEscapedLogin)
    .check(z.url({ protocol, error: `expected an address such as ${example}` }));

export const CameraUrl = urlOf(/^(https?|rtsps?)$/, 'http://octopi.local/webcam/?action=snapshot');

/** All that may be shown of an address: many cameras take their password in the path or the query. */
export function withoutPassword(url: string): string {
  const { protocol, host } = new URL(withEscapedLogin(url));
  return `${protocol}//${host}`;
}

const LagMs = z.int().min(0).max(5000).describe('How old a picture can be when it arrives.');
const Size = z
  .string()
  .regex(/^\d{3,4}x\d{3,4}$/, 'expected a size such as 1280x720')
  .describe('For usb and pi, such as 1280x720.');

export const CameraSettings = z.discriminatedUnion(
  'driver',
  [
    z.strictObject({
      driver: z.enum(['snapshot', 'mjpeg', 'rtsp']),
      url: CameraUrl.describe('Of a snapshot, or of an MJPEG or RTSP stream, with user:password@ if it needs one.'),
      lagMs: LagMs,
    }),
    z.strictObject({
      driver: z.literal('usb'),
      device: z
        .string()
        .regex(/^\/\S+$/, 'expected a path such as /dev/video0')
        .describe('For usb, such as /dev/video0.'),
      size: Size,
      format: z.enum(['mjpeg', 'yuyv422']).default('mjpeg'),
      lagMs: LagMs,
    }),
    z.strictObject({ driver: z.literal('pi'), size: Size, lagMs: LagMs }),
    z.strictObject({ driver: z.literal('browser'), lagMs: LagMs }),
    z.strictObject({
      driver: z.literal('folder'),
      path: z.string().min(1).describe('For folder.'),
      replay: z.boolean().default(false).describe('Hand out the files that are there, instead of awaiting new ones.'),
    }),
  ],
  { error: 'expected a driver: usb, pi, mjpeg, snapshot, rtsp, browser or folder' },
);
export type CameraSettings = z.infer<typeof CameraSettings>;

/** From what a person types: a URL, a device's path, or "pi". Each kind has a lag that covers its usual buffers. */
export function cameraAt(typed: string, lagMs?: number): CameraSettings {
  const text = typed.trim();
  const size = '1280x720';
  const guess = () => {
    if (text === 'pi') return { driver: 'pi', size, lagMs: lagMs ?? 400 };
    if (text.startsWith('/')) return { driver: 'usb', device: text, size, lagMs: lagMs ?? 400 };
    if (/^rtsps?:/i.test(text)) return { driver: 'rtsp', url: text, lagMs: lagMs ?? 1500 };
    return { driver: 'snapshot', url: /^\w+:\/\//.test(text) ? text : `http://${text}`, lagMs: lagMs ?? 500 };
  };
  return validate(CameraSettings, guess(), "The camera's address", 'bad-input');
}
