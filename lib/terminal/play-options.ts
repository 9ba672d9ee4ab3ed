// For every command that starts a job.
import { Option } from 'commander';
import { CommonDeal } from '../../contracts/lab/simulation.ts';

export const yesOption = (): Option => new Option('-y, --yes', "give up the rig's paused job without asking");

export const opponentOption = (): Option =>
  new Option('--opponent <who>', "on a simulated rig, who plays the robot's other side").choices(
    CommonDeal.shape.opponent.unwrap().options,
  );
