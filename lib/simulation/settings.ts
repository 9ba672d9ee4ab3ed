import { z } from 'zod';
import { fieldsOfGames } from '../../contracts/games/installed.ts';
import { FIRMWARES } from '../../contracts/rig/devices.ts';
import { CommonSettings, ListenHost, numberSetting, Port, RigName } from '../service/settings.ts';

const Resolution = z
  .string()
  .regex(/^[1-4]?\d{3}x[1-4]?\d{3}$/, 'expected WIDTHxHEIGHT, each from 100 to 4999')
  .default('1280x960');

export const SimulatorSettings = CommonSettings.extend({
  rig: RigName,
  simHost: ListenHost,
  simGcodePort: Port.default(2323).describe("the virtual firmware's TCP port"),
  simCameraPort: Port.default(8081).describe('the port that serves /snapshot.jpg and /stream.mjpg'),
  simFirmware: z
    .enum([...FIRMWARES, 'none'])
    .default('marlin')
    .describe('what the machine speaks; with none, a person taps'),
  simMachine: z
    .enum(['quick', 'ender-3', 'grbl-plotter', 'axidraw'])
    .default('quick')
    .describe('which machine it is; all but the first are as slow as the shipped profile of that name, with its bed'),
  simBed: z.enum(['still', 'moving']).default('still').describe('whether the bed moves in Y'),
  simSpeed: numberSetting(0.1, 1000).default(1).describe('how many times faster than real time the machine moves'),
  simSeed: numberSetting(0, 0xffff_ffff)
    .int()
    .optional()
    .describe('the seed of each deal that names none; without it, each is another'),
  simLostSteps: numberSetting(0, 0.2).default(0).describe('the mean share of steps that X and Y lose'),
  simBacklashMm: numberSetting(0, 3).default(0.15).describe('the play in X and Y'),
  simZSlips: numberSetting(0, 1).default(0).describe('the share of Z moves that lose much of their length'),
  simOwnRigs: numberSetting(0, 100)
    .int()
    .default(4)
    .describe('how many simulated rigs people may start for themselves'),
  simOwnIdleS: numberSetting(1, 86_400).int().default(900).describe('how long such a rig stays when it is not used'),
  simCameraResolution: Resolution.describe("the webcam's pixels"),
  simCameraMount: z.enum(['frame', 'bed']).default('frame').describe('what the webcam is fixed to'),
  simCameraHeightMm: numberSetting(120, 2000).default(330).describe("the webcam's height above the bed"),
  simCameraTiltDeg: numberSetting(-45, 45).default(12).describe('how far it leans from looking straight down'),
  simCameraRollDeg: numberSetting(-30, 30).default(2).describe('how far it is turned about its own axis'),
});
export type SimulatorSettings = z.infer<typeof SimulatorSettings>;

/** With those that the games add, which cannot replace a common one. Its type has only the common ones. */
export const allSimulatorSettings = () =>
  SimulatorSettings.extend({
    ...fieldsOfGames('simulator'),
    ...SimulatorSettings.shape,
  }) as unknown as typeof SimulatorSettings;
