// Who is calling by HTTP: whoever shows a token, in a header or in a cookie.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Failure } from '../../../contracts/messages/failure.ts';
import { OPERATOR, type User } from '../../../contracts/people/access.ts';
import { ensureSecret, readSecret, TOKEN_PREFIX } from '../../../lib/bus/secrets.ts';
import { shippedFile } from '../../../lib/system/installation.ts';
import type { Accounts } from '../accounts/accounts.ts';

const YEAR_S = 365 * 24 * 3600;
/** A proxy on this machine opens a console that itself listens on loopback. */
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-real-ip'];
/** What the page for signing in needs, and a phone's page, which has a code of its own. */
const PUBLIC_FILES = /^\/((phone|sign-in)\.html|assets\/[\w-]+\.(css|svg|js))$/;
/** Where no account is needed. No account can have this name. */
export const STRANGER: User = { name: 'Stranger', role: 'viewer' };

const digest = (text: string) => createHash('sha256').update(text).digest();
const areEqual = (offered: string, secret?: string) => !!secret && timingSafeEqual(digest(offered), digest(secret));
const bearerOf = ({ headers }: FastifyRequest) => /^Bearer (.*)/i.exec(headers.authorization ?? '')?.[1]?.trim();

export function identifyCallers(app: FastifyInstance, accounts: Accounts, isOpen: boolean): void {
  let ownToken = isOpen ? ensureSecret('console') : undefined;
  const consoleToken = () => (ownToken ??= ensureSecret('console'));
  const holderOf = (token?: string) =>
    token ? (accounts.find(token) ?? (areEqual(token, consoleToken()) ? OPERATOR : undefined)) : undefined;
  // Cookies know no ports, and one machine may run several labs.
  const cookieName = () => `tablehand-${digest(consoleToken()).toString('hex', 0, 4)}`;
  const cookieOf = ({ headers: { cookie } }: FastifyRequest) =>
    cookie && new RegExp(`(?:^|; *)${cookieName()}=([^;]*)`).exec(cookie)?.[1];

  function callerOf(request: FastifyRequest): User | undefined {
    const tokens = [bearerOf(request), cookieOf(request)];
    const isLocal = !isOpen && !PROXY_HEADERS.some((name) => name in request.headers);
    // A token that is for less, or was withdrawn, never counts for more.
    const isLimited = (token?: string) => !!token && (token.startsWith(TOKEN_PREFIX) || isForMetrics(token));
    if (isLimited(tokens[0])) return holderOf(tokens[0]);
    if (isLocal && !tokens.some(isLimited)) return OPERATOR;
    return tokens.map(holderOf).find(Boolean);
  }
  const metricsToken = readSecret('metrics');
  const isForMetrics = (token = '') => areEqual(token, metricsToken);

  function setCookie(reply: FastifyReply, token: string, maxAgeS?: number): FastifyReply {
    const { protocol, headers } = reply.request;
    const parts = [
      `${cookieName()}=${token}`,
      maxAgeS !== undefined && `Max-Age=${maxAgeS}`,
      'Path=/; HttpOnly; SameSite=Lax',
      [protocol, headers['x-forwarded-proto']].includes('https') && 'Secure',
    ];
    return reply.header('set-cookie', parts.filter(Boolean).join('; '));
  }

  /** A class shares its computers, so an account's cookie ends with the browser. */
  function signIn(reply: FastifyReply, offered: string, status?: number): FastifyReply {
    const holder = holderOf(offered.trim());
    reply.header('cache-control', 'no-store');
    if (!holder) return reply.redirect('/sign-in.html#refused', status);
    return setCookie(reply, offered.trim(), holder === OPERATOR ? YEAR_S : undefined).redirect('/#', status);
  }

  app.addHook('onRequest', async (request, reply) => {
    const { access } = request.routeOptions.schema ?? {};
    const path = request.url.split('?')[0]!;
    const isPublic = access === 'public' || (request.routeOptions.url === '/*' && PUBLIC_FILES.test(path));
    const isStranger = isPublic || (access === 'metrics' && isForMetrics(bearerOf(request)));
    const caller = callerOf(request) ?? (isStranger ? STRANGER : undefined);
    request.caller = caller ?? STRANGER;
    if (request.method === 'GET' && path === '/') {
      const { token } = request.query as { token?: unknown };
      if (typeof token === 'string') return signIn(reply, token);
      if (!caller) return showSignIn(cookieOf(request) ? setCookie(reply, '', 0) : reply);
    }
    if (caller) return;
    if (isForMetrics(bearerOf(request))) throw new Failure('forbidden', 'This token is good for /metrics alone.');
    reply.header('www-authenticate', 'Bearer');
    throw new Failure(
      'not-signed-in',
      bearerOf(request)?.startsWith(TOKEN_PREFIX)
        ? 'This token is mistyped, or was withdrawn; a teacher can give you a new one.'
        : 'The console needs the token of an account, or the one that "tablehand secret console" prints; open its first page, or send "Authorization: Bearer TOKEN".',
    );
  });

  // Forms, so that a token stays out of the browser's history.
  void app.register((forms, _options, registered) => {
    forms.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_request, body, parsed) =>
      parsed(null, new URLSearchParams(body as string).get('token')),
    );
    const form = (summary: string) => ({ bodyLimit: 1024, schema: { access: 'public', summary } as const });
    forms.post('/sign-in', form('Trades the `token` of a form for a cookie.'), ({ body }, reply) =>
      signIn(reply, typeof body === 'string' ? body : '', 303),
    );
    forms.post('/sign-out', form('Deletes that cookie.'), (_request, reply) =>
      setCookie(reply, '', 0).redirect('/#', 303),
    );
    registered();
  });
}

function showSignIn(reply: FastifyReply): FastifyReply {
  const unconditional = { cacheControl: false, etag: false, lastModified: false };
  reply.status(401).header('cache-control', 'no-store');
  return reply.sendFile('sign-in.html', shippedFile('dist', 'console'), unconditional);
}
