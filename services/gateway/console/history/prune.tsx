import { useEffect, useState } from 'preact/hooks';
import type { PruneRequest, Pruning } from '../../../../contracts/jobs/prune.ts';
import { narrateBytes, narratePruning } from '../../../../contracts/lab/disk.ts';
import type { Disk } from '../../../../contracts/lab/health.ts';
import { Select } from '../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { CancelButton, Card, Notice, Trouble } from '../../../../lib/console/parts.tsx';

const MOST_NAMED = 6;
const AGES = new Map([
  ['365', 'Over a year ago'],
  ['90', 'Over 90 days ago'],
  ['30', 'Over 30 days ago'],
  ['7', 'Over a week ago'],
  ['1', 'Over a day ago'],
  ['0', 'At any time'],
]);

const showWhole = (question: HTMLElement | null) => void question?.scrollIntoView({ block: 'nearest' });

interface Props {
  which: Pick<PruneRequest, 'jobs' | 'olderThanDays'>;
  /** What the second button deletes. */
  whole: string;
  onDeleted: (pruning: Pruning) => void;
}

/** Says what would go, and then deletes those jobs and no others. */
export function Pruner({ which, whole, onDeleted }: Props) {
  const [{ value, problem, isBusy }, ask] = useAsked<Pruning | undefined>();
  const prune = (request: Partial<PruneRequest>) => ask(post('/api/jobs/prune', request));
  useEffect(() => void (value?.deleted && onDeleted(value)), [value]);

  if (value && !value.deleted && value.jobs.length > 0) {
    const { picturesOnly } = value;
    const jobs = value.jobs.map(({ job }) => job);
    const unnamed = jobs.length - MOST_NAMED;
    return (
      <div ref={showWhole} class="pruner" role="group" aria-label="Delete">
        <Notice tone="attention">
          Delete {narratePruning(value)} for good?{' '}
          <span class="quiet">
            {jobs.slice(0, MOST_NAMED).join(', ')}
            {unnamed > 0 && ` and ${unnamed} more`}
          </span>
        </Notice>
        <div class="controls">
          <button class="stop" disabled={isBusy} onClick={() => prune({ jobs, picturesOnly, confirm: true })}>
            {isBusy ? 'Deleting…' : 'Yes, delete'}
          </button>
          {!isBusy && <CancelButton onClick={() => ask(Promise.resolve(undefined))}>Keep them</CancelButton>}
        </div>
      </div>
    );
  }
  return (
    <div class="pruner">
      <div class="controls">
        <button disabled={isBusy} onClick={() => prune({ ...which, picturesOnly: true })}>
          Delete pictures…
        </button>
        <button disabled={isBusy} onClick={() => prune(which)}>
          Delete {whole}…
        </button>
      </div>
      {!isBusy && <Trouble problem={problem} />}
      {value && !isBusy && (
        <Notice tone={value.deleted ? 'good' : 'plain'}>
          {value.deleted ? `Deleted ${narratePruning(value)}.` : 'There is nothing of the kind to delete.'}
          {value.more > 0 && ` Do this again for ${value.more} more.`}
        </Notice>
      )}
    </div>
  );
}

export function MakeRoom({ disk, onDeleted }: { disk: Disk | undefined; onDeleted: Props['onDeleted'] }) {
  const [days, setDays] = useState('30');
  return (
    <Card title="Make room" class="room">
      <p class="quiet">
        Jobs are kept until you delete them, and one that is under way or paused is never deleted.
        {disk && ` The disk has ${narrateBytes(disk.freeBytes)} free.`}
      </p>
      <Select
        label="Jobs that ended"
        value={days}
        onChange={setDays}
        options={[...AGES.keys()]}
        wordsFor={(age) => AGES.get(age)!}
      />
      <Pruner key={days} which={{ olderThanDays: Number(days) }} whole="whole jobs" onDeleted={onDeleted} />
    </Card>
  );
}
