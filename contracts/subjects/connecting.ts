import { z } from 'zod';
import { Connected, MachineName, Machines, Survey } from '../lab/connecting.ts';
import type { Call } from '../messages/contract.ts';
import { Nothing } from './parts.ts';

const sealed = (what: string) =>
  z.object({ sealed: z.string().max(20_000).describe(`${what}, as a compact JWE (ECDH-ES, A256GCM) for the bridge.`) });

export const listMachines = {
  subject: 'tablehand.rpc.rig.{rig}.machines.list',
  access: 'teacher',
  summary: "The machines that this rig's bridge can swap to, and the ports of its computer.",
  request: Nothing,
  reply: Machines.extend({
    sealingKey: z.record(z.string(), z.string()).describe('A public JWK, which lasts until the bridge ends.'),
  }),
  deadlineMs: 5000,
} as const satisfies Call;

export const surveyMachine = {
  subject: 'tablehand.rpc.rig.{rig}.machines.survey',
  access: 'teacher',
  summary: 'Asks the machine at an address for its firmware, travel and cameras. Nothing moves.',
  request: sealed('The body of the route of this name'),
  reply: Survey,
  deadlineMs: 90_000,
} as const satisfies Call;

export const connectMachine = {
  subject: 'tablehand.rpc.rig.{rig}.machines.connect',
  access: 'teacher',
  summary: 'Tries the camera, writes a profile for the machine that was surveyed, and swaps to it.',
  request: sealed('The body of the route of this name'),
  reply: Connected,
  deadlineMs: 60_000,
} as const satisfies Call;

export const swapMachine = {
  subject: 'tablehand.rpc.rig.{rig}.machines.swap',
  access: 'teacher',
  summary: 'Has the bridge start again as the named rig. Refused while its rig is at work.',
  request: MachineName,
  reply: Nothing,
  deadlineMs: 5000,
} as const satisfies Call;

export const forgetMachine = {
  subject: 'tablehand.rpc.rig.{rig}.machines.forget',
  access: 'teacher',
  summary: "Deletes a machine's profile, with its keys. Its jobs and calibration stay.",
  request: MachineName,
  reply: Nothing,
  deadlineMs: 5000,
} as const satisfies Call;
