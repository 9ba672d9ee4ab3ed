// Whether the tool on the head is the one that the work needs, and the one that the rig was taught with.
import { gameNames, pluginOf, setUpOf } from '../../contracts/games/installed.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Game } from '../../contracts/messages/names.ts';
import { type Measured, tipToolOf } from '../../contracts/rig/measured.ts';
import { type RigDescription, type RigGeometry, setUpFor } from '../../contracts/rig/rig.ts';
import { refuseWrongTool, type ToolType } from '../../contracts/rig/tool.ts';
import { askFittedTool } from '../../contracts/subjects/index.ts';
import { latestJob } from '../../lib/storage/journal.ts';
import { loadMeasured, saveMeasured } from '../../lib/storage/measured.ts';
import { listPresent } from '../../lib/storage/presence.ts';
import type { PlannerContext } from '../../lib/table/run.ts';

type Lab = Pick<PlannerContext, 'bus' | 'storage'>;

export type Equipment = Pick<RigDescription, 'geometry' | 'cannotTap'>;

export const toolsOf = ({ tool, forGames = {} }: RigGeometry): ToolType[] => [
  ...new Set([tool.type, ...Object.values(forGames).map((setup) => setup.tool.type)]),
];

export const isSimulated = async (storage: Lab['storage'], rig: string): Promise<boolean> =>
  (await listPresent(storage)).some((each) => each.service === 'simulator' && each.rig === rig);

/** Before a job starts or resumes. A manual rig has no geometry, and needs no tool. */
export async function requireToolFor(lab: Lab, rig: string, equipment: Equipment, played: { game: Game }) {
  await requireTaughtFor(lab, rig, equipment, played);
  if (equipment.geometry) await requireFitted(lab, rig, equipment.geometry, setUpOf(played));
}

/** Whatever is on the head now. */
export async function requireTaughtFor(
  lab: Lab,
  rig: string,
  { geometry, cannotTap }: Equipment,
  played: { game: Game },
) {
  if (!geometry) return;
  const game = setUpOf(played);
  const { tool } = setUpFor(geometry, game);
  refuseWrongTool(game, tool);
  const plugin = pluginOf(game);
  if (cannotTap && plugin?.taps) throw Failure.from(cannotTap);
  const measured = await loadMeasured(lab.storage, rig);
  const isOnlyParked = plugin?.tool !== tool.type && !pluginOf(played.game)?.setUpFor;
  if (isOnlyParked) return;
  if (tool.touchZMm === undefined) requireOwnHeight(measured, tool.type);
  requireOwnTip(geometry, tipToolOf(measured));
}

/** Without a game, the work is for the main tool. */
export async function requireFitted(lab: Lab, rig: string, geometry: RigGeometry, game?: Game): Promise<void> {
  if (toolsOf(geometry).length === 1) return;
  const toolFor = (played: Game | undefined) => setUpFor(geometry, played).tool.type;
  const needed = toolFor(game);
  const mismatch = (fitted: ToolType) =>
    `Rig ${rig} has its ${fitted} tool on, but ${game ?? 'this'} needs its ${needed} tool`;

  if (await isSimulated(lab.storage, rig)) {
    const { forGame } = await lab.bus.call(askFittedTool, { rig }, {});
    if (toolFor(forGame) === needed) return;
    throw new Failure(
      'wrong-tool',
      `${mismatch(toolFor(forGame))}: the simulated table is laid for ${forGame}.`,
    ).withRemedy({ action: 'deal', of: game ?? gameNames().find((name) => toolFor(name) === needed)! });
  }
  // Until a person has said otherwise, the head carries what it last played with.
  const measured = await loadMeasured(lab.storage, rig);
  const last = measured.fitted ? undefined : await latestJob(lab.bus, rig);
  const fitted = measured.fitted ?? toolFor(last && setUpOf(last));
  // That job may be pruned.
  if (!measured.fitted) await saveMeasured(lab.storage, rig, { ...measured, fitted });
  if (fitted !== needed) {
    throw new Failure('wrong-tool', `${mismatch(fitted)}; swap them.`).withRemedy({ action: 'fit', of: needed });
  }
}

function requireOwnHeight({ touchHeights }: Measured, tool: ToolType): void {
  const [taught] = Object.keys(touchHeights);
  if (!taught || tool in touchHeights) return;
  throw new Failure(
    'wrong-tool',
    `The rig was taught with its ${taught} tool, but its profile now names a ${tool} tool.`,
  ).withRemedy('teach', 'calibrate');
}

/** The tools of one profile share their tip's place; a tool that it no longer lists may have had any. */
export function requireOwnTip(geometry: RigGeometry, taught: string | undefined): void {
  if (!taught || toolsOf(geometry).some((tool) => tool === taught)) return;
  throw new Failure(
    'wrong-tool',
    `The place of the tip was taught with a ${taught} tool, but the profile now names a ${geometry.tool.type} tool.`,
  ).withRemedy('teach-markers', 'calibrate');
}
