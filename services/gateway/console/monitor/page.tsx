import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { Empty } from '../../../../lib/console/parts.tsx';
import { BusCard } from './bus-card.tsx';
import { FaultsCard, RigsCard, ServicesCard } from './health.tsx';
import { LogCard } from './log-card.tsx';
import { WebhookCard } from './webhook-card.tsx';
import './style.css';

export function MonitorPage({ session }: PageProps) {
  const { lab, connection } = session;
  const isStale = connection !== 'live';
  return (
    <>
      {lab && !isStale && <FaultsCard faults={lab.faults} />}
      {lab ? (
        <div class="split">
          <ServicesCard lab={lab} isStale={isStale} />
          <RigsCard lab={lab} isStale={isStale} />
        </div>
      ) : (
        <Empty icon="clock">Waiting for the lab…</Empty>
      )}
      <BusCard />
      <LogCard session={session} />
      <WebhookCard />
    </>
  );
}
