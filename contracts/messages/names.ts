// The console loads this file. Schemas are marked as pure, so that its build drops them, and zod with them.
import { z } from 'zod';

/** Safe as one token of a subject, as a storage key and in a URL. */
export const Name = /* @__PURE__ */ z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$/, 'use 1 to 64 letters, digits, - or _');

export const Time = /* @__PURE__ */ z.iso.datetime({ offset: true });

export const SERVICES = ['vision', 'solver', 'planner', 'hardware-bridge', 'simulator', 'gateway'] as const;
export type ServiceName = (typeof SERVICES)[number];

export const LOG_LEVELS = ['debug', 'info', 'warning', 'error', 'critical'] as const;
export const LogLevel = /* @__PURE__ */ z.enum(LOG_LEVELS);
export type LogLevel = z.infer<typeof LogLevel>;

/** Any name, so that a lab reads the jobs of a game that it lacks. */
export const Game = Name;
export type Game = string;
