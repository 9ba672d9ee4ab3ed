import type { JobSummary, Phase } from '../../../../contracts/jobs/history.ts';
import { lasting } from '../monitor/times.ts';

export const PHASE_NAMES: Record<Phase, string> = {
  look: 'Looking',
  think: 'Thinking',
  act: 'Moving',
  wait: 'Waiting for a person',
  pause: 'Paused',
};

/** The longest phase fills its bar. */
export function Phases({ job: { phaseMs } }: { job: JobSummary }) {
  const longest = Math.max(...Object.values(phaseMs));
  const phases = (Object.keys(PHASE_NAMES) as Phase[]).filter((phase) => phaseMs[phase] > 0);
  return (
    <table class="phases" aria-label="Where the time went">
      <tbody>
        {phases.map((phase) => (
          <tr>
            <th scope="row">{PHASE_NAMES[phase]}</th>
            <td>
              <div data-phase={phase} style={{ width: `${(100 * phaseMs[phase]) / longest}%` }} />
            </td>
            <td>{lasting(phaseMs[phase])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A pause may last for days, and says nothing about the job. */
export const lengthOf = ({ phaseMs: { look, think, act, wait } }: JobSummary): number => look + think + act + wait;
