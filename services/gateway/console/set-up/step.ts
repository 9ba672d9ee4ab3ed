import type { ComponentType } from 'preact';
import type { Sighting } from '../../../../contracts/camera-model.ts';
import type { RigSetUp } from '../../../../contracts/operator.ts';
import type { Loaded } from '../hooks.ts';
import type { Session } from '../session.ts';

export interface StepProps {
  /** Its `act` also reloads `setUp`. */
  session: Session;
  setUp: RigSetUp;
  reload: () => void;
  sighting: Loaded<Sighting>;
  lookAgain: () => void;
}

export interface Step {
  name: string;
  title: string;
  /** By the rig's own state, so that the wizard can be left, and agrees with the command line. */
  isDone: (props: StepProps) => boolean;
  needsHoming?: boolean;
  View: ComponentType<StepProps>;
  /** Drawn over the live picture. */
  Marks?: ComponentType<StepProps>;
}
