import { asOwner } from '../../../../contracts/people/access.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';

/** A turn is lost if nobody comes, so it is told on every page, whichever rig is being watched. */
export function YourTurn({ session: { lab, user, chooseRig } }: { session: Session }) {
  const called = lab?.rigs
    .map(({ queue }) => queue?.next)
    .find((next) => user && next?.state === 'called' && next.owner === asOwner(user));
  if (!called) return null;
  return (
    <div class="banner calm">
      <Icon name="clock" />
      <p>
        <strong>It is your turn on {called.rig}.</strong>{' '}
        <a href="#queue" onClick={() => chooseRig(called.rig)}>
          Lay the table for {titleOf(called.game)}.
        </a>
      </p>
    </div>
  );
}
