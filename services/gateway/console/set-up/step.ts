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
  /** Whether a click in the live picture sends the head there. */
  takesPointing?: boolean;
  /** Whether the rig has this step; every machine does by default. */
  appliesTo?: (setUp: RigSetUp) => boolean;
  /** Whether the rig can play once this step is done, so that the rest may be left out. */
  canFinish?: boolean;
  View: ComponentType<StepProps>;
  /** Drawn over the live picture. */
  Marks?: ComponentType<StepProps>;
}
