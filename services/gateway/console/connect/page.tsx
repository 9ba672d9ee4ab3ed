import { useState } from 'preact/hooks';
import type { Machines, Survey } from '../../../../contracts/lab/connecting.ts';
import { useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { Card, Loading } from '../../../../lib/console/parts.tsx';
import { Choices } from './choices.tsx';
import { Finder } from './finder.tsx';
import { SavedMachines } from './saved.tsx';
import './style.css';

export function ConnectPage({ session }: PageProps) {
  const [survey, setSurvey] = useState<Survey>();
  const route = `/api/rigs/${session.rigName}/machines`;
  // Asked again and again, so that a port shows as it is plugged in. While the bridge restarts, the last answer stays.
  const loaded = useLoaded<Machines>(session.rig && route, useTicks());
  const [machines, keep] = useState(loaded.value);
  if (loaded.value && loaded.value !== machines) keep(loaded.value);
  if (!machines) return <Loading what="machines" error={loaded.error} />;
  return (
    <div class="split">
      <Card title="Connect a machine">
        {survey ? (
          <Choices {...{ session, route, survey, machines }} onBack={() => setSurvey(undefined)} />
        ) : (
          <Finder route={route} ports={machines.ports} onFound={setSurvey} />
        )}
      </Card>
      <SavedMachines session={session} route={route} machines={machines} />
    </div>
  );
}
