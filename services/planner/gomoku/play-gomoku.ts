import type { Outcome } from '../../../contracts/job.ts';
import { Perspective } from '../perspective.ts';
import type { Robot } from '../robot.ts';
import { Arm } from './arm.ts';
import { BoardWatch } from './board-watch.ts';
import { Lookout } from './lookout.ts';
import { Placer } from './placer.ts';
import { Referee } from './referee.ts';
import { Requests } from './requests.ts';
import { stoneRigOf } from './stone-rig.ts';

export async function playGomoku(robot: Robot): Promise<Outcome> {
  const requests = new Requests(robot);
  const lookout = new Lookout(robot, requests);
  const machine = robot.head && (await startMachine(robot, lookout, requests));
  const watch = new BoardWatch(robot, lookout, requests, machine && { ...machine, boardZMm: machine.rig.boardZMm });
  try {
    return await new Referee(robot, requests, lookout, watch, machine).play();
  } finally {
    // A pause may last for hours. The stone falls, and is picked up again on resumption; a stop has let go already.
    if (machine?.arm.isHolding) await machine.arm.switchOff().catch(() => undefined);
  }
}

async function startMachine(robot: Robot, lookout: Lookout, requests: Requests) {
  const head = robot.head!;
  const rig = stoneRigOf(head.geometry);
  // There is no picture yet that is known to show no hand, so only stillness can tell.
  await lookout.untilClear({ still: true });
  await robot.getReady();
  const frame = await lookout.untilClear({ still: true });
  lookout.trust(frame, new Perspective(rig.model, (await robot.eye.sight(frame)).picture, head.carriage));
  const arm = new Arm(robot, rig, lookout);
  await arm.begin();
  return { rig, arm, placer: new Placer(robot, rig, arm, requests) };
}
