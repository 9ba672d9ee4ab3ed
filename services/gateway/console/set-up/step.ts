import type { ComponentType } from 'preact';
import type { RigSetUp } from '../../../../contracts/lab/operator.ts';
import type { Sighting } from '../../../../contracts/rig/camera-model.ts';
import type { Loaded } from '../../../../lib/console/hooks.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';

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
