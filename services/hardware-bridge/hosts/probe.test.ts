// Wrong addresses. Every server here is the test's own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { HostApi } from './api.ts';
import { probeHost } from './probe.ts';

const apiKey = 'the-key';

async function serving(answer) {
  const keys = [];
  const server = createServer((request, response) => {
    keys.push(request.headers['x-api-key']);
    answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, keys, server };
}

test.each([
  ['a web page', (response) => response.end('<html>'), /neither OctoPrint nor Moonraker; give the address/],
  ['other JSON', (response) => response.end('{"result":1}'), /neither OctoPrint nor Moonraker/],
  ['a page with a login', (response) => response.writeHead(403).end(), /neither OctoPrint nor Moonraker/],
  ['a proxy with nothing behind it', (response) => response.writeHead(503).end(), /status 503.*if it is starting/],
  [
    'a proxy with a password',
    (response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end(),
    /USER:PASSWORD@/,
  ],
])('%s is named for what it is, and is not given the key', async (_, answer, message) => {
  const { url, keys } = await serving(answer);
  await expect(probeHost({ url, apiKey })).rejects.toThrow(message);
  expect(new Set(keys)).toEqual(new Set([undefined]));
});

test('a port that is closed, or speaks no HTTPS, gets its remedy, without the password', async () => {
  const { url, server } = await serving((response) => response.end());
  await expect(probeHost({ url: url.replace('http', 'https') })).rejects.toThrow('use http://');
  server.close();
  await expect(probeHost({ url: url.replace('//', '//me:sw0rdfish@') })).rejects.toMatchObject({
    code: 'gantry-fault',
    message: `The print server at ${url} cannot be reached: nothing listens there; check the address and its port, and that the server runs.`,
  });
});

test.each([
  [{ url: '' }, 'expected an address'],
  [{ url: 'ftp://me:sw0rdfish@pi.test' }, 'expected an address'],
  [{ url: 'pi.test', apiKey: 'sw0rdfish\r\nHost: other' }, 'expected a key'],
])('%j is refused before anything is sent', async (address, message) => {
  const refusal = await probeHost(address).catch((error) => error);
  expect(refusal).toMatchObject({ code: 'bad-input', message: expect.stringContaining(message) });
  expect(refusal.message).not.toContain('sw0rdfish');
});

test('the key does not follow a redirect, and is struck from what a server says', async () => {
  const elsewhere = await serving((response) => response.end('{}'));
  const { url } = await serving((response) => response.writeHead(307, { location: elsewhere.url }).end());
  const api = new HostApi('octoprint', { url, apiKey });
  await expect(api.call('/api/version', z.unknown())).rejects.toThrow('There is no OctoPrint');
  expect(elsewhere.keys).toEqual([]);
  expect(api.fault(`says "${apiKey} is bad"`).message).not.toContain(apiKey);
});
