import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Form } from './fields.tsx';
import { type Kind, kindOf } from './lab/kinds.ts';
import { isPlaying, isUsable, type Session } from './lab/session.ts';
import { Notice } from './parts.tsx';

/** Within it, a form's job joins the rig's queue, on the `terms` that its further `fields` set. */
export const Queueing = createContext<{ fields: ComponentChildren; terms: object } | undefined>(undefined);

/** Says why a game of this kind cannot start, unless the banner or the game's own job already does. */
function Obstacle({ session: { rig }, kind }: { session: Session; kind: Kind }) {
  if (!rig || !isUsable(rig)) return null;
  if (!rig.games.some((game) => kind.games.includes(game))) {
    const tool = kind.tool === 'suction' ? 'suction cup' : kind.tool;
    return <Notice tone="attention">This game needs a {tool}, and this rig has another tool.</Notice>;
  }
  if (rig.queue) {
    return (
      <Notice tone="attention">
        Other jobs are waiting for the rig. <a href={`#queue/${kind.name}`}>Join the queue.</a>
      </Notice>
    );
  }
  const other = rig.job && isPlaying(rig.job) ? kindOf(rig.job.game) : kind;
  if (other.name === kind.name) return null;
  return (
    <Notice tone="attention">
      The rig is busy with <a href={`#${other.name}`}>{other.called}</a>.{' '}
      <a href={`#queue/${kind.name}`}>Join the queue.</a>
    </Notice>
  );
}

interface Props {
  session: Session;
  kind: Kind;
  title: string;
  class?: string;
  /** The words on the button. */
  action: string;
  route?: string;
  request: object;
  onStarted?: () => void;
  onCancel?: () => void;
  children: ComponentChildren;
}

/** A form that starts a job, round the fields of its settings. */
export function NewJob(props: Props) {
  const { session, kind, title, action, route = 'jobs', request, onStarted, onCancel, children } = props;
  const { rig, isReady, begin, ask } = session;
  const queueing = useContext(Queueing);
  const canStart = queueing
    ? route === 'jobs'
    : isReady && rig?.games.some((game) => kind.games.includes(game)) && !isPlaying(rig.job) && !rig.queue;
  async function start(): Promise<void> {
    if (!(await (queueing ? ask('queue', { ...request, ...queueing.terms }) : begin(route, request)))) return;
    onStarted?.();
    scrollTo(0, 0);
  }
  return (
    <section class={props.class}>
      <Form class="card" aria-label={title} onSubmit={start}>
        <h2>{title}</h2>
        {children}
        {queueing ? queueing.fields : <Obstacle session={session} kind={kind} />}
        <div class="controls start">
          <button class="primary" disabled={!canStart}>
            {queueing ? 'Join the queue' : action}
          </button>
          {onCancel && (
            <button type="button" onClick={onCancel}>
              Cancel
            </button>
          )}
        </div>
      </Form>
    </section>
  );
}
