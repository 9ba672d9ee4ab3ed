// What an operator asks of a rig between jobs.
import type { Fault } from '../../contracts/lab/health.ts';
import { isFailure, messageOf } from '../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../contracts/messages/geometry.ts';
import { tipToolOf } from '../../contracts/rig/measured.ts';
import type { Step } from '../../contracts/rig/motion.ts';
import { noGantry } from '../../contracts/rig/rig.ts';
import {
  calibrateRig,
  calibrating,
  checkPhone,
  hearPhone,
  homeRig,
  jogRig,
  locatePixels,
  measureByPhone,
  placeTool,
  pointHead,
  teachRig,
} from '../../contracts/subjects/index.ts';
import { requireCalibrated, withinReach } from '../../lib/camera-model/table-mapping.ts';
import { Arm } from '../../lib/head/arm.ts';
import { Head } from '../../lib/head/head.ts';
import { home } from '../../lib/head/homing.ts';
import { place } from '../../lib/head/positioning.ts';
import { holdSteps } from '../../lib/head/stylus.ts';
import type { AnnouncedContext } from '../../lib/service/service.ts';
import { loadMeasured, saveMeasured } from '../../lib/storage/measured.ts';
import { Eye } from '../../lib/table/eye.ts';
import type { Run } from '../../lib/table/run.ts';
import { requireFitted, requireOwnTip } from './fitted-tool.ts';
import type { RigJobs } from './jobs.ts';
import { calibrate } from './teaching/calibrate.ts';
import { learn, taught } from './teaching/lessons.ts';
import { measurePhone } from './teaching/measure-phone.ts';
import { PhoneLink } from './teaching/phone-link.ts';
import { pointAt } from './teaching/pointing.ts';

type Work<T> = (head: Head, eye: Eye, run: Run) => Promise<T>;
/** By rig, until it has been calibrated. */
type FailedCalibrations = Map<string, Fault>;

