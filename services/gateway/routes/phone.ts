// A phone measures for a rig. Its link carries a code that is good for that alone, so it never needs the token.
import { randomBytes } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Failure } from '../../../contracts/messages/failure.ts';
import { MeasureRequest, NextQuestion, PhoneAccess, PhoneReport } from '../../../contracts/rig/phone.ts';
import { checkPhone, hearPhone, measureByPhone, openPhonePage } from '../../../contracts/subjects/index.ts';
import { ofRig, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { isLoopback } from '../../../lib/service/listen.ts';
import type { GatewaySettings } from '../settings.ts';

const CODE_LIFE_MS = 15 * 60_000;
const MOST_REPORT_BYTES = 1024;

const ownAddresses = () =>
  Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? address : []));

export function phoneRoutes(app: App, lab: Lab, { host, publishedOn }: GatewaySettings): void {
  const { bus } = lab;
  const codes = new Map<string, { rig: string; until: number }>();
  const simulator = async () => (await lab.health()).services.find(({ service }) => service === 'simulator')?.rig;

  function codeFor(rig: string): string {
    for (const [code, { until }] of codes) if (until < Date.now()) codes.delete(code);
    const code = [...codes].find(([, given]) => given.rig === rig)?.[0] ?? randomBytes(16).toString('base64url');
    codes.set(code, { rig, until: Date.now() + CODE_LIFE_MS });
    return code;
  }

  function rigOf({ headers }: Pick<FastifyRequest, 'headers'>): string {
    const given = codes.get(headers.authorization?.replace(/^Bearer /i, '') ?? '');
    if (given && given.until > Date.now()) return given.rig;
    throw new Failure('not-signed-in', 'This link has expired; open the one that the console shows now.');
  }

  async function plannedRig(name: string): Promise<string> {
    await lab.require('planner', 'vision');
    return lab.chooseRig(name);
  }

  app.get(
    '/api/rigs/:rig/phone',
    replying("The link to the rig's measuring page, and whether a phone shows it.", PhoneAccess, {
      access: 'rig-owner',
      ...ofRig,
    }),
    async ({ params }, reply) => {
      const rig = await plannedRig(params.rig);
      reply.header('cache-control', 'no-store');
      return {
        ...(await bus.call(checkPhone, {}, { rig })),
        path: `/phone.html#${codeFor(rig)}`,
        isOnNetwork: !isLoopback(publishedOn ?? host),
        // A container's own addresses lead nowhere.
        addresses: publishedOn ? [] : ownAddresses(),
        hasSimulator: !!(await simulator()),
      };
    },
  );

  app.post(
    '/api/rigs/:rig/phone/simulated',
    replying(openPhonePage.summary, z.object({}), { access: 'rig-owner', ...ofRig }),
    async ({ params }) => {
      const [forRig, rig] = [await plannedRig(params.rig), await simulator()];
      if (!rig) throw new Failure('not-found', 'The lab has no simulator.');
      return bus.call(openPhonePage, { rig: (await lab.isSimulated(forRig)) ? forRig : rig }, { forRig });
    },
  );

  app.post(
    '/api/rigs/:rig/measure',
    replying(measureByPhone.summary, measureByPhone.reply, { access: 'rig-owner', ...ofRig, body: MeasureRequest }),
    async ({ params, body }) => {
      const rig = await plannedRig(params.rig);
      return bus.call(measureByPhone, { rig }, { rig, ...body });
    },
  );

  app.post(
    '/api/phone',
    {
      ...replying(`${hearPhone.summary} It takes the link's code as its bearer.`, NextQuestion, {
        access: 'public',
        body: PhoneReport,
      }),
      bodyLimit: MOST_REPORT_BYTES,
      onRequest(request, _reply, done) {
        rigOf(request);
        done();
      },
    },
    (request) => bus.call(hearPhone, {}, { rig: rigOf(request), ...request.body }),
  );
}
