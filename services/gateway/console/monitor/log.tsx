import type { LogLine, LogPage } from '../../../../contracts/lab/logs.ts';
import type { Loaded } from '../../../../lib/console/hooks.ts';
import { Empty, Loading } from '../../../../lib/console/parts.tsx';
import { Line, Lines } from './lines.tsx';

const TONES = { debug: 'plain', info: 'plain', warning: 'attention', error: 'bad', critical: 'bad' };

const notesOf = ({ detail, job }: LogLine, known?: string) =>
  [detail, job].filter((note) => typeof note === 'string' && note !== known).join(' · ');

interface Props {
  log: Loaded<LogPage>;
  whenEmpty: string;
  /** The job that every line is about. */
  job?: string;
}

export function LogLines({ log: { value, error }, whenEmpty, job }: Props) {
  if (!value) return <Loading what="log" error={error} />;
  if (value.lines.length === 0) return <Empty>{whenEmpty}</Empty>;
  return (
    <Lines label="Log lines, newest first">
      {value.lines.map((line) => (
        <Line
          key={line.sequence}
          time={line.time}
          whole={line}
          source={
            <>
              <span class="level" data-tone={TONES[line.level]}>
                {line.level}
              </span>
              {line.service}
            </>
          }
        >
          {line.message} <span class="quiet">{notesOf(line, job)}</span>
        </Line>
      ))}
    </Lines>
  );
}
