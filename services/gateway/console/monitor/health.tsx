import { capitalised, narratePosition } from '../../../../contracts/jobs/narration.ts';
import { headlineOf } from '../../../../contracts/lab/faults.ts';
import type { LabOverview, RigOverview } from '../../../../contracts/lab/operator.ts';
import { SERVICES } from '../../../../contracts/messages/names.ts';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import { Badge, Card, Empty, Facts, Notice, type Tone } from '../../../../lib/console/parts.tsx';
import { Outcome } from '../history/outcome.tsx';
import { ageOf } from './times.ts';

const RIG_TONES = { idle: 'good', moving: 'busy', stopped: 'bad', offline: 'bad' } as const;

/** While the connection is lost, what was last seen must not pass for the present. */
interface Props {
  lab: LabOverview;
  isStale: boolean;
}

const Unknown = () => <Badge icon="offline">unknown</Badge>;

/** One with no instance is not running. */
function Service(props: Partial<LabOverview['services'][number]> & { isStale: boolean }) {
  const { service, instance, rig, startedAt, problem, isStale } = props;
  const [tone, state]: [Tone, string] = !instance
    ? ['bad', 'not running']
    : problem
      ? ['attention', 'not ready']
      : ['good', 'ready'];
  return (
    <tr>
      <th scope="row" title={instance}>
        {service} {rig && <span class="quiet">{rig}</span>}
      </th>
      <td>
        {isStale ? <Unknown /> : <Badge tone={tone}>{state}</Badge>}
        {problem && <p class="quiet">{problem}</p>}
      </td>
      <td>{!isStale && startedAt && ageOf(startedAt)}</td>
    </tr>
  );
}

export function ServicesCard({ lab: { services, problems }, isStale }: Props) {
  const absent = SERVICES.filter((name) => problems.includes(`${name}: not running`));
  const rows = [...absent.map((service) => ({ service })), ...services];
  const metrics = (
    <a class="button small" href="/metrics">
      Metrics
    </a>
  );
  return (
    <Card title="Services" class="services" actions={metrics}>
      {rows.length === 0 ? (
        <Empty icon="offline">No service can be seen. {problems.join(' ')}</Empty>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Service</th>
              <th>State</th>
              <th>Running for</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Service {...row} isStale={isStale} />
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}

export function FaultsCard({ faults }: Pick<LabOverview, 'faults'>) {
  if (faults.length === 0) return null;
  return (
    <Card title="Faults" class="faults">
      {faults.map((fault) => (
        <Notice tone="bad">
          <strong>{headlineOf(fault)}</strong> {fault.message}
        </Notice>
      ))}
    </Card>
  );
}

export function RigsCard({ lab: { rigs }, isStale }: Props) {
  return (
    <Card title="Rigs" class="rigs">
      {rigs.length === 0 && <Empty icon="offline">The lab has no rig, because no hardware-bridge is running.</Empty>}
      {rigs.map((rig) => (
        <Rig key={rig.rig} overview={rig} isStale={isStale} />
      ))}
    </Card>
  );
}

function Rig({ overview, isStale }: { overview: RigOverview; isStale: boolean }) {
  const { rig, state, detail, simulated, manual, position, games, job } = overview;
  return (
    <div class="rig">
      <div class="heading">
        <h3>{rig}</h3>
        {isStale ? <Unknown /> : <Badge tone={RIG_TONES[state]}>{state}</Badge>}
      </div>
      <Facts
        of={{
          Why: detail && capitalised(detail),
          Kind: `${simulated ? 'Simulated' : 'Real'}, ${manual ? 'a person moves' : 'with a gantry'}`,
          Head: !manual && capitalised(narratePosition(position ?? {})),
          Plays: games.map(titleOf).join(', ') || 'Nothing',
          'Last job': job ? (
            <>
              <a href={`#history/${job.job}`}>{job.job}</a> <Outcome job={job} />
            </>
          ) : (
            'None yet'
          ),
        }}
      />
    </div>
  );
}
