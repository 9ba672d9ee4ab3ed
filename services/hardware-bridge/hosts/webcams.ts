import type { HostReport } from '../../../contracts/rig/hosts.ts';

/** As a print server's settings give it: for its own browser page, or for itself. */
export interface Webcam {
  name: string;
  snapshot?: string | null;
  stream?: string | null;
}

export type Found = Omit<HostReport, 'url' | 'webcams'> & { webcams: Webcam[] };

/** The servers' own ports. A bare path belongs to the web server in front of them. */
const OWN_PORTS = ['5000', '7125'];
const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
/** WebRTC and HLS are played only by a browser. */
const NOT_MJPEG = /webrtc|\.m3u8|\.mp4|\.mkv/i;

/** Each webcam as this computer can reach it. */
export const reachableWebcams = (webcams: Webcam[], hostUrl: string): HostReport['webcams'] =>
  webcams.flatMap(({ name, snapshot, stream }): HostReport['webcams'] => {
    const host = new URL(hostUrl);
    const [still, moving] = [snapshot, NOT_MJPEG.test(stream ?? '') ? '' : stream].map((url) => resolve(url, host));
    if (still && !LOOPBACK.test(still.hostname)) return [{ name, driver: 'snapshot', url: still.href }];
    if (still && LOOPBACK.test(host.hostname)) return [{ name, driver: 'snapshot', url: still.href }];
    // OctoPi's webcam listens only on the Pi itself, and the path of its stream leads there from outside.
    const isPassedOn = moving && !LOOPBACK.test(moving.hostname);
    if (isPassedOn && moving.searchParams.get('action') === 'stream') {
      moving.searchParams.set('action', 'snapshot');
      return [{ name, driver: 'snapshot', url: moving.href }];
    }
    const chosen = isPassedOn ? moving : (still ?? moving);
    if (!chosen) return [];
    if (LOOPBACK.test(chosen.hostname)) chosen.hostname = host.hostname;
    return [{ name, driver: chosen === still ? 'snapshot' : 'mjpeg', url: chosen.href }];
  });

function resolve(url: string | null | undefined, host: URL): URL | undefined {
  const page = new URL(host);
  if (OWN_PORTS.includes(page.port)) page.port = '';
  const resolved = url && URL.canParse(url, page.href) ? new URL(url, page) : undefined;
  return /^https?:$/.test(resolved?.protocol ?? '') ? resolved : undefined;
}
