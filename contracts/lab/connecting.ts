// Connecting a machine. What a person types can hold a key or a password; nothing that is answered does.
import { z } from 'zod';
import { Name } from '../messages/names.ts';
import { ToolType } from '../rig/tool.ts';

const Typed = z.string().trim().min(1).max(2000);
const SideMm = z.number().min(50).max(2000);
export const SizeMm = z.tuple([SideMm, SideMm]).describe('How far the tool can go in X and in Y.');

export const Offer = z.object({ value: z.string().describe('What to send to choose it.'), label: z.string() });
export type Offer = z.infer<typeof Offer>;

export const Machines = z.object({
  inUse: Name.describe('The rig that the bridge drives now.'),
  original: Name.describe('The rig that the bridge was started with, most often the simulator.'),
  saved: z.array(
    z.object({ name: Name, summary: z.string().describe('Its devices, or why its profile cannot be read.') }),
  ),
  ports: z.array(Offer).describe("The machines that may be plugged into the bridge's computer. None has been opened."),
});
export type Machines = z.infer<typeof Machines>;

export const Whereabouts = z.object({
  address: Typed.describe('One of the ports, tcp://HOST:PORT, or the address of OctoPrint or Moonraker.'),
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{1,500}$/, 'expected the key alone, with no spaces')
    .optional()
    .describe("The print server's API key."),
  asksForKey: z.boolean().optional().describe('Has OctoPrint ask its owner to allow a key, and waits for that.'),
});
export type Whereabouts = z.infer<typeof Whereabouts>;

export const Survey = z.object({
  survey: z.string().describe('Names this survey in the request to connect.'),
  found: z.string().describe('What answered, as a sentence.'),
  advice: z.array(z.string()),
  presets: z
    .array(Offer.extend({ sizeMm: SizeMm.optional(), tools: z.array(ToolType).describe('The usual one first.') }))
    .describe('Those that fit this firmware, with the travel that it told, or else their own.'),
  preset: Name.optional().describe('The one that fits best; absent if the machine tells too little.'),
  cameras: z.array(Offer).describe('The likeliest first.'),
});
export type Survey = z.infer<typeof Survey>;

export const NewMachine = z.object({
  survey: z.string().max(100),
  preset: Name,
  camera: Typed.describe("One of the survey's cameras, or the URL of another."),
  tool: ToolType.optional(),
  sizeMm: SizeMm.optional(),
  name: Name.optional().describe("The rig's; by default the preset's, with a number if that is taken."),
  replace: z
    .boolean()
    .optional()
    .describe('That it is the machine which has this name already, and keeps what was taught.'),
});
export type NewMachine = z.infer<typeof NewMachine>;

export const Connected = z.object({ rig: Name, file: z.string().describe("Its profile, on the bridge's computer.") });
export type Connected = z.infer<typeof Connected>;

export const MachineName = z.object({ name: Name });

/** The same steps, whether a bridge takes them or a command that has no lab. */
export interface Connector {
  list(): Promise<Machines>;
  survey(whereabouts: Whereabouts): Promise<Survey>;
  connect(machine: NewMachine): Promise<Connected>;
  swap(name: string): Promise<void>;
  forget(name: string): Promise<void>;
}
