// Asks a camera as curl would: its headers may be loose, and its password Basic or Digest.
import { once } from 'node:events';
import { get as getPlain, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { get as getSecure } from 'node:https';
import { DigestClient } from 'digest-fetch';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

async function get(url: URL, signal: AbortSignal, more: OutgoingHttpHeaders): Promise<IncomingMessage> {
  const headers = { 'cache-control': 'no-cache', ...more };
  // Cameras end their headers with a bare LF, which fetch cannot be told to take. Each request has its own connection.
  const options = { headers, signal, insecureHTTPParser: true, agent: false };
  const request = (url.protocol === 'https:' ? getSecure : getPlain)(url, options).on('error', () => undefined);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  return response.on('error', () => undefined);
}

/** The answer to a Digest challenge if there is one, so that the password never crosses the network bare. */
function authorizationFor(refusal: IncomingMessage, url: URL, login: URL): string {
  const [user, password] = [login.username, login.password].map(decodeURIComponent) as [string, string];
  const challenge = refusal.headersDistinct['www-authenticate']
    ?.map((offer) => /\bDigest .*/i.exec(offer)?.[0])
    .find(Boolean);
  if (!challenge) return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
  // motion writes it in small letters.
  const algorithm = /algorithm="?([\w-]+)/i.exec(challenge)?.[1]!.toUpperCase().replace('SESS', 'sess');
  const client = new DigestClient(user, password, { algorithm: algorithm as never });
  client.parseAuth(challenge);
  const { headers } = client.addAuth(url.href, {}) as { headers: { Authorization: string } };
  return Buffer.from(headers.Authorization).toString('latin1');
}

/** Resolves once the camera has begun to send something. */
export async function askCamera(
  address: string,
  signal: AbortSignal,
  wishes: OutgoingHttpHeaders = {},
): Promise<IncomingMessage> {
  const login = new URL(address);
  let url = login;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    url = new URL(url.origin + url.pathname + url.search);
    let response = await get(url, signal, wishes);
    // Some cameras ask for their password with a login page, or with no challenge.
    const isRefused = response.statusCode! >= 300 || /^text\/html/.test(response.headers['content-type'] ?? '');
    if (isRefused && (login.username || login.password) && url.hostname === login.hostname) {
      response.destroy();
      response = await get(url, signal, { ...wishes, authorization: authorizationFor(response, url, login) });
    }
    const { statusCode = 0, headers } = response;
    if (statusCode >= 200 && statusCode < 300) return response;
    response.destroy();
    if (!REDIRECTS.includes(statusCode) || !headers.location) throw new Error(`HTTP status ${statusCode}`);
    url = new URL(headers.location, url);
  }
  throw new Error('it redirects without end');
}
