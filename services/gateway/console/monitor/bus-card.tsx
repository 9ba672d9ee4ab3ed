import { useEffect, useState } from 'preact/hooks';
import type { JobEvent } from '../../../../contracts/jobs/job.ts';
import { narrateJob, narrateMotion, narrateRig } from '../../../../contracts/jobs/narration.ts';
import type { LogRecord } from '../../../../contracts/lab/health.ts';
import type { MotionReport } from '../../../../contracts/rig/motion.ts';
import type { RigStatus } from '../../../../contracts/rig/rig.ts';
import { Input, Select, worded } from '../../../../lib/console/fields.tsx';
import { useKept } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { type BusEvent, keepSocket } from '../../../../lib/console/lab/api.ts';
import { explain } from '../../../../lib/console/lab/remedies.ts';
import { Badge, Card, Empty } from '../../../../lib/console/parts.tsx';
import { Line, Lines } from './lines.tsx';

const SUBJECTS = {
  'tablehand.event.>': 'Events',
  'tablehand.event.*.job.>': 'Jobs',
  'tablehand.event.*.motion': 'Motions',
  'tablehand.rpc.>': 'Requests',
  'tablehand.log.>': 'Logs',
  'tablehand.>': 'Everything',
};
const [MOST_KEPT, MOST_SHOWN] = [1000, 100];
const REDRAW_MS = 250;
const MOST_CHARACTERS = 140;

interface Heard {
  number: number;
  message: BusEvent;
  words: string;
  /** All that the filter looks through. */
  text: string;
}

/** Anyone can publish anything, so what cannot be put in words is shown as it is. */
function narrate({ subject, data, text }: BusEvent): string {
  const [, kind, , topic] = subject.split('.');
  const narrators: Record<string, () => string> = {
    job: () => text ?? narrateJob(data as JobEvent, { explain }),
    motion: () => narrateMotion(data as MotionReport),
    status: () => narrateRig(data as RigStatus),
  };
  try {
    const words: unknown = kind === 'log' ? (data as LogRecord).message : kind === 'event' && narrators[topic!]?.();
    if (typeof words === 'string') return words;
  } catch {
    // As it is, then.
  }
  const raw = JSON.stringify(data ?? {});
  return raw.length > MOST_CHARACTERS ? `${raw.slice(0, MOST_CHARACTERS)}…` : raw;
}

/** Newest first. */
function useBus(subject: string) {
  const [heard, setHeard] = useState<Heard[]>([]);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    let [number, fresh] = [0, [] as Heard[]];
    function hear(data: string): void {
      const message = { time: new Date().toISOString(), ...(JSON.parse(data) as Omit<BusEvent, 'time'>) };
      const words = narrate(message);
      const text = `${words} ${data}`.toLowerCase();
      fresh = [{ number: number++, message, words, text }, ...fresh.slice(0, MOST_KEPT)];
    }
    const path = `/api/events?subject=${encodeURIComponent(subject)}`;
    const close = keepSocket(path, (data) => hear(data as string), setOpen);
    const redraw = setInterval(() => {
      const news = fresh.splice(0);
      if (news.length > 0) setHeard((before) => [...news, ...before].slice(0, MOST_KEPT));
    }, REDRAW_MS);
    return () => {
      clearInterval(redraw);
      close();
      setOpen(false);
      setHeard([]);
    };
  }, [subject]);
  return { heard, isOpen };
}

export function BusCard() {
  const [subject = 'tablehand.event.>', setSubject] = useKept<string>('bus subject');
  const [text = '', setText] = useKept<string>('bus text');
  const [held, hold] = useState<Heard[]>();
  const { heard, isOpen } = useBus(subject);
  const wanted = text.toLowerCase().split(/\s+/);
  const shown = (held ?? heard).filter((one) => wanted.every((word) => one.text.includes(word))).slice(0, MOST_SHOWN);

  const actions = (
    <>
      <Badge
        id="bus-state"
        tone={isOpen && !held ? 'good' : 'attention'}
        icon={held ? 'pause' : isOpen ? 'play' : 'offline'}
      >
        {held ? 'held' : isOpen ? 'live' : 'connecting'}
      </Badge>
      <button class="small" onClick={() => hold(held ? undefined : heard)}>
        <Icon name={held ? 'play' : 'pause'} />
        {held ? 'Follow' : 'Hold'}
      </button>
    </>
  );
  return (
    <Card title="Bus" class="bus" actions={actions}>
      <div class="filters">
        <Select
          label="Listen to"
          value={subject}
          {...worded(SUBJECTS)}
          onChange={(next) => {
            setSubject(next);
            hold(undefined);
          }}
        />
        <Input type="search" label="Filter messages" value={text} onChange={setText} />
      </div>
      {shown.length === 0 ? (
        <Empty icon="clock">
          {heard.length > 0
            ? 'No message matches the filter.'
            : !isOpen
              ? 'Connecting to the bus…'
              : 'Nothing has been said yet. Start a game, and its messages appear here.'}
        </Empty>
      ) : (
        <Lines label="Messages, newest first">
          {shown.map(({ number, message, words }) => (
            <Line
              key={number}
              time={message.time}
              source={<code>{message.subject.replace('tablehand.', '')}</code>}
              whole={message}
              onOpen={() => hold(held ?? heard)}
            >
              {words}
            </Line>
          ))}
        </Lines>
      )}
      <p class="quiet">
        From a terminal: <code>nats sub '{subject}'</code>
      </p>
    </Card>
  );
}
