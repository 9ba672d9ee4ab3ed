import { useState } from 'preact/hooks';
import type { Machines } from '../../../../contracts/lab/connecting.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Badge, CancelButton, Card, Notice, Trouble } from '../../../../lib/console/parts.tsx';
import { useRequest } from './request.ts';

export function SavedMachines({ session, route, machines }: { session: Session; route: string; machines: Machines }) {
  const { inUse, original, saved } = machines;
  const [doomed, setDoomed] = useState<string>();
  const { waiting, problem, send } = useRequest(route);
  const isSimulator = session.lab?.services.some(({ service, rig }) => service === 'simulator' && rig === original);
  const rigs = [
    { name: original, summary: isSimulator ? 'The simulator.' : 'The rig that the lab was started with.' },
    ...saved,
  ];

  function buttonsFor(name: string) {
    if (name === inUse) return <Badge tone="good">In use</Badge>;
    if (name === doomed) {
      return (
        <>
          <button
            disabled={!!waiting}
            onClick={() => send('forget', { name }, `Forgetting ${name}…`, () => setDoomed(undefined))}
          >
            Delete its profile
          </button>
          <CancelButton onClick={() => setDoomed(undefined)} />
        </>
      );
    }
    const swap = () => send('swap', { name }, `Swapping to ${name}…`, () => session.chooseRig(name));
    return (
      <>
        <button aria-label={`Use ${name}`} disabled={!!waiting} onClick={swap}>
          Use
        </button>
        {name !== original && (
          <button aria-label={`Forget ${name}`} disabled={!!waiting} onClick={() => setDoomed(name)}>
            Forget
          </button>
        )}
      </>
    );
  }

  return (
    <Card title="Swap">
      <ul class="machines">
        {rigs.map(({ name, summary }) => (
          <li key={name} class="heading">
            <strong>{name}</strong>
            <div class="controls">{buttonsFor(name)}</div>
            <p class="quiet">{summary}</p>
          </li>
        ))}
      </ul>
      {waiting && <Notice tone="busy">{waiting}</Notice>}
      <Trouble problem={problem} />
    </Card>
  );
}
