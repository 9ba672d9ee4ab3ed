import { ownRigOf } from '../../../../contracts/lab/own-rigs.ts';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Card, Notice, Trouble } from '../../../../lib/console/parts.tsx';

export function OwnRig({ session: { user, lab, rigName, chooseRig } }: { session: Session }) {
  const [{ isBusy, problem }, ask] = useAsked();
  if (!user || user.role === 'viewer') return null;
  const own = ownRigOf(user.name);
  const isOpen = lab?.rigs.some(({ rig }) => rig === own);
  const shared = lab?.rigs.find(({ rig }) => rig !== own)?.rig;
  const open = () => ask(post('/api/own-rig').then(() => chooseRig(own)));
  const close = () => ask(post(`/api/rigs/${own}/close`).then(() => rigName === own && shared && chooseRig(shared)));
  return (
    <Card title="A rig of your own">
      <p class="quiet">
        {isOpen ? `${own} is your simulated rig.` : 'Start a simulated rig, and you need not wait.'} It goes away when
        you have not used it for a while; its jobs stay in the history.
      </p>
      {isBusy ? (
        <Notice tone="busy">One moment…</Notice>
      ) : (
        <div class="controls">
          {!isOpen && <button onClick={open}>Start my own rig</button>}
          {isOpen && rigName !== own && <button onClick={() => chooseRig(own)}>Go to my rig</button>}
          {isOpen && <button onClick={close}>Close my rig</button>}
        </div>
      )}
      <Trouble problem={problem} />
    </Card>
  );
}
