// What a print server tells of its printer before anything is sent to that.
import { z } from 'zod';
import { HOSTS } from './devices.ts';

const Span = z.tuple([z.number(), z.number()]);

export const HostReport = z.object({
  driver: z.enum(HOSTS),
  url: z.string().describe('As it goes into the profile.'),
  version: z.string().describe("The print server's own."),
  firmware: z.string().optional().describe('As it calls itself, if it is connected and free.'),
  model: z.string().optional().describe('What its owner or its firmware calls the printer.'),
  travel: z.object({ xMm: Span, yMm: Span, zMm: Span }).optional(),
  kinematics: z.string().optional().describe("Klipper's word, such as cartesian or corexy."),
  travelMmPerS: z.number().optional().describe('The top speed of X and Y.'),
  liftMmPerS: z.number().optional().describe('The top speed of Z.'),
  macros: z.array(z.string()),
  webcams: z.array(z.object({ name: z.string(), driver: z.enum(['snapshot', 'mjpeg']), url: z.string() })),
  notReady: z.string().optional().describe('Why the printer cannot be used now, and what to do about it.'),
});
export type HostReport = z.infer<typeof HostReport>;
