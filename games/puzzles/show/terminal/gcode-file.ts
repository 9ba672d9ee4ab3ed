import { Failure } from '../../../../contracts/messages/failure.ts';
import { fitHomography, type Quad, rectangle } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { FirmwareName } from '../../../../contracts/rig/devices.ts';
import type { Step } from '../../../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../../../contracts/rig/profile.ts';
import { refuseWrongTool } from '../../../../contracts/rig/tool.ts';
import { errandOf } from '../../../../lib/head/stylus.ts';
import { DIALECTS } from '../../../../lib/machine/dialects.ts';
import { type Drive, Machine } from '../../../../lib/machine/machine.ts';
import { loadMachineProfile, loadProfile } from '../../../../lib/machine/profile.ts';
import { planSteps } from '../../../../lib/machine/steps.ts';
import { ifLabRuns } from '../../../../lib/terminal/connect.ts';
import { writeOutput } from '../../../../lib/terminal/output-files.ts';
import { tell } from '../../../../lib/terminal/terminal.ts';
import { gridToTable, planTaps, touchesFor } from '../../play/tap-plan.ts';
import type { Decision, Puzzle, Scene } from '../../schemas/scene.ts';

export interface GcodeOptions {
  gcode: string;
  profile: string;
  gridMm?: Quad;
}

interface Solved {
  input: string;
  puzzle: Puzzle & GridSize;
  decision: Decision;
  scene?: Scene;
}

/** The taps go through the same checks as a job's. Nothing looks, so a missed tap is not mended. */
export async function writeGcode(options: GcodeOptions, { input, puzzle, decision, scene }: Solved): Promise<void> {
  const { profile: source, gridMm } = options;
  const { name } = loadProfile({ profile: source });
  const profile = loadMachineProfile({ profile: source }, await ifLabRuns({}, (lab) => lab.measured(name)));
  refuseWrongTool(puzzle.game, profile.tool);
  if (profile.gantry.driver === 'gpio') throw new Failure('invalid-config', 'The gpio driver knows no G-code.');
  if (profile.homing.xy !== 'switches' || profile.homing.z === 'hand') {
    const origin = 'The G-code takes the place where the firmware was started for the origin.';
    tell(`This rig does not home by switches. ${origin}`);
  }
  if (!gridMm && !scene) {
    throw new Failure(
      'bad-input',
      "--gcode needs a photo from the rig's camera, or --grid-mm to say where the grid lies.",
    );
  }
  const toTable = gridMm ? fitHomography(rectangle(puzzle.width, puzzle.height), gridMm) : gridToTable(scene!, profile);

  const { look, tool } = profile;
  const motions = planTaps(decision, toTable, profile, scene?.keys)
    .flatMap((spot) => touchesFor(spot, scene?.keys))
    .map((touch) => errandOf(touch, toTable, profile))
    .map(({ target: [xMm, yMm], purpose, then }): [string, Step[]] => [
      purpose,
      [{ type: 'move', xMm, yMm, zMm: tool.hoverZMm }, ...then],
    ]);
  // Marlin's G-code is Klipper's too.
  const { driver } = profile.gantry;
  const firmware = driver === 'moonraker' ? 'klipper' : driver === 'auto' || driver === 'octoprint' ? 'marlin' : driver;
  const header = [
    `; ${puzzle.game} ${puzzle.id}`,
    `; For the rig ${profile.name} (${firmware}), which must be homed already.`,
  ];
  const body = await transcribe(profile, firmware, [...motions, ['park', [{ type: 'move', ...look }]]]);
  await writeOutput('The G-code', options.gcode, { input, profile: source }, [...header, ...body, ''].join('\n'));
}

async function transcribe(profile: MachineProfile, firmware: FirmwareName, motions: [string, Step[]][]) {
  const dialect = DIALECTS[firmware];
  // Klipper would take Marlin's "M84 S0" for an order to switch the motors off.
  const lines = dialect.setup.filter((line) => !line.startsWith('M84'));
  const write = (...added: string[]) => Promise.resolve(void lines.push(...added));
  const file: Pick<Drive, 'firmware' | 'moveTo' | 'dwell' | 'settle' | 'perform'> = {
    firmware: { name: firmware, version: 'unknown', advice: [] },
    moveTo: (target, speed) => write(dialect.move(target, speed)),
    dwell: (ms) => write(dialect.dwell(ms)),
    settle: () => write(dialect.settle),
    perform: (action) => write(dialect.settle, ...([action].flat() as string[])),
  };
  const machine = new Machine(file as Drive, profile);
  await machine.moveTo({ zMm: profile.look.zMm }, profile.gantry.liftMmPerS);
  let position: Partial<MachineProfile['look']> = { xMm: NaN, yMm: NaN, zMm: profile.look.zMm };
  for (const [purpose, steps] of motions) {
    lines.push(`; ${purpose}`);
    const plan = planSteps({ steps }, { position }, profile);
    for (const { run } of plan.commands) await run(machine);
    position = plan.at;
  }
  await machine.settle();
  return lines;
}
