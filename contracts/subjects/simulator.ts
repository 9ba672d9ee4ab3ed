import { z } from 'zod';
import { CommonDeal, Deal, Errand, Faults, SomeFaults, WorldReport } from '../lab/simulation.ts';
import type { Call } from '../messages/contract.ts';
import { Point } from '../messages/geometry.ts';
import { Game, Name } from '../messages/names.ts';
import { Nothing } from './parts.ts';

export const dealTable = {
  subject: 'tablehand.rpc.simulator.{rig}.deal',
  access: 'rig-owner',
  summary: 'Lays the things of a fresh game on the simulated bed.',
  request: Deal,
  reply: CommonDeal.omit({ opponent: true }).required(),
  deadlineMs: 60_000,
} as const satisfies Call;

export const injectFaults = {
  subject: 'tablehand.rpc.simulator.{rig}.faults',
  access: 'rig-owner',
  summary: 'Changes how unreliable the simulated world is. Fields that are left out stay as they are.',
  request: SomeFaults,
  reply: Faults,
  deadlineMs: 5000,
} as const satisfies Call;

export const touchByHand = {
  subject: 'tablehand.rpc.simulator.{rig}.touch',
  access: 'job-owner',
  summary: 'A person makes a move where the camera shows this pixel.',
  request: z.object({ pixel: Point }),
  reply: Nothing,
  deadlineMs: 5000,
} as const satisfies Call;

export const sendHand = {
  subject: 'tablehand.rpc.simulator.{rig}.hand',
  access: 'job-owner',
  summary: "A person's hand lingers over the table, or runs an errand of its game. Replies once it has left.",
  request: Errand,
  reply: Nothing,
  deadlineMs: 120_000,
} as const satisfies Call;

export const openPhonePage = {
  subject: 'tablehand.rpc.simulator.{rig}.phone',
  access: 'teacher',
  summary: 'The simulated phone shows the measuring page of a rig, until that has been measured.',
  request: z.union([
    z.object({ forRig: Name.describe("One of the simulator's own lab.") }),
    z.object({ link: z.url({ protocol: /^https?$/ }).describe('As the console of any lab shows it.') }),
  ]),
  reply: Nothing,
  deadlineMs: 5000,
} as const satisfies Call;

export const askFittedTool = {
  subject: 'tablehand.rpc.simulator.{rig}.tool',
  access: 'viewer',
  summary: 'The game whose tool is on the simulated head. Each deal swaps it, as a person would.',
  request: Nothing,
  reply: z.object({ forGame: Game }),
  deadlineMs: 5000,
} as const satisfies Call;

export const openOwnRig = {
  subject: 'tablehand.rpc.simulator.rigs.open',
  access: 'student',
  summary: "Starts a simulated rig of the caller's own, unless they have one. Replies once it is ready.",
  request: Nothing,
  reply: z.object({ rig: Name, idleS: z.int().describe('It goes away when it has not been used for so long.') }),
  deadlineMs: 120_000,
  cancellable: true,
} as const satisfies Call;

export const closeOwnRig = {
  subject: 'tablehand.rpc.simulator.{rig}.close',
  access: 'rig-owner',
  summary: 'Ends a simulated rig that a person started, and cancels its jobs.',
  request: Nothing,
  reply: Nothing,
  deadlineMs: 120_000,
} as const satisfies Call;

export const inspectWorld = {
  subject: 'tablehand.rpc.simulator.{rig}.inspect',
  access: 'job-owner',
  summary: 'The truth about the simulated world, for people and tests.',
  request: Nothing,
  reply: WorldReport,
  deadlineMs: 5000,
} as const satisfies Call;
