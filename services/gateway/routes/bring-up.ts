import sharp from 'sharp';
import { z } from 'zod';
import { RigSetUp } from '../../../contracts/lab/operator.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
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
  pointHead,
  teachRig,
} from '../../../contracts/subjects/index.ts';
import { inTurnToLook } from '../../../lib/http/heavy-work.ts';
import { MEGABYTE, OWN_ALLOWANCE } from '../../../lib/http/limits.ts';
import { ofRig, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { touchBedMarkers } from '../../../lib/lab/simulated-person.ts';
import { MAX_UPLOAD_MB } from '../guards/limits.ts';

export function bringUpRoutes(app: App, lab: Lab): void {
  const { bus } = lab;

  async function addressOf({ rig }: { rig: string }, ...services: string[]) {
    if (services.length > 0) await lab.require(...services);
    return { rig: await lab.chooseRig(rig) };
  }

  app.get(
    '/api/rigs/:rig/set-up',
    replying("The rig's firmware, shape and calibration, and how far teaching has come.", RigSetUp, {
      access: 'viewer',
      ...ofRig,
    }),
    async ({ params }) => {
      const address = await addressOf(params);
      const { touches, screen, playArea, steps } = await lab.measured(address.rig);
      const taught = { screen, hasTaughtArea: !!playArea, lastStep: steps?.at(-1)?.step };
      const touched = BED_MARKERS.filter((name) => touches[name]);
      return { ...(await bus.call(describeRig, address, {})), ...taught, touched };
    },
  );

  app.get(
    '/api/rigs/:rig/markers',
    replying('Takes a picture, and finds the printed markers in it.', Sighting, { access: 'student', ...ofRig }),
    async ({ params }, reply) => {
      const address = await addressOf(params, 'vision');
      return inTurnToLook(reply, async (signal) =>
        bus.call(findMarkers, address, await bus.call(captureFrame, address, {}), { signal }),
      );
    },
  );

  app.post(
    '/api/rigs/:rig/jog',
    replying(jogRig.summary, jogRig.reply, { access: 'rig-owner', ...ofRig, body: JogRequest }),
    async ({ params, body }) => {
      const address = await addressOf(params, 'planner');
      return bus.call(jogRig, address, { ...address, ...body });
    },
  );

  app.post(
    '/api/rigs/:rig/point',
    replying(pointHead.summary, pointHead.reply, {
      access: 'rig-owner',
      ...ofRig,
      body: pointHead.request.omit({ rig: true }),
    }),
    async ({ params, body }) => {
      const address = await addressOf(params, 'planner', 'vision');
      return bus.call(pointHead, address, { ...address, ...body });
    },
  );

  app.post(
    '/api/rigs/:rig/teach',
    replying(teachRig.summary, teachRig.reply, { access: 'rig-owner', ...ofRig, body: Lesson }),
    async ({ params, body }) => {
      const address = await addressOf(params, 'planner');
      return bus.call(teachRig, address, { ...address, lesson: body });
    },
  );

  app.post(
    '/api/rigs/:rig/touch-markers',
    replying('On a simulated rig, a person jogs the tip onto both bed markers.', z.object({}), {
      access: 'rig-owner',
      ...ofRig,
    }),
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
    replying(calibrateRig.summary, calibrateRig.reply, { access: 'rig-owner', ...ofRig }),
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
      ...replying(`${offerPicture.summary} The body is a JPEG.`, Turn, {
        access: 'teacher',
        routine: true,
        ...ofRig,
        querystring: Turn,
      }),
      bodyLimit: MAX_UPLOAD_MB * MEGABYTE,
      // A rig's eye must not be shut by what else comes from the same address.
      config: OWN_ALLOWANCE,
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
