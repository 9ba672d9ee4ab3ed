import sharp from 'sharp';
import { z } from 'zod';
import { RigSetUp } from '../../../contracts/lab/operator.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { MAX_OFFER_BYTES, Turn } from '../../../contracts/pictures/browser-camera.ts';
import { JogRequest, Lesson } from '../../../contracts/rig/bring-up.ts';
import { BED_MARKERS, Sighting } from '../../../contracts/rig/camera-model.ts';
import {
  calibrateRig,
  captureFrame,
  describeRig,
  findMarkers,
  jogRig,
  offerPicture,
  teachRig,
} from '../../../contracts/subjects/index.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import { inTurnToLook } from '../../../lib/http/heavy-work.ts';
import { MAX_UPLOAD_MB } from '../../../lib/http/limits.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { touchBedMarkers } from '../../../lib/lab/simulated-person.ts';

const params = z.object({ rig: Name });

const schemaOf = <Reply>(summary: string, reply: Reply) => ({
  summary,
  params,
  response: { 200: reply, default: ErrorBody },
});

export function bringUpRoutes(app: App, lab: Lab): void {
  const { bus } = lab;

  async function addressOf({ rig }: { rig: string }, ...services: string[]) {
    if (services.length > 0) await lab.require(...services);
    return { rig: await lab.chooseRig(rig) };
  }

  app.get(
    '/api/rigs/:rig/set-up',
    { schema: schemaOf("The rig's firmware, shape and calibration, and how far teaching has come.", RigSetUp) },
    async ({ params }) => {
      const address = await addressOf(params);
      const { touches } = await lab.measured(address.rig);
      return { ...(await bus.call(describeRig, address, {})), touched: BED_MARKERS.filter((name) => touches[name]) };
    },
  );

  app.get(
    '/api/rigs/:rig/markers',
    { schema: schemaOf('Takes a picture, and finds the printed markers in it.', Sighting) },
    async ({ params }, reply) => {
      const address = await addressOf(params, 'vision');
      return inTurnToLook(reply, async (signal) =>
        bus.call(findMarkers, address, await bus.call(captureFrame, address, {}), { signal }),
      );
    },
  );

  app.post(
    '/api/rigs/:rig/jog',
    { schema: { ...schemaOf(jogRig.summary, jogRig.reply), body: JogRequest } },
    async ({ params, body }) => {
      const address = await addressOf(params, 'planner');
      return bus.call(jogRig, address, { ...address, ...body });
    },
  );

  app.post(
    '/api/rigs/:rig/teach',
    { schema: { ...schemaOf(teachRig.summary, teachRig.reply), body: Lesson } },
    async ({ params, body }) => {
      const address = await addressOf(params, 'planner');
      return bus.call(teachRig, address, { ...address, lesson: body });
    },
  );

  app.post(
    '/api/rigs/:rig/touch-markers',
    { schema: schemaOf('On a simulated rig, a person jogs the tip onto both bed markers.', z.object({})) },
    async ({ params }) => {
      const { rig } = await addressOf(params, 'planner', 'vision');
      if (!(await lab.isSimulated(rig))) throw new Failure('not-found', `There is no simulated rig named ${rig}.`);
      await touchBedMarkers(bus, rig, { between: (low, high) => low + Math.random() * (high - low) });
      return {};
    },
  );

  // It outlasts its request, which a browser may drop after some minutes. A stop breaks it off.
  app.post(
    '/api/rigs/:rig/calibrate',
    { schema: schemaOf(calibrateRig.summary, calibrateRig.reply) },
    async ({ params }) => {
      const address = await addressOf(params, 'planner', 'vision');
      return bus.call(calibrateRig, address, address);
    },
  );
}

/** Needs raw bodies. */
export function browserCameraRoute(app: App, lab: Lab): void {
  app.post(
    '/api/rigs/:rig/camera',
    {
      bodyLimit: MAX_UPLOAD_MB * 1024 * 1024,
      schema: { ...schemaOf(`${offerPicture.summary} The body is a JPEG.`, Turn), querystring: Turn },
    },
    async ({ params, query, body }) => {
      if (!(await isJpeg(body))) throw new Failure('not-an-image', "A camera's picture must be a JPEG.");
      const jpeg = body as Buffer;
      if (jpeg.length > MAX_OFFER_BYTES) {
        throw new Failure('too-large', `A camera's picture may be at most ${MAX_OFFER_BYTES / 1000} kB.`);
      }
      return lab.bus.call(offerPicture, params, { ...query, jpegBase64: jpeg.toString('base64') });
    },
  );
}

async function isJpeg(body: unknown): Promise<boolean> {
  try {
    return Buffer.isBuffer(body) && (await sharp(body).metadata()).format === 'jpeg';
  } catch {
    return false;
  }
}
