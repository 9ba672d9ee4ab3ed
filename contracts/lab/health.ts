import { z } from 'zod';
import { LogLevel, Name, Time } from '../messages/names.ts';
import { ownerOfRig } from './own-rigs.ts';

export const Disk = z
  .object({
    state: z.enum(['ok', 'low', 'full']).describe('While it is full, no job begins.'),
    freeBytes: z.number(),
    reserveBytes: z.number().describe('With less free than this, it counts as full.'),
  })
  .describe('The disk that holds the jobs, if a planner can see it.');
export type Disk = z.infer<typeof Disk>;

export const Fault = z
  .object({
    part: z.enum(['camera', 'gantry', 'bridge', 'calibration', 'service', 'broker']),
    rig: Name.optional(),
    service: Name.optional(),
    message: z.string(),
  })
  .describe('Something that has broken, for as long as it is not mended.');
export type Fault = z.infer<typeof Fault>;

/** What each running service says of itself, every two seconds. */
export const Presence = z.object({
  service: Name,
  instance: Name,
  rig: Name.optional(),
  startedAt: Time,
  problem: z.string().optional().describe('Why it is not ready; absent when it is.'),
  disk: Disk.optional(),
  faults: z.array(Fault).optional(),
});
export type Presence = z.infer<typeof Presence>;

export const Health = z.object({
  ready: z.boolean(),
  problems: z.array(z.string()),
  services: z.array(Presence),
  disk: Disk.optional(),
});
export type Health = z.infer<typeof Health>;

export const LogRecord = z.looseObject({ level: LogLevel, service: Name, message: z.string() });
export type LogRecord = z.infer<typeof LogRecord>;

/** The simulator is not among them: a real rig takes its place. */
export const REQUIRED_SERVICES = ['vision', 'solver', 'planner', 'hardware-bridge'];

/** A standby that waits for a lease is no problem while its twin is ready. */
export function healthOf(services: Presence[]): Health {
  const isCovered = ({ service, rig }: Presence) =>
    services.some((other) => other.service === service && other.rig === rig && !other.problem);
  // A student's own rig comes and goes, and the lab does not depend on it.
  const shared = services.filter(({ rig }) => !ownerOfRig(rig));
  const problems = [
    ...REQUIRED_SERVICES.filter((name) => !shared.some(({ service }) => service === name)).map(
      (name) => `${name}: not running`,
    ),
    ...shared.filter((presence) => !isCovered(presence)).map(({ service, problem }) => `${service}: ${problem}`),
  ];
  return { ready: problems.length === 0, problems, services, disk: services.find(({ disk }) => disk)?.disk };
}

export const faultsReportedBy = (services: Presence[]): Fault[] => services.flatMap(({ faults = [] }) => faults);
