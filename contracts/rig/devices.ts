// How a rig's devices are reached. Only the bridge reads this part of a profile.
import { z } from 'zod';

export const GantryAddress = z
  .string()
  .regex(/^(tcp:\/\/[^\s/]+:\d{1,5}|\/\S+|COM\d+)$/, 'expected tcp://HOST:PORT or the path of a serial port');

export const Pin = z.int().min(0).max(511).describe("A line of the GPIO chip: the BCM number on a Pi's header.");
export const Hertz = z.number().min(1).max(500).default(50);

/** No line breaks, comments, checksums or Grbl's real-time characters, which would be obeyed out of turn. */
const GcodeLine = z
  .string()
  .regex(/^[A-Z][A-Za-z0-9_ .,=+-]{1,69}$/, 'expected one G-code command in capitals, such as M106 S255');

export const PinAction = z.strictObject({
  pin: Pin,
  duty: z.number().min(0).max(1).describe('The share of time that the pin is high: 0 is off, and 1 is on.'),
  hertz: Hertz,
});
export type PinAction = z.infer<typeof PinAction>;

/** What switches a pump or turns a servo. */
export const Action = z.union([GcodeLine, z.array(GcodeLine).min(1).max(8), PinAction], {
  error: 'expected a G-code command such as M106 S255, a list of them, or { pin, duty }',
});
export type Action = z.infer<typeof Action>;

export const isPinAction = (action: Action): action is PinAction => typeof action === 'object' && 'pin' in action;

export const SettleMs = z.int().min(0).max(10_000).default(300).describe('How long it takes to have its effect.');

const Speed = z.number().min(0.1).max(1000);
const Moving = z.strictObject({
  travelMmPerS: Speed.describe('The speed of X and Y.'),
  liftMmPerS: Speed.describe('The speed of Z.'),
  zServo: z
    .strictObject({ up: Action, down: Action, settleMs: SettleMs })
    .optional()
    .describe('A servo with two positions, in place of a Z axis.'),
});

export const FIRMWARES = ['marlin', 'grbl', 'klipper', 'ebb'] as const;
export type FirmwareName = (typeof FIRMWARES)[number];

/** What an EiBotBoard does not know of its own machine. The defaults are an AxiDraw's. */
export const EbbMotors = z.strictObject({
  stepsPerMm: z.number().min(1).max(10_000).default(80).describe('For an EiBotBoard: sixteenths of a step.'),
  oneBelt: z.boolean().default(true).describe('For an EiBotBoard: that both motors turn for a move in X, or in Y.'),
  mmPerS2: z.number().min(10).max(10_000).default(750).describe('For an EiBotBoard: how quickly it gathers speed.'),
});
export type EbbMotors = z.infer<typeof EbbMotors>;

export const SerialGantry = Moving.extend({
  driver: z.enum(['auto', ...FIRMWARES]).describe('The firmware is told on connecting; a name insists on that one.'),
  address: GantryAddress.describe('A serial port, or tcp://HOST:PORT.'),
  baudRate: z.int().positive().default(115_200),
  ebb: EbbMotors.optional(),
  plainHoming: z
    .boolean()
    .optional()
    .describe(
      "That Klipper's printer.cfg has neither [homing_override] nor [safe_z_home], which Klipper does not tell.",
    ),
});
export type SerialGantry = z.infer<typeof SerialGantry>;

export const HOSTS = ['octoprint', 'moonraker'] as const;
export type HostName = (typeof HOSTS)[number];

/** Where a print server is. Neither field may be shown: the URL can hold the password of a proxy. */
export const HostAddress = z.object({
  url: z
    .url({ protocol: /^https?$/, error: 'expected an address such as http://octopi.local' })
    .describe('Of OctoPrint or Moonraker, such as http://octopi.local.'),
  apiKey: z
    .string()
    .regex(/^[!-~]{1,256}$/, 'expected a key with no spaces, as it was copied')
    .optional()
    .describe('OctoPrint needs one; Moonraker only if it does not trust this computer.'),
});
export type HostAddress = z.infer<typeof HostAddress>;

/** A printer behind a print server, which owns its serial port. */
export const HostGantry = Moving.extend({ driver: z.enum(HOSTS), ...HostAddress.shape });
export type HostGantry = z.infer<typeof HostGantry>;

const Motor = z.strictObject({
  pins: z.tuple([Pin, Pin, Pin, Pin]).describe('In the order in which they turn the motor forwards.'),
  stepsPerMm: z.number().min(1).max(10_000).describe('Half-steps.'),
});

export const GpioGantry = Moving.extend({
  driver: z.literal('gpio'),
  chip: z.string().optional().describe("The GPIO chip's label; by default, that of a Raspberry Pi's header."),
  motors: z.strictObject({ x: Motor, y: Motor, z: Motor.optional() }),
  maxStepsPerS: z.number().min(10).max(5000).default(900).describe('The top rate of a gpio motor.'),
  buttonPin: Pin.optional().describe('A button to ground that says "I have moved".'),
});
export type GpioGantry = z.infer<typeof GpioGantry>;

export const GantrySettings = z.discriminatedUnion('driver', [SerialGantry, HostGantry, GpioGantry], {
  error: `expected a driver: auto, ${[...FIRMWARES, ...HOSTS].join(', ')}, gpio or manual`,
});
export type GantrySettings = z.infer<typeof GantrySettings>;

/** What a connected controller says of itself. */
export const Firmware = z.object({
  name: z.string().describe('marlin, grbl, klipper, ebb or gpio'),
  version: z.string(),
  advice: z.array(z.string()).describe('Settings of the firmware that are worth changing, and how.'),
});
export type Firmware = z.infer<typeof Firmware>;
