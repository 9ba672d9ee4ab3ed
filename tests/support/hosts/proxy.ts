import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';

const PREFIX = '/printer1';

/** A reverse proxy that wants a Basic password, and serves the print server under a path. */
export async function passwordProxy({ onTestFinished }, port, password) {
  const basic = Buffer.from(`me:${password}`).toString('base64');
  const sockets = new Set();
  /** Undefined for a stranger. */
  function inward({ url, method, headers: { authorization, ...headers } }) {
    return authorization === `Basic ${basic}`
      ? { host: '127.0.0.1', port, method, headers, path: url.slice(PREFIX.length) }
      : undefined;
  }
  const server = createServer((asked, answer) => {
    const options = inward(asked);
    if (!options) return answer.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const passed = request(options, (given) => given.pipe(answer.writeHead(given.statusCode, given.headers)));
    asked.pipe(passed).on('error', () => answer.destroy());
  });
  server.on('connection', (socket) => sockets.add(socket));
  server.on('upgrade', (asked, socket) => {
    const options = inward(asked);
    if (!options) return socket.destroy();
    const inner = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => socket.destroy());
    const headers = Object.entries(options.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET ${options.path} HTTP/1.1\r\n${headers.join('')}\r\n`);
    socket.on('error', () => {}).on('close', () => inner.destroy());
    socket.pipe(inner).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function close() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(close);
  return { url: `http://me:${encodeURIComponent(password)}@127.0.0.1:${server.address().port}${PREFIX}`, basic, close };
}
