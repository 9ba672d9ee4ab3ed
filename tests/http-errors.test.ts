// What Fastify or Node.js would answer before any route. The console's server and the guests' are both made here.
import { createConnection } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Failure } from '../contracts/messages/failure.ts';
import { createServer } from '../lib/http/server.ts';

let app;
beforeAll(async () => {
  app = await createServer({ error: () => undefined }, 'There is no such page.');
  app.get('/things/:name', () => Promise.reject(new Failure('too-many', 'Later.')));
  await app.listen({ host: '127.0.0.1', port: 0 });
});
afterAll(() => app.close());

async function answerTo(...lines) {
  const socket = createConnection(app.server.address().port, '127.0.0.1');
  socket.write([...lines, 'Connection: close', '', ''].join('\r\n'));
  const answer = await text(socket);
  return { answer, status: Number(answer.split(' ')[1]), body: JSON.parse(/\{.*\}/s.exec(answer)?.[0] ?? 'null') };
}
const HOST = 'Host: localhost';

test.each([
  ['a broken escape', ['GET /things/%E0 HTTP/1.1', HOST], 400, 'bad-input'],
  ['a bare per cent sign', ['GET /% HTTP/1.1', HOST], 400, 'bad-input'],
  ['a long name', [`GET /things/${'a'.repeat(500)} HTTP/1.1`, HOST], 400, 'bad-input'],
  ['a space in the address', ['GET /a b HTTP/1.1', HOST], 400, 'bad-input'],
  ['no HTTP', ['hello'], 400, 'bad-input'],
  ['no host', ['GET /things/a HTTP/1.1'], 400, 'bad-input'],
  ['a length that is no number', ['POST / HTTP/1.1', HOST, 'Content-Length: many'], 400, 'bad-input'],
  ['an unknown expectation', ['POST / HTTP/1.1', HOST, 'Expect: more'], 417, 'bad-input'],
  ['a long header', ['GET / HTTP/1.1', HOST, `Cookie: ${'a'.repeat(20_000)}`], 431, 'too-large'],
  ['a rare method', ['PROPFIND /things/a HTTP/1.1', HOST], 404, 'not-found'],
])('%s gets a code and a sentence', async (_name, lines, status, code) => {
  const { answer, ...got } = await answerTo(...lines);
  expect(got).toEqual({ status, body: { error: { code, message: expect.any(String) } } });
  expect(answer).toContain('content-type: application/json');
});

test('a client that is turned away is told when to come back', async () => {
  expect((await answerTo('GET /things/a HTTP/1.1', HOST)).answer).toMatch(/^HTTP\S+ 429 .*retry-after: \d/s);
});
