// Cameras for the bridge to ask: each picture's width tells which it is.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import sharp from 'sharp';
import { listen } from '../../lib/service/listen.ts';
import { openCamera } from '../../services/hardware-bridge/cameras/camera.ts';

/** With every character that means something in a URL, a shell or a list of ffmpeg's. */
export const PASSWORD = String.raw`s3cret p@ss:/?#%&+='"\ü€`;

export const pictureOf = (width) =>
  sharp({ create: { width, height: 16, channels: 3, background: 'tan' } })
    .jpeg()
    .toBuffer();
export const widthOf = async (picture) => (await sharp(await picture).metadata()).width;

export const partFor = (jpeg, { withLength = true, eol = '\r\n', boundary = '--cut' } = {}) =>
  Buffer.concat([
    Buffer.from(
      [boundary, 'Content-Type: image/jpeg', ...(withLength ? [`Content-Length: ${jpeg.length}`] : []), eol].join(eol),
    ),
    jpeg,
    Buffer.from(eol),
  ]);

export function open({ onTestFinished }, settings) {
  const camera = openCamera(settings);
  onTestFinished(camera.close);
  return camera;
}

/** Resolves with its host and port. */
export async function serve({ onTestFinished }, server) {
  const { port, close } = await listen(server, '127.0.0.1', 0);
  onTestFinished(close);
  return `127.0.0.1:${port}`;
}

export const digestChallenge = (more = '') => `Digest realm="IP Camera", nonce="abc123"${more}`;

/** RFC 7616, for the user "me". */
export function isRightDigest(authorization = '', method) {
  const field = (name) => new RegExp(`\\b${name}="?([^",]*)`).exec(authorization)?.[1];
  const algorithm = field('algorithm') === 'SHA-256' ? 'sha256' : 'md5';
  const hash = (...parts) => createHash(algorithm).update(parts.join(':')).digest('hex');
  const counted = field('qop') ? [field('nc'), field('cnonce'), field('qop')] : [];
  return (
    field('response') === hash(hash('me', 'IP Camera', PASSWORD), 'abc123', ...counted, hash(method, field('uri')))
  );
}

const SDP = ['v=0', 's=-', 't=0 0', 'm=video 0 RTP/AVP 96', 'a=rtpmap:96 H264/90000', 'a=control:video', ''].join(
  '\r\n',
);

/** A network camera with a Digest password, whose H.264 is 64 pixels wide. */
export async function rtspCamera(context) {
  const packets = createSocket('udp4');
  await once(packets.bind(0, '127.0.0.1'), 'listening');
  const { port } = packets.address();
  const args = '-re -f lavfi -i color=tan:64x48:r=20 -c:v libx264 -tune zerolatency -g 5 -rtpflags skip_rtcp -f rtp';
  const encoder = spawn('ffmpeg', [...args.split(' '), `rtp://127.0.0.1:${port}?rtcpport=${port}`], {
    stdio: 'ignore',
  });
  context.onTestFinished(() => void (encoder.kill('SIGKILL'), packets.close()));
  await once(packets, 'message');
  const interleaved = (packet) =>
    Buffer.concat([Buffer.from([36, 0, packet.length >> 8, packet.length & 255]), packet]);
  const play = (socket) => packets.on('message', (packet) => socket.write(interleaved(packet)));
  return createServer((socket) => {
    socket
      .on('error', () => {})
      .on('data', (bytes) => {
        const header = (name) => new RegExp(`^${name}: (.*)`, 'im').exec(bytes)?.[1];
        const [, method] = /^([A-Z_]+) rtsp/.exec(bytes) ?? [];
        if (!method) return;
        const answer = (status, headers, body = '') =>
          socket.write(
            [
              `RTSP/1.0 ${status}`,
              `CSeq: ${header('CSeq')}`,
              ...headers,
              `Content-Length: ${body.length}`,
              '',
              body,
            ].join('\r\n'),
          );
        if (!isRightDigest(header('Authorization'), method))
          return answer('401 Unauthorized', [`WWW-Authenticate: ${digestChallenge()}`]);
        if (method === 'DESCRIBE') return answer('200 OK', ['Content-Type: application/sdp'], SDP);
        answer('200 OK', [
          'Session: 1',
          ...(method === 'SETUP' ? ['Transport: RTP/AVP/TCP;unicast;interleaved=0-1'] : []),
        ]);
        if (method === 'PLAY') play(socket);
      });
  });
}
