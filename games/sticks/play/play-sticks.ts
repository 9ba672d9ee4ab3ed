import type { Outcome } from '../../../contracts/jobs/job.ts';
import type { Robot } from '../../../lib/table/robot.ts';
import { clearPile, type Logbook } from './clear-pile.ts';
import { pickerOn } from './gripper.ts';
import { referee } from './referee.ts';
import { robotLifter } from './robot-lifter.ts';

export function playSticks(robot: Robot): Promise<Outcome> {
  const logbook: Logbook = {
    clearing: () => robot.job.clearing!,
    record(event) {
      if (event.type === 'pile-seen' && event.pile) robot.noteLeft(event.pile.sticks.length);
      return robot.record(event);
    },
  };
  const picker = robot.head && pickerOn(robot, robot.head);
  return picker ? clearPile(robotLifter(picker), logbook) : clearPile(referee(robot), logbook);
}
