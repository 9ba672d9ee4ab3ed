import type { Outcome } from '../../../contracts/jobs/job.ts';
import { checkTable } from '../../../lib/table/own-table.ts';
import type { Robot } from '../../../lib/table/robot.ts';
import { Arm } from './arm.ts';
import { BoardWatch } from './board-watch.ts';
import { Placer } from './placer.ts';
import { Referee } from './referee.ts';
import { stoneRigOf } from './stone-rig.ts';

export async function playGomoku(robot: Robot): Promise<Outcome> {
  const { requests, lookout } = robot;
  const machine = robot.head && (await startMachine(robot));
  const watch = new BoardWatch(robot, lookout, requests, machine && { ...machine, boardZMm: machine.rig.boardZMm });
  try {
    return await new Referee(robot, requests, lookout, watch, machine).play();
  } finally {
    // A pause may last for hours. The stone falls, and is picked up again on resumption; a stop has let go already.
    if (machine?.arm.isHolding) await machine.arm.switchOff().catch(() => undefined);
  }
}

async function startMachine(robot: Robot) {
  const rig = stoneRigOf(robot.head!.geometry);
  await checkTable(robot);
  await robot.getReady();
  const arm = new Arm(robot, rig);
  await arm.begin();
  return { rig, arm, placer: new Placer(robot, rig, arm, robot.requests) };
}
