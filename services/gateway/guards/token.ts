// Who may use a console that is open to a network: whoever shows its token, in a header or in a cookie.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Failure } from '../../../contracts/messages/failure.ts';
import { OPERATOR } from '../../../contracts/people/access.ts';
import { ensureSecret } from '../../../lib/bus/secrets.ts';
import { shippedFile } from '../../../lib/system/installation.ts';

const YEAR_S = 365 * 24 * 3600;
/** A proxy on this machine opens a console that itself listens on loopback. */
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-real-ip'];
/** What the page for signing in needs, what a supervisor asks, and a phone's page, which has a code of its own. */
const PUBLIC_PATHS = /^\/(healthz|phone\.html|api\/phone|assets\/[\w-]+\.(css|svg|js))$/;

const digest = (text: string) => createHash('sha256').update(text).digest();

export function requireToken(app: FastifyInstance, isOpen: boolean): void {
  let token = isOpen ? ensureSecret('console') : undefined;
  const isToken = (text = '') => timingSafeEqual(digest(text.trim()), digest(token!));
  // Cookies know no ports, and one machine may run several labs.
  const cookieName = () => `tablehand-${digest(token!).toString('hex', 0, 4)}`;

  function showsToken({ headers }: FastifyRequest): boolean {
    const cookie = new RegExp(`(?:^|; *)${cookieName()}=([^;]*)`).exec(headers.cookie ?? '')?.[1];
    return isToken(cookie) || isToken(/^Bearer (.*)/i.exec(headers.authorization ?? '')?.[1]);
  }

  function signIn(request: FastifyRequest, reply: FastifyReply): FastifyReply {
    const { token: offered } = request.query as { token?: unknown };
    reply.header('cache-control', 'no-store');
    if (typeof offered !== 'string') {
      const unconditional = { cacheControl: false, etag: false, lastModified: false };
      return reply.status(401).sendFile('sign-in.html', shippedFile('dist', 'console'), unconditional);
    }
    if (!isToken(offered)) return reply.redirect('/#refused');
    const secure = request.headers['x-forwarded-proto'] === 'https' ? '; Secure' : '';
    const cookie = `${cookieName()}=${token}; Max-Age=${YEAR_S}; Path=/; HttpOnly; SameSite=Lax${secure}`;
    return reply.header('set-cookie', cookie).redirect('/#');
  }

  app.addHook('onRequest', async (request, reply) => {
    request.caller = OPERATOR;
    if (!isOpen && !PROXY_HEADERS.some((name) => name in request.headers)) return;
    const [path, query = ''] = request.url.split('?') as [string, string?];
    if (PUBLIC_PATHS.test(path)) return;
    token ??= ensureSecret('console');
    const isAdmitted = showsToken(request);
    if (request.method === 'GET' && path === '/' && (!isAdmitted || query.includes('token='))) {
      return signIn(request, reply);
    }
    if (isAdmitted) return;
    reply.header('www-authenticate', 'Bearer');
    const remedy = 'open its first page, or send "Authorization: Bearer TOKEN"';
    throw new Failure(
      'not-signed-in',
      `The console needs the token that "tablehand secret console" prints; ${remedy}.`,
    );
  });
}