export function serveBringUp(
  { bus, addFaultCheck }: AnnouncedContext<unknown>,
  jobsOf: (rig: string) => RigJobs,
): void {
  const failed: FailedCalibrations = new Map();
  addFaultCheck(() => [...failed.values()]);

  function onRig<T>(rig: string, activity: string, work: Work<T>, withdrawn?: AbortSignal): Promise<T> {
    const jobs = jobsOf(rig);
    return jobs.betweenJobs(activity, withdrawn, async (run) => {
      const head = await Head.open(run, jobs.odometer);
      if (!head) throw noGantry(rig);
      return work(head, new Eye(run), run);
    });
  }
  const thenPosition = (rig: string, activity: string, work: Work<unknown>) =>
    onRig(rig, activity, async (head, ...rest) => {
      await work(head, ...rest);
      return { position: head.position };
    });

  bus.serve(homeRig, {}, ({ rig, ...request }) =>
    thenPosition(rig, 'homing', (head, eye) => home(head, eye, { ...request, afresh: ['switches', 'camera'] })),
  );

  bus.serve(jogRig, {}, ({ rig, by, to, engage, wristDegrees }) =>
    thenPosition(rig, 'jogging', async (head) => {
      const steps: (Step | false | undefined)[] = [
        to && { type: 'move', ...to },
        by && { type: 'jog', ...by },
        wristDegrees !== undefined && { type: 'wrist', degrees: wristDegrees },
        engage !== undefined && { type: 'tool', engaged: engage },
      ];
      for (const step of steps) if (step) await head.move('jog', [step]);
    }),
  );

  bus.serve(teachRig, {}, ({ rig, lesson }) =>
    thenPosition(rig, 'being taught', async (head, eye, run) => {
      if (lesson.what === 'touch-height') await requireFitted(run, rig, head.geometry);
      await saveMeasured(run.storage, rig, await learn(lesson, await loadMeasured(run.storage, rig), head, eye));
    }),
  );

  bus.serve(pointHead, {}, ({ rig, pixel }) =>
    onRig(rig, 'moving', async (head, eye) => ({ part: await pointAt(head, eye, pixel), position: head.position })),
  );

  const phones = new Map<string, PhoneLink>();
  const phoneOf = (rig: string) => phones.get(rig) ?? phones.set(rig, new PhoneLink()).get(rig)!;
  bus.serve(hearPhone, {}, ({ rig, ...report }) => phoneOf(rig).exchange(report));
  bus.serve(checkPhone, {}, ({ rig }) => ({ isListening: phoneOf(rig).isListening }));
  bus.serve(measureByPhone, {}, ({ rig, gapMm }, { signal }) => {
    const work: Work<{ isMeasured: boolean }> = async (head, eye, run) => {
      await requireFitted(run, rig, head.geometry);
      const { ask, dismiss } = phoneOf(rig).converse(run.signal);
      const isMeasured = await measurePhone(head, eye, run, ask, gapMm);
      if (isMeasured) {
        dismiss();
        failed.delete(rig);
      }
      return { isMeasured };
    };
    return onRig(rig, 'being measured by a phone', work, signal);
  });

  bus.serve(calibrateRig, {}, ({ rig }, { signal }) =>
    onRig(rig, 'calibrating', (head, eye, run) => calibrateAndStore(head, eye, run, failed), signal),
  );

  bus.serve(locatePixels, {}, ({ rig, pixels }) =>
    onRig(rig, 'looking', async (head, eye) => {
      requireCalibrated(head.geometry);
      const { toTable } = await new Arm({ head, eye }).pictureOf(await eye.capture());
      return { points: pixels.map((pixel) => toTable(pixel).map((mm) => rounded(mm, 2)) as Point) };
    }),
  );

  bus.serve(placeTool, {}, ({ rig, at, touch, positioning }) =>
    onRig(rig, 'placing its tool', async (head, eye, run) => {
      const { geometry } = head;
      if (touch) await requireFitted(run, rig, geometry);
      requireOwnTip(geometry, tipToolOf(await loadMeasured(run.storage, rig)));
      geometry.positioning = positioning ?? geometry.positioning;
      withinReach(at, geometry, 'That point');
      await new Arm({ head, eye }).begin();
      const down: Step[] = geometry.tool.type === 'stylus' ? [{ type: 'tap' }] : holdSteps(geometry, 0);
      return place(head, eye, { target: at, purpose: 'place the tool', then: touch ? down : [] });
    }),
  );
}

async function calibrateAndStore(
  head: Head,
  eye: Eye,
  { bus, storage, log, address, signal }: Run,
  failed: FailedCalibrations,
) {
  const measured = await loadMeasured(storage, address.rig);
  // Without new touches, the tip is taken to be where the earlier calibration found it.
  const touches = Object.values(measured.touches);
  const tipTools = touches.length > 0 ? touches.map(({ tool }) => tool) : [tipToolOf(measured)];
  for (const tool of tipTools) requireOwnTip(head.geometry, tool);
  let total = 0;
  const cameraModel = await calibrate(head, eye, measured, (done, all) =>
    bus.publish(calibrating, address, { done, total: (total = all) }),
  ).catch((error: unknown) => {
    // One that a person ended, or asked for before the steps that it needs, has found nothing wrong.
    const isEarly = total === 0 && isFailure(error, 'not-calibrated', 'not-homed');
    if (!isEarly && !signal.aborted && !isFailure(error, 'stopped'))
      failed.set(address.rig, { part: 'calibration', rig: address.rig, message: messageOf(error) });
    throw error;
  });
  failed.delete(address.rig);
  const tipTool = tipTools[0] ?? head.geometry.tool.type;
  await saveMeasured(storage, address.rig, taught('the calibration', measured, { touches: {}, cameraModel, tipTool }));
  head.odometer.hasSlipped = false;
  bus.publish(calibrating, address, { done: total, total, residualMm: cameraModel.residualMm });
  log.info(`Calibrated, with a residual of ${cameraModel.residualMm} mm.`, { ...address });
  return cameraModel;
}
